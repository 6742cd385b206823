package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/settings"
	"example.com/galperin/internal/table"
	"example.com/galperin/rational"
)

func traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace SYSTEM",
		Short: "Print the time, positions and velocities after each collision",
		Long: `Print the state just after each collision, or at one time. The blocks are
points, the wall is at 0, and a positive velocity is away from it.

Every digit shown is right: each value is the true one, correctly rounded.
--from and --at-time jump straight there, however many collisions come before.
Collision 0 is the start, and turn is the first after which the heavy block moves
away. If the blocks collapse, --from last prints the collapse.

With a rounded --mode, it prints the velocities of that run beside the true ones,
and its drift: the collisions by which it is ahead. It steps all the way there,
and has no times or positions. Then last is the run's own, and turn the true one.

--fields can add the invariant, |light_x·heavy_v − heavy_x·light_v|, which only
losses change.

` + systemHelp + "\n\n" + rangeHelp + `
The first column then has the value. One that lacks the collisions asked for has a
row of the kind none.

` + stepHelp,
		Example: `  galperin trace 2 --exact
  galperin trace 100 --format csv > trace.csv
  galperin trace 1e50 --from last --digits 30
  galperin trace 1e6 --at-time 2
  galperin trace 10 --at-time 0..3 --points 31
  galperin trace 1..5 --from turn --to turn
  galperin trace 10 --restitution 0.9 --from 0 --to turn --energy
  galperin trace 1695 --mode float32 --from 5320`,
	}
	t, flags := tracing{cmd: cmd}, cmd.Flags()
	points := addPoints(cmd, methodFlags{usage: "the `mode` of the run, where every certified one is alike", usual: []collide.Mode{collide.Leap}})
	from := flags.String("from", "1", "the first collision to print: a number `I`, turn or last")
	to := flags.String("to", settings.Last, "the last collision to print: a number `J`, turn or last")
	complete(cmd, "from", []string{settings.Turn, settings.Last})
	complete(cmd, "to", []string{settings.Turn, settings.Last})
	addSetting(cmd, settings.AtTime, false)
	flags.BoolVar(&t.energy, "energy", false, "add the energy and the momentum, for a light block of mass 1")
	readDigits, budget, output := addPrecision(cmd), addBudget(cmd, defaultBudget), addTable(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if t.digits, err = readDigits(); err != nil {
			return err
		} else if flags.Changed("at-time") && (flags.Changed("from") || flags.Changed("to")) {
			return errors.New("--at-time prints one row, so it has no --from or --to")
		}
		list, err := points.list(args)
		if err != nil {
			return err
		}
		if t.first, t.last, err = readSpan(*from, *to); err != nil {
			return err
		}
		t.budget, t.progress = *budget, progress(cmd, "tracing")
		return t.printAll(list, output)
	}
	return cmd
}

// A tracing is one use of the trace command. Each point has a copy.
type tracing struct {
	cmd               *cobra.Command
	first, last       settings.Collision
	digits            int // 0 for exact
	energy, invariant bool
	budget            collide.Cost
	progress          collide.Progress

	point
	ctx     context.Context
	motion  *collide.Motion          // the true one, which never steers a rounded run
	row     func(cells ...any) error // nil in an estimate
	cost    collide.Cost             // so far
	warning string                   // to follow the rows
}

// errEstimated ends a tracing that is only an estimate.
var errEstimated = errors.New("estimated")

func (t *tracing) print() (err error) {
	if t.motion, err = collide.Start(t.ctx, t.system, t.progress); err != nil {
		return overBudget(err, raiseBudget)
	}
	t.cost = collide.Method{Mode: collide.Leap}.Cost(t.system)
	if t.energy {
		t.motion = t.motion.WithEnergy()
	}
	switch count, flags := t.motion.Count(), t.cmd.Flags(); {
	case flags.Changed("at-time"):
		return t.moment()
	case count != nil && count.Sign() == 0 && !flags.Changed("from"):
		t.warning = "nothing collides; --from 0 prints the start"
		return nil
	case !t.method.Mode.Certified():
		return t.rounded()
	}
	return t.collisions()
}

// pay refuses work that would take the whole command past its budget, or that
// cannot fit in memory.
func (t *tracing) pay(cost collide.Cost, advice string) error {
	t.cost += cost
	return cmp.Or(overBudget(collide.Charge(t.ctx, cost), advice), memory.Check(t.system.Memory(t.digits)))
}

// payForRows is pay for the last of the work, at which an estimate stops.
func (t *tracing) payForRows(cost collide.Cost, advice string) error {
	if err := t.pay(cost, advice); err != nil || t.row != nil {
		return err
	}
	return errEstimated
}

