// Package rational holds exact numbers and rigorous bounds on inexact ones.
//
// A [Number] is a rational as a person writes it, kept in a form whose size is
// known before it is built. A [Real] may also have π, e, φ and roots in it. An
// [Enclosure] is an interval that is certain to hold a real number; [Pi] and [Arctan]
// return them. Values of these types never change,
// so they may be copied and shared between goroutines.
package rational

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"example.com/galperin/internal/bigmul"
)

// MaxDigits is the most decimal digits that [Parse], [Number.Mul], [Number.Pow]
// and [Number.Quo] allow in a numerator or a denominator.
const MaxDigits = 2_100_000_000

var (
	// ErrSyntax is matched by every error for text that is not a number.
	ErrSyntax = errors.New("not a number")
	// ErrTooLong is matched by every error for a number past [MaxDigits].
	ErrTooLong = errors.New("too long: the limit is 2,100,000,000 digits in a numerator or denominator")

	errDivideByZero = fmt.Errorf("%w: it divides by zero", ErrSyntax)
)

var one, ten = big.NewInt(1), big.NewInt(10)

// A Number is an exact rational, held as a product of powers so that 10^1e8
// costs nothing until its digits are asked for. The zero value is 0.
type Number struct {
	sign   int
	powers []power // bases above 1, no two equal
	text   string  // how it was written, if it was
	isSum  bool    // that text has several terms
	// far is the exponent of a further power of ten, which is past MaxDigits, or nil.
	far *big.Int
}

type power struct {
	base *big.Int
	sum  *longSum // stands for the base, if that is nil
	exp  int64
}

func (p power) hasBaseOf(q power) bool {
	return p.sum == q.sum && (p.sum != nil || p.base.Cmp(q.base) == 0)
}

func (p power) baseLog10() float64 {
	if p.sum != nil {
		return p.sum.log10
	}
	return log10(p.base)
}

// FromInt64 returns n as a Number.
func FromInt64(n int64) Number { return FromInt(big.NewInt(n)) }

// FromInt returns a copy of n as a Number.
func FromInt(n *big.Int) Number {
	return Number{sign: n.Sign()}.times(new(big.Int).Abs(n), 1)
}

// FromRat returns a copy of r as a Number.
func FromRat(r *big.Rat) Number { return FromFraction(r.Num(), r.Denom()) }

// FromFraction returns num/den without reducing it. It panics if den is 0, as
// math/big does.
func FromFraction(num, den *big.Int) Number {
	if den.Sign() == 0 {
		panic("rational: division by zero")
	}
	x := FromInt(num).times(new(big.Int).Abs(den), -1)
	x.sign *= den.Sign()
	return x
}

// times returns x·base^exp.
func (x Number) times(base *big.Int, exp int64) Number {
	if base.Cmp(one) == 0 {
		return x
	}
	return x.with(power{base: base, exp: exp})
}

// with returns x times one more power.
func (x Number) with(factor power) Number {
	if x.sign == 0 || factor.exp == 0 {
		return x
	}
	powers := make([]power, 0, len(x.powers)+1)
	for _, p := range x.powers {
		if p.hasBaseOf(factor) {
			factor.exp += p.exp
		} else {
			powers = append(powers, p)
		}
	}
	if factor.exp != 0 {
		powers = append(powers, factor)
	}
	return Number{sign: x.sign, powers: powers, far: x.far}
}

// Sign returns −1, 0 or 1.
func (x Number) Sign() int { return x.sign }

// Neg returns −x.
func (x Number) Neg() Number {
	switch {
	case x.sign == 0 || x.text == "":
	case x.isSum:
		x.text, x.isSum = "-("+x.text+")", false
	case x.text[0] == '-':
		x.text = x.text[1:]
	case x.text[0] == '+':
		x.text = "-" + x.text[1:]
	default:
		x.text = "-" + x.text
	}
	x.sign = -x.sign
	return x
}

