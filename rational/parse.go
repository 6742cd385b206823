package rational

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
)

// Parse reads an exact number, such as 113, 2.5, 22/7, 1.5e-3, 10^6, 10**6, 10⁶,
// 16*100^2, 100^7-1, (1+1e-6)^2, 1_000 or 1,000,000:
//
//	sum     = product { ( "+" | "-" ) product }
//	product = signed { ( "*" | "/" ) signed }
//	signed  = [ "+" | "-" ] atom [ ( "^" | "**" ) signed | raised digits ]
//	atom    = literal | "(" sum ")" | "sqrt(" sum ")" | "pi" | "e" | "phi"
//	literal = digits [ "." digits ] [ ( "e" | "E" ) [ sign ] digits ]
//
// Operators apply from left to right, so 1/2*3 is 3/2, but powers from the right.
// Spaces may stand around them, leading zeros are decimal, and an exponent must be
// an integer. The typeset − × π φ are read as - * pi phi. What has two readings is
// refused: 1/2/3, and commas that could part several values, as in 10,100. So is a
// value that needs [ParseReal]. The error matches [ErrSyntax] or [ErrTooLong].
// No power or long sum is built, so the time taken depends on the length of the text alone.
func Parse(text string) (Number, error) {
	x, err := ParseReal(text)
	n, ok := x.Exact()
	if !ok {
		err = x.Irrational()
	}
	return n, err
}

// ParseReal is [Parse] for a value that may be irrational. It refuses a value, a divisor
// or the inside of a root that about 5,000 digits cannot tell from 0, such as pi-pi.
func ParseReal(text string) (Real, error) {
	text = strings.ReplaceAll(strings.TrimSpace(text), "−", "-")
	p := parser{rest: text}
	x, terms := p.sum()
	switch {
	case text == "":
		p.err = syntax("it is empty")
	case p.rest != "":
		p.unexpected()
	case x.formula != nil && x.Sign() == 0:
		p.fail(syntax("it may be 0, and its sign cannot be told"))
	}
	if p.err != nil {
		return Real{}, fmt.Errorf("%s is %w", quoteShort(text), p.err)
	}
	if x.text = text; !x.root {
		x.exact.text, x.exact.isSum = text, terms > 1
	}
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

// These limits keep a number quick to read and to build.
const maxAtoms, maxDepth = 1000, 50

// A parser keeps its first error, and reads nothing after it.
type parser struct {
	rest         string
	atoms, depth int
	err          error
}

func (p *parser) fail(err error) {
	if p.err = cmp.Or(p.err, err); p.err != nil {
		p.rest = ""
	}
}

func (p *parser) check(x Real, err error) Real {
	if p.fail(err); p.err != nil {
		return Real{}
	}
	return x
}

// take reads any one of the symbols, if it comes next.
func (p *parser) take(symbols ...string) bool {
	next := strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	for _, symbol := range symbols {
		if rest, ok := strings.CutPrefix(next, symbol); ok {
			p.rest = rest
			return true
		}
	}
	return false
}

func (p *parser) unexpected() {
	switch r, _ := utf8.DecodeRuneInString(p.rest); {
	case p.take(")"):
		p.fail(syntax("a bracket is closed that was not opened"))
	case p.rest == "":
		p.fail(syntax("a bracket is not closed"))
	case unicode.IsSpace(r):
		p.fail(syntax("it has a space inside"))
	default:
		p.fail(syntax("an operator such as * is missing before %q", r))
	}
}

func (p *parser) sum() (x Real, terms int) {
	for x, terms = p.product(), 1; ; terms++ {
		switch {
		case p.take("+"):
			x = p.check(x.add(p.product()))
		case p.take("-"):
			x = p.check(x.add(p.product().neg()))
		default:
			return x, terms
		}
	}
}

func (p *parser) product() Real {
	for x, divided := p.signed(), false; ; {
		switch {
		case p.take("*", "×"):
			x, divided = p.check(x.mul(p.signed())), false
		case !p.take("/"):
			return x
		case divided:
			p.fail(syntax("it has more than one / in a row: write (a/b)/c or a/(b/c)"))
		default:
			x, divided = p.check(x.Quo(p.signed())), true
		}
	}
}

const raised, lowered = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+"

// signed reads a power. A sign applies to all that follows it, so −2^2 is −4.
func (p *parser) signed() Real {
	negative := !p.take("+") && p.take("-")
	x := p.atom()
	if rest := strings.TrimLeft(p.rest, raised); rest != p.rest {
		exponent := parser{rest: strings.Map(func(r rune) rune {
			return rune(lowered[slices.Index([]rune(raised), r)])
		}, strings.TrimSuffix(p.rest, rest))}
		n, _ := exponent.sum()
		p.rest = rest
		p.fail(exponent.err)
		x = p.check(raise(x, n))
	} else if p.take("^", "**") {
		x = p.check(raise(x, p.signed()))
	}
	if negative {
		return x.neg()
	}
	return x
}

func (p *parser) atom() Real {
	if p.atoms++; p.atoms > maxAtoms {
		p.fail(syntax("it has more than %d terms and factors", maxAtoms))
	}
	word := p.word()
	name := strings.ToLower(word)
	if x, ok := constant(name); ok {
		return x
	}
	switch {
	case name == "sqrt" && p.take("("):
		return p.check(p.bracket().sqrt())
	case name == "sqrt":
		p.fail(syntax("a root needs brackets, as in sqrt(3)"))
	case word == "" && p.take("("):
		return p.bracket()
	case word == "" && p.take("-", "+"):
		p.fail(syntax("it has two signs in a row"))
	case strings.HasSuffix(name, "pi") || strings.HasSuffix(name, "phi") || strings.HasSuffix(name, "sqrt") || strings.HasSuffix(name, "π"):
		p.fail(syntax("a product needs its *, as in 2*pi"))
	}
	x, err := parseLiteral(word)
	return p.check(x.Real(), err)
}

// word reads up to the next space or operator. The sign in 1e-3 is none.
func (p *parser) word() (word string) {
	text := strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	end := len(text)
	for i, r := range text {
		if r >= '0' && r <= '9' || (r == '-' || r == '+') && i > 1 && (text[i-1] == 'e' || text[i-1] == 'E') {
			continue
		} else if strings.ContainsRune("+-*×/^()"+raised, r) || unicode.IsSpace(r) {
			end = i
			break
		}
	}
	word, p.rest = text[:end], text[end:]
	return word
}

// bracket reads what follows an opening bracket.
func (p *parser) bracket() Real {
	if p.depth++; p.depth > maxDepth {
		p.fail(syntax("its brackets are over %d deep", maxDepth))
		return Real{}
	}
	x, _ := p.sum()
	if p.depth--; !p.take(")") {
		p.unexpected()
	}
	return x
}

func raise(base, power Real) (Real, error) {
	exponent, exact := power.Exact()
	if exponent.Log10() > 18 {
		return Real{}, ErrTooLong
	}
	if num, den := exponent.Size(); max(num, den) > 10_000 && exponent.Log10() > -1 {
		return Real{}, syntax("an exponent has over 10,000 digits")
	}
	n, whole := exponent.Int()
	switch {
	case !exact || !whole:
		return Real{}, syntax("an exponent must be an integer; write a square root as sqrt(…)")
	case base.Sign() == 0 && n.Sign() == 0:
		return Real{}, syntax("0^0 has no value")
	}
	return base.Pow(n.Int64())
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
	exponent, negative := strings.CutPrefix(strings.TrimPrefix(exponent, "+"), "-") // a word has one sign here at most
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
