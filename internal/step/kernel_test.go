package step

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func span(first uint64, length int) []uint64 {
	ns := make([]uint64, length)
	for i := range ns {
		ns[i] = first + uint64(i)
	}
	return ns
}

func eachKernelSet(t *testing.T, test func(t *testing.T, set kernelSet, rec Recurrence)) {
	for _, set := range kernelSets() {
		for _, rec := range recurrences {
			t.Run(fmt.Sprint(set.name, "/", rec), func(t *testing.T) { test(t, set, rec) })
		}
	}
}

// randomLanes fills every lane with an N up to limit, at some point of its run
// or in a state that no healthy run reaches.
func randomLanes[T float](random *rand.Rand, rec Recurrence, limit uint64) (*lanes[T], []hardware[T]) {
	l, runs := new(lanes[T]), make([]hardware[T], maxLanes)
	for i := range runs {
		n := 1 + random.Uint64N(max(1, limit>>random.IntN(26)))
		sin, cos := math.Sincos(random.Float64() * math.Pi)
		a, b := T(float64(n)*sin), T(-cos)
		switch random.IntN(12) {
		case 0:
			b = a
		case 1:
			a, b = a*floor, b*floor
		case 2:
			a, b = a*0x1p120, b*0x1p120
		case 3:
			a, b = a*0x1p-140, b*0x1p-140
		}
		runs[i] = hardware[T]{rec: rec, k: integerConstants[T](rec, n), a: a, b: b}
		l.setConstants(i, rec, runs[i].k)
		l.a[i], l.b[i], l.low[i] = a, b, a
	}
	return l, runs
}

// testKernel checks that k and its twin call the same lanes regular, and that
// in those both give the scalar loop's bits.
func testKernel[T float](t *testing.T, k, twin kernel[T], width int, rec Recurrence, limit uint64) {
	random := rand.New(rand.NewPCG(5, limit))
	seen, alone := map[bool]int{}, new(lanes[T])
	for range 40 {
		rounds := 1 + random.IntN(1<<random.IntN(8))
		l, runs := randomLanes[T](random, rec, limit)
		k(l, rounds)
		for i, h := range runs[:width] {
			alone.setConstants(0, rec, h.k)
			alone.a[0], alone.b[0], alone.low[0] = h.a, h.b, h.a
			twin(alone, rounds)
			seen[l.regular(i)]++
			if l.regular(i) != alone.regular(0) {
				t.Fatalf("lane %d, %d rounds from %v: regular is %v, but not in the twin", i, rounds, h, l.regular(i))
			}
			made := h.collide(uint64(2 * rounds))
			if l.regular(i) && (made != uint64(2*rounds) || l.a[i] != h.a || l.b[i] != h.b || alone.a[0] != h.a || alone.b[0] != h.b) {
				t.Fatalf("lane %d, %d rounds from %v: %x, %x; want %x, %x after %d", i, rounds, runs[i], l.a[i], l.b[i], h.a, h.b, made)
			}
		}
	}
	if min(seen[true], seen[false]) < width {
		t.Errorf("regular lanes: %v", seen)
	}
}

func TestKernelsAgainstTwins(t *testing.T) {
	plain := plainKernels()
	eachKernelSet(t, func(t *testing.T, set kernelSet, rec Recurrence) {
		for _, limit := range []uint64{maxByProduct, MaxN} {
			testKernel(t, set.float32[rec], plain.float32[rec], set.lanes32, rec, limit)
			testKernel(t, set.float64[rec], plain.float64[rec], set.lanes64, rec, limit)
		}
		testKernel(t, set.byProduct[rec], plain.float64[rec], set.lanes64, rec, maxByProduct)
	})
}

func testCounts(t *testing.T, set kernelSet, f Format, rec Recurrence, ns []uint64) []uint64 {
	t.Helper()
	counts, err := set.counts(t.Context(), f, rec, ns, func(uint64) {})
	if err != nil {
		t.Fatal(err)
	}
	for i, n := range ns {
		if r := runN(t, f, rec, int64(n)); r.Ends != (counts[i] != 0) || r.Ends && r.Count != counts[i] {
			t.Fatalf("%v N = %d: count %d; want %d, ends %v", f, n, counts[i], r.Count, r.Ends)
		}
	}
	return counts
}

func TestCountsEqualRun(t *testing.T) {
	eachKernelSet(t, func(t *testing.T, set kernelSet, rec Recurrence) {
		for _, f := range []Format{Float32, Float64} {
			for _, ns := range [][]uint64{nil, {7}, {1, 2}, {30000, 1, 113, 113, 5}, span(1, 259), span(1100, 150), span(5790, set.lanes(f)+1)} {
				testCounts(t, set, f, rec, ns)
			}
		}
		for _, bits := range []uint{8, maxNarrow, maxNarrow + 1} {
			testCounts(t, set, Big(bits), rec, span(270, 4))
		}
	})
}

func TestFewRunsTakeNarrowKernels(t *testing.T) {
	sets := kernelSets()
	if set := quickestSet(Float64, Lanes(Float64)); set.name != sets[0].name {
		t.Errorf("a full batch takes %s", set.name)
	}
	if set := quickestSet(Float64, 2); set.lanes64 > 16 {
		t.Errorf("two runs take %s", set.name)
	}
}

func TestCountsOfLongRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("float32 ends for every N below some 10^7")
	}
	counts, _ := Counts(t.Context(), Float32, Coefficients, []uint64{1e6, 1e8, 1e7}, nil)
	if want := []uint64{3141262, 0, 31243725}; !slices.Equal(counts, want) {
		t.Errorf("float32 counts %v, want %v", counts, want)
	}
	eachKernelSet(t, func(t *testing.T, set kernelSet, rec Recurrence) {
		testCounts(t, set, Float64, rec, []uint64{3, 2089946, 3450066})
	})
}

