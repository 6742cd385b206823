package cli

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/internal/settings"
	"example.com/galperin/internal/step"
	"example.com/galperin/rational"
)

// A roundedTracing is one use of trace with a rounded mode.
type roundedTracing struct {
	*tracing
	run   precision.Trace
	count *big.Int // the true one

	collisionCost, rowCost collide.Cost
}

func (t *tracing) rounded() (err error) {
	r := roundedTracing{tracing: t, run: precision.Trace{Method: t.method, System: t.system}, count: t.motion.Count()}
	r.collisionCost, r.rowCost = r.run.Costs()
	var toErr error
	r.run.From, err = r.number(t.first)
	r.run.To, toErr = r.number(t.last)
	if err := cmp.Or(err, toErr); err != nil {
		return err
	}
	if t.first.IsLast() {
		if r.run.From, err = r.lastCollision(); err != nil {
			return err
		}
	}
	if r.run.From > r.run.To {
		return fmt.Errorf("%v is after %v", t.first, t.last)
	}
	return r.print()
}

// number returns the number of a collision. The last is past any that a run can reach.
func (r roundedTracing) number(c settings.Collision) (n uint64, err error) {
	number := c.Number
	if number == nil && !c.IsLast() {
		number, err = r.find(c)
	}
	if number == nil || !number.IsUint64() {
		return math.MaxUint64, err
	}
	return number.Uint64(), nil
}

// expected returns the collision at which a run is likely to be, on its way to n.
func (r roundedTracing) expected(n uint64) *big.Int {
	if z := new(big.Int).SetUint64(n); z.Cmp(r.count) < 0 {
		return z
	}
	return r.count
}

// stepping returns the cost of stepping to collision n.
func (r roundedTracing) stepping(n uint64) collide.Cost {
	collisions, _ := r.expected(n).Float64()
	return collide.Cost(collisions+8) * r.collisionCost
}

// lastCollision makes the whole run, to find which collision that is.
func (r roundedTracing) lastCollision() (uint64, error) {
	// It is made again to print that row.
	cost := r.stepping(math.MaxUint64)
	if err := cmp.Or(overBudget((2*cost).Within(r.budget), steppingAdvice), r.pay(cost, steppingAdvice)); err != nil || r.row == nil {
		return math.MaxUint64, err // an estimate goes on to that second run
	}
	r.run.From, r.run.To = math.MaxUint64, math.MaxUint64
	meter := schedule.NewMeter(cost, r.progress)
	end, err := r.run.Run(r.ctx, r.stepped(meter), nil) // it ends before any row
	return end.Collision, r.stepError(err)
}

// stepped tells a meter of the collisions that are made.
func (r roundedTracing) stepped(meter *schedule.Meter[collide.Cost]) func(uint64) {
	return func(made uint64) { meter.Add(collide.Cost(made) * r.collisionCost) }
}

const steppingAdvice = "a rounded run makes every collision, so stop sooner with --to, or raise --budget"

func (r roundedTracing) stepError(err error) error {
	switch {
	case errors.Is(err, step.ErrTooLong):
		return fmt.Errorf("%v has %w", r.system, err)
	case errors.Is(err, step.ErrZeroDivisor):
		return fmt.Errorf("%w at %v", err, r.system)
	}
	return err
}

