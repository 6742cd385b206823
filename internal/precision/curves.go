package precision

import (
	"context"
	"math"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/plots"
)

// What the experiments find, as package plots takes it.

func (l Law) fit() plots.Fit {
	return plots.Fit{Intercept: l.Intercept, Slope: l.Slope, SlopeError: l.SlopeError, From: l.From, To: l.To}
}

func points(xs, ys []float64) (points plotter.XYs) {
	for i, x := range xs {
		points = append(points, plotter.XY{X: x, Y: ys[i]})
	}
	return points
}

// MarginCurves returns the arguments of [plots.Margin]. They have every
// miscount from N = 2 up, and those of the right N that can be told apart.
func MarginCurves(ctx context.Context, m Miscounts, g Growth) (margins, drift plots.Curve, err error) {
	right, err := m.Right(ctx)
	margins.Method = MethodOf(m.Arithmetic)
	for _, c := range right {
		margins.Points = append(margins.Points, plotter.XY{X: float64(c.N), Y: c.Margin})
	}
	for _, w := range m.Each {
		if w.N >= 2 { // the margin of 1 is 0
			margins.Wrong = append(margins.Wrong, plotter.XY{X: float64(w.N), Y: w.Margin})
		}
	}
	drift = plots.Curve{Method: margins.Method, Points: points(g.N, g.RMS), Bound: boundCurve(m.Arithmetic, m.Reached())}
	if m.Reached() <= Independent(m.Format) {
		drift.Fit = g.Law.fit()
	}
	return margins, drift, err
}

// boundCurve returns the bound on the final drift in units of u, where there is one up to N = to.
func boundCurve(a Arithmetic, to uint64) (curve plotter.XYs) {
	bound := NewBound(a)
	for _, n := range union(logSpaced(2, to, 2), []uint64{max(to, 2)}) {
		if d, err := bound.toTheEnd(Range{n, n}); err == nil {
			curve = append(curve, plotter.XY{X: float64(n), Y: d})
		}
	}
	return curve
}

// Curves returns a curve for each panel of [plots.Drift].
func (d DriftCurves) Curves() (angle, energy plots.Curve) {
	curve := func(c Curve) plots.Curve {
		return plots.Curve{Method: MethodOf(d.Arithmetic), Points: points(d.Collisions, c.RMS), Fit: c.Law.fit()}
	}
	angle = curve(d.Angle.Total)
	// The bound is the same amount for each step, and it allows for over πN collisions.
	bound, last := NewBound(d.Arithmetic), d.N+DriftRuns-1
	if whole, err := bound.InRoundoffs(Range{d.N, last}); err == nil {
		for _, collision := range d.Collisions {
			if collision+whole*bound.roundoff() >= math.Pi*float64(d.N) { // which is below π/θ
				break
			}
			angle.Bound = append(angle.Bound, plotter.XY{X: collision, Y: whole * collision / (math.Pi * float64(last))})
		}
	}
	return angle, curve(d.Energy.Total)
}

// Curves returns the arguments of [plots.Bits].
func (b Bits) Curves() (ordinary, hard plots.Curve) {
	curve := func(needs Needs) plots.Curve {
		c := plots.Curve{Fit: needs.Law.fit()}
		for _, need := range needs.Each {
			c.Points = append(c.Points, plotter.XY{X: float64(need.N), Y: float64(need.Bits)})
			if need.Enough > 0 {
				c.Bound = append(c.Bound, plotter.XY{X: float64(need.N), Y: float64(need.Enough)})
			}
		}
		return c
	}
	return curve(b.Ordinary), curve(b.Hardest)
}
