package plots

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Series is a list of points, drawn as an area, a line, markers, or several
// of these. A part whose style is zero is not drawn.
type Series struct {
	// Name is the series' entry in the legend, or empty for none.
	Name string

	// Points are in the units of the axes. On a logarithmic axis these are
	// logarithms to base 10, so that they can pass float64's range. A point
	// that is not finite is left out, and breaks the line or the area.
	Points plotter.XYs

	Fill   color.Color
	Line   draw.LineStyle
	Marker draw.GlyphStyle

	arrows  vg.Length // how far along the end of each stretch of the line an arrowhead reaches, or 0
	spacing vg.Length // a marker within so many radii of an earlier one is left out
}

// Places for an arrowhead.
const midway, atTip = 0.65, 1

// gap is a point that breaks a line.
func gap() plotter.XY { return plotter.XY{X: math.NaN(), Y: math.NaN()} }

func finite(p plotter.XY) bool {
	return math.Abs(p.X) <= math.MaxFloat64 && math.Abs(p.Y) <= math.MaxFloat64
}

// DataRange implements [plot.DataRanger].
func (s *Series) DataRange() (xmin, xmax, ymin, ymax float64) {
	xmin, xmax, ymin, ymax = math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for _, p := range s.Points {
		if finite(p) {
			xmin, xmax, ymin, ymax = min(xmin, p.X), max(xmax, p.X), min(ymin, p.Y), max(ymax, p.Y)
		}
	}
	return xmin, xmax, ymin, ymax
}

// Plot implements [plot.Plotter].
func (s *Series) Plot(c draw.Canvas, p *plot.Plot) {
	stretches := s.stretches(c, p)
	if s.Fill != nil {
		for _, stretch := range stretches {
			c.FillPolygon(s.Fill, c.ClipPolygonXY(stretch))
		}
	}
	if s.Line.Width > 0 {
		c.StrokeLines(s.Line, c.ClipLinesXY(stretches...)...)
	}
	for _, stretch := range stretches {
		if last := len(stretch) - 1; s.arrows > 0 && last > 0 {
			drawArrowhead(c, s.Line, stretch[last-1], stretch[last], s.arrows)
		}
	}
	for _, at := range s.markers(c, stretches) {
		c.DrawGlyph(s.Marker, at)
	}
}

// stretches places the points on the canvas, and splits them at the gaps.
func (s *Series) stretches(c draw.Canvas, p *plot.Plot) [][]vg.Point {
	x, y := p.Transforms(&c)
	stretches := [][]vg.Point{nil}
	for _, point := range s.Points {
		if last := len(stretches) - 1; finite(point) {
			stretches[last] = append(stretches[last], vg.Point{X: x(point.X), Y: y(point.Y)})
		} else {
			stretches = append(stretches, nil)
		}
	}
	return stretches
}

// markers returns the points that get one. Of those that all but coincide one
// is enough, which bounds the size of a file by the size of the page.
func (s *Series) markers(c draw.Canvas, stretches [][]vg.Point) (kept []vg.Point) {
	if s.Marker.Radius <= 0 {
		return nil
	}
	type cell struct{ x, y int }
	apart, taken := s.Marker.Radius*max(0.5, s.spacing), map[cell][]vg.Point{}
	for _, at := range slices.Concat(stretches...) {
		if !c.Contains(at) {
			continue
		}
		home, crowded := cell{int(at.X / apart), int(at.Y / apart)}, false
		for i := range 9 {
			neighbours := taken[cell{home.x + i%3 - 1, home.y + i/3 - 1}]
			crowded = crowded || slices.ContainsFunc(neighbours, func(other vg.Point) bool { return distance(at, other) < apart })
		}
		if !crowded {
			kept, taken[home] = append(kept, at), append(taken[home], at)
		}
	}
	return kept
}

// drawArrowhead points from one end of a straight line to the other, if it is long enough.
func drawArrowhead(c draw.Canvas, line draw.LineStyle, from, to vg.Point, share vg.Length) {
	along, size := to.Sub(from), 2.5+2*line.Width
	length := distance(from, to)
	if length < 2*size || line.Width <= 0 {
		return
	}
	base := from.Add(along.Scale(share - 0.6*size/length))
	along = along.Scale(size / length)
	across := vg.Point{X: -along.Y, Y: along.X}.Scale(0.42)
	c.FillPolygon(line.Color, c.ClipPolygonXY([]vg.Point{base.Add(along), base.Add(across), base.Sub(across)}))
}

// Thumbnail implements [plot.Thumbnailer].
func (s *Series) Thumbnail(c *draw.Canvas) {
	middle := c.Center()
	if s.Fill != nil {
		c.SetColor(s.Fill)
		c.Fill(c.Rectangle.Path())
	} else if line := s.Line; line.Width > 0 {
		line.Width = max(line.Width, 0.7)
		c.StrokeLine2(line, c.Min.X, middle.Y, c.Max.X, middle.Y)
	}
	marker := s.Marker
	marker.Radius = max(1.6, min(marker.Radius, 2.8))
	c.DrawGlyph(marker, middle)
}
