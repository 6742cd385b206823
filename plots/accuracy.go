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

// Accuracy shows the most correct digits that each method gives in a time: the
// methods that step through every collision in one panel, and the rest in
// another. A method's line goes on to its first wrong count, if it made one.
func Accuracy(powers []precision.Power) *Figure {
	const xLabel, yLabel = "seconds for one count", "correct digits"
	stepping, direct := newPanel(xLabel, yLabel), newLogPanel(xLabel, yLabel)
	logAxis(&stepping.X)
	wholeAxis(&stepping.Y)
	stepping.Title.Text, direct.Title.Text = "Stepping through every collision", "Without stepping"
	methods, lastK := map[bool][]collide.Method{}, 0 // by whether they step
	for _, p := range powers {
		if lastK = max(lastK, p.K); !slices.Contains(methods[p.Steps()], p.Method) {
			methods[p.Steps()] = append(methods[p.Steps()], p.Method)
		}
	}
	addTimings(stepping, methods[true], powers, func(digits float64) float64 { return digits })
	addTimings(direct, methods[false], powers, func(digits float64) float64 { return math.Log10(max(1, digits)) })
	panels := slices.DeleteFunc([]*Panel{stepping, direct}, func(p *Panel) bool { return p.Series == nil })
	if len(panels) == 0 {
		panels = []*Panel{stepping}
	}
	for _, p := range panels {
		p.aspect, p.grid.Horizontal.Color = 0.68, nil
	}
	f := newFigure("The most correct digits in a given time", fmt.Sprintf("%s Each marker is a right count of one 𝑁 = 10ᵏ, for 𝑘 up to %d, and a cross is a method’s first wrong one.", massesOfN, lastK), panels...)
	f.record("method", "seconds", "digits", "status", "k", "N")
	for _, p := range powers {
		if k := strconv.Itoa(p.K); p.Status == collide.Agrees || p.Status == collide.Differs {
			f.record(p.Method.Name(), rounded(p.Seconds), rounded(p.Digits), string(p.Status), k, "1e"+k)
		}
	}
	return f
}

// addTimings draws each method's best right counts, and its first wrong one. Methods that
// step at one speed share a path, so each line of a panel has its own dashes, and
// every second one has markers in outline that are large enough to hold another.
func addTimings(p *Panel, methods []collide.Method, powers []precision.Power, scale func(digits float64) float64) {
	for i, look := range looksOf(methods) {
		look.dashes = [][]vg.Length{nil, {3.5, 2}, {1, 1.3}, {4, 1.5, 1, 1.5}}[i%4]
		if methods[i].Mode == collide.Closed {
			look.shape = star // since its usual dot is the first marker of the others
		}
		line := Series{Name: methods[i].Name(), Line: look.line(0.8), Marker: look.marker(1.5), spacing: 3}
		if i%2 == 1 {
			line.Marker = look.hollow(2.3)
		}
		var wrong plotter.XYs
		for _, c := range powers {
			switch at := (plotter.XY{X: math.Log10(c.Seconds), Y: scale(c.Digits)}); {
			case c.Method != methods[i] || wrong != nil:
			case c.Status == collide.Agrees:
				line.Points = append(line.Points, at)
			case c.Status == collide.Differs:
				line.Name, wrong = line.Name+": wrong at "+powerOfTen(c.K), plotter.XYs{at}
			}
		}
		line.Points = bestTimings(line.Points)
		if wrong != nil {
			p.add(Series{Points: slices.Concat(line.Points[max(0, len(line.Points)-1):], wrong), Line: line.Line})
			p.add(Series{Points: wrong, Marker: look.cross(2.6)})
		}
		if len(line.Points)+len(wrong) > 0 {
			p.add(line)
		}
	}
}

// bestTimings returns, by time, the counts that no quicker count beats.
func bestTimings(points plotter.XYs) (best plotter.XYs) {
	byTime := func(a, b plotter.XY) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(b.Y, a.Y)) }
	for _, point := range slices.SortedFunc(slices.Values(points), byTime) {
		if len(best) == 0 || point.Y > best[len(best)-1].Y {
			best = append(best, point)
		}
	}
	return best
}
