package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
)

// Drift shows how the errors in angle and in energy grow along a run, with a
// curve for each arithmetic and the exponent of its fit.
//
// The curves are against the number of the collision: the angle's error over θ, which makes
// it a number of collisions, and the energy's error over the energy. Each is drawn in units of
// its method's roundoff, so that formats of any precision share the axes, beside its Bound.
func Drift(angle, energy []Curve) *Figure {
	title := "How rounding errors grow along a run"
	if len(angle) > 0 && !slices.ContainsFunc(slices.Concat(angle, energy), func(c Curve) bool { return !c.Fit.Fitted() }) {
		title = "Rounding errors grow as a power of the collisions made"
	}
	f := newFigure(title, massesOfN+" The roundoff 𝑢 is 2⁻ᵖ for 𝑝 bits.",
		driftPanel("Angle, in collisions", angle),
		driftPanel("Energy, as a share", energy))
	f.record("quantity", "mode", "bits", "recurrence", "collision", "error", "error_over_u", "exponent", "exponent_error", "bound_over_u", "rounding")
	recordDrift(f, "angle", angle)
	recordDrift(f, "energy", energy)
	return f
}

// fewCurves is the most that each get every marker, a fitted line and its error.
const fewCurves = 3

func driftPanel(title string, curves []Curve) *Panel {
	p := newLogPanel("collision", "error / 𝑢")
	few := len(curves) <= fewCurves
	p.Title.Text, p.aspect, p.legendInside = title, 0.45, few
	if !few {
		p.aspect = 0.6
	}
	someFit := slices.ContainsFunc(curves, func(c Curve) bool { return c.Fit.Fitted() })
	if someFit {
		p.Title.Text += ", with fitted exponents"
	}
	var methods []collide.Method
	for _, c := range curves {
		methods = append(methods, c.Method)
	}
	looks := looksOf(methods)
	for i, c := range curves {
		s := Series{Name: c.Method.Name(), Points: logLog(c.Points, toRoundoffs(c)), Marker: looks[i].marker(1.6)}
		// Where curves coincide, each has its own spacing, so that all their markers show.
		if s.spacing = 3 + 2*vg.Length(i); !few {
			s.Line, s.spacing = looks[i].line(0.6), 9+vg.Length(i*5%12)
		}
		switch {
		case c.Fit.Fitted() && few:
			s.Name += ": " + slopeOf(c.Fit)
			p.add(Series{Points: logLog(powerLaw(c.Fit, c.Fit.From, c.Fit.To), toRoundoffs(c)), Line: solid(looks[i].color, 0.6)})
		case c.Fit.Fitted():
			s.Name += minus(fmt.Sprintf(": %.1f", c.Fit.Slope))
		case !slices.ContainsFunc(s.Points, finite):
			s.Name += ": nothing to draw"
		case someFit:
			s.Name += ": no power law"
		}
		p.add(s)
	}
	// A bound is told from the others by its curve's marker, in outline at its end.
	var longest plotter.XYs
	for i, c := range curves {
		if bound := slices.DeleteFunc(logLog(c.Bound, toRoundoffs(c)), func(at plotter.XY) bool { return !finite(at) }); len(bound) > 0 {
			p.add(Series{Points: bound, Line: dotted(looks[i].color, 0.9)})
			p.add(Series{Points: bound[len(bound)-1:], Marker: looks[i].hollow(1.9)})
			if longest == nil || highest(bound) > highest(longest) {
				longest = bound
			}
		}
	}
	if longest != nil {
		p.note(longest[len(longest)*2/3], plotter.XY{X: -1, Y: 1}, ink, "proved bound")
	}
	return p
}

// toRoundoffs is the power of two that turns a curve's unit into its method's roundoff.
func toRoundoffs(c Curve) int { return bitsOf(c.Method) - int(c.UnitBits) }

func recordDrift(f *Figure, quantity string, curves []Curve) {
	for _, c := range curves {
		for _, point := range c.Points {
			absolute := rounded(point.Y)
			if placed := place(c, point)[0]; finite(placed) {
				absolute = fromLogCell(placed.Y)
			}
			bound := ""
			if i := slices.IndexFunc(c.Bound, func(b precision.Point) bool { return b.X == point.X }); i >= 0 && finite(c.Bound[i]) {
				bound = cell(math.Ldexp(c.Bound[i].Y, toRoundoffs(c)))
			}
			f.record(slices.Concat([]string{
				quantity, string(c.Method.Mode), strconv.Itoa(bitsOf(c.Method)), c.Method.Recurrence.Name(),
				whole(point.X), absolute, rounded(math.Ldexp(point.Y, toRoundoffs(c))),
			}, slopeCells(c.Fit), []string{bound, string(cmp.Or(c.Method.Rounding, collide.Nearest))})...)
		}
	}
}
