package precision

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/galperin/internal/step"
	"example.com/galperin/internal/testenv"
)

var written = []string{"coefficients", "quotient", "reflection"} // those that float32Drift writes out

// float32Drift is the obvious twin of a reference. It steps in float32, rounding
// the steps or only the constants, and measures with trigonometry in float64.
func float32Drift(rec string, n, pairs uint64, roundSteps bool) (angle, energy float64) {
	N := float64(n)
	R := N * N
	constant := func(x float64) float64 { return float64(float32(x)) }
	fl := func(x float64) float64 { return x }
	if roundSteps {
		fl = constant
	}
	a, b := 0.0, -1.0
	for range pairs {
		switch t := constant(1 + R); rec {
		case "coefficients":
			p, q, r := constant((1-R)/(1+R)), constant(2*R/(1+R)), constant(2/(1+R))
			a, b = fl(fl(p*a)+fl(q*b)), fl(fl(r*a)-fl(p*b))
		case "quotient":
			d, e := constant(1-R), constant(2*R)
			a, b = fl(fl(fl(d*a)+fl(e*b))/t), fl(fl(2*a-fl(d*b))/t)
		case "reflection":
			u := fl(fl(a+fl(constant(R)*b)) / t)
			a, b = fl(2*u-a), fl(2*u-b)
		}
		a = -a
	}
	theta := math.Atan(1 / N)
	return (math.Atan2(a, -N*b)/theta - 2*float64(pairs)) * 0x1p24, (a*a/R + b*b - 1) * 0x1p24
}

func TestDriftAgainstTrigonometry(t *testing.T) {
	for _, rec := range written {
		for _, n := range []uint64{7, 100, 1695, 5001} { // the last has constants that need rounding
			collisions := []uint64{2, 10, 2 * n}
			drifts := must(driftAlong(t.Context(), nearest(step.Float32, rec), n, collisions, nil))(t)
			for i, collision := range collisions {
				angle, energy := float32Drift(rec, n, collision/2, true)
				near(t, "angle", drifts[i].angle.total(), angle, 0.01)
				near(t, "energy", drifts[i].energy.total(), energy, 0.01)
				angle, energy = float32Drift(rec, n, collision/2, false)
				near(t, "angle from the constants", drifts[i].angle.constants, angle, 0.01)
				near(t, "energy from the constants", drifts[i].energy.constants, energy, 0.01)
			}
		}
	}
}

// The count is that of the true motion with its angle moved by the drift.
func TestDriftDecidesTheCount(t *testing.T) {
	for _, rec := range append(step.RecurrenceNames(), difference) {
		wrong := 0
		for n := uint64(1000); n <= 2300; n++ {
			if n%113 > testenv.Cases[uint64](10, 113) { // the miscounts are at its multiples
				continue
			}
			drift := must(finalDrift(t.Context(), nearest(step.Float32, rec), n, nil))(t) * 0x1p-24
			turns := math.Pi / math.Atan(1/float64(n))
			count := countOf(t, nearest(step.Float32, rec), n)
			if count != uint64(turns-drift) {
				t.Errorf("%v, N = %d: count %d, but π/θ = %.6f and the drift is %g", rec, n, count, turns, drift)
			}
			if count != uint64(turns) {
				wrong++
			}
		}
		if wrong == 0 {
			t.Errorf("%v: no miscount was tried", rec)
		}
	}
}

// Units of u must neither underflow nor lose the error at a high precision.
func TestDriftLaws(t *testing.T) {
	for _, f := range []step.Format{step.Float64, step.Big(1200)} {
		c := must(DriftStudy{method(f, "coefficients"), 300}.Run(t.Context(), nil))(t)
		near(t, "exponent of the angle from the steps", c.Angle.Steps.Fit.Slope, 1.5, 0.2)
		near(t, "exponent of the energy from the steps", c.Energy.Steps.Fit.Slope, 0.5, 0.2)
		near(t, "exponent of the energy from the constants", c.Energy.Constants.Fit.Slope, 1, 0.01)
	}
	c := must(DriftStudy{method(step.Float64, "reflection"), 300}.Run(t.Context(), nil))(t)
	some := func(p Point) bool { return p.Y != 0 }
	if slices.ContainsFunc(c.Angle.Constants.Points, some) || c.Angle.Constants.Fit.Fitted() || !slices.ContainsFunc(c.Angle.Steps.Points, some) {
		t.Errorf("R and 1 + R are exact, yet they add %v to the angle", c.Angle.Constants.Points)
	}
}

