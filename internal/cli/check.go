package cli

import (
	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/settings"
	"example.com/galperin/internal/table"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check SYSTEM",
		Short: "Count in every mode, beside the closed form",
		Long: `Count in each mode that fits the budget, and compare it with the closed form.
The exit code is 1 if a mode differs or does not end. A restitution below 1 skips
the rounded modes.

` + systemHelp + realHelp + "\n\n" + stepHelp,
		Example: `  galperin check 1000
  galperin check 2089946
  galperin check 1695 --modes float32,float64 --format csv
  galperin check 113 --bits 16
  galperin check 63 --modes float16,bfloat16 --rounding stochastic
  galperin check 10 --light-v 5 --restitution 0.9`,
	}
	systems, readMethods := addExperiment(cmd), addModes(cmd)
	budget, output := addBudget(cmd, defaultBudget), addTable(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := systems.read(args, settings.Texts.RealSystem)
		if err != nil {
			return err
		}
		methods, err := readMethods()
		if err != nil {
			return err
		}
		t, err := output.open([]table.Column{{Name: "mode", Left: true}, {Name: "count"}, {Name: "status", Left: true}, {Name: "note", Left: true}}...)
		if err != nil {
			return err
		}
		comparison, err := collide.Check(cmd.Context(), s, methods, *budget, progress(cmd, "counting"))
		if err != nil {
			return overBudget(err, raiseBudget)
		}
		return printComparison(cmd, comparison, t, output.Format)
	}
	return cmd
}

func printComparison(cmd *cobra.Command, c collide.Comparison, t *table.Writer, f table.Format) error {
	t.Heading = scene.Title(c.System)
	wrong := false
	for _, cell := range c.Cells {
		status := string(cell.Status)
		if f == table.Text {
			status = paintStatus(cmd, cell.Status, status)
		}
		count := decimal(cell.Count)
		if cell.Status == collide.Agrees || cell.Status == collide.Differs {
			count = scene.CountText(cell.Count)
		}
		if err := t.Row(cell.Method.Mode, count, status, note(cell, c.System)); err != nil {
			return err
		}
		wrong = wrong || cell.Status == collide.Differs || cell.Status == collide.DoesNotEnd
	}
	err := t.Close(nil)
	if err == nil && c.Count == nil {
		err = explain(cmd, c.System)
	}
	if err != nil || !wrong {
		return err
	}
	say(cmd, "the certified count for %s is %s", scene.Title(c.System), shorten(scene.CountText(c.Count)))
	return exitError{code: exitRejected}
}

func note(cell collide.Cell, s collide.System) string {
	switch {
	case cell.Method.Accepts(s) != nil:
		return "needs elastic collisions"
	case cell.Status == collide.Skipped:
		return "would take " + cell.Cost.String()
	case cell.Method.Mode.Certified():
		return "certified"
	}
	return cell.Method.Describe(s)
}

func paintStatus(cmd *cobra.Command, status collide.Status, text string) string {
	colour := red
	switch status {
	case collide.Agrees:
		colour = green
	case collide.Skipped:
		colour = grey
	}
	return paint(cmd.OutOrStdout(), colour, text)
}
