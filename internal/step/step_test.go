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

	"example.com/galperin/internal/testenv"
)

func power(base, exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
}

func withN(n uint64) System { return Textbook(power(int64(n), 2), one) }

func arithmetic(f Format, r Rounding, step string) Arithmetic {
	return Arithmetic{f, r, DefaultSeed, MustParse(step)}
}

func formatNamed(name string) Format {
	f, _ := FormatNamed(name)
	return f
}

var (
	float16, bfloat16 = formatNamed("float16"), formatNamed("bfloat16")
	someSteps         = append(RecurrenceNames(), difference, compensated, mixed, fixedPoint)
)

func run(t testing.TB, a Arithmetic, s System) Result {
	t.Helper()
	r, err := a.Run(t.Context(), s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// countOf is 0 for a run that does not end.
func countOf(t testing.TB, a Arithmetic, n uint64) uint64 {
	if r := run(t, a, withN(n)); r.Ends {
		return r.Count
	}
	return 0
}

func TestKnownCounts(t *testing.T) {
	for _, c := range []struct {
		f       Format
		step    string
		n, want uint64
	}{
		{Float64, "coefficients", 1, 3},
		{Float64, "coefficients", 2089946, 6565759},
		{Float64, "quotient", 3450066, 10838701},
		{Float64, "reflection", 2089946, 6565759},
		{Float32, "coefficients", 1e6, 3141262},
		{Float32, "coefficients", 1e7, 31243725},
		{Big(8), "coefficients", 1000, 0},
		{Big(8), "quotient", 1088, 0},
		{Big(8), "reflection", 272, 0},
		{float16, "quotient", 41, 0}, // overflows
		{Big(11), "quotient", 41, 128},
		{float16, "coefficients", 194, 608}, // r is subnormal
		{Big(11), "coefficients", 194, 609},
	} {
		if got := countOf(t, arithmetic(c.f, Nearest, c.step), c.n); got != c.want {
			t.Errorf("%v %s N = %d: count %d, want %d", c.f, c.step, c.n, got, c.want)
		}
	}
}

// The values are from MPFR.
func TestKnownFirstMiscounts(t *testing.T) {
	for _, c := range []struct {
		f       Format
		r       Rounding
		step    string
		n, want uint64
	}{
		{float16, Nearest, "coefficients", 63, 198},
		{float16, Zero, "coefficients", 35, 110},
		{float16, Up, "coefficients", 28, 87},
		{float16, Down, "reflection", 13, 41},
		{bfloat16, Nearest, "fused", 19, 60},
		{bfloat16, Nearest, compensated, 21, 65},
		{Float32, Nearest, "coefficients", 1695, 5324},
		{Float32, Nearest, "quotient", 1243, 3904},
		{Float32, Nearest, "reflection", 1130, 3549},
		{Float32, Nearest, "fused", 1243, 3904},
		{Float32, Up, "coefficients", 1017, 3194},
		{Float32, Down, "quotient", 120, 377},
		{Float32, Up, difference, 452, 1419},
		{Float32, Up, compensated, 904, 2839},
	} {
		a := arithmetic(c.f, c.r, c.step)
		counts, _ := a.Counts(t.Context(), span(1, int(c.n)), nil)
		for i, count := range counts {
			n := uint64(i + 1)
			if right := count == uint64(math.Ceil(math.Pi/math.Atan(1/float64(n))))-1; right != (n < c.n) {
				t.Errorf("%v: N = %d counts %d", a, n, count)
			}
		}
		if got := countOf(t, a, c.n); got != c.want || counts[c.n-1] != c.want {
			t.Errorf("%v: N = %d counts %d alone and %d in a batch, want %d", a, c.n, got, counts[c.n-1], c.want)
		}
	}
}

func TestKnownVelocities(t *testing.T) {
	for _, c := range []struct {
		f    Format
		n    uint64
		a, b float64
	}{
		{Float64, 10, 0x1.e9542fb937548p-2, 0x1.ff6a43449c0d1p-1},
		{Float64, 1e6, 0x1.4ea375e7540acp-1, 0x1.000000004c62ap+0},
		{Big(53), 1000, 0x1.a00cdcc908e34p-2, 0x1.fffffd3afdd39p-1},
		{Float32, 1000, 0x1.9f58ep-2, 0x1.fffa5ap-1},
		{Big(24), 1000, 0x1.9f58ep-2, 0x1.fffa5ap-1},
	} {
		r := run(t, arithmetic(c.f, Nearest, "coefficients"), withN(c.n))
		if r.Light.Cmp(big.NewFloat(c.a)) != 0 || r.Heavy.Cmp(big.NewFloat(c.b)) != 0 {
			t.Errorf("%v N = %d: velocities %x, %x; want %x, %x", c.f, c.n, r.Light, r.Heavy, c.a, c.b)
		}
	}
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// Starts near the ends of the range make the engines hand over to big.Float and back.
func TestRunsFromAnyStartEqualTheTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	all := append(Formats()[1:], Big(3), Big(20), Big(25), Big(53), Big(100), Big(128), Big(256), Big(700), ieee(30, 5), ieee(70, 6), ieee(150, 7))
	seen := map[string]int{}
	for range testenv.Cases(500, 1500) {
		a := Arithmetic{pick(random, all...), pick(random, append(roundings, Nearest, Nearest)...), random.Uint64(), MustParse(pick(random, someSteps...))}
		if a.Program.CheckCasts(a.Format) != nil {
			continue
		}
		emin, emax := a.Format.Exponents()
		scale := powerOfTwo(pick(random, 0, 0, 0, max(emin, -1030), max(emin, -400)+random.IntN(9), min(emax, 1023)-random.IntN(9)))
		velocity := func() Fraction {
			v := big.NewRat(random.Int64N(19)-9, 1+random.Int64N(7))
			return fraction(v.Mul(v, scale))
		}
		s := System{Ratio: fraction(big.NewRat(1+random.Int64N(500), 1+random.Int64N(5))), Light: velocity(), Heavy: velocity()}
		s.WallFirst = s.Light.Num.Sign() < 0 && (s.Light.rat().Cmp(s.Heavy.rat()) <= 0 || random.IntN(2) == 0)
		count, light, heavy := runExactly(a, s)

		stepper, _ := a.New(s)
		for stepper.Advance(1 + random.Uint64N(40)) {
		}
		r := stepper.State()
		if light == nil && r.Light != nil && len(a.Program.Vars) == 2 && !slices.ContainsFunc(a.Program.Ops, func(op Op) bool { return op.Kind == Quo }) ||
			light != nil && (r.Count != count || !equal(ratOf(r.Light), light) || !equal(ratOf(r.Heavy), heavy)) {
			t.Fatalf("%v from %v: %v, want %d, %v, %v", a, s, r, count, light, heavy)
		}
		seen[fmt.Sprint("ends ", r.Ends, ", finite ", r.Light != nil)]++
	}
	if len(seen) != 3 {
		t.Errorf("want runs that end, pass the cap and overflow; have %v", seen)
	}
}

func TestAdvanceStopsAfterEitherKind(t *testing.T) {
	exact := [][2]float64{{-1.6, -0.6}, {1.6, -0.6}, {-1.92, 0.28}, {1.92, 0.28}, {-0.704, 0.936}, {0.704, 0.936}}
	for _, f := range []Format{Float32, Float64, Big(24), Big(53), Big(100), Big(300), Big(maxLimbBits + 1)} {
		for _, step := range append(RecurrenceNames(), difference, compensated) {
			s, _ := arithmetic(f, Nearest, step).New(withN(2))
			for i, want := range exact {
				wall, more, r, last := s.WallNext(), s.Advance(1), s.State(), i == len(exact)-1
				a, _ := r.Light.Float64()
				b, _ := r.Heavy.Float64()
				if wall != (i%2 == 1) || more == last || r.Ends != last || r.Count != uint64(i+1) || math.Hypot(a-want[0], b-want[1]) > 1e-6 {
					t.Errorf("%v %s collision %d: %v, more %v; want %v", f, step, i+1, r, more, want)
				}
			}
		}
	}
}

func TestCap(t *testing.T) {
	a := arithmetic(Big(8), Nearest, "reflection")
	for _, c := range [][3]int64{{1, 1000, 24}, {1, 1, 24}, {1001, 1000, 32}, {8, 2, 32}, {9, 2, 40}} {
		if s, _ := a.New(Textbook(big.NewInt(c[0]), big.NewInt(c[1]))); s.cap != uint64(c[2]) {
			t.Errorf("R = %d/%d: cap %d, want %d", c[0], c[1], s.cap, c[2])
		}
	}
	if r := run(t, a, withN(272)); r.Count != 8*272+17 {
		t.Errorf("a run that does not end was abandoned at %d", r.Count)
	}
	largest := power(MaxN, 2)
	if _, err := a.New(Textbook(largest, one)); err != nil {
		t.Error(err)
	}
	for _, num := range []*big.Int{largest.Add(largest, one), power(2, 124), power(2, 128), power(10, 1000)} {
		if _, err := a.New(Textbook(num, one)); !errors.Is(err, ErrTooLong) {
			t.Errorf("R = %v: error %v", num, err)
		}
	}
}

func TestRatioFarBelowTheRange(t *testing.T) {
	s := Textbook(one, new(big.Int).Lsh(one, 1e6))
	for _, step := range RecurrenceNames() {
		// In float64 R rounds to 0, so the light block is never set moving.
		for f, want := range map[Format]uint64{Big(20): 2, Big(53): 2, Big(64): 2, Big(200): 2, Float64: 1} {
			if r := run(t, arithmetic(f, Nearest, step), s); !r.Ends || r.Count != want {
				t.Errorf("%s in %v counts %v, want %d", step, f, r.Count, want)
			}
		}
	}
}

func TestSteppingAllocatesNothing(t *testing.T) {
	for _, f := range []Format{float16, Float64, Big(53), Big(113), Big(256), Big(1024)} {
		for _, step := range someSteps {
			s, _ := arithmetic(f, Up, step).New(withN(1e5))
			if step == mixed { // which overflows in such a run
				s, _ = arithmetic(f, Up, step).New(withN(100))
			}
			few := testing.AllocsPerRun(3, func() { s.Advance(10) })
			if many := testing.AllocsPerRun(3, func() { s.Advance(1000) }); many > few+5 {
				t.Errorf("%v %s: %v allocations for 10 collisions, and %v for 1000", f, step, few, many)
			}
		}
	}
}

func TestCancelling(t *testing.T) {
	for _, f := range []Format{Float64, Big(24), Big(200)} {
		a := arithmetic(f, Nearest, "coefficients")
		for _, work := range []func(context.Context, func(uint64)) error{
			func(ctx context.Context, progress func(uint64)) error {
				_, err := a.Run(ctx, withN(1e15), progress)
				return err
			},
			func(ctx context.Context, progress func(uint64)) error {
				_, err := a.Counts(ctx, span(1e15, 200), progress)
				return err
			},
		} {
			ctx, cancel := context.WithCancel(t.Context())
			if err := work(ctx, func(uint64) { cancel() }); !errors.Is(err, context.Canceled) {
				t.Errorf("%v: error %v", f, err)
			}
		}
	}
}
