package cli

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/settings"
	"example.com/galperin/plots"
)

func velocitiesFigure(cmd *cobra.Command) figureBuilder {
	against := plots.AgainstTime
	addChoice(cmd, &against, "against", "what the velocities are drawn against", plots.AgainstTime, plots.AgainstCollision)
	draw := func(ctx context.Context, systems []collide.System, budget collide.Cost, progress collide.Progress) (*plots.Figure, error) {
		return plots.Velocities(ctx, systems, against, budget, progress)
	}
	return severalFigure(cmd, draw, `Draw each block's velocity on a scale of its own. Where the steps are too many to
draw, the band that they sweep is shown.`)
}

func portraitFigure(cmd *cobra.Command) figureBuilder {
	return severalFigure(cmd, plots.Portrait, `Draw the heavy block's velocity against the inverse of its position. Without
losses, the path touches one circle at every bounce off the wall.`)
}

func severalFigure(cmd *cobra.Command, draw drawer[[]collide.System], help string) figureBuilder {
	cmd.Long = fmt.Sprintf("%s\n\nGive up to %d systems, as several N or by repeating --ratio or --masses. They share\nthe other flags, and are drawn on axes scaled so that they can be compared.\n\n%s",
		help, plots.MaxSystems, systemHelp)
	cmd.Example = fmt.Sprintf(`  galperin plot %[1]s 10 -o %[1]s.png
  galperin plot %[1]s 3 10 1e50 -o %[1]s.pdf --preset paper
  galperin plot %[1]s --ratio 10 --ratio 1000 -o %[1]s.svg --data %[1]s.csv`, cmd.Name())
	build := experimentFigure(cmd, systemFlags.several, draw)
	for _, name := range []collide.Setting{settings.Ratio, settings.BothMasses} {
		cmd.Flags().Lookup(string(name)).Value.(*settingFlag).repeats = true
	}
	return build
}

// several reads every system that was given, each with the same start.
func (f systemFlags) several(args []string) (systems []collide.System, err error) {
	lists, start := givenLists(f.cmd), givenTexts(f.cmd)
	lists[settings.N] = args
	maps.DeleteFunc(start, func(name collide.Setting, _ string) bool { return isMasses(name) })
	for _, masses := range settings.In(settings.Masses) {
		for _, text := range lists[masses.Name] {
			texts := maps.Clone(start)
			texts[masses.Name] = strings.TrimSpace(text)
			s, err := oneSystem(texts, settings.Texts.System)
			if err != nil {
				return nil, err
			}
			systems = append(systems, s)
		}
	}
	if systems == nil {
		_, err = start.MassesName()
	}
	return systems, err
}
