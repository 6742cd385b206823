package precision

import "math"

// DriftExponent is the power of N that a random walk gives the final drift. Each
// step turns the velocities by a random angle of about u, so the πN steps turn
// them by about √N·u, and an angle of 1/N is one collision.
const DriftExponent = 1.5

// A Forecast carries the [Growth.Constant] of one precision to any other.
//
// It takes the fractional parts of π/θ to be spread evenly, and the drift to be
// normal with root mean square σ = c·u·N^(3/2). A small drift D then spoils the
// count with probability |D|, whose mean is √(2/π)·σ. Summed, the miscounts up
// to N number √(2/π)·c·u·N^(5/2)/(5/2), and as they are rare and taken to be
// independent, they arrive as a Poisson process.
type Forecast struct {
	Constant float64
	Bits     uint
}

// log2Scale is log₂ of the factor before N^(5/2).
func (f Forecast) log2Scale() float64 {
	return math.Log2(math.Sqrt(2/math.Pi)*f.Constant/(DriftExponent+1)) - float64(f.Bits)
}

// Miscounts returns the number expected from 1 to n.
func (f Forecast) Miscounts(n uint64) float64 {
	return math.Exp2(f.log2Scale() + (DriftExponent+1)*math.Log2(float64(n)))
}

// First returns the N by which there has been a miscount with the given probability.
func (f Forecast) First(probability float64) float64 {
	expected := -math.Log1p(-probability)
	return math.Exp2((math.Log2(expected) - f.log2Scale()) / (DriftExponent + 1))
}
