// Package plots draws the figures of the colliding blocks, fit to publish.
//
// A function such as [Digits] builds a [Figure] from results that are already
// known. The figure's panels are gonum plots, which may be restyled, and
// [Figure.Write] then renders it as PNG, SVG, PDF or EPS on a [Page] of any
// size. On one kind of processor, the same figure always gives the same bytes.
//
// Text has no markup. Write mathematics in Unicode: π, 𝑁 and 10⁻¹⁰⁰⁰ come out
// properly in every format.
package plots

import (
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/table"
	"example.com/galperin/plots/internal/page"
)

// A Figure is a title over one or more panels. Writing a figure does not
// change it, so it may be written many times, and concurrently.
type Figure struct {
	// Title makes the figure's point, and Subtitle states the masses or
	// whatever else it takes to read it. Both wrap, and may be empty.
	Title, Subtitle string

	// Panels stand one above another, or side by side on a wide page.
	Panels []*Panel

	// Lettered puts (a), (b) and so on before the panels, if there are several.
	Lettered bool

	// Grey draws the figure without colour. Its series differ in their dashes,
	// widths and markers too, so nothing is lost.
	Grey bool

	// tall keeps the panels stacked unless the page is much wider than high.
	tall bool

	// data is what the figure plots, under a header row.
	data []func() []string
}

// newFigure fits each panel's axes round its series, so call it last.
func newFigure(title, subtitle string, panels ...*Panel) *Figure {
	for _, p := range panels {
		p.fit()
	}
	return &Figure{Title: title, Subtitle: subtitle, Panels: panels}
}

// record adds a row to the figure's CSV. The first row is the header.
func (f *Figure) record(row ...string) { f.recordLater(func() []string { return row }) }

// recordLater adds a row that is too long to spell unless it is wanted.
func (f *Figure) recordLater(row func() []string) { f.data = append(f.data, row) }

// Data yields the rows of data that the figure plots. The first is the header.
func (f *Figure) Data() iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for _, row := range f.data {
			if !yield(slices.Clone(row())) {
				return
			}
		}
	}
}

// WriteCSV writes [Figure.Data].
func (f *Figure) WriteCSV(w io.Writer) error { return table.WriteCSV(w, f.Data()) }

// A Format is a kind of picture file, named by its extension.
type Format string

// The formats. Text stays text in SVG, PDF and EPS, which embed the letters that
// they use. Text in a font of the caller's own is drawn as outlines. An SVG can stand inline in HTML, beside others.
const (
	PNG Format = "png"
	SVG Format = "svg"
	PDF Format = "pdf"
	EPS Format = "eps"
)

// FormatOf returns the format that a file's extension asks for.
func FormatOf(filename string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(filename), ".")))
	if !format.known() {
		return "", fmt.Errorf("cannot tell a picture format from %q: the name must end in .png, .svg, .pdf or .eps", filename)
	}
	return format, nil
}

func (f Format) known() bool { return slices.Contains([]Format{PNG, SVG, PDF, EPS}, f) }

// Write renders the figure on a page. Nothing reaches w unless the whole
// figure could be drawn. Only an SVG can have a letter that the font lacks.
func (f *Figure) Write(w io.Writer, format Format, on Page) error {
	if err := on.Check(format); err != nil {
		return err
	}
	drawn, err := f.draw(on.withDefaults(), format)
	if err != nil {
		return err
	}
	switch format {
	case SVG:
		return drawn.WriteSVG(w)
	case PDF:
		return drawn.WritePDF(w)
	case EPS:
		return drawn.WriteEPS(w)
	}
	return drawn.WritePNG(w, on.withDefaults().DPI)
}

// TextSize returns the size of the figure's labels on a page. That is less than
// the page asks for if the figure would not fit otherwise.
func (f *Figure) TextSize(on Page) (size vg.Length, err error) {
	defer refuseBadStyle(&err)
	if err := on.Check(SVG); err != nil {
		return 0, err
	}
	l, err := f.layOut(on.withDefaults())
	if err != nil {
		return 0, err
	}
	return l.zoom * textSize, nil
}

// refuseBadStyle is deferred. gonum panics on a style that does not suit the data,
// such as a plot.LogScale that a caller has put over negative values.
func refuseBadStyle(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("cannot draw the figure as styled: %v", cause)
	}
}

func (f *Figure) draw(on Page, format Format) (drawn *page.Page, err error) {
	defer refuseBadStyle(&err)
	l, err := f.layOut(on)
	if err != nil {
		return nil, err
	}
	on.Height = l.size.Y * l.zoom
	if err := on.checkPixels(format); err != nil {
		return nil, err
	}
	if format == PNG {
		if err := memory.Check(rasterMemory(on.Width.Dots(on.DPI) * on.Height.Dots(on.DPI))); err != nil {
			return nil, err
		}
	}
	drawn = page.New(on.Width, on.Height)
	drawn.Title = f.Title
	l.draw(drawn)
	if f.Grey {
		drawn.Recolor(greyOf)
	}
	if len(drawn.Missing) > 0 && format != SVG {
		return nil, fmt.Errorf("the font lacks %q: leave that out, or write an SVG, whose viewer finds a font for it", string(drawn.Missing))
	}
	return drawn, drawn.Err
}
