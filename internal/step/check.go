package step

import (
	"fmt"
	"math/big"
)

// maxExactBits bounds the fractions of a check, and so its time. Those of a
// true step stay short, since they reduce to the velocities.
const maxExactBits = 2048

// check runs the step in exact fractions beside the elastic collision.
//
// Both are rational functions, so if they differ at all they differ almost
// everywhere. The first trial gives a message that can be checked by hand. The
// others take their numbers from the step's own digest, so that no step fits
// them but by a remote chance.
func (c *compiler) check() error {
	digest := c.digest()
	arbitrary := func(i uint64) *big.Rat {
		bits := mix(digest + i)
		return big.NewRat(1+int64(bits>>48), 1+int64(uint16(bits)))
	}
	// A divisor may vanish at one ratio or velocity and be fine at others.
	if err := c.trial(big.NewRat(4, 1), new(big.Rat), big.NewRat(-1, 1)); err != nil && c.err == nil {
		return err
	}
	c.err = nil
	if err := c.trial(arbitrary(0), new(big.Rat), big.NewRat(-1, 1)); err != nil {
		return err
	}
	return c.trial(arbitrary(1), arbitrary(2), arbitrary(3))
}

// trial follows the blocks from a and b, for long enough that a carried name
// can pass its value through all the others.
func (c *compiler) trial(R, a, b *big.Rat) error {
	vars := []*big.Rat{a, b}
	for range c.Vars[2:] {
		vars = append(vars, new(big.Rat))
	}
	constants := c.exactConstants(R)
	for range len(vars) + 2 {
		a, b := vars[0], vars[1]
		if vars = c.exactStep(constants, vars); c.err != nil {
			return c.err
		}
		if wantA, wantB := elastic(R, a, b); vars[0].Cmp(wantA) != 0 || vars[1].Cmp(wantB) != 0 {
			return fmt.Errorf("the step is not the elastic collision: at ratio %s, from a = %s and b = %s, it gives a = %s and b = %s, and should give a = %s and b = %s",
				brief(R), brief(a), brief(b), brief(vars[0]), brief(vars[1]), brief(wantA), brief(wantB))
		}
		vars[0] = new(big.Rat).Neg(vars[0])
	}
	return nil
}

// elastic returns the velocities after the blocks meet: each is reflected in
// that of the centre of mass.
func elastic(R, a, b *big.Rat) (*big.Rat, *big.Rat) {
	twice := new(big.Rat).Mul(R, b)
	twice.Add(twice, a).Quo(twice, new(big.Rat).Add(R, big.NewRat(1, 1))).Add(twice, twice)
	return new(big.Rat).Sub(twice, a), new(big.Rat).Sub(twice, b)
}

// exactConstants returns a slice like Ops, with the constants filled in.
func (c *compiler) exactConstants(R *big.Rat) []*big.Rat {
	values := make([]*big.Rat, len(c.Ops))
	for i, op := range c.Ops {
		if op.Kind != Const {
			continue
		}
		if x, ok := c.Exprs[op.X].at(Fraction{R.Num(), R.Denom()}); ok {
			values[i] = new(big.Rat).SetFrac(x.Num, x.Den)
		} else {
			c.fail(c.places[i], "division by an exact zero")
		}
	}
	return values
}

// exactStep returns the next values of the Vars, with v as its workspace.
func (c *compiler) exactStep(v, vars []*big.Rat) (next []*big.Rat) {
	copy(v, vars)
	for i, op := range c.Ops {
		if c.err != nil {
			return nil
		}
		switch z := new(big.Rat); op.Kind {
		case Neg:
			v[i] = z.Neg(v[op.X])
		case Cast, Round: // which are roundings, like those that the check leaves out
			v[i] = v[op.X]
		case Add:
			v[i] = z.Add(v[op.X], v[op.Y])
		case Sub:
			v[i] = z.Sub(v[op.X], v[op.Y])
		case Mul:
			v[i] = z.Mul(v[op.X], v[op.Y])
		case FMA:
			v[i] = z.Add(z.Mul(v[op.X], v[op.Y]), v[op.Z])
		case Quo:
			if v[op.Y].Sign() == 0 {
				c.fail(c.places[i], "division by an exact zero")
				return nil
			}
			v[i] = z.Quo(v[op.X], v[op.Y])
		}
		if max(v[i].Num().BitLen(), v[i].Denom().BitLen()) > maxExactBits {
			c.fail(c.places[i], "the exact value has over %d bits, which is too long to check", maxExactBits)
		}
	}
	for _, i := range c.Next {
		next = append(next, v[i])
	}
	return next
}

// brief writes x exactly if that is short.
func brief(x *big.Rat) string {
	if text := x.RatString(); len(text) <= 40 {
		return text
	}
	return new(big.Float).SetPrec(100).SetRat(x).Text('g', 20) + "…"
}
