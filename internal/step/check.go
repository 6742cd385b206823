package step

import (
	"fmt"
	"math/big"
	"slices"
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
	v := c.exactValues(Fraction{R.Num(), R.Denom()})
	if i := slices.Index(v, nil); i >= 0 {
		c.fail(c.places[i], "division by an exact zero")
	}
	v[0], v[1] = a, b
	for range len(c.Vars) + 2 {
		a, b := v[0], v[1]
		if c.exactStep(v); c.err != nil {
			return c.err
		}
		if wantA, wantB := elastic(R, a, b); v[0].Cmp(wantA) != 0 || v[1].Cmp(wantB) != 0 {
			return fmt.Errorf("the step is not the elastic collision: at ratio %s, from a = %s and b = %s, it gives a = %s and b = %s, and should give a = %s and b = %s",
				brief(R), brief(a), brief(b), brief(v[0]), brief(v[1]), brief(wantA), brief(wantB))
		}
		v[0] = new(big.Rat).Neg(v[0])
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

// exactValues returns a fraction for each of Ops, which is 0 but for the constants.
// One that divides by zero is nil.
func (p *Program) exactValues(ratio Fraction) []*big.Rat {
	v := make([]*big.Rat, len(p.Ops))
	for i, op := range p.Ops {
		if op.Kind != Const {
			v[i] = new(big.Rat)
		} else if x, ok := p.Exprs[op.X].at(ratio); ok {
			v[i] = x.rat()
		}
	}
	return v
}

// exactStep gives the Vars in v their next values.
func (c *compiler) exactStep(v []*big.Rat) {
	for i, op := range c.Ops {
		if op.Kind == Cast || op.Kind == Round { // which are roundings, like those that the check leaves out
			v[i] = v[op.X]
		} else if op.Kind >= Neg {
			v[i] = c.exactly(op, v)
		}
		if v[i] == nil {
			c.fail(c.places[i], "division by an exact zero")
		} else if max(v[i].Num().BitLen(), v[i].Denom().BitLen()) > maxExactBits {
			c.fail(c.places[i], "the exact value has over %d bits, which is too long to check", maxExactBits)
		}
		if c.err != nil {
			return
		}
	}
	for i, next := range c.Next {
		v[i] = v[next]
	}
}

// exactly returns the result of an operation on fractions, or nil if that is not finite.
func (p *Program) exactly(op Op, v []*big.Rat) *big.Rat {
	z, x, y := new(big.Rat), v[op.X], v[op.Y]
	switch op.Kind {
	case Neg:
		return z.Neg(x)
	case Add:
		return z.Add(x, y)
	case Sub:
		return z.Sub(x, y)
	case Mul:
		return z.Mul(x, y)
	case FMA:
		return z.Add(z.Mul(x, y), v[op.Z])
	case Cast:
		z, _ = p.Casts[op.Z].Round(Fraction{x.Num(), x.Denom()}).Rat(z)
		return z
	case Round:
		above := new(big.Rat).Add(x, big.NewRat(1, 2))
		n := new(big.Int).Div(above.Num(), above.Denom())
		if above.IsInt() && n.Bit(0) == 1 {
			n.Sub(n, one)
		}
		return z.SetInt(n)
	}
	if y.Sign() == 0 {
		return nil
	}
	return z.Quo(x, y)
}

// brief writes x exactly if that is short.
func brief(x *big.Rat) string {
	if text := x.RatString(); len(text) <= 40 {
		return text
	}
	return new(big.Float).SetPrec(100).SetRat(x).Text('g', 20) + "…"
}
