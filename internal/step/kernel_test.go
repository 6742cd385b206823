package step

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/internal/testenv"
)

func span(first uint64, length int) []uint64 {
	ns := make([]uint64, length)
	for i := range ns {
		ns[i] = first + uint64(i)
	}
	return ns
}

// testKernel starts each lane at some point of its run, or in a state that no
// healthy run reaches. Where the kernel calls the rounds regular, the scalar
// interpreter must make them too, with the same bits.
func testKernel[T float](t *testing.T, a Arithmetic, lanes int, choose func(*batch[T]) func(int)) {
	random := rand.New(rand.NewPCG(5, 7))
	seen := map[bool]int{}
	for i := range 6 + 400/lanes {
		// The second and third start within a window, and near its edges.
		scales := [][]float64{{floor, 0x1p120, 0x1p-140, 0x1p1000}, {0x1p-30, 0x1p20}, {0x1p-110, 0x1p100}}[i%3]
		scales = append(scales, 1, 1, 1, 1)
		rounds, limit := 1+random.IntN(1<<random.IntN(7)), pick[uint64](random, 100, 1<<24, 1<<40)
		if a.native() && a.Rounding != Nearest { // where the twin keeps to the safe range
			scales = slices.DeleteFunc(scales, func(x float64) bool { return !isSafe(x) })
		}
		if a.Format.ExponentBits == 5 || a.Program.Casts != nil {
			limit = 30
		}
		b := newBatch[T](&counter{doubles: newDoubles(a)})
		twins := make([]*doubles, lanes)
		for lane := range twins {
			n := 1 + random.Uint64N(max(1, limit>>random.IntN(8)))
			if b.kernels != nil {
				n += minLaneN - 1
			}
			sin, cos := math.Sincos(random.Float64() * math.Pi)
			scale := pick(random, scales...)
			state, _ := newSoftware(a, withN(n).Ratio)
			for i, v := range []float64{float64(n) * sin, pick(random, -cos, -cos, -cos, float64(n)*sin)} {
				state.v[i].SetFloat64(v * scale)
				state.round(state.v[i].Float, 0)
			}
			twins[lane] = newDoubles(a)
			twins[lane].kernels = nil
			twins[lane].load(state)
			b.load(state)
			b.meet() // for the values that are the same in every round
			b.load(state)
			b.place(lane)
		}
		choose(b)(rounds)
		for lane, twin := range twins {
			regular := b.regular(lane)
			if seen[regular]++; !regular {
				continue
			}
			start := slices.Clone(twin.v)
			same := twin.collide(uint64(2*rounds)) == uint64(2*rounds)
			for j := range a.Program.Vars {
				same = same && twin.v[j] == float64(b.rows[j][lane])
			}
			if !same {
				t.Fatalf("%v, %d rounds from %x: %x, %x; want %x", a, rounds, start, b.rows[0][lane], b.rows[1][lane], twin.v)
			}
		}
	}
	if min(seen[true], seen[false]) < 10 {
		t.Errorf("%v: regular lanes: %v", a, seen)
	}
}

func TestCompiledKernelsEqualTheInterpreter(t *testing.T) {
	for set := range bestSet() + 1 {
		for _, p := range Recurrences() {
			if !p.Compiled {
				continue
			}
			k, single, double := compiledSteps[p.Text], arithmetic(Float32, Nearest, p.Name), arithmetic(Float64, Nearest, p.Name)
			testKernel(t, single, single.lanes(set), func(b *batch[float32]) func(int) { return b.bind(k.float32[set], nil) })
			testKernel(t, double, double.lanes(set), func(b *batch[float64]) func(int) { return b.bind(k.float64[set], nil) })
			testKernel(t, double, double.lanes(set), func(b *batch[float64]) func(int) { return b.bind(k.float64[set], k.byProduct[set]) })
		}
	}
}

// This is the arithmetic of the first condition in kernel.go.
func TestUnwatchedRoundsAreRegular(t *testing.T) {
	s, a := 1.0/Lead, 1.0
	for range Unwatched {
		k := 0.999 - 2.001*s
		if s, a = (1.001*s+0x1p-12)/k, a*k; s >= 1.0/16 || a <= 1.0/4 {
			t.Fatalf("b/a may reach %v, and a fall to %v", s, a)
		}
	}
}

// typed is a step that has no compiled kernel, with the same operations.
func typed(step string) string { return MustParse(step).Text + ";" }

