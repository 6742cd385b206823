package precision

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A Fit is a line y = Intercept + Slope·log₂ x, fitted by least squares for x
// from From to To. For a power law, y is log₂ of the quantity and Slope is the
// exponent. The zero Fit means that there was too little to fit, or that no such line
// describes it.
type Fit struct {
	Intercept, Slope           float64
	InterceptError, SlopeError float64 // one standard error each
	From, To                   float64
}

// Fitted reports whether there is a law.
func (l Fit) Fitted() bool {
	return 0 < l.From && l.From < l.To && finite(l.At(l.To)) && finite(l.SlopeError)
}

func finite(y float64) bool { return !math.IsInf(y, 0) && !math.IsNaN(y) }

// At returns the line's y at x.
func (l Fit) At(x float64) float64 { return l.Intercept + l.Slope*math.Log2(x) }

// leastPoints leaves two degrees of freedom for a standard error.
const leastPoints = 4

// fit fits a law to points in increasing order of x. Its standard errors come
// from their scatter, and so take them to be independent.
func fit(xs, ys []float64) Fit {
	if len(xs) < leastPoints || !finite(floats.Sum(ys)) {
		return Fit{}
	}
	logs := make([]float64, len(xs))
	for i, x := range xs {
		logs[i] = math.Log2(x)
	}
	l := Fit{From: xs[0], To: xs[len(xs)-1]}
	l.Intercept, l.Slope = stat.LinearRegression(logs, ys, nil, false)

	residuals := make([]float64, len(xs))
	for i, x := range xs {
		residuals[i] = ys[i] - l.At(x)
	}
	l.SlopeError = stat.StdDev(residuals, nil) / stat.StdDev(logs, nil) / math.Sqrt(float64(len(xs)-2))
	l.InterceptError = l.SlopeError * math.Sqrt(stat.MomentAbout(2, logs, 0, nil))
	return l
}

// fitPower is fit for ys that are log₂ of some sizes, if a power law describes them. They
// must span two octaves of x, and the exponents of their halves must agree, to within
// maxBend or three standard errors.
func fitPower(xs, ys []float64) Fit {
	// A random walk that gives way to a steady error bends by ½, and one law still sums it up.
	const maxBend = 0.75
	half := len(xs) / 2
	l, first, second := fit(xs, ys), fit(xs[:half], ys[:half]), fit(xs[half:], ys[half:])
	bend := math.Abs(first.Slope - second.Slope)
	if l.To < 4*l.From || first.Fitted() && bend > max(maxBend, 3*math.Hypot(first.SlopeError, second.SlopeError)) {
		return Fit{}
	}
	return l
}

// fitRuns fits a power law to the root mean square of several runs, where
// runs[i][j] is the error of run i at xs[j].
//
// The errors along one run are far from independent, so the scatter about the
// line would flatter it. The standard errors are the jackknife's: how far
// the law moves as each run in turn is left out. Where the runs are alike but
// stray from the law, that flatters it instead, so the larger of the two is kept.
func fitRuns(xs []float64, runs [][]float64) Fit {
	logs := func(runs [][]float64) []float64 {
		ys := rootMeanSquares(runs)
		for j, y := range ys {
			ys[j] = math.Log2(y)
		}
		return ys
	}
	law := fitPower(xs, logs(runs))
	intercepts, slopes := make([]float64, len(runs)), make([]float64, len(runs))
	for i := range runs {
		without := fit(xs, logs(slices.Concat(runs[:i], runs[i+1:])))
		if !law.Fitted() || !without.Fitted() {
			return Fit{}
		}
		intercepts[i], slopes[i] = without.Intercept, without.Slope
	}
	inflation := math.Sqrt(float64(len(runs) - 1))
	law.InterceptError = max(law.InterceptError, inflation*stat.PopStdDev(intercepts, nil))
	law.SlopeError = max(law.SlopeError, inflation*stat.PopStdDev(slopes, nil))
	return law
}

// rootMeanSquares returns the root mean square of each column.
func rootMeanSquares(rows [][]float64) []float64 {
	means := make([]float64, len(rows[0]))
	for j := range means {
		for _, row := range rows {
			means[j] += row[j] * row[j]
		}
		means[j] = math.Sqrt(means[j] / float64(len(rows)))
	}
	return means
}
