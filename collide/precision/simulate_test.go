package precision

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/internal/testenv"
	"example.com/galperin/rational"
)

func simulation(n uint64, loop Loop, dt string, mode collide.Mode) Simulation {
	return Simulation{System: systemOf(n), Method: collide.Method{Mode: mode}, Loop: loop, Step: rational.MustParse(dt)}
}

func demo(n uint64, loop Loop, mode collide.Mode) Simulation {
	s, u := simulation(n, loop, "1", mode), collide.Textbook()
	u.LightAt, u.HeavyAt = rational.FromInt64(50), rational.FromInt64(100)
	s.LightWidth, s.HeavyWidth = rational.FromInt64(10), rational.FromInt64(100)
	s.System, _ = s.System.With(u)
	return s
}

func TestKnownSimulations(t *testing.T) {
	for _, c := range []struct {
		Simulation
		want string
	}{
		{demo(110, Overlap, ""), "345 345  0"},
		{demo(111, Overlap, ""), "160 348 tunnel 243"},
		{demo(111, Overlap, collide.Rational), "160 348 tunnel 243"},
		{demo(111, Crossing, ""), "348 348  0"},
		{demo(111, Approaching, ""), "348 348  0"},
		{simulation(15, Clamped, "0.01", ""), "47 47  0"},
		{simulation(16, Clamped, "0.01", ""), "<nil> 50 repeat 212"},
		{simulation(16, Clamped, "0.01", collide.Rational), "<nil> 50 repeat 212"},
		{simulation(16, Loop(Clamped.Text()+" // typed"), "0.01", ""), "<nil> 50 repeat 212"},
		{simulation(54, Clamped, "0.001", ""), "<nil> 169 repeat 2029"},
		{simulation(10, Crossing, "1e-8", collide.Float32), "<nil> 31 stall 1"},
		{simulation(63, Approaching, "0.01", collide.Float16), "<nil> 197 stall 3170"},
		{simulation(1695, Approaching, "0.01", collide.Float32), "5324 5325 rounding 0"},
		// A name that is always assigned before it is read is no change, and one that is carried is.
		{simulation(10, "gap = X - x; if gap < 0 { collide() }", "1", ""), "<nil> 31 stall 1"},
		{simulation(10, "if n < 5 { n++ }; if x > X { collide() }", "1", ""), "<nil> 31 stall 6"},
		// 2.5, 3.5 and −0.5 round to 2, 4 and 0, and a third has no float16.
		{simulation(10, "if round(2.5) + round(3.5) + round(-0.5) == 6 && float16(1/3) != 1/3 { bounce() }; if x > X { collide() }", "1", collide.Rational), "<nil> 31 repeat 1"},
		{simulation(10, "x = 1/a; if x > X { collide() }", "1", collide.Rational), "<nil> 31 rounding 0"},
	} {
		o, err := c.Run(t.Context(), nil, nil)
		if got := fmt.Sprint(o.Count, " ", o.True, " ", o.Fault, " ", o.Wrong.Number); err != nil || got != c.want {
			t.Errorf("%v, %s in %s: got %s, %v; want %s", c.System, c.Loop, c.Method.Mode, got, err, c.want)
		}
	}
}

// plain is the arithmetic of a literal loop.
type plain[T any] struct {
	of       func(*big.Rat) T
	add, mul func(x, y T) T
	less     func(x, y T) bool
	finite   func(T) bool
}

func plainFloats[T float32 | float64](of func(*big.Rat) (T, bool)) plain[T] {
	return plain[T]{
		func(r *big.Rat) T { x, _ := of(r); return x },
		func(x, y T) T { return x + y }, func(x, y T) T { return T(x * y) },
		func(x, y T) bool { return x < y }, func(x T) bool { return x-x == 0 },
	}
}

var plainFractions = plain[*big.Rat]{
	func(r *big.Rat) *big.Rat { return r },
	func(x, y *big.Rat) *big.Rat { return new(big.Rat).Add(x, y) }, func(x, y *big.Rat) *big.Rat { return new(big.Rat).Mul(x, y) },
	func(x, y *big.Rat) bool { return x.Cmp(y) < 0 }, func(*big.Rat) bool { return true },
}

