package cli

import (
	"errors"
	"fmt"
	"math/big"
	"runtime/debug"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/rational"
)

func traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace SYSTEM",
		Short: "Print the time, positions and velocities after each collision",
		Long: `Print the state just after each collision, or at one time. The blocks are
points, the wall is at 0, and the heavy block comes in at speed 1.

Every digit shown is right: each value is the true one, correctly rounded.
--from and --at-time jump straight there, however many collisions come before.

` + systemHelp,
		Example: `  galperin trace 2 --exact
  galperin trace 100 --format csv > trace.csv
  galperin trace 1e50 --from last --digits 30
  galperin trace 1e6 --at-time 2`,
	}
	t := tracing{cmd: cmd, digits: 17}
	systems, flags := addSystem(cmd), cmd.Flags()
	flags.StringVar(&t.lightAt, "light-at", "1", "where the light block rests, at a distance `X` from the wall")
	flags.StringVar(&t.heavyAt, "heavy-at", "2", "where the heavy block starts, at a distance `X` from the wall")
	flags.StringVar(&t.from, "from", "1", "the first collision to print: a number `I`, or last")
	flags.StringVar(&t.to, "to", "last", "the last collision to print: a number `J`, or last")
	flags.StringVar(&t.atTime, "at-time", "", "print one row, for the time `T`")
	addWhole(cmd, &t.digits, "digits", "significant digits", 1, rational.MaxDigits)
	exact := flags.Bool("exact", false, "print exact fractions")
	budget, format := addBudget(cmd, defaultBudget), addFormat(cmd)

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
		t.budget, t.format, t.meter = *budget, *format, newMeter(cmd, "tracing")
		defer t.meter.clear()
		if flags.Changed("at-time") {
			return t.moment()
		}
		return t.collisions()
	}
	return cmd
}

// A tracing is one run of the trace command.
type tracing struct {
	cmd                                *cobra.Command
	lightAt, heavyAt, from, to, atTime string
	digits                             int // 0 for exact
	system                             collide.System
	budget, spent                      collide.Cost
	format                             format
	meter                              *meter
}

// pay refuses work that would take the whole command past its budget.
func (t *tracing) pay(cost collide.Cost, advice string) error {
	t.spent += cost
	return overBudget(t.spent.Within(t.budget), advice)
}

func parseRat(name, text string) (*big.Rat, error) {
	x, err := parseBuildable(name, text)
	if err != nil {
		return nil, err
	}
	return x.Rat(), nil
}

func (t *tracing) motion() (*collide.Motion, error) {
	light, err := parseRat("--light-at", t.lightAt)
	if err != nil {
		return nil, err
	}
	heavy, err := parseRat("--heavy-at", t.heavyAt)
	if err != nil {
		return nil, err
	}
	if err := t.pay(collide.Method{Mode: collide.Leap}.Cost(t.system), "raise --budget to allow it"); err != nil {
		return nil, err
	}
	return collide.NewMotion(t.cmd.Context(), t.system, light, heavy, t.meter.set)
}

// parseCollision returns nil for the last one.
func parseCollision(name, text string) (*big.Int, error) {
	if text == "last" {
		return nil, nil
	}
	n, err := parseInteger(name, text)
	if err == nil && n.Sign() <= 0 {
		err = fmt.Errorf("%s must be at least 1: collisions are numbered from 1", name)
	}
	return n, err
}

func (t *tracing) collisions() error {
	from, err := parseCollision("--from", t.from)
	if err != nil {
		return err
	}
	to, err := parseCollision("--to", t.to)
	if err != nil {
		return err
	}
	if from != nil && to != nil && from.Cmp(to) > 0 {
		return fmt.Errorf("--from %s is after --to %s", shorten(t.from), shorten(t.to))
	}
	motion, err := t.motion()
	if err != nil {
		return err
	}
	count := motion.Count()
	if from == nil {
		from = count
	}
	if to == nil || to.Cmp(count) > 0 {
		to = count
	}
	switch {
	case from.Cmp(count) > 0:
		return fmt.Errorf("--from %s is past the last collision: there are %s", shorten(t.from), decimal(count))
	case from.Cmp(to) > 0:
		return fmt.Errorf("--from %s is after --to %s", shorten(t.from), shorten(t.to))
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
	out := t.table()
	for state, err := range motion.States(t.cmd.Context(), from, to, t.digits) {
		if err == nil {
			err = out.row(stateCells(state)...)
		}
		if err != nil {
			return out.close(err)
		}
		t.meter.set(float64(out.rows) / (rows + 1))
	}
	return out.close(nil)
}

// advice names the ways to a cheaper trace of from..to.
func (t *tracing) advice(motion *collide.Motion, from, to *big.Int) string {
	ranged := fmt.Sprintf("choose a range of the %s collisions with --from and --to", shorten(decimal(motion.Count())))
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

func (t *tracing) moment() error {
	time, err := parseRat("--at-time", t.atTime)
	if err != nil {
		return err
	}
	if time.Sign() < 0 {
		return errors.New("--at-time is negative, and the motion starts at time 0")
	}
	motion, err := t.motion()
	if err != nil {
		return err
	}
	// No collision is dearer to reach than the last. What an exact state costs
	// depends far more on which it is, so that is found out first.
	last := motion.Count()
	if err := t.pay(3*motion.Cost(last, last, max(t.digits, 1)), "lower --digits or raise --budget"); err != nil {
		return err
	}
	if t.digits == 0 {
		n, err := motion.CountAt(t.cmd.Context(), time)
		if err != nil {
			return err
		}
		if err := t.pay(motion.Cost(n, n, 0), t.advice(motion, n, n)); err != nil {
			return err
		}
	}
	state, err := motion.At(t.cmd.Context(), time, t.digits)
	if err != nil {
		return err
	}
	out := t.table()
	return out.close(out.row(stateCells(state)...))
}

func (t *tracing) table() *table {
	columns := []column{{name: "collision"}, {name: "kind", left: true}}
	for _, name := range []string{"t", "light_x", "heavy_x", "light_v", "heavy_v"} {
		// Digits that were asked for by number are all shown.
		columns = append(columns, column{name: name, left: true, whole: t.digits > 0})
	}
	t.meter.clear()
	if t.format == formatText {
		printHeading(t.cmd, t.system.String())
	}
	out := newTable(t.cmd, t.format, columns...)
	out.meter = t.meter
	return out
}

func stateCells(s collide.State) []string {
	return []string{decimal(s.Collision), string(s.Kind), s.Time.String(), s.LightX.String(), s.HeavyX.String(), s.LightV.String(), s.HeavyV.String()}
}
