package step

import (
	"math"
	"slices"

	"example.com/galperin/internal/bigmul"
)

// Costs are fixed formulas, so that estimates are the same on every machine.
// BenchmarkCollision and BenchmarkCounts give the times that they are fitted to.

// prices are the nanoseconds of one operation of each kind, and of the rest of a round.
type prices struct{ round, sum, product, quotient, fma, cast float64 }

// perCollision is half the price of a round, in seconds.
func (p *Program) perCollision(of prices) float64 {
	total := of.round
	for _, op := range p.Ops {
		total += [...]float64{Neg: of.sum / 4, Add: of.sum, Sub: of.sum, Mul: of.product, Quo: of.quotient, FMA: of.fma, Cast: of.cast, Round: of.cast}[op.Kind]
	}
	return total / 2 * 1e-9
}

// Seconds is the nominal time that Run takes for one collision.
func (a Arithmetic) Seconds() float64 {
	words := math.Ceil(float64(a.Format.Bits) / 64)
	var of prices
	switch {
	case a.compiled() != nil && a.Format.is(Float32):
		of = prices{1, 0.3, 0.2, 2, 7, 0}
	case a.compiled() != nil:
		of = prices{1, 0.3, 0.2, 2.5, 0.5, 0}
	case a.fitsDoubles() && a.native() && a.Rounding == Nearest:
		of = prices{5, 3, 3, 5, 3, 6}
	case a.fitsDoubles():
		of = prices{5, 9, 6, 10, 10, 7}
	case a.fitsLimbs() && words < float64(len(spelledOut)):
		of = prices{3, 5 + words, 5 + 0.6*words*words, 40 + 8*words, 35 + 10*words, 20 + words}
	case a.fitsLimbs():
		whole := 40 + 0.45*words*words
		of = prices{5, 10 + 1.5*words, 15 + 0.22*words*words, 40 + 8*words, 30 + whole, 20 + words}
		if words > MaxColumnWords {
			of.product = whole
		}
	default:
		product := bigProduct(words)
		of = prices{0, 200 + 3*words, product, 300 + product, 200 + product, 150 + 2*words}
	}
	return a.Program.perCollision(of)
}

// bigProduct is the price of a product in big.Float, with Karatsuba's exponent.
func bigProduct(words float64) float64 { return 200 + 3*math.Pow(words, math.Log2(3)) }

// CountsSeconds is the nominal time that Counts takes for one collision, on one
// core with AVX2 and every lane full.
func (a Arithmetic) CountsSeconds() float64 {
	var of prices
	switch {
	case a.compiled() != nil && a.Format.is(Float32):
		of = prices{0.02, 0.01, 0.012, 0.06, 0.03, 0}
	case a.compiled() != nil:
		of = prices{0.03, 0.02, 0.025, 0.06, 0.03, 0}
	case !a.fitsDoubles():
		return a.Seconds()
	case a.native():
		of = prices{0.3, 0.1, 0.1, 0.4, 0.15, 0.25}
	case a.Rounding == Nearest:
		of = prices{0.3, 0.3, 0.3, 0.6, 1, 0.35}
	case a.Rounding == Stochastic:
		of = prices{0.3, 1.3, 0.8, 1.4, 1.3, 1}
	default:
		of = prices{0.3, 0.9, 0.4, 0.6, 1, 0.5}
	}
	if a.compiled() == nil && !a.native() && slices.ContainsFunc(windows, a.normalWithin) {
		return 0.55 * a.Program.perCollision(of)
	}
	return a.Program.perCollision(of)
}

// Memory estimates the most bytes that a run takes, if its ratio and its velocities
// are written in so many bits: a few numbers for each operation, and the work of
// the longest quotient, which is that of rounding a constant or the start.
func (a Arithmetic) Memory(ratioBits, startBits float64) float64 {
	longest, constants := max(ratioBits, startBits), 0.0
	for _, e := range a.Program.Exprs {
		bits := e.bits(ratioBits)
		longest, constants = max(longest, bits), constants+bits
	}
	precision := float64(a.Format.Bits)
	return bigmul.PeakBytes(longest+precision) + (constants+float64(len(a.Program.Ops))*precision)/2
}

// Slowdown is roughly how many times CountsSeconds this processor takes.
func (a Arithmetic) Slowdown() float64 {
	switch {
	case a.compiled() != nil:
		return instructionSets[bestSet()].slowdown
	case a.Lanes() == 1:
		return a.Seconds() / a.CountsSeconds()
	}
	return 1
}
