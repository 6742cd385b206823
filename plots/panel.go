package plots

import (
	"image/color"

	"example.com/galperin/plots/internal/typeset"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Panel is one pair of axes of a figure. Its lengths are for text of 8
// points, and grow with the page's [Page.TextSize].
type Panel struct {
	// Plot holds the panel's title and axes. Plotters added to it are drawn
	// over the figure's own. Write it by [Figure.Write], since its own Save
	// garbles π.
	*plot.Plot

	// Series are what the figure put in the panel, from back to front. Change
	// their fields to restyle them. Those with a name make up the legend,
	// which stands above the axes, where it covers nothing.
	Series []*Series

	aspect         float64 // the height that the axes would like, over their width
	share          float64 // of the width of a row, where an ordinary panel has 1
	equal          bool    // a unit is as long on one axis as on the other
	cropped        bool    // likewise, but by showing more or less of the x axis, in a frame of any shape
	fixedX, fixedY bool    // the range was set, and is not to be fitted
	grid           *plotter.Grid
	tracks         tracks
}

// newPanel returns a panel with linear axes. See [wholeAxis] and [logAxis] for others.
func newPanel(xLabel, yLabel string) *Panel {
	p := &Panel{Plot: plot.New(), aspect: 0.55, share: 1, grid: &plotter.Grid{Horizontal: solid(faint, 0.4)}}
	p.BackgroundColor = nil
	p.TextHandler = typeset.Handler{}
	p.Title.TextStyle = lettering(labelSize, ink)
	p.Legend.TextStyle = lettering(textSize, ink)
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		restyle(&axis.Label.TextStyle, labelSize)
		restyle(&axis.Tick.Label, textSize)
		axis.Label.Padding = 1.5
		axis.LineStyle, axis.Tick.LineStyle = solid(ink, 0.5), solid(ink, 0.5)
		axis.Padding, axis.Tick.Length = 0, 3
		axis.Tick.Marker = ticks{}
	}
	p.Add(p.grid)
	return p
}

func restyle(style *text.Style, size vg.Length) {
	ours := lettering(size, ink)
	style.Color, style.Font, style.Handler = ours.Color, ours.Font, ours.Handler
}

// add puts a series in front of those that the panel has.
func (p *Panel) add(s Series) {
	p.Series = append(p.Series, &s)
	x, y := p.X, p.Y
	p.Add(&s)
	if p.fixedX {
		p.X = x
	}
	if p.fixedY {
		p.Y = y
	}
}

// note writes text on one side of a point.
func (p *Panel) note(at plotter.XY, side plotter.XY, c color.Color, text string) {
	p.Add(note{at: at, side: side, color: c, text: text})
}

// setX and setY fix the range of an axis. Series are clipped to it.
func (p *Panel) setX(low, high float64) { p.X.Min, p.X.Max, p.fixedX = low, high, true }
func (p *Panel) setY(low, high float64) { p.Y.Min, p.Y.Max, p.fixedY = low, high, true }

func (p *Panel) fit() {
	if !p.fixedX {
		fitAxis(&p.X)
	}
	if !p.fixedY {
		fitAxis(&p.Y)
	}
}

// A legend lists the named series of a panel, in rows.
type legend struct {
	style text.Style
	rows  [][]*Series
}

const (
	swatchGap   vg.Length = 3 // between a swatch and its name
	entryGap    vg.Length = 9
	legendPitch           = 1.35 // the height of a row, in text sizes
)

func (p *Panel) legend(width vg.Length) legend {
	l := legend{style: p.Legend.TextStyle}
	var used vg.Length
	for _, s := range p.Series {
		if s.Name == "" {
			continue
		}
		if len(l.rows) == 0 || used+l.entryWidth(s) > width {
			l.rows, used = append(l.rows, nil), 0
		}
		l.rows[len(l.rows)-1] = append(l.rows[len(l.rows)-1], s)
		used += l.entryWidth(s) + entryGap
	}
	return l
}

func swatchWidth(s *Series) vg.Length {
	if s.Fill == nil && s.Line.Width > 0 {
		return 14
	}
	return 7
}

func (l legend) entryWidth(s *Series) vg.Length {
	return swatchWidth(s) + swatchGap + l.style.Width(s.Name)
}

func (l legend) height() vg.Length { return vg.Length(len(l.rows)) * legendPitch * l.style.Font.Size }

func (l legend) draw(c draw.Canvas, topLeft vg.Point) {
	em := l.style.Font.Size
	for i, row := range l.rows {
		at := topLeft.Sub(vg.Point{Y: em * (0.95 + legendPitch*vg.Length(i))})
		for _, s := range row {
			swatch := vg.Rectangle{Min: at.Sub(vg.Point{Y: 0.05 * em}), Max: at.Add(vg.Point{X: swatchWidth(s), Y: 0.7 * em})}
			s.Thumbnail(&draw.Canvas{Canvas: c.Canvas, Rectangle: swatch})
			c.FillText(l.style, vg.Point{X: swatch.Max.X + swatchGap, Y: at.Y}, s.Name)
			at.X += l.entryWidth(s) + entryGap
		}
	}
}
