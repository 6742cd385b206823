package step

import (
	"math/big"
	"math/bits"
)

// software is the state of a run, and steps it in big.Float. It handles every
// arithmetic and every value, and defines the bits that the engines must give.
type software struct {
	*Program
	rounder
	v            []number  // one for each of Ops, so a and b are first
	casts        []rounder // one for each of Casts
	random       generator
	product, far big.Float
}

// A number is finite, infinite or not a number. Zero has no sign.
type number struct {
	*big.Float
	nan bool
}

func (x number) finite() bool { return !x.nan && !x.IsInf() }

// newSoftware gives the first Vars their start, rounded to nearest.
func newSoftware(a Arithmetic, ratio Fraction, start ...Fraction) (*software, error) {
	constants, err := a.Program.Constants(ratio)
	if err != nil {
		return nil, err
	}
	f := a.Format
	s := &software{Program: a.Program, rounder: rounder{Format: f, Rounding: a.Rounding}, v: make([]number, len(a.Program.Ops))}
	for i, op := range s.Ops {
		switch {
		case i < len(start):
			s.v[i].Float = f.newFloat().Set(f.Round(start[i]))
		case op.Kind == Const:
			s.v[i].Float = f.Round(constants[op.X])
		default:
			s.v[i].Float = f.newFloat()
		}
		s.v[i].nan = f.NoInfinity && s.v[i].IsInf()
	}
	for _, to := range s.Casts {
		s.casts = append(s.casts, rounder{Format: to, Rounding: a.Rounding})
	}
	if a.Rounding == Stochastic {
		R, _ := Float64.Round(ratio).Float64()
		s.random = newGenerator(a.Seed, R)
	}
	return s, nil
}

// value returns a copy of v[i], or nil if that is not finite.
func (s *software) value(i int) *big.Float {
	if !s.v[i].finite() {
		return nil
	}
	return new(big.Float).SetPrec(s.Bits).Add(s.v[i].Float, new(big.Float)) // which clears the sign of a zero
}

func (s *software) finite() bool   { return s.v[0].finite() && s.v[1].finite() }
func (s *software) wallNext() bool { return s.v[0].Sign() < 0 }

// colliding reports whether another collision is due.
func (s *software) colliding() bool {
	return s.finite() && (s.wallNext() || s.v[0].Cmp(s.v[1].Float) > 0)
}

// collide makes one collision, with the wall or of the blocks.
func (s *software) collide(wall bool) {
	if wall {
		s.v[0].Neg(s.v[0].Float)
		return
	}
	for i, op := range s.Ops {
		if op.Kind >= Neg {
			s.apply(&s.v[i], op)
		}
	}
	for i, next := range s.Next {
		s.v[i], s.v[next] = s.v[next], s.v[i]
	}
}

func (s *software) apply(z *number, op Op) {
	x, y, w := s.v[op.X], s.v[op.Y], s.v[op.Z]
	if op.Kind == Neg {
		z.Neg(x.Float)
		z.nan = x.nan
		return
	}
	random := s.random.draw()
	if z.nan = x.nan || y.nan || op.Kind == FMA && w.nan; z.nan {
		return
	}
	defer func() {
		if p := recover(); p != nil {
			if _, z.nan = p.(big.ErrNaN); !z.nan {
				panic(p)
			}
		}
	}()
	to := &s.rounder
	switch op.Kind {
	case Add:
		s.add(z.Float, x.Float, y.Float)
	case Sub:
		s.add(z.Float, x.Float, s.product.Neg(s.product.Copy(y.Float)))
	case Mul:
		z.Mul(x.Float, y.Float)
	case Quo:
		if y.Sign() == 0 {
			y.Abs(y.Float)
		}
		z.Quo(x.Float, y.Float)
	case FMA:
		s.add(z.Float, s.product.SetPrec(2*s.Bits).Mul(x.Float, y.Float), w.Float)
	case Cast:
		z.Set(x.Float)
		to = &s.casts[op.Z]
	case Round:
		if z.Set(x.Float); z.MantExp(nil) < int(s.Bits) && !z.IsInf() {
			s.roundAt(z.Float, 0, Nearest, 0)
		}
	}
	to.round(z.Float, random)
	z.nan = z.IsInf() && (to.NoInfinity || s.NoInfinity)
}

// add sets z = x + y, for terms of at most twice the format's bits.
//
// big.Float's Add takes time and memory in proportion to the gap between the
// exponents. A term that lies wholly below the other's last bit, and z's, acts
// only by its sign, so it is moved up to just there.
func (s *software) add(z, x, y *big.Float) {
	if x.MantExp(nil) < y.MantExp(nil) {
		x, y = y, x
	}
	below := int64(x.MantExp(nil)) - 2*int64(s.Bits) - 2*restBits
	if x.Sign() != 0 && int64(y.MantExp(nil)) < below && !x.IsInf() && !y.IsInf() {
		y = s.far.SetMantExp(s.far.SetInt64(int64(y.Sign())), int(below))
	}
	z.Add(x, y)
}

// restBits is how far past the last place a result is computed. A rounding
// looks no further, except at whether anything was cut off.
const restBits = 32

// newFloat returns a number that cuts off results as round wants them.
func (f Format) newFloat() *big.Float {
	return new(big.Float).SetPrec(f.Bits + restBits).SetMode(big.ToZero)
}

// A rounder rounds big.Floats to a format.
type rounder struct {
	Format
	Rounding
	scaled big.Float
	units  big.Int
}

// round rounds z in place. It is from newFloat, and has just received a result.
func (r *rounder) round(z *big.Float, random uint64) {
	if z.Sign() == 0 || z.IsInf() {
		return
	}
	emin, emax := r.Exponents()
	negative := z.Signbit()
	units := r.roundAt(z, max(z.MantExp(nil)-1, emin)-int(r.Bits-1), r.Rounding, random)
	if e := z.MantExp(nil) - 1; e < emax || e == emax && !(r.NoInfinity && units.Uint64() == 1<<r.Bits-1) {
		return
	}
	if z.SetInf(false); r.saturates(negative) {
		units.Sub(units.Lsh(one, r.Bits), big.NewInt(int64(1+r.reclaimed())))
		z.SetMantExp(z.SetInt(units), emax-int(r.Bits-1))
	}
	if negative {
		z.Neg(z)
	}
}

// roundAt rounds a finite z to a multiple of 2^lastPlace, and returns how many those are.
func (r *rounder) roundAt(z *big.Float, lastPlace int, rounding Rounding, random uint64) *big.Int {
	negative, cut := z.Signbit(), z.Acc() != big.Exact
	units, accuracy := r.scaled.SetMantExp(z.Abs(z), restBits-lastPlace).Int(&r.units)
	var rest uint64
	if units.Sign() != 0 {
		rest = uint64(units.Bits()[0]) << (64 - restBits)
	}
	if cut || accuracy != big.Exact {
		rest |= 1
	}
	units.Rsh(units, restBits)
	if _, carry := bits.Add64(rest, rounding.bias(negative, uint64(units.Bit(0)), random), 0); carry == 1 {
		units.Add(units, one)
	}
	if z.SetMantExp(z.SetInt(units), lastPlace); negative {
		z.Neg(z)
	}
	return units
}

var one = big.NewInt(1)
