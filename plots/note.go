package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A note is text beside a point of the data.
type note struct {
	at    plotter.XY
	text  string
	color color.Color
	// side is the direction from the point to the text: each coordinate is
	// from −1 (left, below) through 0 (centred) to 1 (right, above).
	side plotter.XY
}

// Directions from a point to its note.
var (
	above      = plotter.XY{Y: 1}
	below      = plotter.XY{Y: -1}
	leftOf     = plotter.XY{X: -1}
	rightOf    = plotter.XY{X: 1}
	aboveRight = plotter.XY{X: 1, Y: 1}
)

// box returns where the note stands. It slides to stay inside the panel.
func (n note) box(c draw.Canvas, p *plot.Plot) vg.Rectangle {
	const distance = 2.5
	x, y := p.Transforms(&c)
	style := lettering(textSize, n.color)
	size := vg.Point{X: style.Width(n.text), Y: style.Height(n.text)}
	corner := vg.Point{
		X: x(n.at.X) - size.X/2 + vg.Length(n.side.X)*(size.X/2+distance),
		Y: y(n.at.Y) - size.Y/2 + vg.Length(n.side.Y)*(size.Y/2+distance),
	}
	corner.X = max(c.Min.X+1, min(corner.X, c.Max.X-size.X))
	corner.Y = max(c.Min.Y, min(corner.Y, c.Max.Y-size.Y))
	return vg.Rectangle{Min: corner, Max: corner.Add(size)}
}

func (n note) Plot(c draw.Canvas, p *plot.Plot) {
	if finite(n.at) {
		style := lettering(textSize, n.color)
		c.FillText(style, n.box(c, p).Min.Add(vg.Point{Y: style.FontExtents().Descent}), n.text)
	}
}

// A noteSet is notes that can be done without: one that would overlap an
// earlier one is left out.
type noteSet []note

func (set noteSet) Plot(c draw.Canvas, p *plot.Plot) {
	var taken []vg.Rectangle
	for _, n := range set {
		box := n.box(c, p)
		const leading = 2 // the boxes of two lines may share this much
		const space = 3   // so that two numbers do not read as one
		overlaps := func(r vg.Rectangle) bool {
			return r.Min.X < box.Max.X+space && box.Min.X < r.Max.X+space && r.Min.Y < box.Max.Y-leading && box.Min.Y < r.Max.Y-leading
		}
		if !slices.ContainsFunc(taken, overlaps) {
			taken = append(taken, box)
			n.Plot(c, p)
		}
	}
}
