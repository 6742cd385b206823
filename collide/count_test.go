package collide

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/big"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/galperin/rational"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func withN(text string) System     { return must(FromN(rational.MustParse(text))) }
func withRatio(r *big.Rat) System  { return must(FromRatio(rational.FromRat(r))) }
func rat(text string) *big.Rat     { return rational.MustParse(text).Rat() }
func integerN(n int64) System      { return must(FromN(rational.FromInt64(n))) }
func count(s System, m Method) any { return must(Count(context.Background(), s, m, nil)).String() }

func drawRatio(t *rapid.T, most int64) *big.Rat {
	return big.NewRat(rapid.Int64Range(1, most).Draw(t, "incoming"), rapid.Int64Range(1, 300).Draw(t, "resting"))
}

// wantInCertifiedModes checks each certified mode that is quick enough.
func wantInCertifiedModes(t *testing.T, s System, want string) {
	t.Helper()
	for _, mode := range []Mode{Closed, Leap, Rational} {
		m := Method{Mode: mode}
		if mode == Rational && m.Cost(s) > 0.1 {
			continue
		}
		if got := count(s, m); got != want {
			t.Errorf("%v, %s: %s collisions, want %s", s, mode, got, want)
		}
	}
}

func TestKnownCounts(t *testing.T) {
	for n, want := range map[string]string{
		"1": "3", "6": "19", "7": "22", "28": "88", "113": "355", "120": "376", "500": "1570", "904": "2840",
		"1695": "5325", "33215": "104348", "2089946": "6565758", "52746197": "165707065",
		"1e15": "3141592653589793", "1e30": "3141592653589793238462643383279",
	} {
		wantInCertifiedModes(t, withN(n), want)
	}
	for ratio, want := range map[string]string{
		"1": "3", "3": "5", "1/3": "2", "1e-60": "2", "2": "5", "2.5": "5", "22/7": "6", "10": "10", "16": "12", "64": "25",
	} {
		wantInCertifiedModes(t, withRatio(rat(ratio)), want)
	}
	for _, c := range [][3]int64{{5, 1, 7}, {10, 3, 6}, {7, 2, 6}, {9, 2, 7}, {1, 2, 3}, {1, 5, 2}, {6, 2, 5}} {
		wantInCertifiedModes(t, must(FromMasses(rational.FromInt64(c[0]), rational.FromInt64(c[1]))), fmt.Sprint(c[2]))
	}
}

func TestRatiosBesideTheExactOnes(t *testing.T) {
	for _, epsilon := range []string{"1e-60", "1e-200", "1e-700"} {
		for ratio, below := range map[string]int{"1/3": 2, "1": 3, "3": 5} {
			wantInCertifiedModes(t, withRatio(new(big.Rat).Sub(rat(ratio), rat(epsilon))), fmt.Sprint(below))
			wantInCertifiedModes(t, withRatio(new(big.Rat).Add(rat(ratio), rat(epsilon))), fmt.Sprint(below+1))
		}
	}
}

// π/θ is 5 at R = 1 + 2/√5, 8 at 3 + 2√2, and 12 at 7 + 4√3.
func TestRatiosBesideIrrationalBoundaries(t *testing.T) {
	scale := rat("1e300").Num()
	for _, c := range []struct{ whole, square, over, turns int64 }{{1, 20, 5, 5}, {3, 8, 1, 8}, {7, 48, 1, 12}} {
		root := new(big.Int).Mul(scale, scale)
		root.Sqrt(root.Mul(root, big.NewInt(c.square)))
		for up := range int64(2) {
			r := new(big.Rat).SetFrac(new(big.Int).Add(root, big.NewInt(up)), new(big.Int).Mul(scale, big.NewInt(c.over)))
			wantInCertifiedModes(t, withRatio(r.Add(r, big.NewRat(c.whole, 1))), fmt.Sprint(c.turns-1+up))
		}
	}
}

func TestHugeCounts(t *testing.T) {
	for _, c := range []struct {
		n    string
		mode Mode
		hash string
	}{
		{"1e1000", Leap, "d44ce06c363142fc34b6e119a644dbcf76f9ea2667b23eb73cd640a289fa6aae"},
		{"1e1000", Closed, "d44ce06c363142fc34b6e119a644dbcf76f9ea2667b23eb73cd640a289fa6aae"},
		{"1e10000", Leap, "8521293b0bc01e7894d2823513fccfefef9260c35ed8d0520bf09b54b042fccf"},
		{"1e100000", Leap, "f7d178630063434a5e3303b32e9b53fcc16d383ee753bebe92b3fb8f5b5ddae2"},
		{"1e10000", Closed, "8521293b0bc01e7894d2823513fccfefef9260c35ed8d0520bf09b54b042fccf"},
		{"1e100000", Closed, "f7d178630063434a5e3303b32e9b53fcc16d383ee753bebe92b3fb8f5b5ddae2"},
	} {
		if got := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, count(withN(c.n), Method{Mode: c.mode})))); got != c.hash {
			t.Errorf("N = %s, %s: hash %s", c.n, c.mode, got)
		}
	}
}

func TestLeapEqualsClosed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(most int) *big.Int {
			n := new(big.Int).SetBytes(rapid.SliceOfN(rapid.Byte(), 0, most).Draw(t, "mass"))
			return n.Add(n, one).Lsh(n, rapid.UintRange(0, uint(8*most)).Draw(t, "shift"))
		}
		s := withRatio(new(big.Rat).SetFrac(draw(80), draw(20)))
		if leap, closed := count(s, Method{Mode: Leap}), count(s, Method{}); leap != closed {
			t.Fatalf("%v: leap %s, closed %s", s, leap, closed)
		}
	})
	// The hard N end nearest to a tie.
	for hard, err := range Hard(t.Context(), rat("1e30").Num()) {
		if err != nil || count(withN(hard.N.String()), Method{Mode: Leap}) != hard.Count.String() {
			t.Fatalf("N = %v: %v", hard.N, err)
		}
	}
}