// literal is the named loops as the manual has them. It gives up after so many frames.
func literal[T any](n plain[T], s Simulation, first collide.Kind, frames uint64) (ending string, count uint64, fault Fault, wrong uint64, state []T) {
	u, R, one := s.System.Setup(), new(big.Rat).SetFrac(s.System.Ratio()), big.NewRat(1, 1)
	over := func(x *big.Rat) T { return n.of(x.Quo(x, new(big.Rat).Add(one, R))) }
	p, q, r := over(new(big.Rat).Sub(one, R)), over(new(big.Rat).Add(R, R)), over(big.NewRat(2, 1))
	x, X, a, b := n.of(u.LightAt.Rat()), n.of(u.HeavyAt.Rat()), n.of(u.LightV.Rat()), n.of(u.HeavyV.Rat())
	w, W, dt, zero, minus := n.of(s.LightWidth.Rat()), n.of(s.HeavyWidth.Rat()), n.of(s.Step.Rat()), n.of(new(big.Rat)), n.of(big.NewRat(-1, 1))
	atMost := func(x, y T) bool { return !n.less(y, x) }
	ratio, _ := R.Float64()
	for frame := uint64(1); frame <= frames && ending == ""; frame++ {
		note := func(f Fault, happened bool) {
			if happened && fault == "" {
				fault, wrong = f, frame
			}
		}
		before, x0, X0 := count, x, X
		x, X = n.add(x, n.mul(a, dt)), n.add(X, n.mul(b, dt))
		if atMost(X, n.add(x, w)) && (s.Loop != Overlap || atMost(x, n.add(X, W))) && (s.Loop != Approaching || n.less(b, a)) {
			note(Repeat, atMost(a, b))
			note(Order, count == 0 && first != collide.Block)
			a, b = n.add(n.mul(p, a), n.mul(q, b)), n.add(n.mul(r, a), n.mul(minus, n.mul(p, b)))
			count++
		}
		if atMost(x, zero) && (s.Loop != Approaching || n.less(a, zero)) {
			note(Repeat, atMost(zero, a))
			note(Order, count == 0 && first != collide.Wall)
			a = n.mul(minus, a)
			if count++; s.Loop == Clamped {
				x = zero
			}
		}
		switch quiet := count == before; {
		case quiet && atMost(zero, a) && atMost(a, b):
			ending = "parts"
		case quiet && atMost(zero, a) && n.less(n.add(X, W), x):
			ending = "passes"
			note(Tunnel, true)
		case quiet && atMost(x, x0) && atMost(x0, x) && atMost(X, X0) && atMost(X0, X):
			ending = "stalls"
			note(Stall, true)
		case !n.finite(x) || !n.finite(X) || !n.finite(a) || !n.finite(b):
			ending = "overflows"
		case float64(count) > 8*math.Ceil(math.Sqrt(ratio))+16:
			ending = "runs away"
		}
	}
	return ending, count, fault, wrong, []T{x, X, a, b}
}

// randomSimulation has no mode.
func randomSimulation(random *rand.Rand, ratios int64) (s Simulation, points collide.System) {
	tenths := func(from, to int64) rational.Number {
		return rational.FromRat(big.NewRat(from+random.Int64N(to-from+1), 10))
	}
	for {
		u := collide.Textbook()
		s = Simulation{Loop: Loops()[random.IntN(4)], Step: rational.FromRat(big.NewRat(1, 1+random.Int64N(1<<random.IntN(12))))}
		if random.IntN(2) == 0 {
			u.LightV, u.HeavyV, u.LightAt, u.HeavyAt = tenths(-30, 20), tenths(-30, 5), tenths(1, 20), tenths(5, 40)
			s.LightWidth, s.HeavyWidth = tenths(0, 3), tenths(0, 3)
		}
		masses, _ := collide.FromRatio(tenths(1, 10*ratios))
		var err error
		if s.System, err = masses.With(u); err == nil && s.Validate() == nil {
			points, _ = s.Points()
			return s, points
		}
	}
}