// A compensated sum holds the energy to its last place, until the light block has a share of it.
func TestNoLawIsFittedToACurveThatBends(t *testing.T) {
	for f, n := range map[step.Format]uint64{step.Float32: 256, step.Float64: 2000} {
		d := must(DriftStudy{method(f, compensated), n}.Run(t.Context(), nil))(t)
		if d.Energy.Total.Fit.Fitted() {
			t.Errorf("%s: the energy has the law %+v", f.Name, d.Energy.Total.Fit)
		}
		near(t, "exponent of the angle", d.Angle.Total.Fit.Slope, 1.5, 0.2)
	}
}

func TestTooFewBitsGiveFiniteResults(t *testing.T) {
	for _, rec := range append(step.RecurrenceNames(), compensated) {
		for _, bits := range testenv.Cases([]uint{2, 3}, []uint{2, 3, 8}) {
			m := method(step.Big(bits), rec)
			for _, n := range []uint64{1, 40} {
				c := must(DriftStudy{m, n}.Run(t.Context(), nil))(t)
				for _, p := range append(c.Angle.Total.Points, c.Energy.Total.Points...) {
					near(t, "drift", p.Y, 0, 1e100)
				}
			}
			if g := must(GrowthStudy{m, 1000}.Run(t.Context(), nil))(t); g.Drift.Fit.Fitted() {
				t.Errorf("%v has a law: %+v", m.Name(), g.Drift.Fit)
			}
		}
	}
}

func TestForecastFromFloat64PredictsFloat32(t *testing.T) {
	firsts, counts := []float64{1695, 1243, 1130}, []float64{58, 77, 121}
	for i, rec := range written {
		g := must(GrowthStudy{method(step.Float64, rec), 10_000}.Run(t.Context(), nil))(t)
		near(t, "exponent", g.Drift.Fit.Slope, DriftExponent, 4*g.Drift.Fit.SlopeError)
		near(t, "relative error of the constant", g.ConstantError/g.Constant, 0.04, 0.02)
		f := Forecast{g.Constant, 24}
		near(t, "miscounts to 10000", f.Miscounts(10_000), counts[i], 3*math.Sqrt(counts[i]))
		if f.First(0.05) > firsts[i] || f.First(0.95) < firsts[i] {
			t.Errorf("%v: the first miscount is forecast from %g to %g, and is %g", rec, f.First(0.05), f.First(0.95), firsts[i])
		}
		near(t, "miscounts expected by the median", f.Miscounts(uint64(f.First(0.5))), math.Ln2, 0.01)
	}
}

// The residuals are ±1, and Σ(x − x̄)² = 5.
func TestFitOfAKnownLine(t *testing.T) {
	l := fit([]float64{1, 2, 4, 8}, []float64{3 + 1, 5 - 1, 7 - 1, 9 + 1})
	near(t, "intercept", l.Intercept, 3, 1e-12)
	near(t, "slope", l.Slope, 2, 1e-12)
	near(t, "error of the slope", l.SlopeError, math.Sqrt(2.0/5), 1e-12)
	near(t, "error of the intercept", l.InterceptError, math.Sqrt(2*(0.25+2.25/5)), 1e-12)
	if fit([]float64{1, 2, 4}, []float64{1, 2, 3}).Fitted() || fit([]float64{1, 2, 4, 8}, []float64{1, 2, 3, math.Inf(-1)}).Fitted() {
		t.Error("a law was fitted to too little")
	}
}

// A stated error is honest if the true exponent is as far off as it says.
func TestJackknifeErrorsAreHonest(t *testing.T) {
	const trials = 100
	random, xs := rand.New(rand.NewPCG(1, 2)), []float64{4, 8, 16, 32, 64, 128}
	var squares float64
	for range trials {
		runs := make([][]float64, DriftRuns)
		for i := range runs {
			var walked, at float64
			for _, x := range xs {
				walked, at = walked+random.NormFloat64()*math.Sqrt(x-at), x
				runs[i] = append(runs[i], walked)
			}
		}
		law := fitRuns(xs, runs)
		squares += math.Pow((law.Slope-0.5)/law.SlopeError, 2)
	}
	near(t, "root mean square of error over stated error", math.Sqrt(squares/trials), 1, 0.2)
}
