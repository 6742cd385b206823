package rational

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
)

// Parse reads an exact number, such as 113, 2.5, 22/7, 1.5e-3, 10^6, 10**6,
// 10^1e6, 16*100^2, 1_000 or 1,000,000:
//
//	number  = product [ "/" product ]
//	product = tower { "*" tower }
//	tower   = [ sign ] literal [ ( "^" | "**" ) tower ]
//	literal = digits [ "." digits ] [ ( "e" | "E" ) [ sign ] digits ]
//
// "*" and "/" apply from left to right, so 1/2*3 is 3/2. Spaces around the number
// are ignored, leading zeros are decimal, and an exponent must be an integer. A
// typeset minus sign is read as "-". Commas are refused where they could part
// several values, as in 10,100.
// The error matches [ErrSyntax] or [ErrTooLong].
// No power is built, so the time taken depends on the length of the text alone.
func Parse(text string) (Number, error) {
	text = strings.ReplaceAll(strings.TrimSpace(text), "−", "-")
	x, err := parseNumber(text)
	if err != nil {
		return Number{}, fmt.Errorf("%s is %w", quoteShort(text), err)
	}
	x.text = text
	return x, nil
}

// MustParse is [Parse] for constants: it panics on an error.
func MustParse(text string) Number {
	x, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return x
}

func syntax(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrSyntax, fmt.Sprintf(format, args...))
}

func quoteShort(text string) string { return strconv.Quote(numtext.Shorten(text)) }

func parseNumber(text string) (Number, error) {
	switch {
	case text == "":
		return Number{}, syntax("it is empty")
	case strings.Contains(strings.ToLower(text), "sqrt"):
		return Number{}, syntax("sqrt has no meaning here; only N may be a root, and only as a whole, as in sqrt(3)")
	case strings.ContainsFunc(text, unicode.IsSpace):
		return Number{}, syntax("it has a space inside")
	case strings.Count(text, "/") > 1:
		return Number{}, syntax("it has more than one /")
	}
	factors := strings.SplitN(strings.ReplaceAll(text, "**", "^"), "*", maxFactors+1)
	if len(factors) > maxFactors {
		return Number{}, syntax("it has more than %d factors", maxFactors)
	}
	x, err := parseFraction(factors[0])
	for _, factor := range factors[1:] {
		y, factorErr := parseFraction(factor)
		if err = cmp.Or(err, factorErr); err == nil {
			x, err = x.Mul(y)
		}
	}
	return x, err
}

// maxFactors keeps a product quick to read and to build.
const maxFactors = 1000

func parseFraction(text string) (Number, error) {
	top, bottom, isFraction := strings.Cut(text, "/")
	x, err := parseTower(top)
	if err != nil || !isFraction {
		return x, err
	}
	y, err := parseTower(bottom)
	if err != nil {
		return y, err
	}
	return x.Quo(y)
}

// parseTower reads a^b^c from the right. A sign applies to all that follows
// it, so −2^2 is −4.
func parseTower(text string) (Number, error) {
	var x Number
	levels := strings.Split(text, "^")
	for i := len(levels) - 1; i >= 0; i-- {
		literal, negative := cutSign(levels[i])
		base, err := parseLiteral(literal)
		if err == nil && i < len(levels)-1 {
			base, err = raise(base, x)
		}
		if err != nil {
			return Number{}, err
		}
		if x = base; negative {
			x = x.Neg()
		}
	}
	return x, nil
}

func raise(base, exponent Number) (Number, error) {
	if exponent.Log10() > 18 {
		return Number{}, ErrTooLong
	}
	if num, den := exponent.Size(); max(num, den) > 10_000 && exponent.Log10() > -1 {
		return Number{}, syntax("an exponent has over 10,000 digits")
	}
	n, ok := exponent.Int()
	switch {
	case !ok:
		return Number{}, syntax("an exponent must be an integer, so that the power is exact")
	case base.sign == 0 && n.Sign() == 0:
		return Number{}, syntax("0^0 has no value")
	}
	return base.Pow(n.Int64())
}

func cutSign(text string) (rest string, negative bool) {
	if rest, ok := strings.CutPrefix(text, "-"); ok {
		return rest, true
	}
	return strings.TrimPrefix(text, "+"), false
}

func parseLiteral(text string) (Number, error) {
	switch text := strings.ToLower(text); {
	case strings.HasPrefix(text, "0x"):
		return Number{}, syntax("hexadecimal is not accepted; write it in decimal")
	case text == "nan":
		return Number{}, syntax("NaN has no exact value")
	case text == "inf" || text == "infinity" || text == "∞":
		return Number{}, syntax("infinity has no exact value")
	}
	mantissa, exponent, hasExponent := strings.Cut(strings.ReplaceAll(text, "E", "e"), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	whole, err := dropCommas(whole)
	if err != nil {
		return Number{}, err
	}
	exponent, negative := cutSign(exponent)
	for _, part := range []*string{&whole, &fraction, &exponent} {
		if *part, err = plainDigits(*part); err != nil {
			return Number{}, err
		}
	}
	if whole+fraction == "" || hasExponent && exponent == "" {
		return Number{}, syntax("digits are missing")
	}

	// An exponent out of float64's range reads as +Inf, which is past the limit.
	tens, _ := strconv.ParseFloat("0"+exponent, 64)
	if negative {
		tens = -tens
	}
	digits := strings.TrimLeft(whole+fraction, "0")
	significant := strings.TrimRight(digits, "0")
	tens += float64(len(digits) - len(significant) - len(fraction))
	if significant == "" {
		return Number{}, nil
	}
	if float64(len(significant))+max(tens, 0) > MaxDigits || math.Abs(tens) >= MaxDigits {
		return Number{}, ErrTooLong
	}
	return Number{sign: 1}.times(bigmul.ParseDecimal(significant), 1).times(ten, int64(tens)), nil
}

// dropCommas accepts commas only where they can mean nothing but thousands.
func dropCommas(whole string) (string, error) {
	groups := strings.Split(whole, ",")
	if len(groups) == 1 {
		return whole, nil
	}
	thousands := len(groups[0]) >= 1 && len(groups[0]) <= 3 && groups[0][0] != '0' && !strings.Contains(whole, "_")
	for _, group := range groups[1:] {
		thousands = thousands && len(group) == 3
	}
	if !thousands {
		return "", syntax("a comma may only separate thousands, as in 1,000; write decimals with a point, as in 1.5")
	}
	// No value of a list would start with 0, as the last group of 10,000 does.
	joined := strings.Join(groups, "")
	if !slices.ContainsFunc(groups, func(group string) bool { return group[0] == '0' }) {
		return "", syntax("it may be one value or several; write %s for one, or give each of %s by itself",
			quoteShort(joined), quoteShort(strings.Join(groups, " ")))
	}
	return joined, nil
}

// plainDigits drops the underscores that stand between digits.
func plainDigits(text string) (string, error) {
	for _, r := range text {
		if (r < '0' || r > '9') && r != '_' {
			return "", syntax("%q does not belong there; numbers look like 113, 2.5, 22/7, 1e6 or 10^6", r)
		}
	}
	if strings.HasPrefix(text, "_") || strings.HasSuffix(text, "_") || strings.Contains(text, "__") {
		return "", syntax("an underscore must stand between two digits")
	}
	return strings.ReplaceAll(text, "_", ""), nil
}