// find returns the number of a collision. The turn has to be searched for.
func (t *tracing) find(c settings.Collision) (*big.Int, error) {
	if n := t.motion.Count(); n != nil && c.Number == nil && !c.IsLast() {
		if err := t.pay(3*t.motion.Cost(n, n, 1), raiseBudget); err != nil {
			return nil, err
		}
	}
	return c.In(t.ctx, t.motion)
}

// readSpan reads --from and --to.
func readSpan(first, last string) (from, to settings.Collision, err error) {
	from, fromErr := settings.ReadCollision("--from", first)
	to, err = settings.ReadCollision("--to", last)
	if err = cmp.Or(fromErr, err); err == nil && from.Number != nil && to.Number != nil && from.Number.Cmp(to.Number) > 0 {
		err = fmt.Errorf("%v is after %v", from, to)
	}
	return from, to, err
}

func (t *tracing) collisions() error {
	first, last, motion, count := t.first, t.last, t.motion, t.motion.Count()
	from, err := t.find(first)
	to := count
	if err == nil && (count == nil || last.Number == nil || last.Number.Cmp(count) < 0) {
		to, err = t.find(last)
	}
	switch {
	case err != nil:
		return err
	case from == nil && to == nil:
		return t.collapse()
	case to == nil:
		return errors.New("the collisions never end, so neither would this trace: choose where to stop with --to, or see a collapse with --from last")
	case from == nil || from.Cmp(to) > 0:
		return fmt.Errorf("%v is after %v", first, last)
	}
	rows, _ := new(big.Int).Sub(to, from).Float64()
	cost := motion.Cost(from, to, t.digits)
	if t.invariant && t.system.Elastic() {
		cost += collide.Cost(rows+1) * motion.Cost(new(big.Int), new(big.Int), t.digits)
	} else if t.invariant {
		cost += collide.Cost(rows+1) * motion.Cost(to, to, t.digits)
	}
	if err := t.payForRows(cost, t.advice(from, to)); err != nil {
		return err
	}

	done := 0.0
	for state, err := range motion.States(t.ctx, from, to, t.digits) {
		if err := t.printState(state, err); err != nil {
			return err
		}
		done++
		t.progress(done / (rows + 1))
	}
	return nil
}

// advice names the ways to a cheaper trace of from..to.
func (t *tracing) advice(from, to *big.Int) string {
	ranged := "choose a shorter range with --from and --to"
	if count := t.motion.Count(); count != nil {
		ranged = fmt.Sprintf("choose a range of the %s collisions with --from and --to", shorten(decimal(count)))
	}
	switch single := from.Cmp(to) == 0; {
	case t.digits == 0 && single:
		return "exact fractions grow with every collision, so drop --exact"
	case t.digits == 0:
		return "exact fractions grow with every collision, so drop --exact, or " + ranged
	case single:
		return "lower --digits or raise --budget"
	}
	return ranged + ", or raise --budget"
}

// collapse prints the end of an endless run.
func (t *tracing) collapse() error {
	first := big.NewInt(1) // which costs about as much
	if err := t.payForRows(t.motion.Cost(first, first, t.digits), "lower --digits or raise --budget"); err != nil {
		return err
	}
	state, err := t.motion.Last(t.ctx, t.digits)
	switch {
	case errors.Is(err, collide.ErrEndless):
		return errors.New("there is no last collision and no collapse: the blocks collide for ever, so give --from and --to as numbers")
	case errors.Is(err, collide.ErrInvalid):
		return fmt.Errorf("%w; drop --exact", err)
	}
	return t.printState(state, err)
}

func (t *tracing) moment() (err error) {
	time, _ := settings.ReadTime("--at-time", t.texts[settings.AtTime.Name]) // which has been accepted
	motion := t.motion
	// No collision is dearer to reach than the last. What a state costs may depend
	// far more on which it is, so that is found out first.
	n := cmp.Or(motion.Count(), big.NewInt(1))
	if err := t.pay(3*motion.Cost(n, n, max(t.digits, 1)), "lower --digits or raise --budget"); err != nil {
		return err
	}
	if t.digits == 0 || motion.Count() == nil {
		if n, err = motion.CountAt(t.ctx, time); err != nil {
			return err
		} else if n == nil {
			return t.collapse()
		}
		if err := t.pay(motion.Cost(n, n, t.digits), t.advice(n, n)); err != nil {
			return err
		}
	}
	if t.row == nil {
		return errEstimated
	}
	state, err := motion.At(t.ctx, time, t.digits)
	return t.printState(state, err)
}

func (t *tracing) printState(state collide.State, err error) error {
	if err != nil {
		return err
	}
	cells := table.Values(scene.Cells(state, t.energy || t.invariant))
	if !t.invariant {
		return t.row(cells...)
	}
	var invariant rational.Number // which is 0 at a collapse
	if state.Collision != nil {
		if invariant, err = t.motion.Invariant(t.ctx, state.Collision, t.digits); err != nil {
			return err
		}
	}
	return t.row(append(cells, invariant)...)
}
