package precision

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
	"example.com/galperin/internal/testenv"
)

const (
	difference  = "s = a - b; b = b + exact(2/(1+R))*s; a = b - s"
	compensated = "s = a - b; y = exact(2/(1+R))*s - c; h = b + y; c = (h - b) - y; b = h; a = b - s"
)

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// randomStep returns a named step, or one with detours that cancel only in exact
// arithmetic. They take it through large, tiny and rounded values.
func randomStep(random *rand.Rand) string {
	if random.IntN(2) == 0 {
		return pick(random, append(step.RecurrenceNames(), difference)...)
	}
	detour := func(x string) string {
		k := pick(random, "3", "0.1", "7", "1e-3", "1e-6", "300", "R", "(1+R)", "(0.3-R)", "exact(1/R)", "exact(-1/3)")
		form := pick(random, "X", "X", "X", "(X*K/K)", "(X/K*K)", "(X + K*b - K*b)", "(X + K - K)", "(-(-X))", "(fma(K, a, X) - a*K)", "(X*(K/K))")
		return strings.NewReplacer("X", x, "K", k).Replace(form)
	}
	switch random.IntN(3) {
	case 0:
		return fmt.Sprintf("u = %s/(1+R); a, b = 2*u - %s, u + u - b", detour("(a + R*b)"), detour("a"))
	case 1:
		return fmt.Sprintf("p = (1-R)/(1+R); a, b = fma(p, %s, (1-p)*b), 2/(1+R)*a - p*%s", detour("a"), detour("b"))
	}
	return fmt.Sprintf("s = %s; b = b + %s; a = b - s", detour("(a - b)"), detour("(exact(2/(1+R))*s)"))
}

// randomMixed is a method whose step has casts and round wherever they fit: on
// velocities, on constants, on a divisor, and on a difference that is exactly 0.
func randomMixed(random *rand.Rand) collide.Method {
	for {
		m := randomMethod(random)
		narrowed := func(x string) string {
			form := pick(random, "X", "X", "X", "X", "F(X)", "F(X)", "F(F(X))", "(F(X*K)/K)", "(X + K*(F(b) - b))", "(X*K/F(K))", "(X + a*(F(b) - b))",
				"(round(X*K)/K)", "(round(X*K*K)/K/K)", "(X - round(K) + K)")
			to := pick(random, "float16", "bfloat16", "tf32", "float32", "float64", "e4m3fn", fmt.Sprintf("e%dm%d", 2+random.IntN(7), 1+random.IntN(30)))
			return strings.NewReplacer("X", x, "F", to, "K", pick(random, "3", "0.5", "1e-3", "256", "1e4", "R")).Replace(form)
		}
		m.Recurrence = collide.Recurrence(fmt.Sprintf("s = %s; b = %s; a = %s", narrowed("(a - b)"),
			narrowed("(b + "+narrowed("("+narrowed("exact(2/(1+R))")+"*s)")+")"), narrowed("(b - s)")))
		if m.Validate() == nil {
			return m
		}
	}
}

// randomMethod favours the formats that are narrow enough to go wrong.
func randomMethod(random *rand.Rand) collide.Method {
	m := collide.Method{Mode: collide.Bigfloat, Recurrence: collide.Recurrence(randomStep(random)), Rounding: pick(random, collide.Roundings()...)}
	if m.Rounding == collide.Stochastic {
		m.Seed = random.Uint64()
	}
	switch random.IntN(4) {
	case 0:
		m.Mode = pick[collide.Mode](random, "bfloat16", "float16", "float32", "float64", "float80", "float128")
	case 1:
		m.Bits, m.ExponentBits = 6+random.UintN(25), 2+random.UintN(6)
	default:
		m.Bits = 6 + random.UintN(pick[uint](random, 20, 20, 150))
	}
	return m
}

func randomArithmetic(random *rand.Rand) step.Arithmetic {
	return step.Of(pick(random, randomMethod, randomMethod, randomMixed)(random))
}

// randomN is spread over every scale at which a bound might serve, up to most.
func randomN(random *rand.Rand, a step.Arithmetic, most uint64) uint64 {
	return uint64(math.Pow(float64(min(Independent(a.Format.Bits), most)), random.Float64()))
}

func trials(n int) int { return testenv.Cases(n/10, n) }

