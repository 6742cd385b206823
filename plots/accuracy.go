package plots

import "slices"

// Accuracy shows what each method's time buys. X is the seconds that a count
// took, and Y is its correct digits.
func Accuracy(methods []Curve) *Figure {
	p := newLogPanel("seconds for one count", "correct digits")
	p.aspect = 0.75
	var wrong []Series
	for _, c := range methods {
		look := c.look()
		right := Series{Name: c.name(), Points: logLog(c.Points), Marker: look.marker(1.8)}
		if c.Method.Formula {
			right.Marker = look.hollow(1.8)
		}
		p.add(Series{Points: logLog(slices.Concat(c.Points, c.Wrong)), Line: solid(tint(look.color, 0.5), 0.7)})
		p.addSome(right)
		wrong = append(wrong, Series{Points: logLog(c.Wrong), Marker: look.cross(2)})
	}
	for _, s := range wrong {
		p.addSome(s)
	}
	if slices.ContainsFunc(wrong, func(s Series) bool { return len(s.Points) > 0 }) {
		p.add(Series{Name: "miscounted", Marker: look{color: grey}.cross(2)})
	}
	f := newFigure("The digits that each mode's time buys", massesOfN, p)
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
