package plots

import (
	"math/big"
	"strconv"
	"strings"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
)

// minus puts true minus signs in a number.
func minus(s string) string { return strings.ReplaceAll(s, "-", "−") }

// unbroken keeps a phrase on one line.
func unbroken(s string) string { return strings.ReplaceAll(s, " ", "\u00a0") }

func powerOfTen(exponent int) string { return numtext.TimesPower("1", exponent) }

// cell spells a float for the CSV, in the fewest digits that read back the same.
func cell(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// fromLogCell spells 10^log for the CSV, to six digits.
func fromLogCell(log float64) string { return numtext.FromLog(log, 6) }

// grouped spells a count with commas, or shortened if it has more digits than that.
func grouped(n *big.Int, most int) string {
	digits := bigmul.Decimal(n)
	if len(digits) > most {
		return shortened(digits, most)
	}
	return numtext.Grouped(digits)
}

// shortened cuts digits in the middle, to the width of so many.
func shortened(digits string, width int) string {
	switch {
	case len(digits) <= width:
		return digits
	case width < 4:
		return ""
	}
	return numtext.Cut(digits, width-1) // an ellipsis is as wide as two digits
}

// ordinal spells a collision's number, by its last digits if it is long.
func ordinal(n *big.Int) string {
	if digits := bigmul.Decimal(n); len(digits) > 7 {
		return "…" + digits[len(digits)-5:]
	}
	return grouped(n, 7)
}

// typesetNumber gives a number such as 2.5e-7 or 1000000 a power of ten, and
// leaves other text alone.
func typesetNumber(text string) string {
	mantissa, exponent, _ := strings.Cut(text, "e")
	if e, err := strconv.Atoi(exponent); err == nil {
		return numtext.TimesPower(mantissa, e)
	}
	if strings.HasSuffix(text, "0000") && !strings.ContainsAny(text, "./") {
		return numtext.TimesPower(text[:1]+"."+text[1:], len(text)-1)
	}
	return text
}