// Part 1 of the argument, from any state and against exact fractions. One step can
// come far nearer to its bound than a whole run does, so this is the keener test.
func TestOneStepStaysWithinItsBound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	nearest := map[bool]float64{} // with casts, and without
	for range trials(6000) {
		a := randomArithmetic(random)
		n := randomN(random, a, 1e9)
		bound := newBound(a)
		epsilon, err := bound.stepError(Range{n, n}.interval())
		if bound.err != nil {
			t.Fatalf("%s: %v", a.Program.Text, bound.err)
		}
		for i := 0; i < 10 && err == nil; i++ {
			// Half of the angles are close to an axis, where a velocity underflows.
			angle := math.Pi * pick(random, random.Float64(), pick(random, 0, 0.5)+math.Exp2(-30*random.Float64())/2)
			radius := 0.55 + 1.35*random.Float64()
			share := oneStepError(t, a, n, radius*math.Sin(angle)*float64(n), -radius*math.Cos(angle)) / epsilon
			mixed := a.Program.Casts != nil
			if nearest[mixed] = max(nearest[mixed], share); !(share <= 1) {
				t.Fatalf("%+v, N = %d, angle %g, radius %g: the error is %g times its bound", a, n, angle, radius, share)
			}
		}
	}
	if min(nearest[true], nearest[false]) < testenv.Cases(0.4, 0.7) {
		t.Errorf("no step came nearer than %v of its bound", nearest)
	}
}

// oneStepError returns the error of one step over u·|z|, or 0 if none is due.
func oneStepError(t *testing.T, a step.Arithmetic, n uint64, light, heavy float64) float64 {
	fraction := func(x float64) step.Fraction {
		r := new(big.Rat).SetFloat64(x)
		return step.Fraction{Num: r.Num(), Den: r.Denom()}
	}
	system := textbook(n)
	system.Light, system.Heavy = fraction(light), fraction(heavy)
	stepper := must(a.New(system))(t)
	before := stepper.State()
	stepper.Advance(1)
	after := stepper.State()
	if after.Count == 0 {
		return 0
	}
	if after.Light == nil {
		return math.Inf(1)
	}
	R := new(big.Rat).SetInt(system.Ratio.Num)
	rat := func(x *big.Float) *big.Rat { r, _ := x.Rat(nil); return r }
	twice := new(big.Rat).Mul(R, rat(before.Heavy))
	twice.Add(twice, rat(before.Light)).Quo(twice, new(big.Rat).Add(R, big.NewRat(1, 1))).Add(twice, twice)
	miss := func(before, after *big.Float) float64 {
		z := new(big.Rat).Add(rat(before), rat(after))
		x, _ := z.Sub(z, twice).Float64()
		return math.Ldexp(x, int(a.Format.Bits))
	}
	N := float64(n)
	return math.Hypot(miss(before.Light, after.Light)/N, miss(before.Heavy, after.Heavy)) / math.Hypot(nearest64(before.Light)/N, nearest64(before.Heavy))
}

func TestDriftStaysWithinItsBound(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	runs, pastAHundredth := 0, 0
	for runs < testenv.Cases(150, 5000) {
		a := randomArithmetic(random)
		n := randomN(random, a, 1000)
		d, err := newBound(a).inRoundoffs(Range{n, n})
		if err != nil {
			continue
		}
		runs++
		count := truthOf(n).count
		var worst float64
		for _, drift := range must(driftAlong(t.Context(), a, n, []uint64{1, count / 2, count - 1, count}, nil))(t) {
			worst = max(worst, math.Abs(drift.angle.total()))
		}
		if !(worst <= d) {
			t.Fatalf("%+v, N = %d: the drift is %g·u, and its bound %g·u", a, n, worst, d)
		}
		if worst > d/100 {
			pastAHundredth++
		}
	}
	if pastAHundredth < runs/4 {
		t.Errorf("a hundredth of the bound fails in only %d of %d runs, so this test is weak", pastAHundredth, runs)
	}
}

// With coefficients each velocity takes three roundings, over πN/2 steps, and an
// angle of 1/N is a collision.
func TestBoundOfAKnownStep(t *testing.T) {
	for rounding, roundings := range map[collide.Rounding]float64{"nearest": 3, "up": 5, "stochastic": 5} {
		a := step.Of(collide.Method{Mode: "float64", Rounding: rounding})
		near(t, string(rounding), must(newBound(a).inRoundoffs(Range{1e6, 1e6}))(t)/1e12, roundings*math.Pi/2, 1e-3)
	}
}

// Keeping the velocities in float32 is one rounding of each at 24 bits, and a cast to
// the run's own format is none.
func TestBoundOfKnownCasts(t *testing.T) {
	const stored = "p = exact((1-R)/(1+R)); a, b = F(p*a + exact(2*R/(1+R))*b), F(exact(2/(1+R))*a - p*b)"
	for to, want := range map[string]float64{"float32": 0x1p29, "float64": 3} {
		m := collide.Method{Mode: "float64", Recurrence: collide.Recurrence(strings.ReplaceAll(stored, "F", to))}
		near(t, to, must(newBound(step.Of(m)).inRoundoffs(Range{1000, 1000}))(t)/1e6/want, math.Pi/2, 0.01)
	}
}