// meet is the textbook collision of a mass of 1 with a mass of ratio.
func meet(ratio, a, b *big.Rat) (*big.Rat, *big.Rat) {
	twiceCentre := new(big.Rat).Mul(ratio, b)
	twiceCentre.Add(twiceCentre, a).Quo(twiceCentre, new(big.Rat).Add(ratio, rat("1"))).Mul(twiceCentre, rat("2"))
	return new(big.Rat).Sub(twiceCentre, a), new(big.Rat).Sub(twiceCentre, b)
}

func TestSimulateMatchesTheLiteralLoopAndKeepsEnergy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ratio := drawRatio(t, 3000)
		a, b, collisions := rat("0"), rat("-1"), int64(0)
		for ; a.Cmp(b) > 0; collisions++ {
			if a, b = meet(ratio, a, b); a.Sign() < 0 {
				a.Neg(a)
				collisions++
			}
		}
		got := must(Simulate(context.Background(), ratio, nil))
		if got.Count.Int64() != collisions || got.Light.Cmp(a) != 0 || got.Heavy.Cmp(b) != 0 {
			t.Fatalf("got %v, want %d %v %v", got, collisions, a, b)
		}
		energy := new(big.Rat).Mul(got.Heavy, got.Heavy)
		if energy.Mul(energy, ratio).Add(energy, new(big.Rat).Mul(got.Light, got.Light)).Cmp(ratio) != 0 {
			t.Fatalf("twice the energy is %v", energy)
		}
		for _, mode := range []Mode{Closed, Leap, Rational, Bigfloat} {
			// Rounding may break the exact ties at 1/3, 1 and 3 either way.
			if c := newClosedForm(withRatio(ratio), nil); (mode != Bigfloat || !c.isNiven()) && count(c.system, Method{Mode: mode}) != fmt.Sprint(collisions) {
				t.Fatalf("%s differs from %d", mode, collisions)
			}
		}
	})
}

func TestBadArgumentsAreErrors(t *testing.T) {
	second := func(_ any, err error) error { return err }
	ctx, ten := t.Context(), rational.FromInt64(10)
	for want, err := range map[string]error{
		"N is zero":                second(FromN(rational.Number{})),
		"mass ratio is negative":   second(FromRatio(ten.Neg())),
		"resting mass is zero":     second(FromMasses(ten, rational.Number{})),
		"too long":                 second(FromMasses(rational.MustParse("1e1500000000"), rational.MustParse("1e-1500000000"))),
		"System is empty":          second(Count(ctx, System{}, Method{}, nil)),
		"unknown mode":             second(Count(ctx, withN("1"), Method{Mode: "abacus"}, nil)),
		"unknown recurrence":       second(Count(ctx, withN("1"), Method{Mode: Float64, Recurrence: "guess"}, nil)),
		"1 bits is out of range":   second(Count(ctx, withN("1"), Method{Mode: Bigfloat, Bits: 1}, nil)),
		"ratio is nil":             second(Simulate(ctx, nil, nil)),
		"K must not be negative":   second(Digits(ctx, DigitsOptions{K: -1}, nil)),
		"an integer of at least 2": second(Prove(ctx, rational.MustParse("2.5"), 3, 60, nil)),
		"out of order":             second(withN("1").With(Setup{LightAt: rational.FromInt64(2), HeavyAt: rational.FromInt64(2)})),
		"behind the wall":          second(withN("1").With(Setup{HeavyAt: rational.FromInt64(2)})),
	} {
		if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryModeStopsWhenCancelledMidway(t *testing.T) {
	for mode, n := range map[Mode]string{Closed: "1e2000000", Leap: "1e20000", Rational: "1e6", Bigfloat: "1e12", Float64: "1e14"} {
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := Count(ctx, withN(n), Method{Mode: mode}, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", mode, err)
		}
		cancel()
	}
}

func TestCostsRiseAndNeverOverflowIntoAYes(t *testing.T) {
	for _, mode := range Modes() {
		before := Cost(0)
		for _, n := range []string{"1", "1e3", "1e9", "1e19", "1e200", "1e400", "1e100000", "1e2000000000"} {
			cost := Method{Mode: mode}.Cost(withN(n))
			if !(cost >= before) || cost <= 0 {
				t.Errorf("%s at %s costs %v, after %v", mode, n, cost, before)
			}
			before = cost
		}
		if before.Within(60) == nil {
			t.Errorf("%s counts the largest N in %v", mode, before)
		}
	}
	if Cost(math.NaN()).Within(60) == nil {
		t.Error("NaN is within budget")
	}
}

func TestSystemSaysBothNAndTheRatio(t *testing.T) {
	for want, s := range map[string]System{
		"N = 113, mass ratio 12769":             withN("113"),
		"N = 3/2, mass ratio 9/4":               withRatio(rat("2.25")),
		"N ≈ 1.58114, mass ratio 5/2":           withRatio(rat("2.5")),
		"N = 1e+50, mass ratio 1e+100":          withN("1e50"),
		"N ≈ 2e+100000, mass ratio ≈ 4e+200000": withN("2e100000"),
	} {
		if s.String() != want {
			t.Errorf("got %q, want %q", s, want)
		}
	}
}
