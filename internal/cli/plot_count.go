package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/settings"
	"example.com/galperin/plots"
	"example.com/galperin/rational"
)

func countFigure(cmd *cobra.Command) figureBuilder {
	cmd.Args = cobra.ArbitraryArgs
	cmd.Long = `Draw the certified count against the setting that is given a range, with πN beside
it if the masses vary. Values with endless collisions are shaded. With a rounded
--mode, its wrong counts are marked.

` + systemHelp + "\n\n" + rangeHelp + "\n\n" + stepHelp
	cmd.Example = `  galperin plot count 1..100 -o count.png
  galperin plot count 10 --light-v -30..30 -o start.svg
  galperin plot count --ratio 0.01..1e6 --points 400 --log -o ratio.pdf
  galperin plot count 1000 --mode float16 --rounding stochastic --seed 1..100 -o seeds.png`
	points := addPoints(cmd, methodFlags{usage: "the `mode` to count in", usual: []collide.Mode{collide.Closed}, formula: true})
	budget := addBudget(cmd, defaultBudget)

	return func(args []string) (*plots.Figure, error) {
		list, err := points.list(args)
		switch {
		case err != nil:
			return nil, err
		case list.single():
			return nil, errors.New("nothing varies: give the system or one flag a range, as in 1..100")
		case list.Len > plots.MaxValues:
			return nil, fmt.Errorf("a figure has room for %d values: take fewer with --points", plots.MaxValues)
		}
		v := plots.Variation{Label: axisLabel(list), Log: points.spacing.Log}
		v.At = func(value rational.Number) (collide.System, collide.Method, error) {
			text := list.With(value.String())
			p, err := list.read(text)
			return p.system, p.method, list.blame(text, err)
		}
		for i := range list.Len {
			value, err := rational.Parse(list.Number(i))
			if err != nil {
				return nil, err
			}
			v.Values = append(v.Values, value)
		}
		figure, err := plots.Count(cmd.Context(), v, *budget, progress(cmd, "counting"))
		return figure, overBudget(err, "take fewer values, or raise --budget")
	}
}

// axisLabel names the setting that varies.
func axisLabel(list pointList) string {
	s, _ := settings.Named(list.Setting)
	switch {
	case s.Name == settings.N:
		return "𝑁"
	case s.Name == settings.BothMasses && strings.HasPrefix(list.With(""), ":"):
		return "incoming mass 𝑀"
	case s.Name == settings.BothMasses:
		return "resting mass 𝑚"
	}
	return strings.ToLower(s.Label)
}
