package collide

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/galperin/internal/testenv"
	"example.com/galperin/rational"
)

func TestARunIsEndlessJustBelowItsCollapseRestitution(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	fraction := func(from, to, den int64) rational.Number {
		return rational.FromRat(big.NewRat(from+random.Int64N(to-from+1), den))
	}
	for range testenv.Cases(300, 5000) {
		u := Textbook()
		u.LightV, u.HeavyV, u.WallRestitution = fraction(-40, 40, 2), fraction(-4, 1, 2), fraction(0, 8, 8)
		masses, _ := FromRatio(fraction(1, 400, 4))
		s, err := masses.With(u)
		if err != nil { // all three meet at once
			continue
		}
		critical, loss, err := CollapseRestitution(t.Context(), s, 12)
		if err != nil || critical.Float64()+loss.Float64() > 1+1e-11 || critical.Float64()+loss.Float64() < 1-1e-11 {
			t.Fatalf("%v, %v: %v and %v, %v", s, u, critical, loss, err)
		}
		if textbook, _, _ := CriticalRestitution(t.Context(), s, 12, Block); critical.Sign() > 0 {
			seen[map[int]string{-1: "lower", 0: "equal", 1: "higher"}[critical.Cmp(textbook)]]++
		}
		for _, e := range []float64{critical.Float64() - 1e-9, critical.Float64() + 1e-9, random.Float64()} {
			if e <= 0 || e > 1 {
				continue
			}
			u.Restitution = rational.FromRat(new(big.Rat).SetFloat64(e))
			s, _ := masses.With(u)
			if _, err := Count(t.Context(), s, Method{}, nil); errors.Is(err, ErrEndless) != (e < critical.Float64()) {
				t.Errorf("%v, %v: the threshold is %v, and the count's error %v", s, u, critical, err)
			}
		}
	}
	if seen["lower"] < 10 || seen["equal"] < 10 || seen["higher"] > 0 {
		t.Errorf("beside the textbook's, the thresholds were %v", seen)
	}
}

// The blocks swap velocities, so there is a third collision just if |LightV| < |HeavyV|.
func TestTheDefaultPrecisionAllowsForALongStart(t *testing.T) {
	for _, nines := range []int{38, 400} {
		u := Textbook()
		u.LightV = rational.MustParse("0." + strings.Repeat("9", nines))
		s, _ := FromRatio(rational.FromInt64(1))
		s, _ = s.With(u)
		if count, err := Count(t.Context(), s, Method{Mode: Bigfloat}, nil); err != nil || count.Int64() != 3 {
			t.Errorf("%d nines: %v, %v", nines, count, err)
		}
	}
}
