package bigmul

import (
	"math"

	"example.com/galperin/internal/bigmul/ntt"
)

// crossover holds the lengths from which each method is quickest. Tests change them.
var crossover = ntt.Tuning()

// shortest is the shortest factor that math/big is not always given.
const shortest = 5

// worthTransform reports whether a transform, whose time goes with the sum of
// the lengths, beats the school method, whose time goes with their product.
func worthTransform(x, y int) bool {
	return wordBits == 64 && min(x, y) > 8 && 2*int64(x)*int64(y) >= int64(crossover.Transform)*int64(x+y)
}

// worthSchool likewise weighs the cutting into limbs that vectors need.
func worthSchool(x, y int) bool {
	return ntt.HasSchool() && min(x, y) <= ntt.SchoolWords && 2*x*y >= crossover.School*(x+y)
}

// MulSeconds is the nominal time of one product of two integers of that many
// bits, by the school method or a transform. It is a fixed formula, the same on
// every machine, and is fitted to the AVX2 kernel.
func MulSeconds(bits float64) float64 {
	words := max(bits, 64) / 64
	return 40e-9 + min(0.6e-9*words*words, 1e-6+2e-9*words*math.Log2(words))
}

// GCDSeconds is the nominal time of reducing one fraction whose parts have that many
// bits. It is quadratic, as math/big's GCD is.
func GCDSeconds(bits float64) float64 { return 5e-7 + 8e-9*bits + 1.2e-12*bits*bits }

// PeakBytes is the nominal peak memory of finding π to that many bits, multiplying
// it by a number as long, and writing the product in decimal.
func PeakBytes(bits float64) float64 { return min(4.6*bits, 2*bits+1e8) }
