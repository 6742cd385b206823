package bigmul

import (
	"math"

	"example.com/galperin/internal/bigmul/ntt"
)

// Crossovers, the lengths in words from which this package beats math/big, as
// multiples of the length at which a product does. TestCalibrate measures them.
var (
	mulCrossover = ntt.Crossover

	quoFactor, decimalFactor = 4, 4
)

// worthTransform reports whether a transform, whose time goes with the sum of
// the lengths, beats the school method, whose time goes with their product.
func worthTransform(x, y int) bool {
	return wordBits == 64 && min(x, y) > 8 && 2*x*y >= mulCrossover()*(x+y)
}

// MulSeconds is the nominal time of one product of two integers of that many
// bits. It is a fixed formula, the same on every machine.
func MulSeconds(bits float64) float64 {
	words := max(bits, 64) / 64
	return 40e-9 + min(0.6e-9*words*words, 1e-9*words*(22+math.Log2(words)))
}
