package precision

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/rational"
)

func traceAll(t *testing.T, trace Trace) (rows []TraceRow) {
	must(trace.Run(t.Context(), nil, func(row TraceRow) error { rows = append(rows, row); return nil }))(t)
	return rows
}

func TestTraceStopsWhereTheCountDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	unended := 0
	for range trials(200) {
		m, s := randomMethod(random), randomSystem(t, random)
		trace := Trace{m, s, 0, math.MaxUint64}
		rows := traceAll(t, trace)
		last := rows[len(rows)-1]
		count, err := collide.Count(t.Context(), s, m, nil)
		if int(last.Collision) != len(rows)-1 || last.Ends != (err == nil) || last.Ends && count.Uint64() != last.Collision {
			t.Fatalf("%+v at %v: %d rows end in %+v, and the count is %v (%v)", m, s, len(rows), last, count, err)
		}
		if !last.Ends {
			unended++
		}
		// A part of the trace is the same rows, though the kernels stepped to its first.
		trace.From = random.Uint64N(last.Collision + 1)
		trace.To = trace.From
		part, want := traceAll(t, trace), rows[trace.From]
		if got := part[0]; len(part) != 1 || got.Kind != want.Kind || !sameFloat(got.Light, want.Light) || !sameFloat(got.Heavy, want.Heavy) {
			t.Fatalf("%+v at %v: row %d alone is %+v, want %+v", m, s, trace.From, part, want)
		}
	}
	if unended == 0 {
		t.Error("every run ended")
	}
}

func sameFloat(x, y *big.Float) bool { return x == y || x != nil && y != nil && x.Cmp(y) == 0 }

func randomSystem(t *testing.T, random *rand.Rand) collide.System {
	number := func(from ...string) rational.Number { return rational.MustParse(pick(random, from...)) }
	setup := collide.Textbook()
	setup.LightV, setup.HeavyV = number("0", "-3", "0.7"), number("-1", "-0.1", "0.3")
	return must(must(collide.FromN(number("1", "2.5", "7", "41", "90")))(t).With(setup))(t)
}

// The twin takes the angles of the run and of the certified motion in float64.
func TestTraceDriftIsTheAngleFromTheTrueMotion(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 10))
	for range 40 {
		s := randomSystem(t, random)
		motion := must(collide.Start(t.Context(), s, nil))(t)
		trace := Trace{collide.Method{Mode: collide.Float32, Rounding: collide.Up}, s, 1, max(1, motion.Count().Uint64())}
		n := math.Pow(10, s.Log10N())
		for _, row := range traceAll(t, trace) {
			due := must(motion.After(t.Context(), new(big.Int).SetUint64(row.Collision), 17))(t)
			angle := math.Remainder(math.Atan2(nearest64(row.Light)/n, -nearest64(row.Heavy))-math.Atan2(due.LightV.Float64()/n, -due.HeavyV.Float64()), 2*math.Pi)
			if row.Kind == collide.Block { // the light block is yet to be turned round
				angle = -angle
			}
			got, _ := row.Drift.Float64()
			if want := angle / math.Atan(1/n); row.Kind != due.Kind || math.Abs(got-want) > 1e-12 {
				t.Fatalf("%v, collision %d: %s with a drift of %g, want %s with %g", s, row.Collision, row.Kind, got, due.Kind, want)
			}
		}
	}
}
