package rational

import (
	"context"
	"errors"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

// eulerArctan returns 2^bits·arctan(p/q) for 0 < p ≤ q, low by less than 2·bits
// + 4. It sums Euler's series, whose terms are positive and at least halve.
func eulerArctan(p, q *big.Int, bits uint) *big.Int {
	pp := new(big.Int).Mul(p, p)
	norm := new(big.Int).Add(pp, new(big.Int).Mul(q, q))
	term, sum := new(big.Int).Mul(p, q), new(big.Int)
	term.Lsh(term, bits).Quo(term, norm)
	for n := int64(1); term.Sign() > 0; n++ {
		sum.Add(sum, term)
		term.Mul(term, pp).Mul(term, big.NewInt(2*n)).Quo(term, new(big.Int).Mul(norm, big.NewInt(2*n+1)))
	}
	return sum
}

func TestArctanHoldsEulersValueTightly(t *testing.T) {
	const fine = 1500
	quarter := eulerArctan(one, one, fine)
	rapid.Check(t, func(t *rapid.T) {
		p, q, bits := drawInt(t, 40), drawInt(t, 40), rapid.UintRange(8, 800).Draw(t, "bits")
		p.Add(p, one)
		q.Add(q, one)
		var want *big.Int
		if p.Cmp(q) <= 0 {
			want = eulerArctan(p, q, fine)
		} else {
			want = new(big.Int).Lsh(quarter, 1)
			want.Sub(want, eulerArctan(q, p, fine))
		}
		if rapid.Bool().Draw(t, "negative") {
			p.Neg(p)
			want.Neg(want)
		}
		got, err := Arctan(context.Background(), Enclose(p, q, bits+8), bits)
		if err != nil || !holds(got, new(big.Rat).SetFrac(want, new(big.Int).Lsh(one, fine))) || goodBits(got) < int(bits)-4 {
			t.Fatalf("arctan %v/%v: %v with %d good bits, %v", p, q, ends(got), goodBits(got), err)
		}
	})
}

func TestArctanOfAWideEnclosure(t *testing.T) {
	for _, x := range []Enclosure{wholeLine, {mid: big.NewInt(1), rad: big.NewInt(100)}} {
		got, err := Arctan(t.Context(), x, 64)
		if err != nil || !holds(got, big.NewRat(156, 100)) || !holds(got, big.NewRat(-156, 100)) {
			t.Errorf("got %v, %v", ends(got), err)
		}
	}
}

func TestArctanStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Arctan(ctx, Exactly(one), 1000); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
