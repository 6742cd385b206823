package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/plots"
)

// kinds lists every figure that plot can draw.
var kinds = []kind{
	{"digits [K]", "The counts for N = 10^0 … 10^K closing in on π", digitsFigure},
	{"setup SYSTEM", "The wall and the blocks, with their masses and velocities", setupFigure},
	{"phase SYSTEM", "The velocities hopping round their circle", phaseFigure},
	{"positions SYSTEM", "Both positions against time, with a zoom on the burst", positionsFigure},
	{"wedge SYSTEM", "The path unfolded into a straight line, which explains π", wedgeFigure},
	{"velocities SYSTEM…", "Both velocities against time, or against the collision's number", velocitiesFigure},
	{"portrait SYSTEM…", "The heavy block's velocity against the inverse of its position", portraitFigure},
	{"count SYSTEM", "The count against a setting that is given a range", countFigure},
	{"restitution SYSTEM", "The count against the restitution, and where collapse begins", restitutionFigure},
	{"margin [SYSTEM]", "The N that an arithmetic miscounts, and why", marginFigure},
	{"drift [SYSTEM]", "How rounding errors grow along a run", driftFigure},
	{"bits [SYSTEM]", "The bits of precision that a count needs", bitsFigure},
	{"accuracy", "The correct digits that each method gives in a time", accuracyFigure},
	{"timestep [A..B]", "What goes wrong in a simulator, at each N and time step", timestepFigure},
}

// A kind is a figure, and the subcommand of plot that draws it.
type kind struct {
	use, short string

	// setUp adds the kind's own help and flags to its command, and returns
	// what builds the figure once they are parsed.
	setUp func(cmd *cobra.Command) figureBuilder
}

// A figureBuilder does the work behind a figure. By then the files are known
// to be writable, and the page to be sound.
type figureBuilder func(args []string) (*plots.Figure, error)

func plotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plot KIND",
		Short: "Draw a figure as PNG, SVG, PDF or EPS",
		Long: `Draw a figure. The extension of -o picks the format: .png, .svg, .pdf or .eps.
On one kind of processor, the same command writes the same bytes, but for the times
in accuracy.`,
		Example: `  galperin plot digits -o pi.svg
  galperin plot phase 10 -o phase.pdf --preset paper
  galperin plot wedge --masses 16:1 -o wedge.png --preset slides`,
		Args:               cobra.ArbitraryArgs,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true}, // the unknown kind is the news
		RunE:               unknownKind,
	}
	for _, k := range kinds {
		cmd.AddCommand(k.command())
	}
	return cmd
}

func unknownKind(cmd *cobra.Command, args []string) error {
	var names []string
	for _, k := range cmd.Commands() {
		names = append(names, k.Name())
	}
	if len(args) == 0 {
		return fmt.Errorf("no kind of figure given; the kinds are %s", strings.Join(names, ", "))
	}
	return fmt.Errorf("unknown kind of figure %q; the kinds are %s", shorten(args[0]), strings.Join(names, ", "))
}

func (k kind) command() *cobra.Command {
	cmd := &cobra.Command{Use: k.use + " -o FILE", Short: k.short, Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions}
	build, flags := k.setUp(cmd), addPicture(cmd)
	cmd.Flags().StringVarP(&flags.path, "output", "o", "", pictureUsage)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("output") {
			return fmt.Errorf("no file to write: add -o %s.png, or .svg, .pdf or .eps", cmd.Name())
		}
		target, err := flags.open()
		if err != nil {
			return err
		}
		figure, err := build(args)
		if err != nil {
			return err
		}
		return target.write(figure)
	}
	return cmd
}
