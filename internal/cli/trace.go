package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"runtime/debug"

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

` + systemHelp + "\n\n" + stepHelp,
		Example: `  galperin trace 2 --exact
  galperin trace 100 --format csv > trace.csv
  galperin trace 1e50 --from last --digits 30
  galperin trace 1e6 --at-time 2
  galperin trace 10 --restitution 0.9 --from 0 --to turn --energy
  galperin trace 1695 --mode float32 --from 5320`,
	}
	t := tracing{cmd: cmd, digits: scene.Digits}
	systems, flags := addExperiment(cmd), cmd.Flags()
	flags.StringVar(&t.from, "from", "1", "the first collision to print: a number `I`, turn or last")
	flags.StringVar(&t.to, "to", settings.Last, "the last collision to print: a number `J`, turn or last")
	complete(cmd, "from", []string{settings.Turn, settings.Last})
	complete(cmd, "to", []string{settings.Turn, settings.Last})
	flags.StringVar(&t.atTime, "at-time", "", "print one row, for the time `T`")
	flags.BoolVar(&t.energy, "energy", false, "add the energy and the momentum, for a light block of mass 1")
	addWhole(cmd, &t.digits, "digits", "significant digits", 1, rational.MaxDigits)
	exact := flags.Bool("exact", false, "print exact fractions")
	readMethod := methodFlags{usage: "the `mode` of the run, where every certified one is alike", usual: []collide.Mode{collide.Leap}}.addOne(cmd)
	budget, output := addBudget(cmd, defaultBudget), addTable(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		switch {
		case *exact && flags.Changed("digits"):
			return errors.New("--exact prints fractions, so it has no --digits")
		case flags.Changed("at-time") && (flags.Changed("from") || flags.Changed("to")):
			return errors.New("--at-time prints one row, so it has no --from or --to")
		case *exact:
			t.digits = 0
		}
		if t.system, err = systems.system(args); err != nil {
			return err
		}
		if t.method, err = readMethod(); err != nil {
			return err
		}
		t.budget, t.meter = *budget, newMeter(cmd, "tracing")
		defer t.meter.clear()
		cmd.SetContext(collide.WithBudget(cmd.Context(), *budget))
		if err := t.open(output); err != nil {
			return err
		}
		switch {
		case !t.method.Mode.Certified():
			return t.rounded()
		case flags.Changed("at-time"):
			return t.moment()
		}
		return t.collisions()
	}
	return cmd
}

// A tracing is one use of the trace command.
type tracing struct {
	cmd              *cobra.Command
	from, to, atTime string
	digits           int // 0 for exact
	energy           bool
	system           collide.System
	method           collide.Method
	budget           collide.Cost
	out              *table.Writer
	meter            *meter
}

// pay refuses work that would take the whole command past its budget.
func (t *tracing) pay(cost collide.Cost, advice string) error {
	return overBudget(collide.Charge(t.cmd.Context(), cost), advice)
}

func (t *tracing) motion() (*collide.Motion, error) {
	leap := collide.Method{Mode: collide.Leap}
	if err := cmp.Or(overBudget(leap.Cost(t.system).Within(t.budget), "raise --budget to allow it"), memory.Check(t.system.Memory(t.digits))); err != nil {
		return nil, err
	}
	motion, err := collide.Start(t.cmd.Context(), t.system, t.meter.set)
	if err != nil {
		return nil, err
	}
	if t.energy {
		motion = motion.WithEnergy()
	}
	return motion, nil
}

// find returns the number of a collision. The turn has to be searched for.
func (t *tracing) find(c settings.Collision, motion *collide.Motion) (*big.Int, error) {
	if n := motion.Count(); n != nil && c.Number == nil && !c.IsLast() {
		if err := t.pay(3*motion.Cost(n, n, 1), "raise --budget to allow it"); err != nil {
			return nil, err
		}
	}
	return c.In(t.cmd.Context(), motion)
}

// span reads --from and --to.
func (t *tracing) span() (from, to settings.Collision, err error) {
	from, fromErr := settings.ReadCollision("--from", t.from)
	to, err = settings.ReadCollision("--to", t.to)
	if err = cmp.Or(fromErr, err); err == nil && from.Number != nil && to.Number != nil && from.Number.Cmp(to.Number) > 0 {
		err = fmt.Errorf("%v is after %v", from, to)
	}
	return from, to, err
}

func (t *tracing) collisions() error {
	first, last, err := t.span()
	if err != nil {
		return err
	}
	motion, err := t.motion()
	if err != nil {
		return err
	}
	count := motion.Count()
	if count != nil && count.Sign() == 0 && !t.cmd.Flags().Changed("from") {
		say(t.cmd, "nothing collides; --from 0 prints the start")
		return t.out.Close(nil)
	}
	from, err := t.find(first, motion)
	to := count
	if err == nil && (count == nil || last.Number == nil || last.Number.Cmp(count) < 0) {
		to, err = t.find(last, motion)
	}
	switch {
	case err != nil:
		return err
	case from == nil && to == nil:
		return t.collapse(motion)
	case to == nil:
		return errors.New("the collisions never end, so neither would this trace: choose where to stop with --to, or see a collapse with --from last")
	case from == nil || from.Cmp(to) > 0:
		return fmt.Errorf("%v is after %v", first, last)
	}
	if err := t.pay(motion.Cost(from, to, t.digits), t.advice(motion, from, to)); err != nil {
		return err
	}

	if t.digits > 0 && t.digits < 1000 {
		// Such rows keep next to nothing alive, so the collector would run
		// every few hundred of them.
		defer debug.SetGCPercent(debug.SetGCPercent(300))
	}
	rows, _ := new(big.Int).Sub(to, from).Float64()
	done := 0.0
	for state, err := range motion.States(t.cmd.Context(), from, to, t.digits) {
		if err == nil {
			err = t.row(state)
		}
		if err != nil {
			return t.out.Close(err)
		}
		done++
		t.meter.set(done / (rows + 1))
	}
	return t.out.Close(nil)
}

// advice names the ways to a cheaper trace of from..to.
func (t *tracing) advice(motion *collide.Motion, from, to *big.Int) string {
	ranged := "choose a shorter range with --from and --to"
	if count := motion.Count(); count != nil {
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
func (t *tracing) collapse(motion *collide.Motion) error {
	first := big.NewInt(1) // which costs about as much
	if err := t.pay(motion.Cost(first, first, t.digits), "lower --digits or raise --budget"); err != nil {
		return err
	}
	state, err := motion.Last(t.cmd.Context(), t.digits)
	switch {
	case errors.Is(err, collide.ErrEndless):
		return errors.New("there is no last collision and no collapse: the blocks collide for ever, so give --from and --to as numbers")
	case errors.Is(err, collide.ErrInvalid):
		return fmt.Errorf("%w; drop --exact", err)
	}
	return t.printOne(state, err)
}

func (t *tracing) moment() error {
	time, err := settings.ReadTime("--at-time", t.atTime)
	if err != nil {
		return err
	}
	motion, err := t.motion()
	if err != nil {
		return err
	}
	// No collision is dearer to reach than the last. What a state costs may depend
	// far more on which it is, so that is found out first.
	n := cmp.Or(motion.Count(), big.NewInt(1))
	if err := t.pay(3*motion.Cost(n, n, max(t.digits, 1)), "lower --digits or raise --budget"); err != nil {
		return err
	}
	if t.digits == 0 || motion.Count() == nil {
		if n, err = motion.CountAt(t.cmd.Context(), time); err != nil {
			return err
		} else if n == nil {
			return t.collapse(motion)
		}
		if err := t.pay(motion.Cost(n, n, t.digits), t.advice(motion, n, n)); err != nil {
			return err
		}
	}
	return t.printOne(motion.At(t.cmd.Context(), time, t.digits))
}

func (t *tracing) printOne(state collide.State, err error) error {
	if err != nil {
		return err
	}
	return t.out.Close(t.row(state))
}

func (t *tracing) row(state collide.State) error {
	return t.out.Row(table.Values(scene.Cells(state, t.energy))...)
}

// open starts the table, and settles whether the energy is wanted.
func (t *tracing) open(output *tableFlags) (err error) {
	names, heading := scene.Columns(true), scene.Title(t.system)
	if !t.method.Mode.Certified() {
		names, heading = roundedColumns, heading+", in "+t.method.Describe(t.system)
	}
	columns := table.Named(names...)
	for i := range columns[1:] {
		// Digits that were asked for by number are all shown.
		c := &columns[1+i]
		c.Left, c.Whole, c.Optional = true, t.digits > 0, !t.energy && (c.Name == "energy" || c.Name == "momentum")
	}
	if t.out, err = output.open(t.meter, columns...); err == nil {
		t.out.Heading, t.energy = heading, t.out.Wants("energy", "momentum")
	}
	return err
}
