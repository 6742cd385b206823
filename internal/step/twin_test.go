package step

import (
	"math"
	"math/big"
)

// The twin rounds exact fractions, as the definitions say. A nil is a number that
// is not finite.

func powerOfTwo(e int) *big.Rat {
	if e < 0 {
		return new(big.Rat).SetFrac(one, new(big.Int).Lsh(one, uint(-e)))
	}
	return new(big.Rat).SetInt(new(big.Int).Lsh(one, uint(e)))
}

func roundExactly(x *big.Rat, f Format, r Rounding, draw uint64) *big.Rat {
	if x.Sign() == 0 {
		return x
	}
	emin, emax := f.Exponents()
	size, e := new(big.Rat).Abs(x), x.Num().BitLen()-x.Denom().BitLen()
	if size.Cmp(powerOfTwo(e)) < 0 {
		e--
	}
	place := powerOfTwo(max(e, emin) + 1 - int(f.Bits))
	units := new(big.Rat).Quo(size, place)
	below := new(big.Int).Quo(units.Num(), units.Denom())
	rest := units.Sub(units, new(big.Rat).SetInt(below))

	outward := r == Up && x.Sign() > 0 || r == Down && x.Sign() < 0
	away := outward && rest.Sign() > 0
	switch r {
	case Nearest:
		side := rest.Cmp(big.NewRat(1, 2))
		away = side > 0 || side == 0 && below.Bit(0) == 1
	case Stochastic:
		random := new(big.Rat).SetUint64(draw)
		away = rest.Add(rest, random.Mul(random, powerOfTwo(-64))).Cmp(big.NewRat(1, 1)) >= 0
	}
	if away {
		below.Add(below, one)
	}
	size.Mul(size.SetInt(below), place)
	if e >= emax && size.Cmp(largestOf(f)) > 0 {
		if outward || r == Nearest || r == Stochastic {
			return nil
		}
		size = largestOf(f)
	}
	return size.Mul(size, big.NewRat(int64(x.Sign()), 1))
}

func largestOf(f Format) *big.Rat {
	if f.Name == "e4m3fn" {
		return big.NewRat(448, 1)
	}
	_, emax := f.Exponents()
	return new(big.Rat).Sub(powerOfTwo(emax+1), powerOfTwo(emax+1-int(f.Bits)))
}

// resultExactly is one operation of a's program, rounded.
func resultExactly(a Arithmetic, op Op, x, y, z *big.Rat, random *generator) *big.Rat {
	if op.Kind == Cast {
		a.Format = a.Program.Casts[op.Z]
	}
	result := operateExactly(op.Kind, x, y, z)
	if result == nil || op.Kind == Neg {
		return result
	}
	return roundExactly(result, a.Format, a.Rounding, random.draw())
}

func operateExactly(kind Kind, x, y, z *big.Rat) *big.Rat {
	switch result := new(big.Rat); {
	case x == nil || y == nil || z == nil:
	case kind == Neg:
		return result.Neg(x)
	case kind == Cast:
		return x
	case kind == Round:
		result.Add(x, big.NewRat(1, 2))
		n := new(big.Int).Div(result.Num(), result.Denom())
		if result.IsInt() && n.Bit(0) == 1 {
			n.Sub(n, one)
		}
		return result.SetInt(n)
	case kind == Add:
		return result.Add(x, y)
	case kind == Sub:
		return result.Sub(x, y)
	case kind == Mul:
		return result.Mul(x, y)
	case kind == FMA:
		return result.Add(result.Mul(x, y), z)
	case y.Sign() != 0:
		return result.Quo(x, y)
	}
	return nil
}

func fraction(x *big.Rat) Fraction { return Fraction{x.Num(), x.Denom()} }

func ratOf(x *big.Float) *big.Rat {
	if x == nil {
		return nil
	}
	r, _ := x.Rat(nil)
	return r
}

func equal(x, y *big.Rat) bool { return x == y || x != nil && y != nil && x.Cmp(y) == 0 }

// runExactly is the loop of the package's comment. It gives up, with nil
// velocities, at the first value that is not finite.
func runExactly(a Arithmetic, s System) (count uint64, light, heavy *big.Rat) {
	p, v := a.Program, make([]*big.Rat, len(a.Program.Ops))
	nearest := func(x Fraction) *big.Rat { return roundExactly(x.rat(), a.Format, Nearest, 0) }
	constants, _ := p.Constants(s.Ratio)
	for i, op := range p.Ops {
		if v[i] = new(big.Rat); op.Kind == Const {
			v[i] = nearest(constants[op.X])
		}
	}
	v[0], v[1] = nearest(s.Light), nearest(s.Heavy)
	ratio, _ := s.Ratio.rat().Float64()
	random := newGenerator(a.Seed, ratio)
	meet := func() bool {
		for i, op := range p.Ops {
			if op.Kind < Neg {
				continue
			}
			if v[i] = resultExactly(a, op, v[op.X], v[op.Y], v[op.Z], &random); v[i] == nil {
				return false
			}
		}
		for i, next := range p.Next {
			v[i] = v[next]
		}
		return true
	}
	if v[0] == nil || v[1] == nil {
		return 0, nil, nil
	}
	wall, due := s.WallFirst, s.WallFirst || s.Light.rat().Cmp(s.Heavy.rat()) > 0
	for ; due && count <= 8*uint64(math.Ceil(math.Sqrt(ratio)))+16; count++ {
		if wall {
			v[0] = new(big.Rat).Neg(v[0])
		} else if !meet() {
			return count, nil, nil
		}
		wall = v[0].Sign() < 0
		due = wall || v[0].Cmp(v[1]) > 0
	}
	return count, v[0], v[1]
}
