package page

import (
	"math"
	"strconv"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/vg"
)

// A path is an outline in page coordinates, made of the four kinds of segment
// that every format has.
type path []segment

// The number of points tells the rest: one for a move or a line, three for a
// cubic curve, none to close the outline.
type segment struct {
	verb   verb
	points []vg.Point
}

// A verb is named by its PDF operator.
type verb byte

const (
	moveTo  verb = 'm'
	lineTo  verb = 'l'
	curveTo verb = 'c'
	closeUp verb = 'h'
)

// trace maps an outline onto the page, with cubics in place of its arcs and
// quadratic curves.
func trace(outline vg.Path, toPage gg.Matrix) path {
	var (
		p    path
		here vg.Point
	)
	add := func(v verb, points ...vg.Point) {
		if len(p) == 0 && v == lineTo {
			v = moveTo
		}
		for i, point := range points {
			x, y := toPage.TransformPoint(point.X.Points(), point.Y.Points())
			here, points[i] = point, vg.Point{X: vg.Length(x), Y: vg.Length(y)}
		}
		p = append(p, segment{v, points})
	}
	for _, c := range outline {
		switch {
		case c.Type == vg.MoveComp:
			add(moveTo, c.Pos)
		case c.Type == vg.LineComp:
			add(lineTo, c.Pos)
		case c.Type == vg.CloseComp:
			add(closeUp)
		case c.Type == vg.ArcComp:
			traceArc(c, add)
		case len(c.Control) == 2:
			add(curveTo, c.Control[0], c.Control[1], c.Pos)
		default:
			pull := c.Control[0].Scale(2.0 / 3)
			add(curveTo, pull.Add(here.Scale(1.0/3)), pull.Add(c.Pos.Scale(1.0/3)), c.Pos)
		}
	}
	return p
}

// traceArc follows an arc by one cubic for each quarter turn, which stays
// within 0.03% of the radius.
func traceArc(arc vg.PathComp, add func(verb, ...vg.Point)) {
	at := func(angle, alongTangent float64) vg.Point {
		sin, cos := math.Sincos(angle)
		offset := vg.Point{X: vg.Length(cos - alongTangent*sin), Y: vg.Length(sin + alongTangent*cos)}
		return arc.Pos.Add(offset.Scale(arc.Radius))
	}
	sweep := max(-2*math.Pi, min(arc.Angle, 2*math.Pi))
	pieces := math.Ceil(math.Abs(sweep) / (math.Pi / 2))
	step := sweep / pieces
	handle := 4.0 / 3 * math.Tan(step/4)
	add(lineTo, at(arc.Start, 0))
	for i := 0.0; i < pieces; i++ {
		from := arc.Start + i*step
		add(curveTo, at(from, handle), at(from+step, -handle), at(from+step, 0))
	}
}

// within reports whether every coordinate is a number of at most that size.
func (p path) within(limit float64) bool {
	for _, s := range p {
		for _, point := range s.points {
			if !(math.Abs(float64(point.X)) <= limit && math.Abs(float64(point.Y)) <= limit) {
				return false
			}
		}
	}
	return true
}

// zoomOf is the factor by which a map stretches lengths, on average.
func zoomOf(t gg.Matrix) float64 { return math.Sqrt(math.Abs(t.XX*t.YY - t.YX*t.XY)) }

// round rounds to a hundredth of a point, the grid that the vector formats use.
func round(l vg.Length) vg.Length { return vg.Length(math.Round(100*float64(l))/100 + 0) }

// decimal spells a length to a hundredth of a point.
func decimal(l vg.Length) string { return strconv.FormatFloat(float64(round(l)), 'f', -1, 64) }
