package plots

import (
	"slices"

	"gonum.org/v1/plot/plotter"
)

// Drift shows how the errors in angle and in energy grow along a run, with a
// curve for each arithmetic and the exponent of its fit.
//
// X is the number of the collision, and Y is in units of the roundoff 2^−bits:
// the angle's error over θ, which makes it a number of collisions, and the
// energy's error over the energy.
func Drift(angle, energy []Curve) *Figure {
	title := "How rounding errors grow along a run"
	if slices.ContainsFunc(angle, func(c Curve) bool { return c.Fit.exists() }) {
		title = "Rounding errors grow as a power of the collisions made"
	}
	f := newFigure(title, massesOfN,
		driftPanel("Angle, which decides the count", "error in collisions", angle),
		driftPanel("Energy", "relative error", energy))
	f.record("quantity", "mode", "bits", "recurrence", "collision", "error", "error_over_u", "exponent", "exponent_error")
	recordDrift(f, "angle", angle)
	recordDrift(f, "energy", energy)
	return f
}

func driftPanel(title, yLabel string, curves []Curve) *Panel {
	p := newLogPanel("collision", yLabel)
	p.Title.Text, p.aspect = title, 0.75
	for _, c := range curves {
		name := c.name()
		if c.Fit.exists() {
			name += ", exponent " + c.Fit.slope()
		}
		p.add(Series{Name: name, Points: c.inRoundoffs(c.Points), Marker: c.look().marker(1.5)})
		if c.Fit.exists() {
			p.add(Series{Points: c.powerLaw(c.Fit.From, c.Fit.To), Line: solid(ink, 0.6)})
		}
	}
	return p
}

func recordDrift(f *Figure, quantity string, curves []Curve) {
	for _, c := range curves {
		for _, point := range c.Points {
			absolute := rounded(point.Y)
			if placed := c.inRoundoffs(plotter.XYs{point})[0]; finite(placed) {
				absolute = fromLogCell(placed.Y)
			}
			f.record(append([]string{
				quantity, string(c.Method.Mode), whole(c.bits()), string(c.Method.Recurrence),
				whole(point.X), absolute, rounded(point.Y),
			}, c.Fit.cells()...)...)
		}
	}
}