// Pow returns x^n without building it.
func (x Number) Pow(n int64) (Number, error) {
	switch {
	case n == 0:
		return Number{sign: 1}, nil
	case x.sign == 0 && n < 0:
		return Number{}, errDivideByZero
	}
	if num, den := x.Size(); max(num, den)*math.Abs(float64(n)) >= MaxDigits {
		return Number{}, ErrTooLong
	}
	z := Number{sign: x.sign, powers: slices.Clone(x.powers)}
	for i := range z.powers {
		z.powers[i].exp *= n
	}
	if n%2 == 0 {
		z.sign *= z.sign
	}
	return z, nil
}

// Mul returns x·y without building it.
func (x Number) Mul(y Number) (Number, error) { return x.timesPower(y, 1).withinLimit() }

// Quo returns x/y without building it.
func (x Number) Quo(y Number) (Number, error) {
	if y.sign == 0 {
		return Number{}, errDivideByZero
	}
	return x.timesPower(y, -1).withinLimit()
}

// timesPower returns x·y^n, where n is 1 or −1.
func (x Number) timesPower(y Number, n int64) Number {
	if x.sign == 0 || y.sign == 0 {
		return Number{}
	}
	z := Number{sign: x.sign * y.sign, powers: x.powers}
	for _, p := range y.powers {
		z = z.with(power{p.base, p.sum, n * p.exp})
	}
	if x.far != nil || y.far != nil {
		tens := new(big.Int).Mul(cmp.Or(y.far, zero), big.NewInt(n))
		return z.timesTen(tens.Add(tens, cmp.Or(x.far, zero)))
	}
	return z
}

// timesTen returns x·10^n, for an x with no far power.
func (x Number) timesTen(n *big.Int) Number {
	if n.CmpAbs(big.NewInt(MaxDigits)) > 0 {
		return Number{sign: x.sign, powers: x.powers, far: n}
	}
	return x.times(ten, n.Int64())
}

// Cmp returns −1, 0 or 1 as x is less than, equal to or greater than y. It builds
// no more of their digits than it takes to tell them apart.
func (x Number) Cmp(y Number) int {
	if x.sign != y.sign || x.sign == 0 {
		return cmp.Compare(x.sign, y.sign)
	}
	quotient := x.timesPower(y, -1)
	if num, den := quotient.Size(); math.Abs(num-den) > 1e-9*(1+min(num, den)) {
		return x.sign * cmp.Compare(num, den)
	}
	for bits := uint(128); ; bits *= 4 {
		num, den := quotient.EncloseFraction(bits)
		if sign, ok := num.Sub(den, bits).Sign(); ok {
			return x.sign * sign
		}
	}
}

func (x Number) withinLimit() (Number, error) {
	if num, den := x.Size(); max(num, den) >= MaxDigits {
		return Number{}, ErrTooLong
	}
	return x, nil
}

// Size returns the decimal logarithms of the two integers that
// [Number.Fraction] would build: their lengths in digits, near enough.
func (x Number) Size() (num, den float64) {
	for _, p := range x.powers {
		if size := float64(p.exp) * p.baseLog10(); size > 0 {
			num += size
		} else {
			den -= size
		}
	}
	if x.far != nil {
		size, _ := x.far.Float64()
		num, den = num+max(size, 0), den+max(-size, 0)
	}
	return num, den
}

// Log10 estimates log₁₀|x| without building x. It is −Inf for 0.
func (x Number) Log10() float64 {
	if x.sign == 0 {
		return math.Inf(-1)
	}
	num, den := x.Size()
	return num - den
}

// log10 estimates the logarithm of n > 0, and is exact for 10.
func log10(n *big.Int) float64 {
	if n.Cmp(ten) == 0 {
		return 1
	} else if n.IsUint64() {
		return math.Log10(float64(n.Uint64()))
	}
	drop := n.BitLen() - 64
	top := new(big.Int).Rsh(n, uint(drop)).Uint64()
	return math.Log10(float64(top)) + float64(drop)*(math.Ln2/math.Ln10)
}

// Fraction builds x as num/den with den > 0. The two may share a factor,
// because removing it takes time quadratic in their length. It panics if
// [Number.RoundScaled] has taken x far past [MaxDigits].
func (x Number) Fraction() (num, den *big.Int) {
	if x.far != nil {
		panic("rational: " + ErrTooLong.Error())
	}
	num, den = big.NewInt(int64(x.sign)), big.NewInt(1)
	for _, p := range x.powers {
		factor := p.base
		if p.sum != nil {
			factor = p.sum.build()
		}
		if exp := uint64(max(p.exp, -p.exp)); exp > 1 {
			factor = bigmul.Pow(factor, exp)
		}
		if p.exp > 0 {
			num = bigmul.Mul(num, factor)
		} else {
			den = bigmul.Mul(den, factor)
		}
	}
	return num, den
}

