package precision

import (
	"context"
	"math"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/internal/step"
)

// MarginCurves returns the arguments of plots.Margin for every N from 2 to to. See [Margins.Curves].
func MarginCurves(ctx context.Context, m collide.Method, to uint64, progress collide.Progress) (margins, drift Curve, err error) {
	if _, err := arithmeticOf(m, 2, to); err != nil {
		return margins, drift, err
	}
	found, err := MarginStudy{Search{Method: m, Every: to}, to}.Run(ctx, progress)
	if err == nil {
		margins, drift = found.Curves()
	}
	return margins, drift, err
}

// A MarginStudy is a search, and a [GrowthStudy] of its method up to GrowthTo.
type MarginStudy struct {
	Search
	GrowthTo uint64
}

// Margins are what a [MarginStudy] finds.
type Margins struct {
	Found  Miscounts
	Growth Growth
}

func (s MarginStudy) parts() (Search, GrowthStudy) {
	s.Method = withDefaultBits(s.Method, systemOf(max(s.last(), s.GrowthTo)))
	return s.Search, GrowthStudy{s.Method, s.GrowthTo}
}

// Cost estimates the work of Run.
func (s MarginStudy) Cost() collide.Cost {
	search, growth := s.parts()
	return search.Cost() + growth.Cost()
}

// Run makes the study.
func (s MarginStudy) Run(ctx context.Context, progress collide.Progress) (m Margins, err error) {
	search, growth := s.parts()
	meter := schedule.NewMeter(s.Cost(), progress)
	if m.Found, err = search.Run(ctx, meter.Part(search.Cost())); err == nil {
		m.Growth, err = growth.Run(ctx, meter.Part(growth.Cost()))
	}
	return m, err
}

// Curves returns two curves against N. The margins are those of every miscount from N = 2
// up, and of the right N that a picture can tell apart. The drift is the typical one at
// the end of a run, with its bound, and with its fit if that holds as far as the search went.
func (m Margins) Curves() (margins, drift Curve) {
	drift = m.Growth.Drift
	margins.Method = drift.Method
	for _, n := range m.Found.right() {
		margins.Points = append(margins.Points, Point{float64(n), truthOf(n).margin})
	}
	for _, w := range m.Found.Each {
		if w.N >= 2 { // the margin of 1 is 0
			margins.Wrong = append(margins.Wrong, Point{float64(w.N), w.Margin})
		}
	}
	drift.Bound = finalBounds(step.Of(drift.Method), m.Found.Reached())
	if m.Found.Reached() > Independent(drift.UnitBits) {
		drift.Fit = Fit{}
	}
	return margins, drift
}

// finalBounds returns the bound on the final drift in units of u, where there is one up to N = to.
func finalBounds(a step.Arithmetic, to uint64) (points []Point) {
	bound := newBound(a)
	for _, n := range union(logSpaced(2, to, 2), []uint64{max(to, 2)}) {
		if d, err := bound.toTheEnd(Range{n, n}); err == nil {
			points = append(points, Point{float64(n), d})
		}
	}
	return points
}

// right returns N from 2 up that were found right, to be drawn on logarithmic
// axes: the hard N, and of others whose N and margins agree to a few per cent
// only the first.
func (m Miscounts) right() []uint64 {
	// A column of the picture is full long before it has had so many.
	const columnsPerDecade, rowsPerDecade, triedPerColumn = 40, 16, 10_000
	var sample []uint64
	for from := uint64(2); from <= m.Every; {
		to := min(m.Every, uint64(float64(from)*math.Pow(10, 1.0/columnsPerDecade)))
		seen := map[float64]bool{}
		for n := range (Range{from, min(to, from+triedPerColumn)}).all() {
			x, _ := quickTurns(n)
			if row := math.Floor(rowsPerDecade * math.Log10(math.Abs(x-math.Round(x)))); !seen[row] && !m.has(n) {
				sample, seen[row] = append(sample, n), true
			}
		}
		from = to + 1
	}
	return slices.DeleteFunc(union(sample, hardUpTo(m.last())), m.has)
}