// testSpoiled gives the lanes constants that no N has, so that short runs go
// wrong in every way: they pass the cap, overflow, or shrink to nothing.
func testSpoiled[T float](t *testing.T, k kernel[T], width int, rec Recurrence) {
	random := rand.New(rand.NewPCG(10, 11))
	seen := map[string]int{}
	for range 1 + 256/width {
		runs, want := make([]*lane[T], width), make([]Stepper, width)
		for i := range runs {
			constants := integerConstants[T](rec, 2+random.Uint64N(200))
			switch factor := T(int(1) << random.IntN(8)); {
			case rec == Coefficients:
				constants[0] *= factor * T(random.IntN(3)-1)
				constants[1] *= factor
				constants[2] *= T(random.IntN(3) - 1)
			case rec == Quotient:
				constants[2] = max(2, T(int64(constants[2]*factor/64)))
			default: // a smaller t only: with a larger one, 2u ≥ a would fail
				constants[1] = max(2, T(int64(constants[1]/factor)))
				constants[0] *= T(1 + random.IntN(2)*1e4)
			}
			limit := uint64(random.IntN(2000))
			runs[i] = &lane[T]{hardware: *newHardware(rec, constants), cap: limit}
			want[i] = Stepper{blocks: newHardware(rec, constants), cap: limit}
		}
		if err := k.finish(t.Context(), runs, 1+random.IntN(20), func(uint64) {}); err != nil {
			t.Fatal(err)
		}
		for i, r := range runs {
			want[i].Advance(math.MaxUint64)
			w := want[i].State()
			if r.ends() != w.Ends || w.Ends && r.count != w.Count {
				t.Fatalf("constants %v: count %d, ends %v; want %v", r.k, r.count, r.ends(), w)
			}
			seen[fmt.Sprint("ends ", w.Ends, ", finite ", w.Light != nil)]++
		}
	}
	if len(seen) != 3 {
		t.Errorf("want runs that end, pass the cap and overflow; have %v", seen)
	}
}

func TestRunsThatDoNotEnd(t *testing.T) {
	eachKernelSet(t, func(t *testing.T, set kernelSet, rec Recurrence) {
		testSpoiled(t, set.float32[rec], set.lanes32, rec)
		testSpoiled(t, set.float64[rec], set.lanes64, rec)
		testSpoiled(t, set.byProduct[rec], set.lanes64, rec)
	})
}

func TestReciprocalDividesExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 7))
	for range 20000 {
		n := maxByProduct - random.Uint64N(maxByProduct>>random.IntN(25))
		divisor := new(big.Int).SetUint64(1 + n*n)
		hi, lo := reciprocal(float64(1 + n*n))
		// The hardest dividends: M·t is within 1 or 2 of a multiple of 2^s, which is x.
		twos := divisor.TrailingZeroBits()
		odd := new(big.Int).Rsh(divisor, twos)
		for s := odd.BitLen(); s <= odd.BitLen()+1; s++ {
			modulus := new(big.Int).Lsh(one, uint(s))
			for _, miss := range []int64{-1, 1} {
				m := new(big.Int).ModInverse(odd, modulus)
				m.Mul(m, big.NewInt(miss)).Mod(m, modulus)
				m.Add(m, new(big.Int).SetUint64((1<<53+random.Uint64N(1<<53))>>s<<s))
				x, _ := m.Mul(m, odd).Float64()
				if got, want := math.FMA(x, hi, x*lo), x/float64(1+n*n); got != want {
					t.Fatalf("%x / %v = %x, want %x", x, divisor, got, want)
				}
			}
		}
	}
}

func TestIntegerConstants(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 9))
	ns := append(span(1, 300), span(maxExact-2, 5)...)
	for range 2000 {
		ns = append(ns, 1+random.Uint64N(1<<random.IntN(30)))
	}
	for k := range 26 {
		ns = append(ns, 1<<k)
	}
	for _, n := range ns {
		for _, rec := range recurrences {
			if integerConstants[float32](rec, n) != roundedConstants[float32](rec, square(n), one) ||
				integerConstants[float64](rec, n) != roundedConstants[float64](rec, square(n), one) {
				t.Fatalf("%v N = %d", rec, n)
			}
		}
	}
}

func TestNoCoefficientIsAFloat32Tie(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	for n := range uint64(maxExact) {
		for _, x := range integerConstants[float64](Coefficients, n+1) {
			if math.Float64bits(x)%(1<<29) == 1<<28 {
				t.Fatalf("N = %d: %x", n+1, x)
			}
		}
	}
}

func TestCountsStopInsideOneRun(t *testing.T) {
	for _, f := range []Format{Float32, Float64, Big(40), Big(100)} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Counts(ctx, f, Coefficients, span(MaxN-2, 3), func(uint64) { cancel() })
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%v: error %v", f, err)
		}
	}
}

// BenchmarkCounts gives the times that CountsSeconds is fitted to.
func BenchmarkCounts(b *testing.B) {
	for _, set := range kernelSets() {
		for _, f := range []Format{Float32, Float64} {
			for _, rec := range recurrences {
				for _, first := range []uint64{1000, 200_000} {
					b.Run(fmt.Sprintf("%s/%d/%v/%d", set.name, f.Bits, rec, first), func(b *testing.B) {
						ns, collisions := span(first, set.lanes(f)), uint64(0)
						for b.Loop() {
							counts, _ := set.counts(b.Context(), f, rec, ns, func(uint64) {})
							collisions += slices.Max(counts) * uint64(len(ns))
						}
						b.ReportMetric(float64(b.Elapsed())/float64(collisions), "ns/collision")
					})
				}
			}
		}
	}
}
