package step

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

var (
	one         = big.NewInt(1)
	recurrences = []Recurrence{Coefficients, Quotient, Reflection}
)

func power(base, exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
}

func runRatio(t testing.TB, f Format, rec Recurrence, num, den *big.Int) Result {
	t.Helper()
	r, err := Run(t.Context(), f, rec, num, den, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func runN(t testing.TB, f Format, rec Recurrence, n int64) Result {
	t.Helper()
	return runRatio(t, f, rec, power(n, 2), one)
}

func same(x, y Result) bool {
	return x.Count == y.Count && x.Ends == y.Ends && x.Light.Cmp(y.Light) == 0 && x.Heavy.Cmp(y.Heavy) == 0
}

func TestKnownCounts(t *testing.T) {
	for _, c := range []struct {
		f    Format
		rec  Recurrence
		n    int64
		want uint64 // 0 if the run does not end
	}{
		{Float64, Coefficients, 1, 3},
		{Float64, Coefficients, 113, 355},
		{Float64, Coefficients, 2089946, 6565759},
		{Float64, Coefficients, 5175099, 16258052},
		{Float64, Coefficients, 6900132, 21677404},
		{Float64, Quotient, 3450066, 10838701},
		{Float64, Reflection, 2089946, 6565759},
		{Float32, Coefficients, 1695, 5324},
		{Float32, Quotient, 1243, 3904},
		{Float32, Reflection, 1130, 3549},
		{Float32, Coefficients, 1e6, 3141262},
		{Float32, Coefficients, 1e7, 31243725},
		{Float32, Coefficients, 1e8, 0},
		{Big(8), Coefficients, 6, 18},
		{Big(11), Coefficients, 63, 198},
		{Big(16), Coefficients, 113, 354},
		{Big(20), Coefficients, 120, 377},
		{Big(8), Coefficients, 1000, 0},
		{Big(8), Quotient, 1088, 0},
		{Big(8), Reflection, 272, 0},
	} {
		if testing.Short() && c.n > 1e7 {
			continue
		}
		r := runN(t, c.f, c.rec, c.n)
		if r.Ends != (c.want != 0) || r.Ends && r.Count != c.want {
			t.Errorf("%v %v N = %d: count %d, ends %v; want %d", c.f, c.rec, c.n, r.Count, r.Ends, c.want)
		}
	}
}

func TestKnownVelocities(t *testing.T) {
	for _, c := range []struct {
		f    Format
		n    int64
		a, b float64
	}{
		{Float64, 10, 0x1.e9542fb937548p-2, 0x1.ff6a43449c0d1p-1},
		{Float64, 1000, 0x1.a00cdcc908e34p-2, 0x1.fffffd3afdd39p-1},
		{Float64, 1e6, 0x1.4ea375e7540acp-1, 0x1.000000004c62ap+0},
		{Float32, 1000, 0x1.9f58ep-2, 0x1.fffa5ap-1},
	} {
		r := runN(t, c.f, Coefficients, c.n)
		if r.Light.Cmp(big.NewFloat(c.a)) != 0 || r.Heavy.Cmp(big.NewFloat(c.b)) != 0 {
			t.Errorf("%v N = %d: velocities %x, %x; want %x, %x", c.f, c.n, r.Light, r.Heavy, c.a, c.b)
		}
	}
}

func TestBigEqualsHardware(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		num, den := big.NewInt(1+random.Int64N(1<<random.IntN(20))), big.NewInt(1+random.Int64N(50))
		for _, f := range []Format{Float32, Float64} {
			for _, rec := range recurrences {
				if x, y := runRatio(t, f, rec, num, den), runRatio(t, Big(f.Bits), rec, num, den); !same(x, y) {
					t.Fatalf("%v %v R = %v/%v: hardware %v, big.Float %v", f, rec, num, den, x, y)
				}
			}
		}
	}
}

func TestAdvanceStopsAfterEitherKind(t *testing.T) {
	exact := [][2]float64{{-1.6, -0.6}, {1.6, -0.6}, {-1.92, 0.28}, {1.92, 0.28}, {-0.704, 0.936}, {0.704, 0.936}}
	for _, f := range []Format{Float32, Float64, Big(100)} {
		for _, rec := range recurrences {
			s, _ := New(f, rec, big.NewInt(4), one)
			for i, want := range exact {
				more, r, last := s.Advance(1), s.State(), i == len(exact)-1
				a, _ := r.Light.Float64()
				b, _ := r.Heavy.Float64()
				if more == last || r.Ends != last || r.Count != uint64(i+1) || math.Hypot(a-want[0], b-want[1]) > 1e-6 {
					t.Errorf("%v %v collision %d: %v, more %v; want %v", f, rec, i+1, r, more, want)
				}
			}
		}
	}
}

func TestConstantsAreRoundedOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		// R is at or beside a number of few bits, which makes ties likely, and
		// is often subnormal in one of the formats.
		num := big.NewInt(1 + random.Int64N(1<<random.IntN(56)))
		num.Lsh(num, 200).Add(num, big.NewInt(random.Int64N(3)-1))
		den := power(2, 200+[]int64{-100, 0, 130, 1050}[random.IntN(4)]+random.Int64N(60))
		for _, rec := range recurrences {
			k32, k64 := roundedConstants[float32](rec, num, den), roundedConstants[float64](rec, num, den)
			for i, k := range rec.constants(num, den) {
				exact := new(big.Rat).SetFrac(k.num, k.den)
				want32, _ := exact.Float32()
				want64, _ := exact.Float64()
				if k32[i] != want32 || k64[i] != want64 {
					t.Fatalf("%v rounds to %x and %x, want %x and %x", exact, k32[i], k64[i], want32, want64)
				}
			}
		}
	}
}

