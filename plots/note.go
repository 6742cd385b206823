package plots

import (
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/galperin/internal/drawing/theme"
)

// A note is text about a point of the data. Where it stands is settled only when
// the panel is drawn, by [placeNotes].
type note struct {
	at    plotter.XY
	text  string
	color color.Color
	side  plotter.XY // the direction from the point in which the text would best stand
	loose bool       // the text is about its surroundings, so it needs no line to the point
	apart vg.Length  // the least distance from the point, which leaves the nearer places to other notes
	key   *legend    // stands in place of the text, if set
}

// Directions from a point to its note.
var (
	above      = plotter.XY{Y: 1}
	below      = plotter.XY{Y: -1}
	rightOf    = plotter.XY{X: 1}
	aboveRight = plotter.XY{X: 1, Y: 1}
)

// note labels a point.
func (p *Panel) note(at, side plotter.XY, c color.Color, text string) {
	p.notes = append(p.notes, note{at: at, side: side, color: c, text: text})
}

// remark writes text near a point, or on it if side is zero.
func (p *Panel) remark(at, side plotter.XY, c color.Color, text string) {
	p.notes = append(p.notes, note{at: at, side: side, color: c, text: text, loose: true})
}

const (
	noteDescent vg.Length = 1.3 // from the bottom of a note's box to its last baseline
	noteSpace   vg.Length = 1.2 // between two boxes, and twice that across, lest two numbers read as one
	nearEnough  vg.Length = 5.5 // a note that stands further from its point is joined to it by a line
)

func (n note) size() vg.Point {
	if n.key != nil {
		return vg.Point{X: n.key.width() + 4, Y: n.key.height() + 1}
	}
	style := lettering(textSize, n.color)
	return vg.Point{X: style.Width(n.text), Y: textSize + vg.Length(strings.Count(n.text, "\n"))*style.FontExtents().Height}
}

// A spot is a place where a note could stand.
type spot struct {
	note
	point  vg.Point // of the data
	box    vg.Rectangle
	joined bool    // by a line from the point
	covers float64 // this much of the series' ink
	cost   float64 // whatever the other notes do
}

// end is where the line from the point meets the box.
func (s spot) end() vg.Point { return nearest(s.box, s.point) }

// placeNotes stands each note of a panel inside the axes, clear of its series
// and of the other notes, and as near to where it would like as that allows. A
// note whose point is outside the axes is left out.
//
// Each note in turn takes its cheapest spot, given where the others are, until
// none would move.
func placeNotes(notes []note, series []*Series, c draw.Canvas, p *plot.Plot) []spot {
	if len(notes) == 0 {
		return nil
	}
	x, y := p.Transforms(&c)
	drawn := newInkMap(series, c, p)
	var choices [][]spot
	var placed []spot
	for _, n := range notes {
		if point := (vg.Point{X: x(n.at.X), Y: y(n.at.Y)}); finite(n.at) && contains(grown(c.Rectangle, 0.5, 0.5), point) {
			choices = append(choices, n.spots(point, c.Rectangle, drawn))
			placed = append(placed, spot{point: point})
		}
	}
	const mostRounds = 8
	for round, moved := 0, true; moved && round < mostRounds; round++ {
		moved = false
		for i, spots := range choices {
			best, least := placed[i], math.Inf(1)
			for _, s := range spots {
				cost := s.cost
				for j := 0; j < len(placed) && cost < least; j++ {
					if j != i {
						cost += s.clash(placed[j])
					}
				}
				if cost < least {
					best, least = s, cost
				}
			}
			moved, placed[i] = moved || best.box != placed[i].box, best
		}
	}
	return placed
}

// spots lists places all round the point, each slid inside the axes.
func (n note) spots(point vg.Point, axes vg.Rectangle, drawn *inkMap) (all []spot) {
	const directions = 24
	size, wanted := n.size(), math.Atan2(n.side.Y, n.side.X)
	add := func(centre vg.Point, cost float64) {
		corner := centre.Sub(size.Scale(0.5))
		slid := vg.Point{X: max(axes.Min.X+1.5, min(corner.X, axes.Max.X-size.X)), Y: max(axes.Min.Y+1, min(corner.Y, axes.Max.Y-size.Y))}
		s := spot{note: n, point: point, box: vg.Rectangle{Min: slid, Max: slid.Add(size)}}
		s.covers, s.joined = drawn.within(grown(s.box, 0.5, 0)), !n.loose && distance(point, s.end()) > nearEnough
		if s.cost = cost + 0.5*float64(distance(corner, slid)); s.covers > 0 {
			s.cost += 40 + s.covers
		}
		if s.joined {
			s.cost += 4 + drawn.along(point, s.end())
		}
		all = append(all, s)
	}
	centred := n.side == plotter.XY{}
	if centred {
		add(point, 0)
	}
	for _, gap := range []vg.Length{3, 5, 8, 12, 17, 23, 31, 42, 56, 75} {
		if gap < n.apart {
			continue
		}
		for i := range directions {
			turn := math.Remainder(2*math.Pi*float64(i)/directions, 2*math.Pi)
			cost := 0.6 * float64(gap)
			if !centred {
				cost += 3 * math.Abs(turn)
			}
			// The box touches a circle round the point, by a side or by a corner.
			way := polar(1, wanted+turn)
			along := func(v float64, length vg.Length) vg.Length {
				return vg.Length(v)*gap + vg.Length(max(-1, min(2*v, 1)))*length/2
			}
			add(point.Add(vg.Point{X: along(way.X, size.X), Y: along(way.Y, size.Y)}), cost)
		}
	}
	return all
}

// clash is the cost of standing there beside another note, which may have no box yet.
func (s spot) clash(other spot) (cost float64) {
	if !s.loose && !s.joined && !other.loose && distance(other.point, nearest(s.box, other.point))+0.5 < distance(s.point, s.end()) {
		cost += 25 // it would be read as the other point's
	}
	if other.box == (vg.Rectangle{}) {
		return cost
	}
	if overlap(grown(s.box, 2*noteSpace, noteSpace), other.box) {
		cost += 1e4
	}
	if s.joined && cuts(s.point, s.end(), other.box) || other.joined && cuts(other.point, other.end(), s.box) {
		cost += 100
	}
	if s.joined && other.joined && cross(s.point, s.end(), other.point, other.end()) {
		cost += 20
	}
	return cost
}

func (s spot) draw(c draw.Canvas) {
	if s.joined {
		way := s.end().Sub(s.point).Scale(1 / distance(s.point, s.end()))
		c.StrokeLines(solid(grey, 0.35), []vg.Point{s.point.Add(way.Scale(1.5)), s.end().Sub(way.Scale(0.7))})
	}
	if s.covers > 0 || s.key != nil { // there was no clear place, or the grid is in the way
		c.SetColor(color.White)
		c.Fill(grown(s.box, 0.5, 0).Path())
	}
	if s.key != nil {
		c.SetLineStyle(solid(theme.Tint(ink, 0.3), 0.4))
		c.Stroke(s.box.Path())
		s.key.draw(c, vg.Point{X: s.box.Min.X + 2, Y: s.box.Max.Y - 0.5})
		return
	}
	c.FillText(centred(lettering(textSize, s.color)), vg.Point{X: (s.box.Min.X + s.box.Max.X) / 2, Y: s.box.Min.Y + noteDescent}, s.text)
}
