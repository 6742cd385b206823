package precision

import (
	"context"
	"math"

	"example.com/galperin/collide"
	"example.com/galperin/internal/schedule"
	"gonum.org/v1/gonum/stat"
)

// A GrowthStudy measures how the drift of the angle at the end of a run, which
// is what meets the margin, grows with N up to To.
type GrowthStudy struct {
	Arithmetic
	To uint64
}

// Growth is what a [GrowthStudy] finds.
type Growth struct {
	GrowthStudy
	// RMS[i] is the root mean square of the final drift, in collisions and in
	// units of u, over the runs in the half octave whose geometric mean is N[i].
	N, RMS []float64
	// Proved[i] is the bound at N[i] in the same units, or 0 where there is none.
	Proved []float64
	Law    Law
	// Constant is c in the model RMS = c·N^(3/2), over the same runs as the
	// law, with its standard error. It is 0 if there is no law.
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

func (s GrowthStudy) costOf(n uint64) collide.Cost {
	return runCost(s.Arithmetic, n) + referenceCost(s.Format, n, 1) + caseCost
}

// Cost estimates the work of Run.
func (s GrowthStudy) Cost() (total collide.Cost) {
	for _, band := range s.bands() {
		total += totalCost(band, s.costOf)
	}
	return total
}

// Run makes the study. It stops where the runs have drifted by a radian, or
// have overflowed: an angle means little after that.
func (s GrowthStudy) Run(ctx context.Context, meter *Meter) (Growth, error) {
	g := Growth{GrowthStudy: s}
	var xs, ys, scaled []float64
	bound := NewBound(s.Arithmetic)
	for _, band := range s.bands() {
		squares, err := schedule.Map(ctx, band, func(ctx context.Context, n uint64) (float64, error) {
			progress := meter.part(s.costOf(n))
			defer progress(1)
			drift, err := FinalDrift(ctx, s.Arithmetic, n, progress)
			return drift * drift, err
		})
		if err != nil {
			return Growth{}, err
		}
		n, rms := geometricMean(band), math.Sqrt(stat.Mean(squares, nil))
		collisions := math.Ldexp(rms, -int(s.Format.Bits))
		if !(collisions < n) {
			break
		}
		proved, _ := bound.toTheEnd(Range{uint64(n), uint64(n) + 1})
		g.N, g.RMS, g.Proved = append(g.N, n), append(g.RMS, rms), append(g.Proved, proved)
		if n >= growthFittedFrom && n <= float64(Independent(s.Format)) {
			xs, ys = append(xs, n), append(ys, math.Log2(rms))
			for i, square := range squares {
				scaled = append(scaled, square/math.Pow(float64(band[i]), 2*DriftExponent))
			}
		}
	}
	// No two bands share a run, so they are independent.
	if g.Law = fit(xs, ys); g.Law.Fitted() {
		mean, deviation := stat.MeanStdDev(scaled, nil)
		g.Constant = math.Sqrt(mean)
		g.ConstantError = stat.StdErr(deviation, float64(len(scaled))) / (2 * g.Constant)
	}
	return g, nil
}

func geometricMean(ns []uint64) float64 {
	xs := make([]float64, len(ns))
	for i, n := range ns {
		xs[i] = float64(n)
	}
	return stat.GeometricMean(xs, nil)
}

// FinalDrift returns the drift of the angle at the last block collision that
// both the run and the true motion make, in units of u, or NaN if the run has
// overflowed. Progress may be nil.
func FinalDrift(ctx context.Context, a Arithmetic, n uint64, progress collide.Progress) (float64, error) {
	c, err := caseOf(ctx, n)
	if err != nil {
		return 0, err
	}
	r, err := newRun(a, textbook(n))
	if err != nil {
		return 0, err
	}
	r.made = NewMeter(collide.Cost(c.Count), progress).collisions(1)
	state, err := r.advanceTo(ctx, c.Count)
	if err != nil || state.Light == nil {
		return math.NaN(), err
	}
	return r.drift(state).Angle.Total(), nil
}
