package plots

import (
	"image/color"
	"math"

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

	arrows bool // show the direction of each stretch of the line
}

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
	x, y := p.Transforms(&c)
	stretches := [][]vg.Point{nil}
	for _, point := range s.Points {
		if last := len(stretches) - 1; finite(point) {
			stretches[last] = append(stretches[last], vg.Point{X: x(point.X), Y: y(point.Y)})
		} else {
			stretches = append(stretches, nil)
		}
	}
	if s.Fill != nil {
		for _, stretch := range stretches {
			c.FillPolygon(s.Fill, c.ClipPolygonXY(stretch))
		}
	}
	if s.Line.Width > 0 {
		c.StrokeLines(s.Line, c.ClipLinesXY(stretches...)...)
	}
	for _, stretch := range stretches {
		if s.arrows && len(stretch) > 1 {
			drawArrowhead(c, s.Line, stretch[0], stretch[len(stretch)-1])
		}
	}
	// Of markers that all but coincide, one is enough: this bounds the size
	// of a file by the size of the page.
	type cell struct{ x, y int }
	drawn := map[cell]bool{}
	for _, stretch := range stretches {
		for _, point := range stretch {
			if at := (cell{int(2 * point.X / s.Marker.Radius), int(2 * point.Y / s.Marker.Radius)}); s.Marker.Radius > 0 && !drawn[at] {
				drawn[at] = true
				c.DrawGlyph(s.Marker, point)
			}
		}
	}
}

// drawArrowhead points from one end of a straight line to the other, if it is long enough.
func drawArrowhead(c draw.Canvas, line draw.LineStyle, from, to vg.Point) {
	along, size := to.Sub(from), 2.5+2*line.Width
	length := vg.Length(math.Hypot(float64(along.X), float64(along.Y)))
	if length < 2*size || line.Width <= 0 {
		return
	}
	base := from.Add(along.Scale(0.62))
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
