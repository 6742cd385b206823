package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/galperin/collide/precision"
	"example.com/galperin/plots"
)

func marginFigure(m precision.Margins) *plots.Figure {
	f := plots.Margin(m.Curves())
	f.Subtitle += italic(fmt.Sprintf(" Searched with %s: %s.", subjectOf(m.Found.Method).Way(), searched(m.Found.Search)))
	return f
}

func driftFigure(studies []precision.Drifts) *plots.Figure {
	var angles, energies []precision.Curve
	var starts, rough []string
	var with string
	for _, d := range studies {
		s := subjectOf(d.Method)
		angles, energies = append(angles, d.Angle.Total), append(energies, d.Energy.Total)
		starts = append(starts, fmt.Sprintf("%d for %s", d.N, s.Format()))
		if d.Angle.Total.Fit.Fitted() && d.N > precision.Independent(s.Bits)/8 {
			rough = append(rough, s.Format())
		}
	}
	if len(groupsOf(studies, func(d precision.Drifts) uint64 { return d.N })) == 1 {
		starts = []string{fmt.Sprint(studies[0].N)}
	}
	if len(groupsOf(studies, func(d precision.Drifts) string { return d.Method.Recurrence.Name() })) == 1 {
		with = ", stepped with " + studies[0].Method.Recurrence.Name()
	}
	f := plots.Drift(angles, energies)
	f.Subtitle += italic(fmt.Sprintf(" Root mean square over %d consecutive 𝑁%s. The first is %s.",
		precision.DriftRuns, with, listed(slices.Compact(starts))))
	if rough != nil {
		f.Subtitle += fmt.Sprintf(" At this 𝑁 the roundings of %s are not independent, so the laws are rough.", listed(slices.Compact(rough)))
	}
	return f
}

func bitsFigure(b precision.Bits) *plots.Figure {
	f := plots.Bits(b.Ordinary, b.Hard)
	f.Subtitle += fmt.Sprintf(" Each point is the fewest bits from which the count stays right, stepped with %s.", subjectOf(b.Method).Way())
	return f
}

// A figure has the name of its table in the data.
type figure struct {
	Name string
	*plots.Figure
}

// figures draws the arithmetics that the plan picked.
func (r results) figures() (figures []figure) {
	for _, g := range where(r.growths, func(g precision.Growth) bool { return slices.Contains(r.drawn, g.Method) }) {
		name := "margin_" + strings.ReplaceAll(g.Method.Name(), " ", "_")
		figures = append(figures, figure{name, marginFigure(precision.Margins{Found: *r.searchOf(g.Method), Growth: g})})
	}
	drifts := where(r.drifts, func(d precision.Drifts) bool { return slices.Contains(r.drawn, d.Method) })
	figures = append(figures, figure{"drift", driftFigure(drifts)})
	for i, b := range r.bits {
		figures = append(figures, figure{strings.TrimSuffix(fmt.Sprint("bits_", i+1), "_1"), bitsFigure(b)})
	}
	powers := where(r.powers, func(p precision.Power) bool {
		return len(r.Formulas) > 0 || p.Method.Mode.Certified() || slices.Contains(r.drawn, p.Method)
	})
	return append(figures, figure{"accuracy", plots.Accuracy(powers)})
}
