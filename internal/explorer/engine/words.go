package engine

import (
	"math"
	"strconv"

	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// The longest count that is shown in full, by the counter and in the bar.
const counterDigits, briefDigits = 60, 9

func counterText(digits string) string { return numtext.Cut(digits, counterDigits) }

// timeText spells a time, in an experiment whose times are about 10^power.
func timeText(t rational.Number, power int) string {
	if t.Sign() == 0 || power == 0 && t.Float64() < 1000 {
		return strconv.FormatFloat(t.Float64(), 'f', 3, 64)
	}
	if math.Abs(t.Log10()) > 1e9 { // the logarithm has lost the mantissa
		return t.String()
	}
	return numtext.Power(t.Log10(), 4)
}

// axisLabel names a quantity and its unit.
func axisLabel(name string, power int) string {
	if power == 0 {
		return name
	}
	return name + ", in units of " + numtext.Power(float64(power), 1)
}