func TestVectorInterpreterEqualsTheScalar(t *testing.T) {
	if bestSet() < avx2 {
		t.Skip("it needs AVX2")
	}
	for _, step := range testenv.Cases(someSteps[3:], someSteps) { // the few have every kind of operation
		for _, r := range roundings {
			if r != Stochastic {
				testKernel(t, arithmetic(Float64, r, typed(step)), MaxLanes, interpreted)
			}
			for _, f := range []Format{float16, Float32, Big(20)} {
				testKernel(t, arithmetic(f, r, typed(step)), MaxLanes-3, interpreted)
			}
		}
	}
}

func TestCountsEqualRun(t *testing.T) {
	for _, step := range someSteps {
		for _, f := range []Format{Float64, Float32, float16, Big(5), Big(20), Big(70)} {
			for _, r := range roundings {
				a := arithmetic(f, r, step)
				ns := slices.Concat([]uint64{testenv.Cases[uint64](500, 3000), 1, 113, 113}, span(1, testenv.Cases(20, 60)), span(190, testenv.Cases(30, 70)))
				if !a.fitsDoubles() {
					ns = ns[1:9]
				}
				var want []uint64
				for _, n := range ns {
					want = append(want, countOf(t, a, n))
				}
				for set := range bestSet() + 1 {
					// Any part gives the same counts, as shards need.
					for _, cut := range []int{len(ns) - 1, len(ns) - 3, len(ns), 0} {
						if got, err := a.counts(t.Context(), set, ns[cut:], func(uint64) {}); err != nil || !slices.Equal(got, want[cut:]) {
							t.Fatalf("%v with %s: %v, %v; want %v", a, instructionSets[set].name, got, err, want[cut:])
						}
					}
				}
			}
		}
	}
}

func TestCountsOfLongRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("float32 ends for every N below some 10^7")
	}
	counts, _ := arithmetic(Float32, Nearest, "coefficients").Counts(t.Context(), []uint64{1e6, 1e8, 1e7}, nil)
	if want := []uint64{3141262, 0, 31243725}; !slices.Equal(counts, want) {
		t.Errorf("float32 counts %v, want %v", counts, want)
	}
	for set := range bestSet() + 1 {
		counts, _ := arithmetic(Float64, Nearest, "quotient").counts(t.Context(), set, []uint64{3, 3450066}, func(uint64) {})
		if want := []uint64{9, 10838701}; !slices.Equal(counts, want) {
			t.Errorf("%s counts %v, want %v", instructionSets[set].name, counts, want)
		}
	}
}

// The counts are from MPFR. Those that are wrong are the first in their rounding.
func TestDirectedFloat64(t *testing.T) {
	runtime.LockOSThread() // since each thread has its own rounding mode
	defer runtime.UnlockOSThread()
	for _, c := range []struct {
		r       Rounding
		n, want uint64
	}{{Up, 3450066, 10838701}, {Down, 6900132, 21677404}, {Zero, 7265045, 22823812}}[:testenv.Cases(1, 3)] {
		if counts, _ := arithmetic(Float64, c.r, "coefficients").Counts(t.Context(), []uint64{c.n, 100}, nil); counts[0] != c.want || counts[1] != 314 {
			t.Errorf("rounding %v counts %v, want %d and 314", c.r, counts, c.want)
		}
		if x := math.Ldexp(1, -60); 1+x != 1 || 1-x != 1 {
			t.Fatalf("the processor is left rounding %v", c.r)
		}
	}
}

// With q rounded to 2 and r to 0, a rises until 2 is lost in its last place.
func TestAStalledRunLeavesItsLane(t *testing.T) {
	if bestSet() < avx2 {
		t.Skip("it needs AVX2")
	}
	var made uint64
	counts, _ := arithmetic(formatNamed("e4m3fn"), Nearest, "coefficients").Counts(t.Context(), span(1e6, 2), func(n uint64) { made += n })
	if !slices.Equal(counts, []uint64{0, 0}) || made > 1e5 {
		t.Errorf("it counts %v, after %d collisions", counts, made)
	}
}

func TestCountsNameAZeroDivisor(t *testing.T) {
	for _, f := range []Format{Float64, float16, Big(100)} {
		_, err := arithmetic(f, Nearest, difference+"; a = a*exact((R-49)/(R-49))").Counts(t.Context(), span(1, 20), nil)
		if !errors.Is(err, ErrZeroDivisor) || !strings.Contains(fmt.Sprint(err), "N = 7") {
			t.Errorf("%v: error %v", f, err)
		}
	}
}