func compareWithLiteral[T any](t *testing.T, n plain[T], s Simulation, points collide.System, frames uint64, met map[string]int) {
	t.Helper()
	ending, count, fault, wrong, state := literal(n, s, points.First(), frames)
	if ending == "" {
		return
	}
	o, err := s.Run(t.Context(), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	ends := ending == "parts" || ending == "passes"
	if fault == "" && (!ends || count != o.True.Uint64()) {
		fault = Rounding
	}
	same := (o.Count != nil) == ends && o.Last.Collisions == count && o.Fault == fault && o.Wrong.Number == wrong
	for i, v := range []Value{o.Last.LightX, o.Last.HeavyX, o.Last.LightV, o.Last.HeavyV} {
		if v.Float != nil {
			v.Rat, _ = v.Float.Rat(nil)
		}
		same = same && (v.Rat == nil) != n.finite(state[i]) && (v.Rat == nil || !n.less(n.of(v.Rat), state[i]) && !n.less(state[i], n.of(v.Rat)))
	}
	if !same {
		t.Fatalf("%v %v, %+v:\ngot %+v\nwant that it %s at %d, with %q in frame %d, and %v", s.System, s.System.Setup(), s, o, ending, count, fault, wrong, state)
	}
	met[ending]++
	met[string(fault)]++
}

func TestSimulationsAreTheLiteralLoops(t *testing.T) {
	random, met := rand.New(rand.NewPCG(24, 1)), map[string]int{}
	for i := range testenv.Cases(1000, 10_000) {
		s, points := randomSimulation(random, 3000)
		switch u := s.System.Setup(); i % 40 {
		case 0:
			s.Step = rational.MustParse("3e-8")
		case 1:
			s.Step = rational.MustParse("1e38")
		case 2: // a ratio so near to 3 that float32 cannot tell on which side it lies
			masses, _ := collide.FromRatio(rational.FromRat(big.NewRat(3e9+random.Int64N(9)-4, 1e9)))
			s.System, _ = masses.With(u)
			points, _ = s.Points()
		}
		s.Method.Mode = collide.Float32
		compareWithLiteral(t, plainFloats((*big.Rat).Float32), s, points, 20_000, met)
		s.Method.Mode = collide.Float64
		compareWithLiteral(t, plainFloats((*big.Rat).Float64), s, points, 20_000, met)
		if i%10 == 0 {
			s, points = randomSimulation(random, 30)
			s.Method.Mode = collide.Rational
			compareWithLiteral(t, plainFractions, s, points, 200, met)
		}
	}
	for _, what := range []string{"", "repeat", "order", "tunnel", "stall", "rounding", "parts", "passes", "stalls", "overflows", "runs away"} {
		if met[what] == 0 {
			t.Errorf("no case met %q: %v", what, met)
		}
	}
}

// TestApproachingHasTheVelocitiesOfCount tests the theorem in docs/simulators.md. Up to the
// first of its exceptions, every collision is that of the run without frames.
func TestApproachingHasTheVelocitiesOfCount(t *testing.T) {
	random, errEnough, whole := rand.New(rand.NewPCG(24, 2)), errors.New("enough"), 0
	cases := testenv.Cases(150, 3000)
	for range cases {
		s, points := randomSimulation(random, 400)
		s.Loop, s.Step = Approaching, rational.FromRat(big.NewRat(1+random.Int64N(30), 1+random.Int64N(30)))
		s.Method = collide.Method{
			Mode:       []collide.Mode{collide.Float64, collide.Float32, collide.Float16, collide.Bfloat16}[random.IntN(4)],
			Rounding:   collide.Roundings()[random.IntN(5)],
			Recurrence: collide.Recurrences()[random.IntN(4)],
		}
		var rows []TraceRow
		end, err := Trace{s.Method, points, 0, math.MaxUint64}.Run(t.Context(), nil, func(row TraceRow) error {
			rows = append(rows, row)
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		o, err := s.Run(collide.WithBudget(t.Context(), 0.02), nil, func(f Frame) error {
			before := rows[f.Collisions-1]
			if before.Light == nil || f.Collisions == uint64(len(rows)) && !end.Ends {
				return errEnough
			}
			row := rows[f.Collisions]
			if both := before.Light.Sign() < 0 && before.Light.Cmp(before.Heavy) > 0; both && f.Kind != row.Kind {
				return errEnough
			}
			if f.Kind != row.Kind || row.Light != nil && (f.LightV.Float.Cmp(row.Light) != 0 || f.HeavyV.Float.Cmp(row.Heavy) != 0) {
				t.Fatalf("%v %v, %+v: got %+v, want %+v", s.System, s.System.Setup(), s, f, row)
			}
			return nil
		})
		if err == nil && o.Count != nil {
			if whole++; !end.Ends || o.Count.Uint64() != end.Collision || o.Fault == Tunnel || o.Fault == Repeat {
				t.Fatalf("%v %v, %+v: got %+v, want %+v", s.System, s.System.Setup(), s, o, end)
			}
		}
	}
	if whole < cases/2 {
		t.Errorf("only %d of %d runs were compared to their end", whole, cases)
	}
}

func TestSimulationIsChargedAsItGoes(t *testing.T) {
	for _, c := range []struct {
		Simulation
		want string
	}{
		{simulation(10, "n++; if x > X { collide() }", "1", ""), "the run got to frame"},
		{simulation(10, "X = X*X + 1/3; X = X*X; X = X*X; if x > X { collide() }", "1", collide.Rational), "with a count of 0"},
		// The last collision comes at t = 43200 or so.
		{simulation(33215, Crossing, "1e-6", ""), "e+10 frames"},
	} {
		_, err := c.Run(collide.WithBudget(t.Context(), 0.1), nil, nil)
		if !errors.As(err, new(*collide.BudgetError)) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.Loop, err, c.want)
		}
	}
}

func TestTimestepMap(t *testing.T) {
	numbers := func(a, b string) []rational.Number {
		return []rational.Number{rational.MustParse(a), rational.MustParse(b)}
	}
	m, err := TimestepStudy{demo(1, Overlap, ""), numbers("110", "111"), numbers("0.5", "1")}.Run(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	first, second := m.Columns[0], m.Columns[1]
	if !first.Trials[0].Right() || !first.Trials[1].Right() || !second.Trials[0].Right() || second.Trials[1].Fault != Tunnel || first.TunnelStep != 1 {
		t.Errorf("got %+v", m.Columns)
	}
}
