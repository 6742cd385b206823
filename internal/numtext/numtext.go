// Package numtext writes numbers for people to read, of any size. Its logarithms have no
// error bounds, so nothing certified may depend on them.
package numtext

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Log10 returns log₁₀|x|, which is −Inf for 0.
func Log10(x *big.Float) float64 {
	switch {
	case x.Sign() == 0:
		return math.Inf(-1)
	case x.IsInf():
		return math.Inf(1)
	}
	mantissa := new(big.Float)
	exponent := x.MantExp(mantissa)
	lack, _ := mantissa.Abs(mantissa).Sub(mantissa, big.NewFloat(1)).Float64()
	return (math.Log1p(lack) + float64(exponent)*math.Ln2) / math.Ln10
}

// SplitLog writes 10^log as a mantissa of that many digits, and an exponent.
// The log must be finite, but the power may be far outside float64's range.
func SplitLog(log float64, digits int) (mantissa string, exponent int) {
	whole := math.Floor(log)
	// Rounding can carry the mantissa up to 10.
	mantissa, carry, _ := strings.Cut(strconv.FormatFloat(math.Pow(10, log-whole), 'e', digits-1, 64), "e")
	exponent, _ = strconv.Atoi(carry)
	return mantissa, exponent + int(whole)
}

// FromLog writes 10^log to that many digits, as %e would: "2.50e-07".
func FromLog(log float64, digits int) string {
	mantissa, exponent := SplitLog(log, digits)
	return fmt.Sprintf("%se%+03d", mantissa, exponent)
}

// Round returns the number of so many significant digits that is nearest to x.
func Round(x float64, digits int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return x
}

// RoundUp returns the least number of so many significant digits that is at least
// x > 0. An upper bound goes through it before it is written with that many.
func RoundUp(x float64, digits int) float64 {
	x = max(x, 1e-300) // less may have underflowed
	rounded := Round(x, digits)
	if rounded < x {
		return Round(rounded+math.Pow(10, math.Floor(math.Log10(rounded)+1e-12)+1-float64(digits)), digits)
	}
	return rounded
}

// Grouped writes n with commas between its thousands, if it has more than four
// digits. It must not be negative. A string is taken as n's digits.
func Grouped[T int | uint64 | string](n T) string {
	digits := fmt.Sprint(n)
	for i := len(digits) - 3; i > 0 && len(digits) > 4; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