func TestNoPrecisionMakesUpForACast(t *testing.T) {
	m := collide.Method{Mode: "bigfloat", Recurrence: "s = a - b; b = bfloat16(b + exact(2/(1+R))*s); a = b - s"}
	if _, err := BitsNeeded(t.Context(), m, 100, nil); !errors.Is(err, ErrNoPrecision) {
		t.Errorf("N = 100: %v", err)
	}
	bits := must(BitsStudy{m, 100}.Run(t.Context(), nil))(t)
	points := slices.Concat(bits.Ordinary.Points, bits.Hard.Points)
	if len(points) == 0 || slices.ContainsFunc(points, func(n Need) bool { return n.N == 100 || n.Bits < 8 }) {
		t.Errorf("the study has %v", points)
	}
}

func TestBoundSaysWhyItProvesNothing(t *testing.T) {
	for _, c := range []struct {
		mode       collide.Mode
		recurrence collide.Recurrence
		n          uint64
		why        error
	}{
		{"float64", compensated, 100, errCarriesState},
		{"float64", "x = a*b/b; u = (x + R*b)/(1+R); a, b = 2*u - a, 2*u - b", 100, errNotLinear},
		{"float64", "k = R - 49; u = (a + R*b)/(1+R)*k/k; a, b = 2*u - a, 2*u - b", 7, errDivisor},
		{"float64", "u = (a + R*b)/(1+R) + exact(0/(R - 49)); a, b = 2*u - a, 2*u - b", 7, errDivisor},
		{"float64", "k = R*R; k = k*k; k = k*k; k = k*k; k = k*k; k = k*k; u = (a + R*b)/(1+R)*(k/k); a, b = 2*u - a, 2*u - b", 2, errTooLong},
		{"float16", "quotient", 41, errOverflow},
		{"float64", "s = e4m3fn(a - b); b += exact(2/(1+R))*s; a = b - s", 300, errOverflow},
		{"float64", "u = (a + R*b)/(1+R)*0.1/round(0.1); a, b = 2*u - a, 2*u - b", 7, errDivisor},
		{"e11m600", "s = float32(a - b); b += exact(2/(1+R))*s; a = b - s", 7, errTooManyBits},
		{"float32", "coefficients", 1e7, errTooLarge},
	} {
		a := step.Of(collide.Method{Mode: c.mode, Recurrence: c.recurrence})
		bound, r := newBound(a), Range{c.n, c.n}
		if _, err := bound.inCollisions(r); err != c.why || !errors.Is(err, ErrNoBound) || !slices.Contains(slices.Collect(bound.uncleared(r)), c.n) {
			t.Errorf("%s with %s at N = %d: %v, want %v", c.mode, c.recurrence, c.n, err, c.why)
		}
	}
}

func TestBoundChecksTheStepAsAnIdentity(t *testing.T) {
	p := *step.Recurrences()[0]
	p.Next = []int{p.Next[1], p.Next[0]}
	if _, err := linearize(&p); err != errNotElastic {
		t.Errorf("a step with its results swapped: %v", err)
	}
}

func TestEnoughBitsAreEnough(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	hard := hardUpTo(2000)
	for range trials(300) {
		a, n := randomArithmetic(random), pick(random, pick(random, hard...), 2+random.Uint64N(500))
		want := truthOf(n)
		enough, err := bitsEnough(a, want)
		if err != nil && newBound(a).mostBits() < step.MaxBits { // so more bits leave some of its error
			continue
		} else if err != nil || a.Program.CheckCasts(step.Big(enough)) != nil {
			t.Fatalf("%+v, N = %d: %d bits are enough, %v", a, n, enough, err)
		}
		for bits := enough; bits < enough+4; bits++ {
			if got := must(withBits(a, bits).Counts(t.Context(), []uint64{n}, nil))(t)[0]; got != want.count {
				t.Fatalf("%+v, N = %d: %d bits are said to be enough, and %d count %d", a, n, enough, bits, got)
			}
		}
		if d, err := newBound(withBits(a, enough-1)).inCollisions(Range{n, n}); err == nil && enough > leastBits(a) && d < 0.9999*want.margin {
			t.Errorf("%+v, N = %d: fewer than %d bits are enough", a, n, enough)
		}
	}
	if _, err := bitsEnough(nearest(step.Float64, "coefficients"), truthOf(1)); !errors.Is(err, ErrNoBound) {
		t.Errorf("N = 1 has no margin, and the error is %v", err)
	}
}

// At 14 bits D passes ½ near N = 40, and is over 200 collisions at N = 870.
func TestCurvesEndWhereTheProofDoes(t *testing.T) {
	m := collide.Method{Mode: "bigfloat", Bits: 14}
	final := finalBounds(step.Of(m), 870)
	if d := math.Ldexp(final[len(final)-1].Y, -14); d < 0.2 || d >= 0.5 {
		t.Errorf("the bound on the final drift is drawn up to %g collisions", d)
	}
	angle := must(DriftStudy{m, 870}.Run(t.Context(), nil))(t).Angle.Total
	if n := len(angle.Bound); n != len(angle.Points)-1 || angle.Bound[n-1].X > 2514 {
		t.Errorf("the bound is drawn at %v, and the drift at %v", angle.Bound, angle.Points)
	}
}
