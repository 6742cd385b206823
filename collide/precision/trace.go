package precision

import (
	"cmp"
	"context"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/step"
)

// A Trace shows one run of any elastic system, from collision From to collision To or
// its last. Collision 0 is the start.
type Trace struct {
	Method   collide.Method
	System   collide.System
	From, To uint64
}

// A TraceRow is a run just after one collision.
type TraceRow struct {
	Collision    uint64
	Kind         collide.Kind // empty at the start
	Light, Heavy *big.Float   // the velocities; nil if they are not finite
	Ends         bool         // nothing collides again
	// Drift is in collisions, less any whole turns of the circle. It is nil if the
	// velocities are. Past the true end, it is measured from the same turning carried on.
	Drift *big.Float

	ratio step.Fraction
}

// Costs estimates the work of stepping one collision, and that of showing it as a row.
func (t Trace) Costs() (collision, row collide.Cost) {
	a, err := arithmeticFor(t.Method, t.System)
	if err != nil {
		return refused, refused
	}
	return collide.Cost(a.Seconds()), referenceCost(a.Format, 1, 0)
}

// Run passes each row to show, and returns the state at which it stopped. That is
// before To only if the run is over. It tells made, which may be nil, of the
// collisions before From.
func (t Trace) Run(ctx context.Context, made func(collisions uint64), show func(TraceRow) error) (TraceRow, error) {
	a, err := arithmeticFor(t.Method, t.System)
	if err := cmp.Or(err, t.System.CheckRational(), t.Method.Accepts(t.System), memory.Check(t.Method.Memory(t.System))); err != nil {
		return TraceRow{}, err
	}
	s := stepped(t.System)
	r, err := newRun(a, s, made)
	if err != nil {
		return TraceRow{}, err
	}
	state, err := r.advanceTo(ctx, max(t.From, 1)-1)
	for collision := t.From; err == nil; collision++ {
		var kind collide.Kind
		if collision > 0 {
			if kind = collide.Block; r.stepper.WallNext() {
				kind = collide.Wall
			}
			r.stepper.Advance(1)
			state = r.stepper.State()
		}
		if state.Count < collision {
			break
		}
		row := TraceRow{state.Count, kind, state.Light, state.Heavy, state.Ends, r.totalDrift(state), s.Ratio}
		if err = show(row); err != nil || collision == t.To {
			break
		}
		err = ctx.Err()
	}
	return TraceRow{Collision: state.Count, Light: state.Light, Heavy: state.Heavy, Ends: state.Ends, ratio: s.Ratio}, err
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
func (row TraceRow) Totals() (energy, momentum *big.Rat) {
	a, _ := row.Light.Rat(nil)
	b, _ := row.Heavy.Rat(nil)
	heavy := new(big.Rat).SetFrac(row.ratio.Num, row.ratio.Den)
	momentum = new(big.Rat).Add(a, heavy.Mul(heavy, b))
	energy = new(big.Rat).Add(a.Mul(a, a), heavy.Mul(heavy, b))
	return energy.Quo(energy, big.NewRat(2, 1)), momentum
}
