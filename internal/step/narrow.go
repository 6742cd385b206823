package step

import (
	"math"
	"math/big"
	"math/bits"
)

// maxNarrow is the highest precision that narrow handles. Each operation finds
// its result either exactly or to 61 bits or more, rounded to odd. Two bits
// beyond the precision are enough for that to round as the exact result does.
const maxNarrow = 59

// A word is the number m·2^(exp−62), where |m| has 62 bits, so that exp is
// big.Float's exponent. Zero has an exponent below all others.
type word struct{ m, exp int64 }

var zero = word{0, math.MinInt64 / 4}

// narrow is a pair of blocks in big.Float's arithmetic, with its range of
// exponents, at a precision that fits a machine word. It gives the bits that
// software does in a fraction of the time.
type narrow struct {
	last       uint64 // the last place kept, in a number of 63 bits
	rec        Recurrence
	k          [3]word // the recurrence's constants
	a, b       word
	overflowed bool
}

func newNarrow(bits uint, rec Recurrence, num, den *big.Int) *narrow {
	s := &narrow{last: 1 << (63 - bits), rec: rec, a: zero, b: word{-1 << 61, 1}}
	for i, k := range rec.constants(num, den) {
		s.k[i] = toWord(k.round(bits, big.ToNearestEven))
	}
	return s
}

// meet applies the recurrence.
func (s *narrow) meet() {
	a, b := s.a, s.b
	switch s.rec {
	case Coefficients:
		p, q, r := s.k[0], s.k[1], s.k[2]
		s.a = s.add(s.mul(p, a), s.mul(q, b))
		s.b = s.add(s.mul(r, a), s.mul(p, b).neg())
	case Quotient:
		d, e, t := s.k[0], s.k[1], s.k[2]
		s.a = s.quo(s.add(s.mul(d, a), s.mul(e, b)), t)
		s.b = s.quo(s.add(s.double(a), s.mul(d, b).neg()), t)
	default:
		R, t := s.k[0], s.k[1]
		twiceU := s.double(s.quo(s.add(a, s.mul(R, b)), t))
		s.a, s.b = s.add(twiceU, a.neg()), s.add(twiceU, b.neg())
	}
}

func (s *narrow) collide(n uint64) (count uint64) {
	for ; count < n && s.colliding(); count++ {
		if s.a.m < 0 {
			s.a = s.a.neg()
		} else {
			s.meet()
		}
	}
	return count
}

func (s *narrow) colliding() bool {
	a, b := s.a, s.b
	return !s.overflowed && (a.m < 0 || b.m < 0 || a.exp > b.exp || a.exp == b.exp && a.m > b.m)
}

func (s *narrow) velocities() (a, b *big.Float) {
	if s.overflowed {
		return nil, nil
	}
	return s.a.toFloat(), s.b.toFloat()
}

func (s *narrow) add(x, y word) word {
	if x.exp < y.exp {
		x, y = y, x
	}
	gap := min(uint64(x.exp-y.exp), 63)
	aligned := y.m >> gap
	if aligned<<gap != y.m {
		aligned |= 1 // y is then under an eighth of x, so the sum keeps 61 bits
	}
	return s.round(x.m+aligned, x.exp)
}

func (s *narrow) mul(x, y word) word {
	m, rest := bits.Mul64(magnitude(x.m), magnitude(y.m)<<2)
	return s.round(toOdd(m, rest, x.m^y.m), x.exp+y.exp)
}

// quo needs y ≠ 0.
func (s *narrow) quo(x, y word) word {
	m, rest := bits.Div64(magnitude(x.m), 0, magnitude(y.m)<<2)
	return s.round(toOdd(m, rest, x.m^y.m), x.exp-y.exp)
}

func (s *narrow) double(x word) word { return s.round(x.m, x.exp+1) }

// round rounds m·2^(exp−62) to nearest even. Like big.Float, it looks for
// underflow before rounding and for overflow after.
func (s *narrow) round(m, exp int64) word {
	u := magnitude(m)
	length := bits.Len64(u)
	if exp += int64(length) - 62; m == 0 || exp < big.MinExp {
		return zero
	}
	u <<= (63 - length) & 63
	u += s.last/2 - 1 + min(u&s.last, 1)
	if u = (u & -s.last) >> 1; u == 1<<62 {
		u, exp = u/2, exp+1
	}
	if exp > big.MaxExp {
		s.overflowed = true
	}
	return word{withSign(u, m), exp}
}

// toOdd makes m odd if a rest was cut off, and gives it a sign.
func toOdd(m, rest uint64, sign int64) int64 { return withSign(m|min(rest, 1), sign) }

func withSign(m uint64, sign int64) int64 { return int64(m) * (sign>>63 | 1) }

func magnitude(m int64) uint64 { return uint64(max(m, -m)) }

func (x word) neg() word { return word{-x.m, x.exp} }

func (x word) toFloat() *big.Float {
	z := new(big.Float).SetInt64(x.m)
	return z.SetMantExp(z.SetMantExp(z, -62), int(x.exp))
}

// toWord needs x to be finite, and of at most 62 bits.
func toWord(x *big.Float) word {
	if x.Sign() == 0 {
		return zero
	}
	mant := new(big.Float)
	exp := x.MantExp(mant)
	m, _ := mant.SetMantExp(mant, 62).Int64()
	return word{m, int64(exp)}
}
