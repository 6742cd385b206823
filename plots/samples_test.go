package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
)

// twelveMethods are as many arithmetics as a report compares, one of them typed.
func twelveMethods() (methods []collide.Method) {
	for _, mode := range []collide.Mode{collide.Float32, collide.Float64, collide.Float16, collide.Bfloat16, collide.Float80, collide.Float128} {
		methods = append(methods, collide.Method{Mode: mode})
	}
	return append(methods,
		collide.Method{Mode: collide.Bigfloat, Bits: 20},
		collide.Method{Mode: collide.Float32, Rounding: collide.Stochastic},
		collide.Method{Mode: collide.Float32, Rounding: collide.Up, Recurrence: collide.Quotient},
		collide.Method{Mode: collide.Float64, Recurrence: collide.Reflection},
		collide.Method{Mode: collide.Float64, Rounding: collide.TowardZero},
		collide.Method{Mode: collide.Float64, Recurrence: "u = (R*b + a)/exact(1+R); a, b = u + u - a, u + u - b"})
}

// powerCurve is a made-up measurement that wavers about factor·X^slope, under a bound.
func powerCurve(m collide.Method, factor, slope, to float64) Curve {
	c := Curve{Method: m, UnitBits: uint(bitsOf(m)), Fit: precision.Fit{Intercept: math.Log2(factor), Slope: slope, SlopeError: 0.03, From: 8, To: to}}
	for x := 2.0; x < to; x = math.Ceil(1.3 * x) {
		c.Points = append(c.Points, plotter.XY{X: x, Y: factor * math.Pow(x, slope) * (1 + 0.2*math.Sin(x))})
		c.Bound = append(c.Bound, plotter.XY{X: x, Y: 8 * factor * math.Pow(x, math.Ceil(slope))})
	}
	return c
}

func sampleNeeds(slope float64) precision.Needs {
	needs := precision.Needs{Fit: precision.Fit{Slope: slope, SlopeError: 0.1, From: 16, To: 1e5}}
	for n := math.Ceil(2 * slope); n < 1e5; n = math.Ceil(1.3 * n) {
		bits, enough := slope*math.Log2(n)+2*math.Sin(n), (slope+0.5)*math.Log2(n)+5
		needs.Points = append(needs.Points, precision.Need{N: uint64(n), Bits: uint(math.Round(bits)), Enough: uint(math.Round(enough))})
	}
	return needs
}

func sampleDrift(methods []collide.Method) *Figure {
	var angle, energy []Curve
	for i, m := range methods {
		to, biased := math.Pow(10, float64(3+i%2)), float64(i%3)/4
		angle, energy = append(angle, powerCurve(m, 0.3+0.1*float64(i), 1.5+biased, to)), append(energy, powerCurve(m, 0.3, 1-biased, to))
	}
	return Drift(angle, energy)
}

func sampleAccuracy(methods []collide.Method) *Figure {
	var powers []precision.Power
	add := func(m collide.Method, status collide.Status, seconds, digits float64) {
		powers = append(powers, precision.Power{K: int(digits), Method: m, Status: status, Seconds: seconds, Digits: digits})
	}
	for k := 1.0; k < 1e4; k *= 2 {
		add(collide.Method{Mode: collide.Closed}, collide.Agrees, 1e-5+1e-8*k*math.Sqrt(k), k)
		add(collide.Method{Mode: collide.Leap}, collide.Agrees, 1e-5+1e-8*k*k, k)
	}
	for i, m := range append(slices.Clip(methods), collide.Method{Mode: collide.Rational}, collide.Method{Mode: collide.Float64, Formula: true}) {
		for k, step := 0.0, 3e-9*float64(1+i*i); step < 2; k++ {
			if bitsOf(m) != 0 && k >= float64(bitsOf(m))/4.5 {
				add(m, collide.Differs, 2e-6+step, k-1)
				break
			}
			if add(m, collide.Agrees, 2e-6+step, k+1); !m.Formula {
				step *= 10
			}
		}
	}
	return Accuracy(powers)
}