func (r roundedTracing) print() error {
	from, to := r.expected(r.run.From), r.expected(r.run.To)
	rows, _ := new(big.Int).Sub(to, from).Float64()
	// The run's own velocities cost about as much to write as the true ones.
	stepping, printing := r.stepping(r.run.To), 2*r.motion.Cost(from, to, r.digits)+collide.Cost(rows+1)*r.rowCost
	advice := r.advice(from, to)
	if stepping > printing {
		advice = steppingAdvice
	}
	if err := r.payForRows(stepping+printing, advice); err != nil {
		return err
	}

	ctx, meter := r.ctx, schedule.NewMeter(stepping+printing, r.progress)
	nextTrue, stop := iter.Pull2(r.motion.States(ctx, from, to, r.digits))
	defer stop()
	printed := false
	end, err := r.run.Run(ctx, r.stepped(meter), func(row precision.TraceRow) error {
		var due *collide.State
		if r.count.Cmp(new(big.Int).SetUint64(row.Collision)) >= 0 {
			state, err, _ := nextTrue()
			if err != nil {
				return err
			}
			due = &state
		}
		printed = true
		meter.Add(printing / collide.Cost(rows+1))
		return r.row(r.cells(row, due)...)
	})
	switch name := r.method.Describe(r.system); {
	case err != nil:
		return r.stepError(err)
	case !end.Ends && (end.Collision < r.run.To || end.Light == nil):
		why := "it has made more collisions than any right run could"
		if end.Light == nil {
			why = "a velocity is not finite"
		}
		return fmt.Errorf("%s %w at %v: it stops at collision %d, where %s; the certified count is %s",
			name, collide.ErrDoesNotEnd, scene.Title(r.system), end.Collision, why, decimal(r.count))
	case !printed:
		return fmt.Errorf("%v is past the last collision: %s makes %d", r.first, name, end.Collision)
	case end.Ends && r.count.Cmp(new(big.Int).SetUint64(end.Collision)) != 0:
		r.warning = fmt.Sprintf("warning: %s miscounts %v: it ends at collision %d, and the certified count is %s",
			name, scene.Title(r.system), end.Collision, decimal(r.count))
	}
	return nil
}

var roundedColumns = []string{"collision", "kind", "light_v", "heavy_v", "true_light_v", "true_heavy_v", "drift", "energy", "momentum"}

// cells leaves empty what a row lacks: the true velocities past the true end, and
// all that comes of the run's own once they are not finite.
func (r roundedTracing) cells(row precision.TraceRow, due *collide.State) []any {
	var light, heavy, trueLight, trueHeavy, drift, energy, momentum string
	if due != nil {
		trueLight, trueHeavy = due.LightV.String(), due.HeavyV.String()
	}
	if row.Drift != nil {
		drift = numberOf(row.Drift, 6).Scientific(6)
	}
	switch {
	case row.Light == nil:
	case isExtreme(row.Light) || isExtreme(row.Heavy):
		light, heavy = row.Light.Text('x', -1), row.Heavy.Text('x', -1)
	case r.energy:
		e, p := row.Totals()
		energy, momentum = fractionText(e, r.digits), fractionText(p, r.digits)
		fallthrough
	default:
		light, heavy = numberOf(row.Light, r.digits).String(), numberOf(row.Heavy, r.digits).String()
	}
	return []any{row.Collision, row.Kind, light, heavy, trueLight, trueHeavy, drift, energy, momentum}
}

// isExtreme reports whether x would take too long to write in decimal. A run that
// has gone wrong can reach 2^(2^31) in a few dozen steps.
func isExtreme(x *big.Float) bool {
	exponent := x.MantExp(nil)
	return max(exponent, -exponent)-int(x.Prec()) > 1<<20
}

// fractionText writes x to so many significant digits, or exactly for 0.
func fractionText(x *big.Rat, digits int) string {
	if digits == 0 {
		return rational.FromRat(x).String()
	}
	return rational.FromRat(x).Round(digits).String()
}

// numberOf returns a finite x to so many significant digits, or exactly for 0.
func numberOf(x *big.Float, digits int) rational.Number {
	if digits == 0 {
		exact, _ := x.Rat(nil)
		return rational.FromRat(exact)
	}
	exponent := x.MantExp(nil) - int(x.MinPrec())
	whole, _ := new(big.Float).SetMantExp(x, -exponent).Int(nil)
	rounded, _ := rational.Exactly(whole).Shift(exponent).Decimal(digits) // an enclosure of one number always has one
	return rounded
}
