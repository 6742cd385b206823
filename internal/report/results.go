package report

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/rational"
)

// results are what the studies found, in the order of the plan.
type results struct {
	drawn               []collide.Method
	searches, roundings []precision.Miscounts
	drifts              []precision.Drifts
	growths             []precision.Growth
	bits                []precision.Bits
	powers              []precision.Power

	Findings // those that need no more work
}

type meter = schedule.Meter[collide.Cost]

func (p plan) run(ctx context.Context, meter *meter) (r results, err error) {
	r.drawn = p.drawn
	// The powers come first, while no garbage disturbs the timings.
	if r.powers, err = p.powers.Run(ctx, meter.Part(p.powers.Cost())); err != nil {
		return r, err
	}
	if r.drifts, err = runAll(ctx, meter, p.drifts); err != nil {
		return r, err
	}
	if r.growths, err = runAll(ctx, meter, p.growths); err != nil {
		return r, err
	}
	if r.bits, err = runAll(ctx, meter, p.bits); err != nil {
		return r, err
	}
	found, err := searchAll(ctx, meter, slices.Concat(p.searches, p.roundings))
	if err != nil {
		return r, err
	}
	r.searches, r.roundings = found[:len(p.searches)], found[len(p.searches):]
	if r.Formulas, err = tryFormulas(ctx, p.formulas); err != nil {
		return r, err
	}
	if r.Loops, err = tryLoops(ctx); err != nil {
		return r, err
	}
	if r.Witness, err = follow(ctx, r.searches); err != nil {
		return r, err
	}
	r.Enough = newEnough(ctx, r.searches[0].Method, r.Witness)
	return r, confirm(ctx, found)
}

// A study is one of package precision's, which finds an R.
type study[R any] interface {
	Cost() collide.Cost
	Run(context.Context, collide.Progress) (R, error)
}

func costOf[E interface{ Cost() collide.Cost }](studies []E) (total collide.Cost) {
	for _, e := range studies {
		total += e.Cost()
	}
	return total
}

func runAll[R any, E study[R]](ctx context.Context, meter *meter, studies []E) ([]R, error) {
	results := make([]R, len(studies))
	for i, e := range studies {
		var err error
		if results[i], err = e.Run(ctx, meter.Part(e.Cost())); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func systemOf(n uint64) collide.System {
	s, _ := collide.FromN(rational.FromInt(new(big.Int).SetUint64(n))) // which is positive
	return s
}

// tryFormulas finds the least hard N that the naive formula miscounts in each mode.
func tryFormulas(ctx context.Context, modes []collide.Mode) ([]Formula, error) {
	formulas := []Formula{}
	for _, mode := range modes {
		f := Formula{Mode: mode, HardUpTo: maxHard}
		for hard, err := range collide.Hard(ctx, big.NewInt(maxHard)) {
			if err != nil {
				return nil, err
			}
			count, err := collide.Count(ctx, systemOf(hard.N.Uint64()), collide.Method{Mode: mode, Formula: true}, nil)
			if err != nil {
				return nil, err
			}
			if count.Cmp(hard.Count) != 0 {
				f.N, f.Count, f.True = new(hard.N.Uint64()), new(count.Uint64()), new(hard.Count.Uint64())
				break
			}
		}
		formulas = append(formulas, f)
	}
	return formulas, nil
}

// confirm counts each search's first miscount again by leaps, which share
// neither π nor arctan with the closed form.
func confirm(ctx context.Context, searches []precision.Miscounts) error {
	for _, s := range searches {
		if len(s.Each) == 0 {
			continue
		}
		first := s.Each[0]
		count, err := collide.Count(ctx, systemOf(first.N), collide.Method{Mode: collide.Leap}, nil)
		if err != nil {
			return err
		}
		if count.Uint64() != first.True {
			return fmt.Errorf("two certified modes disagree at N = %d, which is a fault in galperin: %d and %d", first.N, first.True, count)
		}
	}
	return nil
}

// follow picks the widest arithmetic whose first miscount is by one, and follows
// that. N = 1 has no margin to cross, so it would explain nothing.
func follow(ctx context.Context, searches []precision.Miscounts) (*Witness, error) {
	var chosen *precision.Miscounts
	for i, s := range searches {
		byOne := len(s.Each) > 0 && s.Each[0].N > 1 && s.Each[0].Ends && math.Abs(float64(s.Each[0].Count)-float64(s.Each[0].True)) == 1
		if byOne && (chosen == nil || subjectOf(s.Method).Bits > subjectOf(chosen.Method).Bits) {
			chosen = &searches[i]
		}
	}
	if chosen == nil {
		return nil, nil
	}
	return newWitness(ctx, chosen.Method, chosen.Each[0])
}

// newWitness steps a miscounted run again, to just before the collision that one of it
// and the true motion makes, and the other does not. If that is even, it is with the wall.
func newWitness(ctx context.Context, m collide.Method, wrong precision.Miscount) (*Witness, error) {
	const shown, digits = 3, 30
	w := &Witness{Subject: subjectOf(m), N: wrong.N, Count: wrong.Count, True: wrong.True, Margin: wrong.Margin, Disputed: min(wrong.Count, wrong.True) + 1}
	w.Comparison = []string{"a < 0", "a > b"}[w.Disputed%2]
	if enough, err := precision.BitsEnough(ctx, m, w.N); err == nil {
		w.EnoughBits = &enough
	}
	trace := precision.Trace{Method: m, System: systemOf(w.N), From: max(w.Disputed, shown+1) - shown, To: w.Disputed - 1}
	truth, err := collide.Start(ctx, trace.System, nil)
	if err != nil {
		return nil, err
	}
	_, err = trace.Run(ctx, nil, func(row precision.TraceRow) error {
		due, err := truth.After(ctx, new(big.Int).SetUint64(row.Collision), digits)
		light, _ := row.Light.Float64()
		heavy, _ := row.Heavy.Float64()
		drift, _ := row.Drift.Float64()
		w.Moments, w.Drift = append(w.Moments, Moment{row.Collision, light, heavy, due.LightV.Float64(), due.HeavyV.Float64()}), *short(drift)
		return err
	})
	return w, err
}

func newEnough(ctx context.Context, m collide.Method, w *Witness) Enough {
	s := subjectOf(m)
	e := Enough{Recurrence: s.Recurrence, Rounding: s.Rounding}
	constant := func(bits uint, n float64) (float64, error) {
		m.Mode, m.Bits, m.ExponentBits = collide.Bigfloat, bits, 0
		drift, err := precision.DriftBound(m, uint64(n))
		return math.Ldexp(drift, int(bits)) / n / n, err
	}
	// A step that casts to a narrower format keeps that format's error at any precision.
	low, lowErr := constant(200, 1e6)
	if high, err := constant(300, 1e9); lowErr == nil && err == nil && math.Abs(high/low-1) < 1e-3 {
		e.Constant = new(numtext.RoundUp(max(low, high), 3))
	} else if _, err := constant(200, 2); err != nil {
		e.WhyNot = new(err.Error())
	}
	if w != nil {
		if bits, err := precision.BitsEnough(ctx, m, w.N); err == nil {
			e.N, e.Bits = &w.N, &bits
		}
	}
	return e
}
