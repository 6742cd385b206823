package precision

import (
	"context"
	"math"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/internal/step"
)

// DriftRuns is how many neighbouring N a [DriftStudy] averages over. One run is
// a single random walk, from which no exponent can be read.
const DriftRuns = 64

// DriftCurves returns a curve for each panel of plots.Drift. See [DriftStudy].
func DriftCurves(ctx context.Context, m collide.Method, n uint64, progress collide.Progress) (angle, energy Curve, err error) {
	d, err := DriftStudy{m, n}.Run(ctx, progress)
	return d.Angle.Total, d.Energy.Total, err
}

// A DriftStudy follows the error through a run, collision by collision, as the
// root mean square over the [DriftRuns] whole N from N up.
type DriftStudy struct {
	Method collide.Method
	N      uint64
}

// Drifts are what a [DriftStudy] finds, against the collision's number. The curves stop
// where the first of the runs does.
type Drifts struct {
	DriftStudy
	Angle  Parts // in collisions, with its bound
	Energy Parts // as a share of the whole
}

// Parts are an error, and its parts that are due to rounding the constants and the steps.
type Parts struct{ Total, Constants, Steps Curve }

// The laws are fitted from this collision, before which there are too few
// roundings to average, up to collision N. That is the first radian of the
// half circle, where the light block is still gaining speed steadily.
const firstFitted = 32

// collisions returns even collision numbers that every true run reaches.
func (s DriftStudy) collisions() []uint64 {
	pairs := logSpaced(1, 3*s.N/2, 3)
	for i := range pairs {
		pairs[i] *= 2
	}
	return pairs
}

// Cost estimates the work of Run.
func (s DriftStudy) Cost() collide.Cost {
	a, err := arithmeticOf(s.Method, 1, s.N)
	if err != nil {
		return refused
	}
	return DriftRuns * (runCost(a, s.N) + referenceCost(a.Format, s.N, len(s.collisions())))
}

// Run makes the study.
func (s DriftStudy) Run(ctx context.Context, progress collide.Progress) (Drifts, error) {
	a, err := arithmeticOf(s.Method, 1, s.N)
	if err != nil {
		return Drifts{}, err
	}
	cost, ns, collisions := s.Cost(), Range{s.N, s.N + DriftRuns - 1}, s.collisions()
	meter, err := begin(ctx, cost, progress)
	if err != nil {
		return Drifts{}, err
	}
	runs, err := schedule.Map(ctx, slices.Collect(ns.all()), func(ctx context.Context, n uint64) ([]deviation, error) {
		progress := meter.Part(cost / DriftRuns)
		defer progress(1)
		return driftAlong(ctx, a, n, collisions, progress)
	})
	if err != nil {
		return Drifts{}, err
	}
	for _, drifts := range runs {
		collisions = collisions[:min(len(collisions), len(drifts))]
	}
	xs := asFloats(collisions)
	parts := func(of func(deviation) split) Parts {
		return Parts{
			s.curve(a, xs, runs, func(d deviation) float64 { return of(d).total() }),
			s.curve(a, xs, runs, func(d deviation) float64 { return of(d).constants }),
			s.curve(a, xs, runs, func(d deviation) float64 { return of(d).steps }),
		}
	}
	d := Drifts{s, parts(func(d deviation) split { return d.angle }), parts(func(d deviation) split { return d.energy })}
	d.Angle.Total.Bound = newBound(a).along(ns, xs)
	return d, nil
}

// along returns the bound for the N in r at each of the collisions where it is shown, in units of u.
// It is the same amount for each step, and it allows for over πN collisions.
func (b driftBound) along(r Range, collisions []float64) (points []Point) {
	whole, err := b.inRoundoffs(r)
	for _, collision := range collisions {
		if err == nil && collision+whole*b.roundoff() < math.Pi*float64(r.From) { // which is below π/θ
			points = append(points, Point{collision, whole * collision / (math.Pi * float64(r.To))})
		}
	}
	return points
}

// driftAlong returns the drift of N = n at each of the collisions that its run
// reaches. Progress may be nil.
func driftAlong(ctx context.Context, a step.Arithmetic, n uint64, collisions []uint64, progress collide.Progress) ([]deviation, error) {
	r, err := newRun(a, textbook(n), collisionsOf(math.Pi*float64(n), progress))
	if err != nil {
		return nil, err
	}
	var drifts []deviation
	for _, collision := range collisions {
		state, err := r.advanceTo(ctx, collision)
		if err != nil || state.Count < collision || state.Light == nil {
			return drifts, err
		}
		drift := r.drift(state)
		if !drift.measurable() {
			break
		}
		drifts = append(drifts, drift)
	}
	return drifts, nil
}

// measurable reports whether the drift can be squared and summed in float64.
// With very few bits, the energy can grow past that.
func (d deviation) measurable() bool {
	return math.Abs(d.energy.constants)+math.Abs(d.energy.steps)+math.Abs(d.angle.total()) < 1e100
}

// curve is the root mean square of one error, where runs[i][j] is run i at collision xs[j].
func (s DriftStudy) curve(a step.Arithmetic, xs []float64, runs [][]deviation, of func(deviation) float64) Curve {
	from, _ := slices.BinarySearch(xs, firstFitted)
	to, _ := slices.BinarySearch(xs, float64(max(s.N+1, firstFitted)))
	var whole, fitted [][]float64
	for _, drifts := range runs {
		errors := make([]float64, len(xs))
		for j := range errors {
			errors[j] = of(drifts[j])
		}
		whole, fitted = append(whole, errors), append(fitted, errors[from:to])
	}
	c := errorCurve(s.Method, a)
	for j, rms := range rootMeanSquares(whole) {
		c.Points = append(c.Points, Point{xs[j], rms})
	}
	c.Fit = fitRuns(xs[from:to], fitted)
	return c
}
