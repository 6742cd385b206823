package rational

import (
	"fmt"
	"math"
	"math/big"
)

// A sum of up to shortSumDigits is built at once. A longer one waits, as a power does,
// and may have other such sums inside it, to a depth that keeps it quick to enclose.
const shortSumDigits, maxSumDepth = 20_000, 10

// A longSum is the positive integer x + y, not yet built.
type longSum struct {
	x, y  Number // integers
	log10 float64
	lost  uint // a bound on the bits that cancel
	depth int
}

// Add returns x + y. A long sum is not built, so that its size is known first. The
// error matches [ErrTooLong], also if the terms cancel in over 300,000 digits.
func (x Number) Add(y Number) (Number, error) {
	if x.sign == 0 {
		return y.timesPower(Number{sign: 1}, 1), nil
	} else if y.sign == 0 {
		return y.Add(x)
	}
	// If x/y = p/q, then x + y = (p + q)·y/q. So the powers that they share stay powers.
	ratio, err := x.Quo(y)
	if err != nil {
		return Number{}, err
	}
	p, q := Number{sign: ratio.sign}, Number{sign: 1}
	for _, f := range ratio.powers {
		if f.exp > 0 {
			p.powers = append(p.powers, f)
		} else {
			q.powers = append(q.powers, power{f.base, f.sum, -f.exp})
		}
	}
	total, err := addIntegers(p, q)
	if err != nil {
		return Number{}, err
	}
	return total.Mul(y.timesPower(q, -1))
}

func addIntegers(x, y Number) (Number, error) {
	s := &longSum{x: x, y: y, depth: max(x.sumDepth(), y.sumDepth()) + 1}
	if max(x.Log10(), y.Log10()) <= shortSumDigits {
		return FromInt(s.build()), nil
	} else if s.depth > maxSumDepth {
		return Number{}, tooLong(fmt.Sprintf("a sum of over 20,000 digits may have %d terms", maxSumDepth+1))
	}
	for ; s.lost <= 1<<20; s.lost = max(64, 4*s.lost) {
		switch sign, ok := s.enclose(0).Sign(); {
		case ok && sign == 0:
			return Number{}, nil
		case ok:
			if sign < 0 {
				s.x, s.y = x.Neg(), y.Neg()
			}
			s.lost += 64
			s.log10 = s.enclose(64).log10()
			return Number{sign: sign, powers: []power{{sum: s, exp: 1}}}, nil
		}
	}
	return Number{}, tooLong("its terms cancel in over 300,000 digits")
}

func (s *longSum) build() *big.Int {
	x, _ := s.x.Fraction()
	y, _ := s.y.Fraction()
	return x.Add(x, y)
}

func (s *longSum) enclose(bits uint) Enclosure {
	bits += s.lost + 8
	return s.x.Enclose(bits).Add(s.y.Enclose(bits), bits)
}

func (x Number) sumDepth() (depth int) {
	for _, p := range x.powers {
		if p.sum != nil {
			depth = max(depth, p.sum.depth)
		}
	}
	return depth
}

// HasLongSum reports whether x holds a sum that [Number.Add] did not build. Such a
// number can be so near another that to compare them is to build it.
func (x Number) HasLongSum() bool { return x.sumDepth() > 0 }

// log10 estimates log₁₀ of the size of the centre.
func (x Enclosure) log10() float64 {
	mid, _ := x.parts()
	if mid.Sign() == 0 {
		return math.Inf(-1)
	}
	return log10(new(big.Int).Abs(mid)) + float64(x.exp)*log10Of2
}

// A tooLong is an [ErrTooLong] for another limit than that of [MaxDigits].
type tooLong string

func (e tooLong) Error() string        { return "too long: " + string(e) }
func (e tooLong) Is(target error) bool { return target == ErrTooLong }