func TestCap(t *testing.T) {
	for _, c := range [][3]int64{{1, 1000, 24}, {1, 1, 24}, {1001, 1000, 32}, {8, 2, 32}, {9, 2, 40}} {
		if s, _ := New(Float64, Coefficients, big.NewInt(c[0]), big.NewInt(c[1])); s.cap != uint64(c[2]) {
			t.Errorf("R = %d/%d: cap %d, want %d", c[0], c[1], s.cap, c[2])
		}
	}
	if r := runN(t, Big(8), Reflection, 272); r.Count != 8*272+17 {
		t.Errorf("a run that does not end was abandoned at %d", r.Count)
	}
	largest := power(MaxN, 2)
	if _, err := New(Float32, Quotient, largest, one); err != nil {
		t.Error(err)
	}
	for _, num := range []*big.Int{largest.Add(largest, one), power(2, 124), power(2, 128), power(10, 1000)} {
		if _, err := New(Float32, Quotient, num, one); !errors.Is(err, ErrTooLong) {
			t.Errorf("R = %v: error %v", num, err)
		}
	}
}

func TestOverflowDoesNotEnd(t *testing.T) {
	h := newHardware(Quotient, roundedConstants[float32](Quotient, big.NewInt(100), one))
	h.a = math.MaxFloat32
	s := newSoftware(8, Quotient, big.NewInt(100), one)
	s.a.SetMantExp(s.b, big.MaxExp-1).Neg(s.a)
	s.b.Set(s.a).SetMantExp(s.b, -1)
	for _, b := range []blocks{h, s} {
		run := Stepper{blocks: b, cap: 100}
		if more, r := run.Advance(1000), run.State(); more || r.Ends || r.Light != nil || r.Heavy != nil {
			t.Errorf("%T: %v, more %v", b, r, more)
		}
	}
}

func TestRatioFarBelowTheRange(t *testing.T) {
	den := new(big.Int).Lsh(one, 1e7)
	for _, rec := range recurrences {
		if r := runRatio(t, Big(64), rec, one, den); !r.Ends || r.Count != 2 {
			t.Errorf("%v in big.Float: %v", rec, r.Count)
		}
		// R rounds to 0, so the light block is never set moving.
		if r := runRatio(t, Float64, rec, one, den); !r.Ends || r.Count != 1 {
			t.Errorf("%v in float64: %v", rec, r.Count)
		}
	}
}

func TestAddRoundsAsBigFloatDoes(t *testing.T) {
	number := func(m int64, e int) *big.Float {
		x := new(big.Float).SetPrec(3).SetInt64(m)
		return x.SetMantExp(x, e)
	}
	for i := int64(-8); i <= 8; i++ {
		for j := int64(-8); j <= 8; j++ {
			for e := -12; e <= 12; e++ {
				x, y := number(i, 0), number(j, e)
				if got, want := add(number(0, 0), x, y), number(0, 0).Add(x, y); got.Cmp(want) != 0 {
					t.Fatalf("%v + %v = %v, want %v", x, y, got, want)
				}
			}
		}
	}
}

func TestRunStopsWhenCancelled(t *testing.T) {
	for _, f := range []Format{Float64, Big(200)} {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		_, err := Run(ctx, f, Coefficients, power(10, 30), one, func(uint64) { calls++; cancel() })
		if !errors.Is(err, context.Canceled) || calls != 1 {
			t.Errorf("%v: error %v after %d calls of progress", f, err, calls)
		}
	}
}

// BenchmarkCollision gives the times that Seconds is fitted to.
func BenchmarkCollision(b *testing.B) {
	for _, f := range []Format{Float32, Float64, Big(24), Big(64), Big(128), Big(256), Big(1024), Big(1e4), Big(1e5)} {
		for _, rec := range recurrences {
			b.Run(fmt.Sprint(f, rec), func(b *testing.B) {
				var s *Stepper
				b.ReportAllocs()
				for left := uint64(b.N); left > 0; left -= s.count {
					s, _ = New(f, rec, power(1000003, 2), one)
					s.Advance(left)
				}
				b.ReportMetric(Seconds(f, rec)*1e9, "nominal-ns/op")
			})
		}
	}
}
