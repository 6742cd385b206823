package plots

import (
	"fmt"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/internal/biglog"
)

// maxMarkers is the most markers of one mode, but for its miscounts.
const maxMarkers = 25

// errorPanel is the second panel of the digits figure.
func errorPanel(base *big.Int, rows []estimate) *Panel {
	p := newPanel("𝑘", "error |π − count/𝑁|")
	p.aspect = 0.4
	wholeAxis(&p.X)
	logAxis(&p.Y)
	last, logBase := float64(len(rows)-1), biglog.Log10(new(big.Float).SetInt(base))
	bound := plotter.XYs{{X: -0.3, Y: 0.3 * logBase}, {X: last + 0.3, Y: -(last + 0.3) * logBase}}
	closed := Series{Name: "closed form", Line: solid(ink, 0.7)}
	for _, r := range rows {
		closed.Points = append(closed.Points, plotter.XY{X: float64(r.K), Y: r.logError})
	}
	if len(rows) <= 2*maxMarkers {
		closed.Marker = modeLook(string(collide.Closed)).marker(1.7)
	} else {
		closed.Line.Width = 0.5
	}
	p.add(Series{Name: power(base)("−𝑘"), Points: bound, Line: dashed(grey, 0.7)})
	if len(rows) > 2 {
		at0, slope := leastSquares(closed.Points)
		ends := plotter.XYs{{X: 0, Y: at0}, {X: last, Y: at0 + slope*last}}
		p.add(Series{Name: fmt.Sprintf("fit: %.2f digits a step", -slope/logBase), Points: ends, Line: solid(tint(blue, 0.4), 1.6)})
	}
	p.add(closed)
	p.tracks.title = "Modes that reach the same count by simulation"
	for _, r := range reaches(rows) {
		addMode(p, rows, r)
	}
	p.setX(padded(last))
	return p
}

// leastSquares fits a line through the points.
func leastSquares(points plotter.XYs) (at0, slope float64) {
	var xs, ys []float64
	for _, p := range points {
		xs, ys = append(xs, p.X), append(ys, p.Y)
	}
	return stat.LinearRegression(xs, ys, nil, false)
}

// padded is the range of an axis for the whole numbers from 0 to last.
func padded(last float64) (low, high float64) {
	room := max(0.5, 0.04*last)
	return -room, last + room
}

// A reach is a column of the table, and the last row in which it was run.
type reach struct{ column, last int }

// reaches lists the modes that were run beside the closed form, furthest first.
func reaches(rows []estimate) []reach {
	var all []reach
	for i, c := range rows[0].Cells {
		last := len(rows) - 1
		for last >= 0 && rows[last].Cells[i].Status == collide.Skipped {
			last--
		}
		if c.Method.Mode != collide.Closed && last >= 0 {
			all = append(all, reach{i, last})
		}
	}
	slices.SortStableFunc(all, func(a, b reach) int { return b.last - a.last })
	return all
}

// addMode gives a mode a track under the panel, and puts a cross at the error
// of each of its miscounts.
func addMode(p *Panel, rows []estimate, r reach) {
	mode := string(rows[0].Cells[r.column].Method.Mode)
	look := modeLook(mode)
	var (
		run     = &Series{Line: solid(tint(look.color, 0.5), 1.2)}
		right   = &Series{Marker: look.marker(2)}
		wrong   = &Series{Marker: look.cross(2.2)}
		endless = &Series{Marker: look.hollow(2)}
		errs    = Series{Name: mode + " miscounts", Marker: wrong.Marker}
		stride  = 1 + (len(rows)-1)/maxMarkers
	)
	for k, row := range rows[:r.last+1] {
		at, onRun := plotter.XY{X: float64(k)}, gap()
		switch row.Cells[r.column].Status {
		case collide.Agrees:
			if onRun = at; k == r.last || k%stride == 0 && k+stride/2 < r.last {
				right.Points = append(right.Points, at)
			}
		case collide.Differs:
			wrong.Points = append(wrong.Points, at)
			errs.Points = append(errs.Points, plotter.XY{X: at.X, Y: row.wrong[r.column]})
		case collide.DoesNotEnd:
			endless.Points, endless.Name = append(endless.Points, at), mode+" does not end"
		}
		run.Points = append(run.Points, onRun)
	}
	if errs.Points != nil {
		p.add(errs)
	}
	t := track{name: mode, series: []*Series{run, right, wrong, endless}}
	if r.last < len(rows)-1 {
		t.remark = fmt.Sprintf("run to 𝑘 = %d", r.last)
	}
	p.addTrack(t)
}
