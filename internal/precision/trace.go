package precision

import (
	"context"
	"math"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

// A Trace shows one run, from collision From to collision To or its last.
// Collision 0 is the start.
type Trace struct {
	Arithmetic
	System   step.System
	From, To uint64
}

// NewTrace returns the trace of a whole run in a rounded method.
func NewTrace(m collide.Method, s collide.System) (t Trace, err error) {
	if m.Mode == collide.Bigfloat && m.Bits == 0 {
		m.Bits = collide.DefaultBits(s)
	}
	t.System.Ratio.Num, t.System.Ratio.Den = s.Ratio()
	t.System.Light.Num, t.System.Light.Den = s.Setup().LightV.Fraction()
	t.System.Heavy.Num, t.System.Heavy.Den = s.Setup().HeavyV.Fraction()
	t.System.WallFirst, t.To = s.First() == collide.Wall, math.MaxUint64
	t.Arithmetic, err = ArithmeticOf(m)
	return t, err
}

// A TraceRow is a run just after one collision.
type TraceRow struct {
	step.Result
	Kind collide.Kind // empty at the start
	// Drift is in collisions, less any whole turns of the circle. It is nil if the
	// velocities are not finite. Past the true end, it is measured from the same
	// turning carried on.
	Drift *big.Float
}

// RowCost estimates the work of one row, apart from the stepping.
func (t Trace) RowCost() collide.Cost { return referenceCost(t.Format, 1, 0) }

// Run passes each row to show, and returns the state at which it stopped. That is
// before To only if the run is over. It tells made, which may be nil, of the
// collisions before From.
func (t Trace) Run(ctx context.Context, made func(collisions uint64), show func(TraceRow) error) (step.Result, error) {
	r, err := newRun(t.Arithmetic, t.System)
	if err != nil {
		return step.Result{}, err
	}
	r.made = made
	var row TraceRow
	row.Result, err = r.advanceTo(ctx, max(t.From, 1)-1)
	for collision := t.From; err == nil; collision++ {
		if collision > 0 {
			if row.Kind = collide.Block; r.stepper.WallNext() {
				row.Kind = collide.Wall
			}
			r.stepper.Advance(1)
			row.Result = r.stepper.State()
		}
		if row.Count < collision {
			break
		}
		row.Drift = r.totalDrift(row.Result)
		if err = show(row); err != nil || collision == t.To {
			break
		}
		err = ctx.Err()
	}
	return row.Result, err
}

// totalDrift is that of the angle in collisions, or nil if it has none.
func (r *reference) totalDrift(state step.Result) (drift *big.Float) {
	if state.Light == nil {
		return nil
	}
	unlessNaN(func() {
		angle := r.radians(r.after(r.exact, state.Count), r.unfolded(state))
		if angle.MantExp(nil) < -int(r.bits)-60 { // no more than the reference's own error
			angle.SetInt64(0)
		}
		drift = new(big.Float).SetPrec(53).Quo(angle, big.NewFloat(r.theta))
	})
	return drift
}

// Totals returns the exact energy and momentum of a row whose velocities are
// finite, for a light block of mass 1.
func (t Trace) Totals(row TraceRow) (energy, momentum *big.Rat) {
	a, _ := row.Light.Rat(nil)
	b, _ := row.Heavy.Rat(nil)
	heavy := new(big.Rat).SetFrac(t.System.Ratio.Num, t.System.Ratio.Den)
	momentum = new(big.Rat).Add(a, heavy.Mul(heavy, b))
	energy = new(big.Rat).Add(a.Mul(a, a), heavy.Mul(heavy, b))
	return energy.Quo(energy, big.NewRat(2, 1)), momentum
}
