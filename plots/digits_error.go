package plots

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/theme"
)

// maxMarkers is the most markers of one mode, but for its miscounts.
const maxMarkers = 25

// errorPanel is the second panel of the digits figure.
func errorPanel(base radix, rows []estimate) *Panel {
	p := newPanel("𝑘", "error |π − count/𝑁|")
	p.Title.Text, p.aspect = "The error", 0.4
	wholeAxis(&p.X)
	logAxis(&p.Y)
	last, logBase := float64(len(rows)-1), base.log10
	bound := plotter.XYs{{X: -0.3, Y: 0.3 * logBase}, {X: last + 0.3, Y: -(last + 0.3) * logBase}}
	closed := Series{Name: "closed form", Line: solid(ink, 0.7)}
	for _, r := range rows {
		closed.Points = append(closed.Points, plotter.XY{X: float64(r.K), Y: r.logError})
	}
	if len(rows) <= 2*maxMarkers {
		closed.Marker = dot(ink).marker(1.7)
	} else {
		closed.Line.Width = 0.5
	}
	p.add(Series{Name: base.name + "⁻ᵏ, one digit a step", Points: bound, Line: dashed(grey, 0.7)})
	p.add(closed)
	p.tracks.title = "Modes that reach the same count by simulation"
	var methods []collide.Method
	for _, c := range rows[0].Cells {
		methods = append(methods, c.Method)
	}
	looks := looksOf(methods)
	for _, r := range extents(rows) {
		addMode(p, rows, r, looks[r.column])
	}
	p.setX(padded(last))
	return p
}

// padded is the range of an axis for the whole numbers from 0 to last.
func padded(last float64) (low, high float64) {
	room := max(0.5, 0.04*last)
	return -room, last + room
}

// An extent is a column of the table, and the last row in which it was run.
type extent struct{ column, last int }

// extents lists the modes that were run beside the closed form, furthest first.
func extents(rows []estimate) []extent {
	var all []extent
	for i, c := range rows[0].Cells {
		last := len(rows) - 1
		for last >= 0 && rows[last].Cells[i].Status == collide.Skipped {
			last--
		}
		if c.Method.Mode != collide.Closed && last >= 0 {
			all = append(all, extent{i, last})
		}
	}
	slices.SortStableFunc(all, func(a, b extent) int { return b.last - a.last })
	return all
}

// addMode gives a mode a track under the panel, and marks the error
// of each of its miscounts.
func addMode(p *Panel, rows []estimate, r extent, look look) {
	mode := rows[0].Cells[r.column].Method.Name()
	var (
		run     = &Series{Line: solid(theme.Tint(look.color, 0.5), 1.2)}
		right   = &Series{Marker: look.marker(2)}
		wrong   = &Series{Marker: dot(ink).cross(2.2)}
		endless = &Series{Marker: dot(grey).hollow(2)}
		errs    = Series{Name: mode + " miscounts", Marker: look.marker(2.4)}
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
			wrong.Points, wrong.Name = append(wrong.Points, at), "wrong count"
			errs.Points = append(errs.Points, plotter.XY{X: at.X, Y: row.wrong[r.column]})
		case collide.DoesNotEnd:
			endless.Points, endless.Name = append(endless.Points, at), "does not end"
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