// EncloseFraction encloses the two integers of [Number.Fraction] to about the given
// bits, without building the rest. An integer that fits those bits is held exactly.
func (x Number) EncloseFraction(bits uint) (num, den Enclosure) {
	if top, bottom := x.Size(); max(top, bottom)*(math.Ln10/math.Ln2) <= float64(bits) {
		num.mid, den.mid = x.Fraction()
		return num, den
	}
	bits += 64 // each squaring doubles the error so far
	num, den = Enclosure{mid: big.NewInt(int64(x.sign))}, Enclosure{mid: one}
	include := func(base Enclosure, exp *big.Int) {
		side := &num
		if exp.Sign() < 0 {
			side, exp = &den, new(big.Int).Neg(exp)
		}
		*side = side.Mul(base.pow(exp, bits), bits)
	}
	for _, p := range x.powers {
		if p.sum != nil {
			include(p.sum.enclose(bits), big.NewInt(p.exp))
		} else {
			include(Enclosure{mid: p.base}, big.NewInt(p.exp))
		}
	}
	if x.far != nil {
		include(Enclosure{mid: ten}, x.far)
	}
	return num, den
}

// Enclose encloses x to about the given bits, without building the rest.
func (x Number) Enclose(bits uint) Enclosure {
	num, den := x.EncloseFraction(bits)
	if _, bottom := x.Size(); bottom == 0 {
		return num
	}
	return num.Quo(den, bits)
}

// Rat builds x in lowest terms.
func (x Number) Rat() *big.Rat {
	return new(big.Rat).SetFrac(x.Fraction())
}

// Int builds x if it is an integer.
func (x Number) Int() (n *big.Int, ok bool) {
	if x.sign != 0 && x.Log10() < -1 {
		return nil, false
	}
	num, den := x.Fraction()
	if den.Cmp(one) == 0 {
		return num, true
	}
	n = bigmul.Quo(num.Abs(num), den)
	if bigmul.Mul(n, den).Cmp(num) != 0 {
		return nil, false
	}
	return n.Mul(n, big.NewInt(int64(x.sign))), true
}

// Float64 returns the float64 nearest to x, which may be 0 or infinite.
func (x Number) Float64() float64 {
	if size := x.Log10(); math.Abs(size) > 400 {
		return float64(x.sign) * math.Pow(10, size)
	}
	f, _ := x.Rat().Float64()
	return f
}

// String returns x as it was written, or else as an integer or a fraction.
func (x Number) String() string {
	if x.text != "" {
		return x.text
	}
	num, den := x.Fraction()
	if den.Cmp(one) == 0 {
		return bigmul.Decimal(num)
	}
	return bigmul.Decimal(num) + "/" + bigmul.Decimal(den)
}

// MarshalText writes x so that [Parse] reads it back. A power is left as one.
func (x Number) MarshalText() ([]byte, error) {
	if x.text != "" || !slices.ContainsFunc(x.powers, func(p power) bool { return p.exp > 1 || p.exp < -1 || p.sum != nil }) {
		return []byte(x.String()), nil
	}
	factors := make([]string, len(x.powers))
	for i, p := range x.powers {
		if p.sum != nil {
			first, _ := p.sum.x.MarshalText()
			second, _ := p.sum.y.MarshalText()
			factors[i] = fmt.Sprintf("(%s+%s)^%d", first, second, p.exp)
		} else {
			factors[i] = bigmul.Decimal(p.base) + "^" + strconv.FormatInt(p.exp, 10)
		}
	}
	if x.sign < 0 {
		factors[0] = "-" + factors[0]
	}
	return []byte(strings.Join(factors, "*")), nil
}

// UnmarshalText sets x to what [Parse] reads, and leaves it alone on an error.
func (x *Number) UnmarshalText(text []byte) error {
	read, err := Parse(string(text))
	if err == nil {
		*x = read
	}
	return err
}
