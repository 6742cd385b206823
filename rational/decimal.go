package rational

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/galperin/internal/bigmul"
)

const log10Of2 = math.Ln2 / math.Ln10

// A decimal is ±0.digits × 10^point, with no zero at the end of digits.
type decimal struct {
	sign   int
	digits string
	point  int
	far    *big.Int // added to point, if it is not nil
}

// Decimal returns the number of the given significant digits that is nearest
// to every number in x. It returns false if x is too wide to tell which that is,
// or is beyond 10^±[MaxDigits]. The result prints as fmt's %g would at that precision.
func (x Enclosure) Decimal(digits int) (Number, bool) {
	sign, ok := x.Sign()
	if sign == 0 {
		return Number{}, ok
	}
	if math.Abs(float64(x.Exponent()))*log10Of2 > MaxDigits {
		return Number{}, false
	}
	digits = max(digits, 1)
	mid, rad := x.parts()
	work, spare := blank(0)
	low, high := work.mid.Abs(mid), work.rad
	high.Add(low, rad)
	low.Sub(low, rad)

	// Scale both ends to integers of a few more digits than wanted.
	tens := digits + 2 - int(math.Floor(float64(low.BitLen()+x.exp)*log10Of2))
	low, aboveLow := scale(low, x.exp, tens, spare)
	high, aboveHigh := scale(high, x.exp, tens, spare)
	// Rounding never goes down as its argument goes up, so if the two ends
	// round alike, everything between them does.
	d := roundDigits(sign, low, tens, digits, aboveLow)
	if (aboveLow != aboveHigh || low.Cmp(high) != 0) && d != roundDigits(sign, high, tens, digits, aboveHigh) {
		return Number{}, false
	}
	return d.number(digits), true
}

// String writes an interval that holds x, with a centre of about 20 digits at most,
// as in "3.14159265 ± 2.1e-07". A short exact number stands alone, and the whole
// line is "0 ± Inf".
func (x Enclosure) String() string {
	const digits, bits = 20, 256
	switch {
	case x.isZero():
		return "0"
	case x.unbounded:
		return "0 ± Inf"
	}
	// In units of 10^last, the centre and the radius are short integers.
	mid, rad := x.parts()
	last := int(math.Floor(float64(x.exp+mid.BitLen())*log10Of2)) - digits
	if rad.Sign() > 0 {
		last = max(last, int(math.Floor(float64(x.exp+rad.BitLen()-1)*log10Of2))-1)
	}
	for _, half := range []int{last / 2, last - last/2} { // each of which is in range
		power := Enclosure{mid: ten}.pow(big.NewInt(int64(max(half, -half))), bits)
		if half <= 0 {
			x = x.Mul(power, bits)
		} else {
			x = x.Quo(power, bits)
		}
	}
	if x.unbounded {
		return x.String()
	}
	x = x.at(0)
	write := func(n *big.Int) string {
		text := new(big.Int).Abs(n).String()
		return decimal{sign: n.Sign(), digits: strings.TrimRight(text, "0"), point: len(text) + last}.number(digits + 1).String()
	}
	if x.rad.Sign() == 0 {
		return write(x.mid)
	}
	return write(x.mid) + " ± " + write(x.rad)
}

// Round returns the number of the given significant digits that is nearest to
// x, with ties to even. The result prints as fmt's %g would at that precision.
func (x Number) Round(digits int) Number {
	digits = max(digits, 1)
	return x.decimal(digits).number(digits)
}

// RoundScaled is [Number.Round] for x·10^tens, where nil stands for 0. The exponent may be
// of any size. A result past [MaxDigits] can be printed, rounded and compared, but not built.
func (x Number) RoundScaled(tens *big.Int, digits int) Number {
	if tens != nil {
		x.far = new(big.Int).Add(tens, cmp.Or(x.far, zero))
	}
	return x.Round(digits)
}

// Scientific writes x to the given significant digits, as in 2.50e-07.
func (x Number) Scientific(digits int) string {
	digits = max(digits, 1)
	d := x.decimal(digits)
	d.digits += strings.Repeat("0", digits-len(d.digits))
	return d.scientific()
}

