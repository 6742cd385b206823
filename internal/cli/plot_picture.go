package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"gonum.org/v1/plot/vg"

	"example.com/galperin/internal/schedule"
	"example.com/galperin/plots"
)

const pictureUsage = "draw the figure in `FILE`: .png, .svg, .pdf or .eps"

// pictureFlags say where a figure goes and how it looks.
type pictureFlags struct {
	cmd *cobra.Command
	set *pflag.FlagSet // all but the flag for path, which each command names

	path, data, preset string
	palette            string
	panels             panelList
	title, subtitle    string
	width, height      length
	textSize           length
	dpi                int
}

func addPicture(cmd *cobra.Command) *pictureFlags {
	f := &pictureFlags{cmd: cmd, set: pflag.NewFlagSet("picture", pflag.ContinueOnError), preset: "screen", palette: "colour"}
	f.width.unit, f.height.unit, f.textSize.unit = "in", "in", "pt"
	f.set.Var(choice[string]{&f.preset, presets, "preset"}, "preset", "page of the figure: screen (7 in wide), paper (3.4 in) or slides (16:9)")
	f.set.Var(choice[string]{&f.palette, palettes, "palette"}, "palette", "colour, or grey for print")
	f.set.Var(&f.panels, "panels", "panels to draw, by their letters, as in b or a,b (default: all)")
	f.set.Var(&f.width, "width", "width of the figure, as in 5in, 12cm, 86mm or 1200px")
	f.set.Var(&f.height, "height", "height of the figure (default: what it needs)")
	f.set.Var(&f.textSize, "text-size", "size of the labels, as in 9pt")
	f.set.Var(whole[int]{&f.dpi, 10, 4800}, "dpi", "resolution of a PNG (default: the preset's)")
	f.set.StringVar(&f.title, "title", "", "`TEXT` to replace the figure's title, or '' for none")
	f.set.StringVar(&f.subtitle, "subtitle", "", "`TEXT` to replace the line under the title, or '' for none")
	f.set.StringVar(&f.data, "data", "", "also write the plotted data to `FILE`, as CSV")
	cmd.Flags().AddFlagSet(f.set)
	complete(cmd, "preset", presets)
	complete(cmd, "palette", palettes)
	return f
}

var (
	presets  = []string{"screen", "paper", "slides"}
	palettes = []string{"colour", "grey", "color", "gray"}
)

// addPlot adds --plot to a command whose figure is optional. The reader returns
// nil if no figure was asked for.
func addPlot(cmd *cobra.Command) func() (*picture, error) {
	f := addPicture(cmd)
	cmd.Flags().StringVar(&f.path, "plot", "", pictureUsage)
	return func() (_ *picture, err error) {
		if cmd.Flags().Changed("plot") {
			return f.open()
		}
		f.set.VisitAll(func(flag *pflag.Flag) {
			if flag.Changed {
				err = fmt.Errorf("--%s belongs to the figure, and none was asked for: add --plot FILE", flag.Name)
			}
		})
		return nil, err
	}
}

// A picture is a file that a figure can be written to, as far as can be told beforehand.
type picture struct {
	*pictureFlags
	format plots.Format
	page   plots.Page
}

// open finds whatever is wrong with the flags, before the long work.
func (f *pictureFlags) open() (*picture, error) {
	format, err := plots.FormatOf(f.path)
	if err != nil {
		return nil, err
	}
	p := &picture{f, format, f.page(format)}
	if err := errors.Join(p.page.Check(format), checkTitles(f.title, f.subtitle)); err != nil {
		return nil, err
	}
	if f.set.Changed("data") {
		if err := checkNamed("data", f.data, ".csv"); err != nil {
			return nil, err
		}
	}
	return p, checkTarget(f.path)
}

func checkTitles(titles ...string) error {
	const most = 1000
	for _, title := range titles {
		if n := len([]rune(title)); n > most {
			return fmt.Errorf("a title of %d letters is past the limit of %d", n, most)
		}
	}
	return nil
}

// page is the preset, changed by the other flags.
func (f *pictureFlags) page(format plots.Format) plots.Page {
	page := map[string]plots.Page{"screen": plots.Screen(), "paper": plots.Paper(), "slides": plots.Slides()}[f.preset]
	switch {
	case f.dpi > 0:
		page.DPI = float64(f.dpi)
	case format != plots.PNG:
		page.DPI = 96 // the pixel of the web
	case f.width.unit == "px": // the preset's picture, in more or fewer pixels
		page.DPI = max(10, min(f.width.amount/float64(page.Width/vg.Inch), 4800))
	}
	if width := f.width.at(page.DPI); width > 0 {
		scale := width / page.Width
		page.Width = width
		if page.Height > 0 { // a slide keeps its proportions
			page.Height, page.TextSize = scale*page.Height, scale*page.TextSize
		}
	}
	page.Height = cmp.Or(f.height.at(page.DPI), page.Height)
	page.TextSize = cmp.Or(f.textSize.at(page.DPI), page.TextSize)
	return page
}

// write draws the figure before it touches either file.
func (p *picture) write(figure *plots.Figure) error {
	if err := p.panels.pick(figure); err != nil {
		return err
	}
	figure.Lettered, figure.Grey = p.preset == "paper", p.palette == "grey" || p.palette == "gray"
	if p.set.Changed("title") {
		figure.Title = p.title
	}
	if p.set.Changed("subtitle") {
		figure.Subtitle = p.subtitle
	}
	var drawn bytes.Buffer
	if err := errors.Join(figure.Write(&drawn, p.format, p.page), p.cmd.Context().Err()); err != nil {
		return err
	}
	if p.width.amount+p.height.amount+p.textSize.amount > 0 {
		if size, err := figure.TextSize(p.page); err == nil && size < 0.99*min(p.page.TextSize, plots.Paper().TextSize) {
			say(p.cmd, "warning: to fit this page the text is only %.1f pt; a larger --width or --height keeps its size", size)
		}
	}
	files := []file{fileOf(p.path, drawn.Bytes())}
	if p.data != "" { // which may be far larger than the figure, and so is never held whole
		files = append(files, file{p.data, func(w io.Writer) error { return figure.WriteCSV(schedule.Interruptible(p.cmd.Context(), w)) }})
	}
	return writeFiles(files...)
}
