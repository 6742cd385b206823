package report

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/internal/precision"
	"example.com/galperin/internal/step"
	"example.com/galperin/plots"
)

func fitOf(l precision.Law) plots.Fit {
	return plots.Fit{Intercept: l.Intercept, Slope: l.Slope, SlopeError: l.SlopeError, From: l.From, To: l.To}
}

func zip(xs, ys []float64) (points plotter.XYs) {
	for i, x := range xs {
		points = append(points, plotter.XY{X: x, Y: ys[i]})
	}
	return points
}

func marginFigure(ctx context.Context, found precision.Miscounts, growth precision.Growth) (*plots.Figure, error) {
	right, wrong, err := found.Spread(ctx)
	if err != nil {
		return nil, err
	}
	margins := plots.Curve{Method: found.Method()}
	for _, c := range right {
		margins.Points = append(margins.Points, plotter.XY{X: float64(c.N), Y: c.Margin})
	}
	for _, m := range wrong {
		margins.Wrong = append(margins.Wrong, plotter.XY{X: float64(m.N), Y: m.Margin})
	}
	drift := plots.Curve{Method: found.Method(), Points: zip(growth.N, growth.RMS)}
	if found.Reached() <= found.Independent() {
		drift.Fit = fitOf(growth.Law)
	}
	f := plots.Margin(margins, drift)
	f.Subtitle += italic(fmt.Sprintf(" Stepped with %v: %s.", found.Recurrence, searched(found.Search)))
	return f, nil
}

// driftFigure draws studies that share a recurrence.
func driftFigure(studies []precision.DriftCurves) *plots.Figure {
	var angle, energy []plots.Curve
	var starts []string
	for _, s := range studies {
		starts = append(starts, fmt.Sprintf("%d for %s", s.N, s.Name()))
		curve := func(c precision.Curve) plots.Curve {
			return plots.Curve{Method: s.Method(), Points: zip(s.Collisions, c.RMS), Fit: fitOf(c.Law)}
		}
		angle, energy = append(angle, curve(s.Angle.Total)), append(energy, curve(s.Energy.Total))
	}
	f := plots.Drift(angle, energy)
	if !slices.ContainsFunc(studies, func(s precision.DriftCurves) bool { return s.N != studies[0].N }) {
		starts = []string{fmt.Sprint(studies[0].N)}
	}
	f.Subtitle += italic(fmt.Sprintf(" Root mean square over %d consecutive 𝑁, stepped with %v. The first is %s.",
		precision.DriftRuns, studies[0].Recurrence, listed(starts)))
	for _, s := range studies {
		if s.Angle.Total.Law.Fitted() && s.N > s.Independent()/8 {
			f.Subtitle += fmt.Sprintf(" At this 𝑁 the roundings of %s are not independent, and its laws are rough.", s.Name())
		}
	}
	return f
}

func bitsFigure(b precision.Bits) *plots.Figure {
	curve := func(needs precision.Needs) plots.Curve {
		c := plots.Curve{Fit: fitOf(needs.Law)}
		for _, need := range needs.Each {
			c.Points = append(c.Points, plotter.XY{X: float64(need.N), Y: float64(need.Bits)})
		}
		return c
	}
	f := plots.Bits(curve(b.Ordinary), curve(b.Hardest))
	f.Subtitle += fmt.Sprintf(" Each point is the fewest bits from which the count stays right, stepped with %v.", b.Recurrence)
	return f
}

func accuracyFigure(p *precision.Powers) *plots.Figure {
	var curves []plots.Curve
	for i, m := range p.Methods {
		curve := plots.Curve{Method: m}
		for _, row := range p.Rows {
			switch c := row.Cells[i]; {
			case c.Right():
				curve.Points = append(curve.Points, plotter.XY{X: c.Seconds, Y: c.Digits()})
			case c.Count != nil:
				curve.Wrong = append(curve.Wrong, plotter.XY{X: c.Seconds, Y: c.Digits()})
			}
		}
		curves = append(curves, curve)
	}
	f := plots.Accuracy(curves)
	f.Subtitle += fmt.Sprintf(" Each point is one 𝑁 = 10ᵏ, for 𝑘 up to %d.", p.Rows[len(p.Rows)-1].K)
	return f
}

// figures draws the results of the default recurrence.
func (r results) figures(ctx context.Context) (map[string]*plots.Figure, error) {
	drifts := slices.DeleteFunc(slices.Clone(r.drifts), func(d precision.DriftCurves) bool { return d.Recurrence != step.Coefficients })
	figures := map[string]*plots.Figure{"drift": driftFigure(drifts), "bits": bitsFigure(r.bits), "accuracy": accuracyFigure(r.powers)}
	for _, g := range r.growths {
		if g.Recurrence != step.Coefficients {
			continue
		}
		found := r.searches[slices.IndexFunc(r.searches, func(s precision.Miscounts) bool { return s.Arithmetic == g.Arithmetic })]
		var err error
		if figures["margin_"+g.Name()], err = marginFigure(ctx, found, g); err != nil {
			return nil, err
		}
	}
	return figures, nil
}
