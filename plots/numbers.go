package plots

import (
	"strconv"
	"strings"

	"example.com/galperin/plots/internal/typeset"
)

// minus puts true minus signs in a number.
func minus(s string) string { return strings.ReplaceAll(s, "-", "−") }

// superscript raises a number such as "-1.02", or one of 𝑖, 𝑗, 𝑘, 𝑛 and 𝑝.
func superscript(s string) string { return typeset.Superscript(s) }

func powerOfTen(exponent int) string {
	switch exponent {
	case 0:
		return "1"
	case 1:
		return "10"
	}
	return "10" + superscript(strconv.Itoa(exponent))
}

// scientific spells x to at most that many digits, as 2.5×10⁻⁷.
func scientific(x float64, digits int) string {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', digits-1, 64), "e")
	e, _ := strconv.Atoi(exponent)
	return timesPower(mantissa, e)
}

// timesPower spells mantissa·10^exponent without needless zeros and ones.
func timesPower(mantissa string, exponent int) string {
	if strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	switch {
	case exponent == 0:
		return minus(mantissa)
	case mantissa == "1":
		return powerOfTen(exponent)
	}
	return minus(mantissa) + "×" + powerOfTen(exponent)
}

// cell spells a float for the CSV, in the fewest digits that read back the same.
func cell(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
