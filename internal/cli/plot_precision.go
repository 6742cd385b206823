package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/report"
	"example.com/galperin/plots"
)

// quickBudget is what a figure spends when it is told neither N nor a budget.
const quickBudget collide.Cost = 0.6

// addExtent adds the optional system and the budget of a figure that must step,
// and returns what draws it with them.
func addExtent(cmd *cobra.Command, draw func(report.Extent) (*plots.Figure, error)) figureBuilder {
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.Long += "\n\n" + systemHelp + "\nThis figure needs a whole N of at least 2."
	flags, budget := addSystem(cmd), addBudget(cmd, defaultBudget)
	explainBudget(cmd)

	return func(args []string) (*plots.Figure, error) {
		e := report.Extent{Budget: *budget, Progress: progress(cmd, "stepping")}
		var err error
		if flags.given(args) {
			e.N, err = wholeN(flags, args, *budget)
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

func wholeN(flags systemFlags, args []string, budget collide.Cost) (uint64, error) {
	system, err := flags.system(args)
	if err != nil {
		return 0, err
	}
	n, exact, err := report.WholeN(system, budget)
	if err == nil && !exact {
		return 0, fmt.Errorf("this figure needs a whole N of at least 2, and the nearest to %v is N = %d", system, n)
	}
	return n, err
}

func marginFigure(cmd *cobra.Command) figureBuilder {
	cmd.Long = `Draw the margin, the distance from π/θ to the nearest integer, against N. The N
that a rounded mode miscounts are marked, and its typical drift is drawn across them,
with the proved bound on the drift.

Given a system, it settles every N up to that one, as sweep --sieve does. Otherwise
it takes every N, and then the hard N, for under a second or for all that --budget
allows.

` + stepHelp
	cmd.Example = `  galperin plot margin -o margin.png
  galperin plot margin --mode float64 --recurrence quotient -o margin.pdf
  galperin plot margin 500 --mode bigfloat --bits 16 -o margin.svg`
	readMethod := methodFlags{usage: "the `mode` to test", usual: []collide.Mode{collide.Float32}, rounded: true, bits: needsBits}.addOne(cmd)

	return addExtent(cmd, func(e report.Extent) (*plots.Figure, error) {
		method, err := readMethod()
		if err != nil {
			return nil, err
		}
		return report.Margin(cmd.Context(), method, e)
	})
}

// mostDriftCurves is as many as a reader can tell apart.
const mostDriftCurves = 12

func driftFigure(cmd *cobra.Command) figureBuilder {
	cmd.Long = `Draw the error in angle and in energy against the number of the collision, with
the fitted exponent, for each combination of the formats, roundings and steps that
are named. One run is a random walk, so the error is the root mean square over 64
runs, from N up. By default N suits each format: 256 for float32, and 10000 for
float64.

` + stepHelp
	cmd.Example = `  galperin plot drift -o drift.png
  galperin plot drift 1e5 --modes float64 --recurrence coefficients,reflection -o drift.pdf
  galperin plot drift --bits 24,32 --rounding nearest,zero,stochastic -o drift.svg`
	readMethods := addComparison(cmd)

	return addExtent(cmd, func(e report.Extent) (*plots.Figure, error) {
		methods, err := readMethods()
		if err != nil {
			return nil, err
		}
		if len(methods) > mostDriftCurves {
			return nil, fmt.Errorf("%d combinations are more than one figure can show: the limit is %d", len(methods), mostDriftCurves)
		}
		return report.Drift(cmd.Context(), methods, e)
	})
}

func bitsFigure(cmd *cobra.Command) figureBuilder {
	cmd.Long = `Draw the fewest bits from which the count stays right, against N, for the hard N
and a sample of the others. Above them are the bits that a bound on the drift
proves to be enough. Each search steps down from those to the first wrong count.
The bits are those of the significand, with no limit on the exponent.

Given a system, it goes up to that N, and first prints how many bits are provably
enough for it. Otherwise it steps for under a second, or for all that --budget allows.

` + stepHelp
	cmd.Example = `  galperin plot bits -o bits.png
  galperin plot bits 1e4 --rounding zero -o bits.svg
  galperin plot bits --budget 20s --recurrence quotient -o bits.pdf`
	readMethod := methodFlags{usual: []collide.Mode{collide.Bigfloat}, without: []collide.Setting{collide.SettingMode, collide.SettingBits, collide.SettingExponentBits}}.addOne(cmd)

	return addExtent(cmd, func(e report.Extent) (*plots.Figure, error) {
		method, err := readMethod()
		if err != nil {
			return nil, err
		}
		switch enough, err := precision.BitsEnough(cmd.Context(), method, cmp.Or(e.N, 2)); {
		case errors.Is(err, precision.ErrNoBound):
			say(cmd, "no number of bits is proved to be enough: %v", err)
		case err == nil && e.N != 0:
			fmt.Fprintf(cmd.OutOrStdout(), "for N = %d, %d bits are provably enough\n", e.N, enough)
		}
		return report.Bits(cmd.Context(), method, e)
	})
}

func accuracyFigure(cmd *cobra.Command) figureBuilder {
	cmd.Long = `Count N = 10^k by several methods, time each count, and draw its correct digits
against its time. It makes the cheapest counts that fit --budget. The times are
this machine's, so no two figures are quite the same.`
	cmd.Example = `  galperin plot accuracy -o accuracy.png
  galperin plot accuracy --budget 30s -o accuracy.pdf --data accuracy.csv`
	budget := addBudget(cmd, 1+plots.DrawCost)

	return func([]string) (*plots.Figure, error) {
		figure, err := report.Accuracy(cmd.Context(), report.Extent{Budget: *budget, Progress: progress(cmd, "timing")})
		return figure, overBudget(err, "raise --budget")
	}
}
