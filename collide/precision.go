package collide

import (
	"context"
	"math"
	"math/big"

	"example.com/galperin/rational"
)

// A precision is the significant bits that arithmetic on enclosures keeps. Sums and
// products of integers are not rounded while they fit. So whatever is computed from
// an experiment's integers without a quotient or a root is exact at a high enough
// precision, and its sign is then decided even if it is 0.
type precision uint

// exactly is a precision at which integers are never rounded.
const exactly precision = math.MaxInt / 8

// mul skips a product by 1, which many are.
func (p precision) mul(x rational.Enclosure, more ...rational.Enclosure) rational.Enclosure {
	for _, y := range more {
		if x == unit {
			x = y
		} else if y != unit {
			x = x.Mul(y, uint(p))
		}
	}
	return x
}

func (p precision) add(x, y rational.Enclosure) rational.Enclosure { return x.Add(y, uint(p)) }
func (p precision) sub(x, y rational.Enclosure) rational.Enclosure { return x.Sub(y, uint(p)) }
func (p precision) sqrt(x rational.Enclosure) rational.Enclosure   { return x.Sqrt(uint(p)) }

func (p precision) quo(x, y rational.Enclosure) rational.Enclosure {
	if y == unit {
		return x
	}
	return x.Quo(y, uint(p))
}

// fraction encloses the integers of x, and 1 as the unit that mul and quo know.
func (p precision) fraction(x rational.Number) (num, den rational.Enclosure) {
	num, den = x.EncloseFraction(uint(p))
	top, bottom := x.Size()
	if top == 0 && x.Sign() > 0 {
		num = unit
	}
	if bottom == 0 {
		den = unit
	}
	return num, den
}

// round returns num/den·10^tens to the digits wanted, if the enclosures decide it. Exact
// integers always do. Zero digits asks for lowest terms, which only they can give.
func (p precision) round(num, den rational.Enclosure, tens *big.Int, digits int) (x rational.Number, ok bool) {
	if digits > 0 && p != exactly {
		quotient := p.quo(num, den)
		scaled := p.rescale(surd{c: quotient, tens: tens}, quotient.Exponent())
		if x, ok = scaled.c.Decimal(digits); ok && scaled.tens != nil {
			return x.RoundScaled(scaled.tens, digits), true
		} else if ok {
			return x, true
		}
	}
	top, topOK := exactInteger(num)
	bottom, bottomOK := exactInteger(den)
	switch {
	case !topOK || !bottomOK:
		return x, false
	case digits == 0:
		return rational.FromRat(new(big.Rat).SetFrac(top, bottom)), true
	}
	return rational.FromFraction(top, bottom).RoundScaled(tens, digits), true // rounding needs no lowest terms
}

// rescale moves about 2^exponent from a surd's c and σ to its tens, if that is far from 1.
func (p precision) rescale(x surd, exponent int) surd {
	if max(exponent, -exponent) < 2048 || p == exactly {
		return x
	}
	tens := int64(float64(exponent) / log2Of10)
	tens = max(-rational.MaxDigits+1, min(tens, rational.MaxDigits-1))
	if sign, _ := x.c.Sign(); sign == 0 {
		return x
	}
	factor, _ := rational.FromInt64(10).Pow(-tens)
	scale := p.quo(p.fraction(factor))
	x = surd{p.mul(x.c, scale), p.mul(x.sigma, scale), sum(x.tens, big.NewInt(tens))}
	return p.rescale(x, x.c.Exponent())
}

// sum adds two integers, either of which may be nil for 0.
func sum(x, y *big.Int) *big.Int {
	switch {
	case x == nil:
		return y
	case y == nil:
		return x
	}
	return new(big.Int).Add(x, y)
}

// exactInteger returns the integer that x holds, if it holds nothing else.
func exactInteger(x rational.Enclosure) (*big.Int, bool) {
	n, ok := x.Floor()
	if !ok {
		return nil, false
	}
	sign, ok := x.Sub(rational.Exactly(n), uint(n.BitLen()+guard)).Sign()
	return n, ok && sign == 0
}

// refine doubles the precision until an attempt decides. Each attempt after the
// first is charged to the budget, as so many products.
func refine(ctx context.Context, bits precision, work float64, attempt func(precision) (bool, error)) error {
	for {
		if ok, err := attempt(bits); ok || err != nil {
			return err
		}
		bits *= 2
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := chargeRetry(ctx, products(work, float64(bits))); err != nil {
			return err
		}
	}
}
