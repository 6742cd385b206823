package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/galperin/plots/internal/typeset"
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
	// which stands where it covers nothing. A name that an earlier panel has
	// is not repeated.
	Series []*Series

	aspect       float64 // the height that the axes would like, over their width
	share        float64 // of the width of a row, where an ordinary panel has 1
	equal        bool    // a unit is as long on one axis as on the other
	stretches    bool    // but on a slide, where it would be a thin strip, it takes the height that there is
	cropped      bool    // likewise, but by showing more or less of the x axis, in a frame of any shape
	legendInside bool    // the data leave the lower right corner free for it
	grid         *plotter.Grid
	tracks       tracks
	notes        []note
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
	p.Add(p.grid, seriesOf{p})
	return p
}

// drawn returns the series that stand among the axes, as those of the tracks do not.
func (p *Panel) drawn() []*Series { return slices.DeleteFunc(slices.Clone(p.Series), p.tracks.holds) }

// seriesOf plots a panel's series in their order.
type seriesOf struct{ panel *Panel }

func (s seriesOf) Plot(c draw.Canvas, p *plot.Plot) {
	for _, series := range s.panel.drawn() {
		series.Plot(c, p)
	}
}

func restyle(style *text.Style, size vg.Length) {
	ours := lettering(size, ink)
	style.Color, style.Font, style.Handler = ours.Color, ours.Font, ours.Handler
}

// add puts a series in front of those that the panel has.
func (p *Panel) add(s Series) { p.Series = append(p.Series, &s) }

// addBehind puts a series behind those that the panel has, in the picture and in the legend.
func (p *Panel) addBehind(s Series) { p.Series = slices.Insert(p.Series, 0, &s) }

// addSome adds a series unless it is empty, which keeps it out of the legend.
func (p *Panel) addSome(s Series) {
	if len(s.Points) > 0 {
		p.add(s)
	}
}

// stretched returns a copy whose axes are not equal, and which says so.
func (p Panel) stretched() *Panel {
	own := *p.Plot
	own.Title.Text += ", stretched"
	p.Plot, p.equal = &own, false
	return &p
}

// setX and setY fix the range of an axis. Series are clipped to it.
func (p *Panel) setX(low, high float64) { p.X.Min, p.X.Max = low, high }
func (p *Panel) setY(low, high float64) { p.Y.Min, p.Y.Max = low, high }

// fit fixes each axis that has no range yet round the series added so far.
func (p *Panel) fit() {
	left, right, bottom, top := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, s := range p.drawn() {
		xmin, xmax, ymin, ymax := s.DataRange()
		left, right, bottom, top = min(left, xmin), max(right, xmax), min(bottom, ymin), max(top, ymax)
	}
	fitAxis(&p.X, left, right)
	fitAxis(&p.Y, bottom, top)
}
