package cli

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/plots"
)

func animateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "animate SYSTEM -o FILE.gif",
		Short: "Film the blocks, with the counter and the phase circle",
		Long: `Write a GIF of the blocks, the number of collisions so far, and the circle of
their velocities. Time slows through the burst and the gaps are magnified, by
the factors shown. Every frame is drawn from the exact state at its time.

` + systemHelp,
		Example: `  galperin animate 10 -o blocks.gif
  galperin animate 10 --restitution 0.6 -o collapse.gif
  galperin animate 1e6 -o million.gif --width 1280 --duration 30s`,
	}
	flags, budget := addExperiment(cmd), addBudget(cmd, defaultBudget)
	path := cmd.Flags().StringP("output", "o", "", "write the animation to `FILE`, which ends in .gif")
	animation := plots.Animation{Width: 800}
	cmd.Flags().Var(pixels{whole[int]{&animation.Width, 200, 3840}}, "width", "width in pixels, from 200 to 3840")
	cmd.Flags().Var((*duration)(&animation.Duration), "duration", "running time, from 1s to 2m (default: what the collisions need)")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		system, err := flags.system(args)
		switch {
		case err != nil:
			return err
		case *path == "":
			return errors.New("no file to write: add -o blocks.gif")
		case !strings.EqualFold(filepath.Ext(*path), ".gif"):
			return fmt.Errorf("an animation is a GIF, so its file must end in .gif, and %q does not", shorten(*path))
		}
		if err := checkTarget(*path); err != nil {
			return err
		}
		animation.Budget = *budget
		var film bytes.Buffer
		if err := plots.Animate(cmd.Context(), &film, system, animation, progress(cmd, "filming")); err != nil {
			return overBudget(err, drawingAdvice)
		}
		return writeFile(*path, film.Bytes())
	}
	return cmd
}

// pixels is a whole number that may carry its unit, as a figure's width does.
type pixels struct{ whole[int] }

func (p pixels) Set(text string) error { return p.whole.Set(strings.TrimSuffix(text, "px")) }
