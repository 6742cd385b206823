package step

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

// awkwardWord favours runs of ones and zeros, which make ties and carries, and
// the two ends of the range of exponents.
func awkwardWord(random *rand.Rand, bits, near int64) word {
	m := random.Int64N(1 << bits)
	switch low := int64(1)<<random.Int64N(bits) - 1; random.IntN(5) {
	case 0:
		m &^= low
	case 1:
		m &= low
	case 2:
		m |= (1<<bits - 1) &^ low
	case 3:
		m |= low
	}
	if random.IntN(30) == 0 {
		return zero
	}
	exp := min(max(near+random.Int64N(1+4<<random.IntN(6))*(1-2*random.Int64N(2)), big.MinExp), big.MaxExp)
	return word{(m | 1<<(bits-1)) * (1 - 2*random.Int64N(2)) << (62 - bits), exp}
}

func TestNarrowRoundsAsBigFloatDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 13))
	seen := map[string]int{}
	for range 40_000 {
		bits := []int64{2, 3, maxNarrow, 2 + random.Int64N(maxNarrow-1)}[random.IntN(4)]
		s := newNarrow(uint(bits), Reflection, one, one)
		near := []int64{0, 0, big.MinExp, big.MaxExp}[random.IntN(4)]
		x, y := awkwardWord(random, bits, near), awkwardWord(random, bits, near*random.Int64N(2))
		z := func() *big.Float { return new(big.Float).SetPrec(uint(bits)) }
		check := func(name string, got word, want *big.Float) {
			switch {
			case want.IsInf():
				seen["overflow"]++
			case name == "×" && want.Sign() == 0 && x != zero && y != zero:
				seen["underflow"]++
			}
			if s.overflowed != want.IsInf() || !want.IsInf() && (got.toFloat().Cmp(want) != 0 || got != toWord(want)) {
				t.Fatalf("%d bits: %v %s %v = %v, overflowed %v; want %s", bits, x, name, y, got, s.overflowed, want.Text('p', 0))
			}
			s.overflowed = false
		}
		check("+", s.add(x, y), add(z(), x.toFloat(), y.toFloat()))
		check("×", s.mul(x, y), z().Mul(x.toFloat(), y.toFloat()))
		check("doubled, not", s.double(x), double(z(), x.toFloat()))
		if y != zero {
			check("/", s.quo(x, y), z().Quo(x.toFloat(), y.toFloat()))
		}
	}
	if len(seen) != 2 {
		t.Errorf("want overflow and underflow; have %v", seen)
	}
}

func TestNarrowRunsEqualSoftware(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 15))
	ends := map[bool]int{}
	for bits := uint(2); bits <= maxNarrow; bits++ {
		for _, rec := range recurrences {
			for _, n := range []uint64{1, 2, 272, 1 + random.Uint64N(100), 1 + random.Uint64N(1500)} {
				s := Stepper{blocks: newNarrow(bits, rec, square(n), one), cap: countCap(n)}
				s.Advance(s.cap + 1)
				got, want := s.State(), runN(t, Big(bits), rec, int64(n))
				if !same(got, want) {
					t.Fatalf("%d bits, %v, N = %d: %v, want %v", bits, rec, n, got, want)
				}
				ends[got.Ends]++
			}
		}
	}
	if len(ends) != 2 {
		t.Errorf("want runs that end and runs that do not; have %v", ends)
	}
}

// BenchmarkNarrow gives the times that CountsSeconds is fitted to.
func BenchmarkNarrow(b *testing.B) {
	for _, rec := range recurrences {
		b.Run(rec.String(), func(b *testing.B) {
			var collisions uint64
			for b.Loop() {
				counts, _ := Counts(b.Context(), Big(40), rec, []uint64{100_003}, nil)
				collisions += counts[0]
			}
			b.ReportMetric(float64(b.Elapsed())/float64(collisions), "ns/collision")
		})
	}
}
