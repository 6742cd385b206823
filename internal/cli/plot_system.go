package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/plots"
)

func setupFigure(cmd *cobra.Command) figureBuilder {
	draw := func(_ context.Context, s collide.System, budget collide.Cost, _ collide.Progress) (*plots.Figure, error) {
		if err := (plots.DrawCost + scene.BuildCost(s)).Within(budget); err != nil {
			return nil, err
		}
		return plots.Setup(s)
	}
	return systemFigure(cmd, draw, `Draw the wall and the two blocks at the start, with their masses, places and
velocities, and any restitution below 1.`)
}

func restitutionFigure(cmd *cobra.Command) figureBuilder {
	build := systemFigure(cmd, plots.Restitution, `Draw the certified count against the restitution of the blocks. The value at
which collapse begins is marked, and what lies below it is shaded.`)
	hideSettings(cmd, collide.SettingRestitution)
	return func(args []string) (*plots.Figure, error) {
		if cmd.Flags().Changed("restitution") {
			return nil, errors.New("this figure tries every restitution of the blocks: leave out --restitution, or give it to plot phase or plot positions")
		}
		return build(args)
	}
}

func phaseFigure(cmd *cobra.Command) figureBuilder {
	return systemFigure(cmd, plots.Phase, `Draw the two velocities, each times the root of its mass. Energy keeps that
point on a circle, and every collision is a hop along a chord. Past 100
collisions the last six are magnified, and past 1000 the chords form a band.
With losses the points spiral in.`)
}

func positionsFigure(cmd *cobra.Command) figureBuilder {
	return systemFigure(cmd, plots.Positions, `Draw both blocks' distances from the wall against time, and mark a collapse.
Up to 12 collisions are numbered. If more come in a burst, a second panel
magnifies it.`)
}

func wedgeFigure(cmd *cobra.Command) figureBuilder {
	return systemFigure(cmd, plots.Wedge, `Draw the two positions as one point that bounces in a wedge of angle
θ = arctan(1/N). Mirrored at each bounce, its path is straight, and crosses
each multiple of θ short of π. Past 100 wedges, only every 10^j-th is drawn.
With losses the path is not straight, so there is no such figure.`)
}

// A drawer is a figure of one system, or of several.
type drawer[S any] func(context.Context, S, collide.Cost, collide.Progress) (*plots.Figure, error)

func systemFigure(cmd *cobra.Command, draw drawer[collide.System], help string) figureBuilder {
	cmd.Long = help + "\n\n" + systemHelp
	cmd.Example = fmt.Sprintf(`  galperin plot %[1]s 10 -o %[1]s.png
  galperin plot %[1]s 1e50 -o %[1]s.pdf --preset paper
  galperin plot %[1]s --masses 1:5 -o %[1]s.svg --data %[1]s.csv`, cmd.Name())
	return experimentFigure(cmd, systemFlags.system, draw)
}

func experimentFigure[S any](cmd *cobra.Command, read func(systemFlags, []string) (S, error), draw drawer[S]) figureBuilder {
	cmd.Args = cobra.ArbitraryArgs
	flags, budget := addExperiment(cmd), addBudget(cmd, defaultBudget)

	return func(args []string) (*plots.Figure, error) {
		system, err := read(flags, args)
		if err != nil {
			return nil, err
		}
		figure, err := draw(cmd.Context(), system, *budget, progress(cmd, "drawing"))
		return figure, overBudget(err, drawingAdvice)
	}
}

const drawingAdvice = "raise --budget, or choose a shorter N: beyond 1e50 or 1e-50, the picture keeps its shape"
