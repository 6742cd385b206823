package rational

import (
	"context"
	"math"
	"math/big"
)

// Arctan returns an enclosure of arctan x that is good to about the given
// significant bits, if x is.
//
// Every step is an identity carried out on enclosures, but for one cut:
//
//   - arctan x = 2·arctan(x/(1 + √(1 + x²))) halves the angle until x is small.
//   - For |x| < 1 the terms of x − x³/3 + x⁵/5 − … alternate and shrink, so the
//     sum misses by less than the first power left out, and is widened by that.
func Arctan(ctx context.Context, x Enclosure, bits uint) (Enclosure, error) {
	// A halving costs about as much as 8 terms; this size balances the two.
	small := -2 - int(math.Sqrt(float64(bits)/16))
	bits += 32
	unit := Enclosure{mid: one}

	halvings := 0
	for ; x.Exponent() > small; halvings++ {
		if err := ctx.Err(); err != nil {
			return Enclosure{}, err
		}
		// From any angle below π/2, a narrow x is small by now.
		if x.unbounded || halvings > 8-small {
			return Enclosure{rad: big.NewInt(2)}, nil
		}
		secant := x.Mul(x, bits).Add(unit, bits).Sqrt(bits)
		x = x.Quo(secant.Add(unit, bits), bits)
	}
	if x.isZero() {
		return x, nil
	}

	last := x.Exponent() - int(bits) // the weight of the last bit wanted
	needed := func(exponent int) uint { return uint(max(exponent-last, radiusBits)) }
	step := x.Mul(x, needed(3*x.Exponent())).Neg()
	sum, power := x, x
	for n := int64(3); ; n += 2 {
		if err := ctx.Err(); err != nil {
			return Enclosure{}, err
		}
		termBits := needed(power.Exponent() + step.Exponent())
		if power = power.Mul(step, termBits); power.Exponent() < last {
			return sum.Widen(power, bits).Shift(halvings), nil
		}
		sum = sum.Add(power.Quo(Enclosure{mid: big.NewInt(n)}, termBits), bits)
	}
}
