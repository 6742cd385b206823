package collide

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/galperin/internal/testenv"
	"example.com/galperin/rational"
)

// randomInt returns an integer of just that many bits.
func randomInt(r *rand.Rand, bits int) *big.Int {
	n := big.NewInt(1)
	for i := range bits - 1 {
		n.SetBit(n, i, uint(r.IntN(2)))
	}
	return n.SetBit(n, bits-1, 1)
}

// The twin squares, at a precision that makes its own width negligible.
func TestAPowerHoldsTheTruthAndIsNarrow(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 7))
	for i := range testenv.Cases(60, 600) {
		bits, length := 40+r.IntN(1<<(5+r.IntN(7))), 1+r.IntN(250)
		j, disc := randomInt(r, length), rational.Exactly(big.NewInt(int64(r.IntN(41)-20))).Shift(2*r.IntN(100))
		sigma := rational.Exactly(randomInt(r, 1+r.IntN(bits)))
		ours := ring{precision(bits), disc}
		if !isZero(disc) { // jσ√Δ is below 4, and often far below
			sigma = sigma.Shift(2 - r.IntN(2)*r.IntN(300) - length - sigma.Exponent() - ours.rootExponent())
		}
		if i%2 == 0 {
			sigma = sigma.Neg()
		}
		twin := ours.at(precision(2*bits + 2*length + 400))
		got, want := ours.power(t.Context(), sigma, j, nil), twin.bySquaring(t.Context(), surd{c: unit, sigma: sigma}, j)
		// σ can pass through 0, so it is measured against its first term.
		for _, part := range [][3]rational.Enclosure{{got.c, want.c, unit}, {got.sigma, want.sigma, twin.mul(sigma, rational.Exactly(j))}} {
			miss := twin.sub(part[0], part[1])
			if sign, _ := miss.Sign(); sign != 0 || miss.Exponent() > part[2].Exponent()-bits+24 {
				t.Fatalf("(1 + %v·√%v)^%v at %d bits: %v misses by %v", sigma, disc, j, bits, part[0], miss)
			}
		}
	}
}

// A piece is cut short here, so that its tail is all of its width.
func TestAPieceHoldsItsTail(t *testing.T) {
	for _, sign := range []int64{-1, 1} {
		r := ring{400, rational.Exactly(big.NewInt(sign))}
		for _, a := range []int64{-256, -255, 1, 77, 128, 256} {
			want := r.binomial(t.Context(), surd{sigma: rational.Exactly(big.NewInt(a)).Shift(-12)}, surd{})
			for range 4 {
				want = r.times(want, want)
			}
			for places := 1; places < 30; places++ {
				got := r.expPiece(t.Context(), big.NewInt(a), 8, places)
				c, _ := r.sub(got.c, want.c).Sign()
				sigma, _ := r.sub(got.sigma, want.sigma).Sign()
				if c != 0 || sigma != 0 || r.sub(got.sigma, want.sigma).Exponent() > 6-places {
					t.Errorf("ι² = %d, t = %d/256, %d places: got %v, want %v", sign, a, places, got, want)
				}
			}
		}
	}
}

func TestLatePairsEqualRepeatedSquaring(t *testing.T) {
	for _, c := range [][3]string{
		{"1e80", "1", "1e40"}, {"1e80", "1", "1e20"}, {"1e200", "1", "1e25"}, // elastic
		{"1e80", plus("1", "-1e-40") + " " + plus("1", "-2e-40"), "1e40"},            // a spiral
		{"1e80", plus("1", "-9e-40"), "3e40"}, {"1e80", plus("1", "-9e-40"), "1e46"}, // a slow collapse
		{"100", plus("81/121", "1e-80"), "1e39"}, {"100", plus("81/121", "-1e-80"), "1e41"}, // beside the threshold
		{"100", "0.5", "1e40"}, {"1e50", "0.5", "1e49"}, {"100", "0", "1e40"}, {"100", "1 1e-300", "1e30"},
	} {
		j := rat(c[2]).Num()
		l := lossy(c[0], c[1]).laws(startBits(j, 30)+300, true)
		text := func(x surd) string {
			c, cOK := l.round(x.c, unit, x.tens, 30)
			sigma, sigmaOK := l.round(x.sigma, unit, x.tens, 30)
			if !cOK || !sigmaOK {
				t.Fatalf("%v is too wide", x)
			}
			return fmt.Sprint(c, sigma)
		}
		if got, want := text(l.pairs(t.Context(), j)), text(l.bySquaring(t.Context(), l.pair(), j)); got != want {
			t.Errorf("%v: got %s, want %s", c, got, want)
		}
	}
}
