package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/numtext"
)

// Margin shows why an arithmetic miscounts: its drift passes the margin, the
// distance from π/θ to the nearest integer.
//
// Both curves are against N, and in collisions. The drift is the typical one at the end of a
// run. It is drawn with its Bound, and past its last point with its Fit, as a prediction.
func Margin(margins, drift Curve) *Figure {
	p := newLogPanel("𝑁", "margin or drift, in collisions")
	p.aspect = 0.75
	// The least margins come first, so that they are the ones drawn in a crowd.
	byMargin := func(points []precision.Point) plotter.XYs {
		return place(margins, slices.SortedStableFunc(slices.Values(points), func(a, b precision.Point) int { return cmp.Compare(a.Y, b.Y) })...)
	}
	right := Series{Name: "counted right", Points: byMargin(margins.Points), Marker: dot(theme.Tint(grey, 0.55)).marker(0.7), spacing: 3.2}
	if len(right.Points) < 300 {
		right.Marker = dot(grey).marker(1.1)
	}
	p.addSome(right)
	p.addSome(Series{Name: "miscounted", Points: byMargin(margins.Wrong), Marker: dot(theme.Vermilion).cross(missRadius(len(margins.Wrong))), spacing: 3.2})
	p.fit()
	p.setY(p.Y.Min-0.06*(p.Y.Max-p.Y.Min), p.Y.Max) // room for a label under the lowest point
	addDrift(p, drift)
	p.addIfSeen(Series{Name: "proved bound", Points: place(drift, drift.Bound...), Line: dotted(theme.Blue, 1.2)})

	title := margins.Method.Name() + " gets all of these 𝑁 right"
	if len(margins.Wrong) > 0 {
		title = margins.Method.Name() + " miscounts where its drift passes the margin"
		least := slices.MinFunc(margins.Wrong, func(a, b precision.Point) int { return cmp.Compare(a.X, b.X) })
		at := place(margins, least)
		p.add(Series{Points: at, Marker: dot(ink).hollow(3.2)})
		p.note(at[0], plotter.XY{X: -1, Y: -0.3}, ink, "𝑁 = "+whole(least.X))
	}
	subtitle := massesOfN + " The margin is the distance from π/arctan(1/𝑁) to the nearest integer."
	if len(margins.Points)+len(margins.Wrong) > 100 {
		subtitle += " Markers that would overlap are left out."
	}
	f := newFigure(title, subtitle, p)

	f.record("series", "N", "margin", "drift")
	for _, point := range margins.Points {
		f.record("right", whole(point.X), fmt.Sprintf("%.5e", math.Ldexp(point.Y, -int(margins.UnitBits))), "")
	}
	for _, point := range margins.Wrong {
		f.record("wrong", whole(point.X), fmt.Sprintf("%.5e", math.Ldexp(point.Y, -int(margins.UnitBits))), "")
	}
	for i, point := range place(drift, drift.Points...) {
		if finite(point) {
			f.record("drift", rounded(drift.Points[i].X), "", fromLogCell(point.Y))
		}
	}
	for i, point := range place(drift, drift.Bound...) {
		if tens := math.Floor(point.Y); finite(point) {
			up := numtext.RoundUp(math.Pow(10, point.Y-tens), 6)
			f.record("bound", cell(drift.Bound[i].X), "", fromLogCell(tens+math.Log10(up)))
		}
	}
	return f
}

// highest returns the greatest Y that is finite, or −Inf.
func highest(points plotter.XYs) float64 {
	_, _, _, top := (&Series{Points: points}).DataRange()
	return top
}

// missRadius is the size of a cross, which shrinks in a crowd.
func missRadius(crosses int) vg.Length {
	if crosses > 100 {
		return 1.3
	}
	return 2.2
}

// addDrift draws the drift across the margins, or says how far below them it lies.
func addDrift(p *Panel, drift Curve) {
	if len(drift.Points) == 0 {
		return
	}
	measured := Series{Name: "typical drift, measured", Points: place(drift, drift.Points...), Line: solid(ink, 1)}
	predicted := Series{Name: "predicted", Line: dashed(ink, 1)}
	if last := drift.Points[len(drift.Points)-1].X; drift.Fit.Fitted() && math.Log10(last) < p.X.Max-0.5 {
		predicted.Points = place(drift, powerLaw(drift.Fit, last, math.Pow(10, p.X.Max))...)
	}
	if top := highest(slices.Concat(measured.Points, predicted.Points)); top < p.Y.Min-3 {
		p.remark(plotter.XY{X: p.X.Min, Y: p.Y.Min}, aboveRight, ink, "the typical drift is below "+powerOfTen(int(math.Ceil(max(top, -1e9)))))
		return
	}
	// A decade of what was measured is shown, whether it lies below the margins or above them.
	_, _, lowest, top := measured.DataRange()
	p.setY(min(p.Y.Min, max(top-1, p.Y.Min-4)), max(p.Y.Max, min(lowest+1, top+0.1)))
	p.addIfSeen(measured)
	p.addIfSeen(predicted)
}

// addIfSeen adds a rising line only if some of it is within the axes, so that the legend
// names nothing that is not drawn.
func (p *Panel) addIfSeen(s Series) {
	if left, right, bottom, top := s.DataRange(); max(left, p.X.Min) < min(right, p.X.Max) && top > p.Y.Min && bottom < p.Y.Max {
		p.add(s)
	}
}
