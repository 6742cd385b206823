package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

// Margin shows why an arithmetic miscounts: its drift passes the margin, the
// distance from π/θ to the nearest integer.
//
// In both curves X is N. In margins Y is the margin. In drift it is the typical
// error in the angle at the end of a run, in collisions and in units of the
// roundoff 2^−bits; past the last point, the fit is drawn as a prediction.
func Margin(margins, drift Curve) *Figure {
	p := newLogPanel("𝑁", "margin or drift, in collisions")
	p.aspect = 0.75
	right := Series{Name: "counted right", Points: logLog(margins.Points), Marker: look{tint(grey, 0.6), circle}.marker(0.9)}
	if len(right.Points) < 300 {
		right.Marker = look{grey, circle}.marker(1.3)
	}
	p.addSome(right)
	p.addSome(Series{Name: "miscounted", Points: logLog(margins.Wrong), Marker: margins.look().cross(missRadius(len(margins.Wrong)))})
	p.fit()
	p.setX(p.X.Min, p.X.Max)
	p.setY(p.Y.Min-0.06*(p.Y.Max-p.Y.Min), p.Y.Max) // room for a label under the lowest point
	addDrift(p, drift)

	title := margins.name() + " gets all of these 𝑁 right"
	if len(margins.Wrong) > 0 {
		title = margins.name() + " miscounts where its drift passes the margin"
		least := slices.MinFunc(margins.Wrong, func(a, b plotter.XY) int { return cmp.Compare(a.X, b.X) })
		pointOut(p, logLog(plotter.XYs{least})[0], "𝑁 = "+whole(least.X))
	}
	f := newFigure(title, massesOfN+" The margin is the distance from π/arctan(1/𝑁) to the nearest integer.", p)

	f.record("series", "N", "margin", "drift")
	for _, point := range margins.Points {
		f.record("right", whole(point.X), fmt.Sprintf("%.5e", point.Y), "")
	}
	for _, point := range margins.Wrong {
		f.record("wrong", whole(point.X), fmt.Sprintf("%.5e", point.Y), "")
	}
	for i, point := range drift.inRoundoffs(drift.Points) {
		if finite(point) {
			f.record("drift", rounded(drift.Points[i].X), "", fromLogCell(point.Y))
		}
	}
	return f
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
	measured := Series{Name: "typical drift, measured", Points: drift.inRoundoffs(drift.Points), Line: solid(ink, 1)}
	predicted := Series{Name: "predicted", Line: dashed(ink, 1)}
	if last := drift.Points[len(drift.Points)-1].X; drift.Fit.exists() && math.Log10(last) < p.X.Max-0.5 {
		predicted.Points = drift.powerLaw(last, math.Pow(10, p.X.Max))
	}
	_, _, _, highest := (&Series{Points: slices.Concat(measured.Points, predicted.Points)}).DataRange()
	if highest < p.Y.Min-3 {
		p.note(plotter.XY{X: p.X.Min, Y: p.Y.Min}, aboveRight, ink, "the typical drift is below "+powerOfTen(int(math.Ceil(max(highest, -1e9)))))
		return
	}
	_, _, _, top := measured.DataRange()
	p.setY(min(p.Y.Min, max(top-1, p.Y.Min-4)), p.Y.Max) // show a decade of what was measured
	p.add(measured)
	p.addSome(predicted)
}

// pointOut labels a point, at the end of a line that leads to the clearest
// place near it.
func pointOut(p *Panel, at plotter.XY, text string) {
	across, down := p.X.Max-p.X.Min, p.Y.Max-p.Y.Min
	var obstacles plotter.XYs
	for _, s := range p.Series {
		obstacles = append(obstacles, s.Points...)
		for i := 1; i < len(s.Points) && s.Line.Width > 0; i++ {
			from, to := s.Points[i-1], s.Points[i]
			for t := 0.1; t < 1; t += 0.1 {
				obstacles = append(obstacles, plotter.XY{X: from.X + t*(to.X-from.X), Y: from.Y + t*(to.Y-from.Y)})
			}
		}
	}
	// The label stands left of the end, in a box of about these shares of the axes.
	halfWidth, halfHeight := 0.012*float64(len([]rune(text))), 0.04
	best, fewest := at, math.MaxInt
	for _, way := range []plotter.XY{{X: -6, Y: -3}, {X: -4, Y: -10}, {X: -10, Y: 0}, {X: -3, Y: -17}, {X: -2, Y: -25}, {X: -12, Y: 6}, {X: 20, Y: -25}} {
		end, covered := plotter.XY{X: at.X + way.X*across/100, Y: at.Y + way.Y*down/100}, 0
		if end.X-2*halfWidth*across < p.X.Min || end.X > p.X.Max || end.Y-halfHeight*down < p.Y.Min || end.Y > p.Y.Max {
			continue
		}
		for _, o := range obstacles {
			if math.Abs((o.X-end.X)/across+halfWidth) < halfWidth && math.Abs(o.Y-end.Y)/down < halfHeight {
				covered++
			}
		}
		if covered < fewest {
			best, fewest = end, covered
		}
	}
	p.note(best, leftOf, ink, text)
	p.add(Series{Points: plotter.XYs{at, best}, Line: solid(ink, 0.4)})
}
