package numtext

import (
	"strconv"
	"strings"
)

// Power spells 10^log to at most that many digits, plainly if it is near 1, and
// otherwise as 2.5×10⁻⁷.
func Power(log float64, digits int) string {
	mantissa, exponent := SplitLog(log, digits)
	if exponent < -3 || exponent > 3 {
		return TimesPower(mantissa, exponent)
	}
	rounded, _ := strconv.ParseFloat(mantissa+"e"+strconv.Itoa(exponent), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

var raised = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// TimesPower spells mantissa·10^exponent without needless zeros and ones.
func TimesPower(mantissa string, exponent int) string {
	if rest, ok := strings.CutPrefix(mantissa, "-"); ok {
		return "−" + TimesPower(rest, exponent)
	}
	if strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if exponent == 0 {
		return mantissa
	}
	text := strings.TrimPrefix(mantissa+"×", "1×") + "10"
	if exponent == 1 {
		return text
	}
	return text + raised.Replace(strconv.Itoa(exponent))
}
