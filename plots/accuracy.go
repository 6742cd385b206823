package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/drawing/theme"
)

// mostTimingLines is the most stepping methods whose lines can be told apart. Of more, only the ends are drawn.
const mostTimingLines = 6

// Accuracy shows the most correct digits that each method gives in a time: the
// methods that step through every collision in one panel, and the rest in
// another.
func Accuracy(powers []precision.Power) *Figure {
	const xLabel, yLabel = "seconds for one count", "correct digits"
	stepping, direct := newPanel(xLabel, yLabel), newLogPanel(xLabel, yLabel)
	logAxis(&stepping.X)
	wholeAxis(&stepping.Y)
	stepping.Title.Text, direct.Title.Text = "Stepping through every collision", "Without stepping"
	var methods []collide.Method
	var lastK int
	for _, p := range powers {
		if lastK = max(lastK, p.K); !slices.Contains(methods, p.Method) {
			methods = append(methods, p.Method)
		}
	}
	var data [][]string
	for i, look := range looksOf(methods) {
		t := timingsOf(methods[i], powers)
		if data = append(data, t.rows...); t.steps {
			addTimings(stepping, t, look, func(digits float64) float64 { return digits })
		} else {
			addTimings(direct, t, look, func(digits float64) float64 { return math.Log10(max(1, digits)) })
		}
	}
	if len(stepping.notes) > mostTimingLines {
		stepping.Series, stepping.share = slices.DeleteFunc(stepping.Series, func(s *Series) bool { return s.unlisted }), 1.5
	}
	panels := slices.DeleteFunc([]*Panel{stepping, direct}, func(p *Panel) bool { return p.Series == nil })
	if len(panels) == 0 {
		panels = []*Panel{stepping}
	}
	for _, p := range panels {
		p.aspect, p.grid.Horizontal.Color = 0.6+0.02*float64(len(p.notes)), nil
		p.fit()
		p.setX(p.X.Min-0.08*(p.X.Max-p.X.Min), p.X.Max+0.15*(p.X.Max-p.X.Min)) // room for the names
		p.setY(p.Y.Min-0.04*(p.Y.Max-p.Y.Min), p.Y.Max+0.08*(p.Y.Max-p.Y.Min))
	}
	panels[0].add(Series{Name: "right as far as it was run", Marker: dot(grey).marker(2.2)})
	if slices.ContainsFunc(powers, func(p precision.Power) bool { return p.Status == collide.Differs }) {
		panels[0].add(Series{Name: "goes wrong", Marker: dot(grey).cross(2.4)})
	}
	f := newFigure("The most correct digits in a given time", fmt.Sprintf("%s Each point is one 𝑁 = 10ᵏ, for 𝑘 up to %d.", massesOfN, lastK), panels...)
	f.record("method", "seconds", "digits", "status", "k", "N")
	for _, row := range data {
		f.record(row...)
	}
	return f
}

// timings are the correct digits of one method's counts, against their seconds.
type timings struct {
	name         string
	steps        bool
	right, wrong plotter.XYs
	rows         [][]string // for the CSV
}

func timingsOf(m collide.Method, powers []precision.Power) timings {
	t := timings{name: m.Name()}
	add := func(points *plotter.XYs, status collide.Status) {
		for _, p := range powers {
			if k := strconv.Itoa(p.K); p.Method == m && p.Status == status {
				*points, t.steps = append(*points, plotter.XY{X: p.Seconds, Y: p.Digits}), p.Steps()
				t.rows = append(t.rows, []string{t.name, rounded(p.Seconds), rounded(p.Digits), string(status), k, "1e" + k})
			}
		}
	}
	add(&t.right, collide.Agrees)
	add(&t.wrong, collide.Differs)
	return t
}

// addTimings names a method at its best right count, or else at its first wrong
// one. Its quicker counts lead there as a faint line.
func addTimings(p *Panel, t timings, look look, scale func(digits float64) float64) {
	best := bestTimings(t.right)
	if len(best) == 0 {
		best = t.wrong[:min(1, len(t.wrong))]
	}
	if len(best) == 0 {
		return
	}
	line := Series{Name: t.name, Line: solid(theme.Tint(look.color, 0.55), 0.7), unlisted: true}
	for _, point := range best {
		line.Points = append(line.Points, plotter.XY{X: math.Log10(point.X), Y: scale(point.Y)})
	}
	end := Series{Points: line.Points[len(best)-1:], Marker: dot(look.color).marker(2.2)}
	if len(t.wrong) > 0 {
		end.Marker = look.cross(2.4)
	}
	p.addBehind(line)
	p.add(end)
	p.note(end.Points[0], plotter.XY{X: -1, Y: 1}, ink, line.Name)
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
