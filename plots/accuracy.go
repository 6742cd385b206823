package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
)

// fewDigits is a little more than float64 can hold.
const fewDigits = 20

// Accuracy shows what each method's time buys: the first digits in one panel,
// and the methods that go further in another. X is the seconds that a count
// took, and Y is its correct digits.
func Accuracy(methods []Curve) *Figure {
	const xLabel, yLabel = "seconds for one count", "correct digits"
	few, many := newPanel(xLabel, yLabel), newLogPanel(xLabel, yLabel)
	logAxis(&few.X)
	few.Title.Text, many.Title.Text = "The first digits", "The modes that go further"
	few.aspect, many.aspect = 0.9, 0.9
	few.setY(0, fewDigits)
	miscounts := false
	for _, c := range methods {
		addTimings(few, c, func(digits float64) float64 { return digits })
		if slices.ContainsFunc(c.Points, func(p plotter.XY) bool { return p.Y > fewDigits }) {
			addTimings(many, c, math.Log10)
		}
		miscounts = miscounts || len(c.Wrong) > 0
	}
	if miscounts {
		few.add(Series{Name: "miscounted", Marker: look{color: grey}.cross(2)})
	}
	panels := []*Panel{few}
	if many.Series != nil {
		panels = append(panels, many)
	}
	f := newFigure("Correct digits against time", massesOfN, panels...)
	f.record("method", "seconds", "digits", "status")
	for _, c := range methods {
		for i, point := range slices.Concat(c.Points, c.Wrong) {
			status := "agrees"
			if i >= len(c.Points) {
				status = "differs"
			}
			f.record(c.name(), rounded(point.X), rounded(point.Y), status)
		}
	}
	return f
}

func addTimings(p *Panel, c Curve, scale func(digits float64) float64) {
	place := func(points plotter.XYs) (placed plotter.XYs) {
		for _, point := range points {
			placed = append(placed, plotter.XY{X: math.Log10(point.X), Y: scale(point.Y)})
		}
		return placed
	}
	look := c.look()
	right := Series{Name: c.name(), Points: place(c.Points), Marker: look.marker(1.7)}
	if c.Method.Formula {
		right.Marker = look.hollow(1.7)
	}
	p.add(Series{Points: place(slices.Concat(c.Points, c.Wrong)), Line: solid(tint(look.color, 0.5), 0.7)})
	p.addSome(right)
	p.addSome(Series{Points: place(c.Wrong), Marker: look.cross(1.8)})
}
