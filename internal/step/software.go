package step

import "math/big"

// software is a pair of blocks in big.Float.
type software struct {
	rec        Recurrence
	k          [3]*big.Float // the recurrence's constants
	a, b       *big.Float
	overflowed bool

	// Intermediate results. big.Float allocates if a result shares memory with
	// an operand, so none does.
	x, y, v, w *big.Float
}

func newSoftware(bits uint, rec Recurrence, num, den *big.Int) *software {
	fresh := func() *big.Float { return new(big.Float).SetPrec(bits) }
	s := &software{rec: rec, a: fresh(), b: fresh().SetInt64(-1), x: fresh(), y: fresh(), v: fresh(), w: fresh()}
	for i, k := range rec.constants(num, den) {
		s.k[i] = k.round(bits, big.ToNearestEven)
	}
	return s
}

// meet applies the recurrence.
func (s *software) meet() {
	a, b, x, y, v, w := s.a, s.b, s.x, s.y, s.v, s.w
	switch s.rec {
	case Coefficients:
		p, q, r := s.k[0], s.k[1], s.k[2]
		add(v, x.Mul(p, a), y.Mul(q, b))
		sub(w, x.Mul(r, a), y.Mul(p, b))
	case Quotient:
		d, e, t := s.k[0], s.k[1], s.k[2]
		v.Quo(add(w, x.Mul(d, a), y.Mul(e, b)), t)
		w.Quo(sub(b, double(x, a), y.Mul(d, b)), t)
	default:
		R, t := s.k[0], s.k[1]
		u := y.Quo(add(v, a, x.Mul(R, b)), t)
		sub(v, double(x, u), a)
		sub(w, x, b)
	}
	s.a, s.b, s.v, s.w = v, w, a, b
	s.overflowed = v.IsInf() || w.IsInf()
}

func (s *software) collide(n uint64) (count uint64) {
	for ; count < n && s.colliding(); count++ {
		if s.a.Sign() < 0 {
			s.a.Neg(s.a)
		} else {
			s.meet()
		}
	}
	return count
}

func (s *software) colliding() bool {
	return !s.overflowed && (s.a.Sign() < 0 || s.a.Cmp(s.b) > 0)
}

func (s *software) velocities() (a, b *big.Float) {
	if s.overflowed {
		return nil, nil
	}
	return new(big.Float).Copy(s.a), new(big.Float).Copy(s.b)
}

// double sets z = 2x.
func double(z, x *big.Float) *big.Float { return z.SetMantExp(x, 1) }

// add sets z = x + y, for three numbers of one precision.
//
// big.Float's Add takes time and memory in proportion to the gap between the
// exponents. From a gap of the precision plus two, the smaller term is under a
// quarter of the larger's last place, and the sum rounds to the larger. Add
// also panics on ∞ − ∞, for which ∞ serves as well as NaN.
func add(z, x, y *big.Float) *big.Float {
	gap, wide := int64(x.MantExp(nil))-int64(y.MantExp(nil)), int64(z.Prec())+2
	switch {
	case x.IsInf() || y.IsInf():
		return z.SetInf(false)
	case x.Sign() != 0 && gap >= wide:
		return z.Set(x)
	case y.Sign() != 0 && -gap >= wide:
		return z.Set(y)
	}
	return z.Add(x, y)
}

// sub sets z = x − y as add would, and spoils y.
func sub(z, x, y *big.Float) *big.Float { return add(z, x, y.Neg(y)) }
