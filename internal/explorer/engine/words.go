package engine

import (
	"math"
	"strconv"
	"strings"

	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// The longest count that is shown in full, by the counter and in the bar.
const counterDigits, briefDigits = 60, 9

func counterText(digits string) string { return numtext.Cut(digits, counterDigits) }

var raised = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// fromLog spells 10^log to at most that many digits, plainly if it is near 1.
func fromLog(log float64, digits int) string {
	mantissa, exponent := numtext.SplitLog(log, digits)
	power := 0
	if exponent < -3 || exponent > 3 {
		power, exponent = exponent, 0
	}
	rounded, _ := strconv.ParseFloat(mantissa+"e"+strconv.Itoa(exponent), 64)
	text := strconv.FormatFloat(rounded, 'f', -1, 64)
	if power == 0 {
		return text
	}
	return strings.TrimPrefix(text+"×", "1×") + "10" + raised.Replace(strconv.Itoa(power))
}

// timeText spells a time, in an experiment whose times are about 10^power.
func timeText(t rational.Number, power int) string {
	if t.Sign() == 0 || power == 0 && t.Float64() < 1000 {
		return strconv.FormatFloat(t.Float64(), 'f', 3, 64)
	}
	if math.Abs(t.Log10()) > 1e9 { // the logarithm has lost the mantissa
		return t.String()
	}
	return fromLog(t.Log10(), 4)
}

// axisLabel names a quantity and its unit.
func axisLabel(name string, power int) string {
	if power == 0 {
		return name
	}
	return name + ", in units of " + fromLog(float64(power), 1)
}
