package plots

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/plots/internal/typeset"
)

// minus puts true minus signs in a number.
func minus(s string) string { return strings.ReplaceAll(s, "-", "−") }

// unbroken keeps a phrase on one line.
func unbroken(s string) string { return strings.ReplaceAll(s, " ", "\u00a0") }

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

// fromLogCell spells 10^log for the CSV, to six digits.
func fromLogCell(log float64) string {
	mantissa, exponent := splitLog(log, 6)
	return fmt.Sprintf("%se%+03d", mantissa, exponent)
}

// splitLog writes 10^log as a mantissa of that many digits, and an exponent.
func splitLog(log float64, digits int) (mantissa string, exponent int) {
	whole := math.Floor(log)
	mantissa, carry, _ := strings.Cut(strconv.FormatFloat(math.Pow(10, log-whole), 'e', digits-1, 64), "e")
	exponent, _ = strconv.Atoi(carry)
	return mantissa, exponent + int(whole)
}

// grouped spells a count with commas, or shortened if it has more digits than that.
func grouped(n *big.Int, most int) string {
	digits := bigmul.Decimal(n)
	if len(digits) > most {
		return shortened(digits, most)
	}
	for i := len(digits) - 3; i > 0 && len(digits) > 4; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// shortened cuts digits in the middle, to the width of so many.
func shortened(digits string, width int) string {
	if len(digits) <= width {
		return digits
	}
	kept := width - 2 // an ellipsis is as wide as two digits
	if kept < 2 {
		return ""
	}
	return digits[:kept-kept/2] + "…" + digits[len(digits)-kept/2:]
}
