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

// A picture is the flags that say where a figure goes and how it looks.
type picture struct {
	cmd *cobra.Command
	set *pflag.FlagSet // all but the flag for path, which each command names

	path, data, preset string
	palette            string
	panels             panelList
	title, subtitle    string
	width, height      length
	textSize           length
	dpi                int

	format plots.Format // once it is open
}

func addPicture(cmd *cobra.Command) *picture {
	p := &picture{cmd: cmd, set: pflag.NewFlagSet("picture", pflag.ContinueOnError), preset: "screen", palette: "colour"}
	p.width.unit, p.height.unit, p.textSize.unit = "in", "in", "pt"
	p.set.Var(choice[string]{&p.preset, presets, "preset"}, "preset", "page of the figure: screen (7 in wide), paper (3.4 in) or slides (16:9)")
	p.set.Var(choice[string]{&p.palette, palettes, "palette"}, "palette", "colour, or grey for print")
	p.set.Var(&p.panels, "panels", "panels to draw, by their letters, as in b or a,b (default: all)")
	p.set.Var(&p.width, "width", "width of the figure, as in 5in, 12cm, 86mm or 1200px")
	p.set.Var(&p.height, "height", "height of the figure (default: what it needs)")
	p.set.Var(&p.textSize, "text-size", "size of the labels, as in 9pt")
	p.set.Var(whole[int]{&p.dpi, 10, 4800}, "dpi", "resolution of a PNG (default: the preset's)")
	p.set.StringVar(&p.title, "title", "", "`TEXT` to replace the figure's title, or '' for none")
	p.set.StringVar(&p.subtitle, "subtitle", "", "`TEXT` to replace the line under the title, or '' for none")
	p.set.StringVar(&p.data, "data", "", "also write the plotted data to `FILE`, as CSV")
	cmd.Flags().AddFlagSet(p.set)
	complete(cmd, "preset", presets)
	complete(cmd, "palette", palettes)
	return p
}

var (
	presets  = []string{"screen", "paper", "slides"}
	palettes = []string{"colour", "grey", "color", "gray"}
)

// addPlot adds --plot to a command whose figure is optional. The reader returns
// nil if no figure was asked for.
func addPlot(cmd *cobra.Command) func() (*picture, error) {
	p := addPicture(cmd)
	cmd.Flags().StringVar(&p.path, "plot", "", pictureUsage)
	return func() (_ *picture, err error) {
		if cmd.Flags().Changed("plot") {
			return p.open()
		}
		p.set.VisitAll(func(flag *pflag.Flag) {
			if flag.Changed {
				err = fmt.Errorf("--%s belongs to the figure, and none was asked for: add --plot FILE", flag.Name)
			}
		})
		return nil, err
	}
}

// open finds whatever is wrong with the flags, before the long work.
func (p *picture) open() (_ *picture, err error) {
	if p.format, err = plots.FormatOf(p.path); err != nil {
		return nil, err
	}
	if err := errors.Join(p.page().Check(p.format), checkTitles(p.title, p.subtitle)); err != nil {
		return nil, err
	}
	if p.set.Changed("data") {
		if err := checkNamed("data", p.data, ".csv"); err != nil {
			return nil, err
		}
	}
	return p, checkTarget(p.path)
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
func (p *picture) page() plots.Page {
	page := map[string]plots.Page{"screen": plots.Screen(), "paper": plots.Paper(), "slides": plots.Slides()}[p.preset]
	switch {
	case p.dpi > 0:
		page.DPI = float64(p.dpi)
	case p.format != plots.PNG:
		page.DPI = 96 // the pixel of the web
	case p.width.unit == "px": // the preset's picture, in more or fewer pixels
		page.DPI = max(10, min(p.width.amount/float64(page.Width/vg.Inch), 4800))
	}
	if width := p.width.at(page.DPI); width > 0 {
		scale := width / page.Width
		page.Width = width
		if page.Height > 0 { // a slide keeps its proportions
			page.Height, page.TextSize = scale*page.Height, scale*page.TextSize
		}
	}
	page.Height = cmp.Or(p.height.at(page.DPI), page.Height)
	page.TextSize = cmp.Or(p.textSize.at(page.DPI), page.TextSize)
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
	page := p.page()
	if err := errors.Join(figure.Write(&drawn, p.format, page), p.cmd.Context().Err()); err != nil {
		return err
	}
	if p.width.amount+p.height.amount+p.textSize.amount > 0 {
		if size, err := figure.TextSize(page); err == nil && size < 0.99*min(page.TextSize, plots.Paper().TextSize) {
			say(p.cmd, "warning: to fit this page the text is only %.1f pt; a larger --width or --height keeps its size", size)
		}
	}
	files := []file{fileOf(p.path, drawn.Bytes())}
	if p.data != "" { // which may be far larger than the figure, and so is never held whole
		files = append(files, file{p.data, func(w io.Writer) error { return figure.WriteCSV(schedule.Interruptible(p.cmd.Context(), w)) }})
	}
	return writeFiles(files...)
}
