package bigmul

import (
	"math"

	"example.com/galperin/internal/bigmul/ntt"
)

// Crossovers: the lengths in words from which each method is quicker than the
// one before it. TestCalibrate measures them.
var (
	schoolCrossover    = 8               // the school method in vectors, against math/big
	transformCrossover = ntt.Crossover() // a transform, against either
	// Newton's quotient and the tree of digits, against math/big's.
	quoCrossover, decimalCrossover = 3 * productCrossover(), 8 * productCrossover()
)

// shortest is the shortest factor that math/big is not always given.
const shortest = 5

// productCrossover is the length from which a product beats math/big's.
func productCrossover() int {
	if ntt.HasSchool() {
		return 3 * schoolCrossover
	}
	return transformCrossover
}

// worthTransform reports whether a transform, whose time goes with the sum of
// the lengths, beats the school method, whose time goes with their product.
func worthTransform(x, y int) bool {
	return wordBits == 64 && min(x, y) > 8 && 2*int64(x)*int64(y) >= int64(transformCrossover)*int64(x+y)
}

// worthSchool likewise weighs the cutting into limbs that vectors need.
func worthSchool(x, y int) bool { return ntt.HasSchool() && 2*x*y >= schoolCrossover*(x+y) }

// MulSeconds is the nominal time of one product of two integers of that many
// bits. It is a fixed formula, the same on every machine.
func MulSeconds(bits float64) float64 {
	words := max(bits, 64) / 64
	return 40e-9 + min(0.6e-9*words*words, 1e-9*words*(22+math.Log2(words)))
}