func (x Number) decimal(digits int) decimal {
	if x.sign == 0 {
		return decimal{point: 1}
	}
	if far := x.far; far != nil {
		x.far = nil
		d := x.decimal(digits)
		if far = new(big.Int).Add(far, big.NewInt(int64(d.point))); far.CmpAbs(big.NewInt(MaxDigits)) > 0 {
			d.point, d.far = 0, far
		} else {
			d.point = int(far.Int64())
		}
		return d
	}
	tens := digits + 2 - int(math.Floor(x.Log10()))
	num, den := x.times(ten, int64(tens)).Fraction()
	q := bigmul.Quo(num.Abs(num), den)
	return roundDigits(x.sign, q, tens, digits, bigmul.Mul(q, den).Cmp(num) != 0)
}

// scale returns the floor of n·2^twos·10^tens for n > 0, and whether that
// dropped a fraction. It overwrites n and spare.
func scale(n *big.Int, twos, tens int, spare *big.Int) (floor *big.Int, above bool) {
	if tens > 0 {
		n.Set(bigmul.SetMul(spare, n, powerOfTen(tens)))
	}
	if twos < 0 {
		above = n.TrailingZeroBits() < uint(-twos)
		n.Rsh(n, uint(-twos))
	} else {
		n.Lsh(n, uint(twos))
	}
	if tens >= 0 {
		return n, above
	}
	divisor := powerOfTen(-tens)
	floor = bigmul.Quo(n, divisor)
	return floor, above || bigmul.Mul(floor, divisor).Cmp(n) != 0
}

var smallPowersOfTen = sync.OnceValue(func() (powers [64]*big.Int) {
	for i := range powers {
		powers[i] = bigmul.Pow(ten, uint64(i))
	}
	return powers
})

func powerOfTen(n int) *big.Int {
	if n < 64 {
		return smallPowersOfTen()[n]
	}
	return bigmul.Pow(ten, uint64(n))
}

// roundDigits rounds n·10^−tens, or a little more than that if above is set,
// to nearest even. The integer n has more than the digits wanted.
func roundDigits(sign int, n *big.Int, tens, digits int, above bool) decimal {
	text := bigmul.Decimal(n)
	point := len(text) - tens
	kept, dropped := text[:digits], strings.TrimRight(text[digits:], "0")
	if dropped > "5" || dropped == "5" && (above || kept[digits-1]%2 == 1) {
		if kept = strings.TrimRight(kept, "9"); kept == "" {
			return decimal{sign: sign, digits: "1", point: point + 1}
		}
		kept = kept[:len(kept)-1] + string(kept[len(kept)-1]+1)
	}
	return decimal{sign: sign, digits: strings.TrimRight(kept, "0"), point: point}
}

func (d decimal) number(precision int) Number {
	if d.sign == 0 {
		return Number{}
	}
	// The digits do not end in 0, so their base is not ten.
	x := Number{sign: d.sign, far: d.far, powers: []power{{base: bigmul.ParseDecimal(d.digits), exp: 1}, {base: ten, exp: int64(d.point - len(d.digits))}}}
	x.powers = slices.DeleteFunc(x.powers, func(p power) bool { return p.exp == 0 || p.base.Cmp(one) == 0 })
	switch {
	case d.far != nil || d.point < -3 || d.point > precision:
		x.text = d.scientific()
	case d.point <= 0:
		x.text = d.minus() + "0." + strings.Repeat("0", -d.point) + d.digits
	case d.point < len(d.digits):
		x.text = d.minus() + d.digits[:d.point] + "." + d.digits[d.point:]
	default:
		x.text = d.minus() + d.digits + strings.Repeat("0", d.point-len(d.digits))
	}
	return x
}

func (d decimal) minus() string {
	if d.sign < 0 {
		return "-"
	}
	return ""
}

func (d decimal) scientific() string {
	mantissa := d.digits
	if len(mantissa) > 1 {
		mantissa = mantissa[:1] + "." + mantissa[1:]
	}
	if d.far != nil {
		return fmt.Sprintf("%s%se%+d", d.minus(), mantissa, new(big.Int).Add(d.far, big.NewInt(int64(d.point-1))))
	}
	marker, exponent := "e+", d.point-1 // without fmt, since a trace has millions
	if exponent < 0 {
		marker, exponent = "e-", -exponent
	}
	if exponent < 10 {
		marker += "0"
	}
	return d.minus() + mantissa + marker + strconv.Itoa(exponent)
}
