package collide

import (
	"context"
	"math/big"

	"example.com/galperin/rational"
)

// marginDigits is the number of significant digits in a margin.
const marginDigits = 6

// Margin returns the distance from π/θ to the nearest integer, correctly
// rounded to six significant digits. Rounded arithmetic miscounts where its
// drift exceeds the margin.
func Margin(ctx context.Context, s System) (rational.Number, error) {
	if err := s.CheckRational(); err != nil {
		return rational.Number{}, err
	}
	return margin(ctx, s, marginDigits)
}

func margin(ctx context.Context, s System, digits int) (rational.Number, error) {
	c := newClosedForm(s, new(piSource))
	if c.isNiven() {
		return rational.Number{}, nil
	}
	// Elsewhere π/θ is irrational, so it lies on no boundary of rounding.
	for bits := c.bits + 4*uint(max(digits-marginDigits, 0)); ; bits *= 2 {
		turns, err := c.turns(ctx, bits)
		if err != nil {
			return rational.Number{}, err
		}
		if _, distance, ok := marginOf(turns, bits); ok {
			if margin, ok := distance.Decimal(digits); ok {
				return margin, nil
			}
		}
	}
}

// isNiven reports whether π/θ is an integer.
func (c closedForm) isNiven() bool {
	if c.system.Log10N() > 0.5 {
		return false
	}
	num, den := c.system.Ratio()
	is := func(p, q int64) bool { return compareFraction(num, den, p, q) == 0 }
	return is(1, 3) || is(1, 1) || is(3, 1)
}

// marginOf returns the floor of x and its distance from the nearest integer,
// if x is narrow enough to tell which integers those are.
func marginOf(x rational.Enclosure, bits uint) (floor *big.Int, distance rational.Enclosure, ok bool) {
	halves, ok := x.Shift(1).Floor()
	if !ok {
		return nil, distance, false
	}
	floor = new(big.Int).Rsh(halves, 1)
	distance = x.Sub(rational.Exactly(floor), bits)
	if halves.Bit(0) == 1 {
		distance = unit.Sub(distance, bits)
	}
	return floor, distance, true
}
