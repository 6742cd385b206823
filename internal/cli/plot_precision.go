package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/report"
	"example.com/galperin/plots"
)

// quickBudget is what a figure spends when it is told neither N nor a budget.
const quickBudget collide.Cost = 0.6

// addExtent adds the optional system and the budget of a figure that must step,
// and returns what draws it with them.
func addExtent(cmd *cobra.Command, draw func(report.Extent) (*plots.Figure, error)) figureBuilder {
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.Long += "\n\n" + systemHelp + "\nThis figure steps whole N, so it takes the nearest."
	flags, budget := addSystem(cmd), addBudget(cmd, defaultBudget)
	explainBudget(cmd)

	return func(args []string) (*plots.Figure, error) {
		meter := newMeter(cmd, "stepping")
		defer meter.clear()
		e := report.Extent{Spend: *budget, Budget: *budget, Progress: meter.set}
		var err error
		if flags.given(args) {
			e.N, err = wholeN(cmd, flags, args, *budget)
		} else if !cmd.Flags().Changed("budget") {
			e.Spend = quickBudget
		}
		var figure *plots.Figure
		if err == nil {
			figure, err = draw(e)
		}
		return figure, overBudget(err, "raise --budget, or give a smaller N")
	}
}

func wholeN(cmd *cobra.Command, flags *systemFlags, args []string, budget collide.Cost) (uint64, error) {
	system, err := flags.system(args)
	if err != nil {
		return 0, err
	}
	n, exact, err := report.WholeN(system, budget)
	if err == nil && !exact {
		say(cmd, "warning: this figure steps whole N from 2 up, so it takes N = %d for %v", n, system)
	}
	return n, err
}

// checkRounded refuses what a figure of rounding errors cannot show.
func checkRounded(m collide.Method) error {
	const choose = "choose float32, float64 or bigfloat"
	switch {
	case !slices.Contains(collide.Modes(), m.Mode):
		return fmt.Errorf("unknown mode %q: %s", m.Mode, choose)
	case m.Mode.Certified():
		return fmt.Errorf("%s is a certified mode, which does not round: %s", m.Mode, choose)
	case m.Mode == collide.Bigfloat && m.Bits == 0:
		return errors.New("bigfloat needs a precision here: add --bits, as in --bits 16")
	}
	return nil
}

func marginFigure(cmd *cobra.Command) figureBuilder {
	cmd.Long = `Draw the margin, the distance from π/θ to the nearest integer, against N. The N
that a rounded mode miscounts are marked, and its typical drift is drawn across them.

Given a system, it steps every N up to that one. Otherwise it steps every N, and
then the hard N, for under a second or for all that --budget allows.`
	cmd.Example = `  galperin plot margin -o margin.png
  galperin plot margin --mode float64 --recurrence quotient -o margin.pdf
  galperin plot margin 500 --mode bigfloat --bits 16 -o margin.svg`
	var method collide.Method
	addRoundedMode(cmd, &method.Mode)
	method.Mode, cmd.Flags().Lookup("mode").DefValue = collide.Float32, string(collide.Float32)
	addRounding(cmd, &method)
	cmd.Flags().Lookup("bits").Usage = "precision of bigfloat"

	return addExtent(cmd, func(e report.Extent) (*plots.Figure, error) {
		if err := cmp.Or(checkRounded(method), checkRounding(cmd, method.Mode)); err != nil {
			return nil, err
		}
		return report.Margin(cmd.Context(), method, e)
	})
}

func driftFigure(cmd *cobra.Command) figureBuilder {
	cmd.Long = `Draw the error in angle and in energy against the number of the collision, for
each rounded mode, with the fitted exponent. One run is a random walk, so the
error is the root mean square over 64 runs, from N up. By default N suits each
mode: 256 for float32, and 10000 for float64.`
	cmd.Example = `  galperin plot drift -o drift.png
  galperin plot drift 1e5 --recurrence reflection -o drift.pdf
  galperin plot drift --modes float32,bigfloat --bits 32 -o drift.svg`
	readMethods := addModes(cmd, collide.Float32, collide.Float64)
	cmd.Flags().Lookup("modes").Usage = "modes to follow, of float32, float64, bigfloat"
	cmd.Flags().Lookup("bits").Usage = "precision of bigfloat"

	return addExtent(cmd, func(e report.Extent) (*plots.Figure, error) {
		methods, err := readMethods()
		for _, m := range methods {
			err = cmp.Or(err, checkRounded(m))
		}
		if err != nil {
			return nil, err
		}
		return report.Drift(cmd.Context(), methods, e)
	})
}

func bitsFigure(cmd *cobra.Command) figureBuilder {
	cmd.Long = `Draw the fewest bits from which the count stays right, against N, for the hard N
and a sample of the others. Each is found by stepping down from ample precision
to the first wrong count.

Given a system, it goes up to that N. Otherwise it steps for under a second, or
for all that --budget allows.`
	cmd.Example = `  galperin plot bits -o bits.png
  galperin plot bits --budget 20s --recurrence quotient -o bits.pdf`
	recurrence := collide.Coefficients
	addChoice(cmd, &recurrence, "recurrence", "step of the runs", collide.Recurrences()...)

	return addExtent(cmd, func(e report.Extent) (*plots.Figure, error) { return report.Bits(cmd.Context(), recurrence, e) })
}
