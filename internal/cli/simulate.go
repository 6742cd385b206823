package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/internal/settings"
	"example.com/galperin/internal/table"
)

// loopHelp is for the help of a command that takes --loop.
func loopHelp() string {
	text := `--loop is one frame: a name, or a body of your own, in which x, a and w are the
light block's left face, velocity and width, and X, b and W the heavy one's. It
may use all that a --recurrence may, and if, else, comparisons, && || !, abs, min
and max. collide() runs the recurrence, and bounce() negates a. Each counts one.
`
	for _, loop := range precision.Loops() {
		text += "\n  " + string(loop) + "\n    " + strings.ReplaceAll(loop.Text(), "; if", "\n    if")
	}
	return text
}

var simulatorMethods = methodFlags{usage: "the `mode` that the loop runs in", usual: []collide.Mode{collide.Float64}, exact: true}

func simulateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "simulate SYSTEM --dt DT",
		Short: "Run a loop that moves the blocks in time steps, and say why it miscounts",
		Long: `Run a loop that moves the blocks in time steps, as most programs do, and set its
count beside the true one. For one system, say what went wrong first, whether more
bits would help, and what cures it. A miscount is a finding, so the exit code is 0.

` + loopHelp() + `

The count is empty if the run does not end. The fault is the first of these:
  repeat    collide() while a ≤ b, or bounce() while a ≥ 0
  order     the first collision is not of the true kind
  tunnel    the light block has passed through the heavy one
  stall     a frame changed nothing
  rounding  none of those happened, and yet the count is wrong

` + systemHelp + "\n\n" + rangeHelp,
		Example: `  galperin simulate 16 --dt 0.01 --loop clamped
  galperin simulate 100 --dt 0.01 --loop overlap --light-width 0.1 --heavy-width 0.2
  galperin simulate 1..100 --dt 0.01 --loop clamped
  galperin simulate 1000 --dt 1e-8..1e-2 --points 7 --log --mode float32
  galperin simulate 3 --dt 0.01 --trace --digits 4
  galperin simulate 10 --dt 1/60 --loop 'x += a*dt; X += b*dt
      if x >= X { collide(); x = X }; if x < 0 { bounce() }'`,
	}
	points := addPoints(cmd, simulatorMethods)
	for _, s := range settings.In(settings.Simulator) {
		addSetting(cmd, s, false)
	}
	hideSettings(cmd, collide.SettingRestitution, collide.SettingWallRestitution)
	trace := cmd.Flags().Bool("trace", false, "print each collision beside the true one")
	readDigits, budget, output := addPrecision(cmd), addBudget(cmd, defaultBudget), addTable(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		list, err := points.list(args)
		if err != nil {
			return err
		}
		digits, err := readDigits()
		switch flags := cmd.Flags(); {
		case err != nil:
			return err
		case *trace && !list.single():
			return errors.New("--trace follows one run, so it takes no range")
		case !*trace && (flags.Changed("digits") || flags.Changed("exact")):
			return errors.New("--digits and --exact are for the values of --trace")
		}
		s := simulating{cmd: cmd, output: output, progress: progress(cmd, "simulating")}
		cmd.SetContext(collide.WithBudget(cmd.Context(), *budget))
		switch {
		case !list.single():
			err = s.table(list, *budget)
		case *trace:
			err = list.visit(list.Text(0), func(p point) error { return s.trace(p, digits) })
		default:
			err = list.visit(list.Text(0), s.one)
		}
		return overBudget(err, "take a longer --dt, or raise --budget")
	}
	return cmd
}

// A simulating is one use of the simulate command.
type simulating struct {
	cmd      *cobra.Command
	output   *tableFlags
	progress collide.Progress
}

func simulationAt(p point) (precision.Simulation, error) {
	return p.texts.Simulation(p.system, p.method)
}

func (s simulating) open() (*table.Writer, error) {
	return s.output.open(table.Column{Name: "value", Typed: true}, table.Column{Name: "dt", Typed: true},
		table.Column{Name: "count", Whole: true}, table.Column{Name: "true", Whole: true}, table.Column{Name: "fault", Left: true}, table.Column{Name: "frame"})
}

func outcomeRow(value string, p point, o precision.Outcome) []any {
	row := []any{value, strings.TrimSpace(p.texts[precision.SettingStep]), o.Count, o.True, string(o.Fault)}
	if o.Wrong.Number > 0 {
		row = append(row, o.Wrong.Number)
	}
	return row
}

// one prints a run's row, and in plain text explains it.
func (s simulating) one(p point) error {
	t, openErr := s.open()
	simulation, err := simulationAt(p)
	if err := cmp.Or(err, openErr); err != nil {
		return err
	}
	o, err := simulation.Run(s.cmd.Context(), s.progress, nil)
	if err != nil {
		return err
	}
	if err := t.Close(t.Row(outcomeRow(p.value, p, o)...)); err != nil || s.output.Format != table.Text || s.output.Fields != nil || s.output.NoHeader {
		return err
	}
	return s.explain(simulation, o)
}

func (s simulating) table(list pointList, budget collide.Cost) error {
	t, err := s.open()
	if err != nil {
		return err
	}
	var total collide.Cost
	var bytes float64
	err = list.estimate(func(p point, n float64) error {
		simulation, err := simulationAt(p)
		total, bytes = total+collide.Cost(n)*simulation.Cost(), max(bytes, simulation.Memory())
		return err
	})
	if err := cmp.Or(err, total.Within(budget)); err != nil {
		return err
	}
	if err := list.check(s.cmd.Context(), func(p point) error { _, err := simulationAt(p); return err }); err != nil {
		return err
	}
	meter := schedule.NewMeter(float64(list.Len), s.progress)
	return t.Close(list.each(s.cmd.Context(), total, bytes, func(ctx context.Context, p point, then schedule.Then) error {
		simulation, err := simulationAt(p)
		if err != nil {
			return err
		}
		o, err := simulation.Run(ctx, nil, nil)
		if err != nil {
			return list.blame(p.value, err)
		}
		value := p.value
		if list.Setting == precision.SettingStep { // which has a column of its own
			value = list.masses
		}
		return then(func() error {
			meter.Add(1)
			return t.Row(outcomeRow(value, p, o)...)
		})
	}))
}
