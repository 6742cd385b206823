package precision

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/galperin/collide"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/internal/step"
)

// Drift steps one N, and returns its drift at the last collision that both the
// run and the true motion make. If the run overflows before that, the error is
// [collide.ErrDoesNotEnd].
func Drift(ctx context.Context, m collide.Method, n uint64, progress collide.Progress) (float64, error) {
	a, err := arithmeticOf(m, 1, n)
	if err == nil {
		err = collide.Charge(ctx, finalDriftCost(a, n))
	}
	if err != nil {
		return 0, err
	}
	drift, err := finalDrift(ctx, a, n, progress)
	if err == nil && math.IsNaN(drift) {
		return 0, collide.ErrDoesNotEnd
	}
	return math.Ldexp(drift, -int(a.Format.Bits)), err
}

// A GrowthStudy measures how the drift of the angle at the end of a run, which
// is what meets the margin, grows with N up to To.
type GrowthStudy struct {
	Method collide.Method
	To     uint64
}

// Growth is what a [GrowthStudy] finds.
type Growth struct {
	GrowthStudy
	// Drift is the root mean square of the final drift, in collisions, over the runs in
	// each half octave, against their geometric mean. Its Bound is at the same N.
	Drift Curve
	// NoBound says why the bound proves nothing even at a small N, if that is so.
	NoBound error
	// Constant is c in the model of the drift as c·u·N^(3/2), over the same runs as the
	// fit, with its standard error. It is 0 if there is no fit.
	Constant, ConstantError float64
}

const (
	growthRunsPerOctave = 64
	// Below this N, rounding the constants matters as much as rounding the
	// steps, and the drift follows no single power.
	growthFittedFrom = 256
)

// bands returns the N to step, in whole half octaves from 8 up.
func (s GrowthStudy) bands() (bands [][]uint64) {
	for i := 6.0; ; i++ {
		low, high := math.Ceil(math.Exp2(i/2)), math.Ceil(math.Exp2((i+1)/2))-1
		if high > float64(s.To) {
			return bands
		}
		bands = append(bands, logSpaced(uint64(low), uint64(high), growthRunsPerOctave))
	}
}

// Cost estimates the work of Run.
func (s GrowthStudy) Cost() collide.Cost {
	a, err := arithmeticOf(s.Method, 0, s.To)
	if err != nil {
		return refused
	}
	return costOfEach(slices.Concat(s.bands()...), func(n uint64) collide.Cost { return finalDriftCost(a, n) })
}

// Run makes the study. It stops where the runs have drifted by a radian, or
// have overflowed: an angle means little after that.
func (s GrowthStudy) Run(ctx context.Context, progress collide.Progress) (Growth, error) {
	a, err := arithmeticOf(s.Method, 0, s.To)
	if err != nil {
		return Growth{}, err
	}
	meter, err := begin(ctx, s.Cost(), progress)
	if err != nil {
		return Growth{}, err
	}
	g, bound := Growth{GrowthStudy: s, Drift: errorCurve(s.Method, a)}, newBound(a)
	_, g.NoBound = bound.inRoundoffs(Range{10, 11})
	var xs, ys, scaled []float64
	for _, band := range s.bands() {
		squares, err := schedule.Map(ctx, band, func(ctx context.Context, n uint64) (float64, error) {
			progress := meter.Part(finalDriftCost(a, n))
			defer progress(1)
			drift, err := finalDrift(ctx, a, n, progress)
			return drift * drift, err
		})
		if err != nil {
			return Growth{}, err
		}
		n, rms := stat.GeometricMean(asFloats(band), nil), math.Sqrt(stat.Mean(squares, nil))
		collisions := math.Ldexp(rms, -int(a.Format.Bits))
		if !(collisions < n) {
			break
		}
		g.Drift.Points = append(g.Drift.Points, Point{n, rms})
		if proved, err := bound.toTheEnd(Range{uint64(n), uint64(n) + 1}); err == nil {
			g.Drift.Bound = append(g.Drift.Bound, Point{n, proved})
		}
		if n >= growthFittedFrom && n <= float64(Independent(a.Format.Bits)) {
			xs, ys = append(xs, n), append(ys, math.Log2(rms))
			for i, square := range squares {
				scaled = append(scaled, square/math.Pow(float64(band[i]), 2*DriftExponent))
			}
		}
	}
	// No two bands share a run, so they are independent.
	if g.Drift.Fit = fitPower(xs, ys); g.Drift.Fit.Fitted() {
		mean, deviation := stat.MeanStdDev(scaled, nil)
		g.Constant = math.Sqrt(mean)
		g.ConstantError = stat.StdErr(deviation, float64(len(scaled))) / (2 * g.Constant)
	}
	return g, nil
}

func finalDriftCost(a step.Arithmetic, n uint64) collide.Cost {
	return runCost(a, n) + referenceCost(a.Format, n, 1) + truthCost
}

// finalDrift is [Drift] in units of u, or NaN if the run has overflowed.
func finalDrift(ctx context.Context, a step.Arithmetic, n uint64, progress collide.Progress) (float64, error) {
	count := truthOf(n).count
	r, err := newRun(a, textbook(n), collisionsOf(float64(count), progress))
	if err != nil {
		return 0, err
	}
	state, err := r.advanceTo(ctx, count)
	if err != nil || state.Light == nil {
		return math.NaN(), err
	}
	return r.drift(state).angle.total(), nil
}
