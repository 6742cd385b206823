package step

import (
	"math"
	"math/big"
	"slices"
)

// A format of p ≤ 24 bits fits in a float64, with a rounding after each
// operation. Rounding a float64 result again is not in general the same as
// rounding once. It is if the float64 lies on the same side as the exact result
// of every number where the format's rounding changes its choice, and equals one
// only if the exact result does. Those numbers are the format's values, which
// have p bits; the midpoints, with p + 1; and for stochastic rounding the draws,
// with p + RandomBits + 1 ≤ 52. Among the subnormals they have fewer.
//
//   - A product has 2p bits, and is exact.
//   - Take a number m of p + 1 bits. If x/y is not m, then x − m·y is a nonzero
//     multiple of the last place of m·y or of x, so x/y is over 2^−(2p+1)·|m| from m.
//     Rounding to 53 bits moves it less. That serves all but stochastic rounding.
//   - A sum is exact unless the smaller term is below 2^(p−52) of the larger. Then
//     it is too near the larger, which is a value, to reach a midpoint. That serves
//     rounding to nearest.
//   - Everything else, an fma included, is rounded to odd: an inexact result
//     becomes whichever of its two float64 neighbours has its last bit set. No
//     number of 52 bits lies between that and the exact result, or equals it.
//
// All of this needs float64 itself not to overflow or underflow. So a result
// that is outside the safe range, or that overflows the format, is replaced by
// NaN. That reaches whatever depends on it, and the step is left to big.Float.

// maxNarrow is the highest precision that is rounded within a float64.
const maxNarrow = 24

// maxCast is the same for a cast. Its operand is exact, so it is rounded only once,
// and needs only to fit below the shifter.
const maxCast = 51

// Products and quotients of numbers from 1/safe to safe, and their errors, are normal.
const (
	safeExponent = 400
	safe         = 0x1p400
)

func isSafe(x float64) bool { return x == 0 || 1/safe <= math.Abs(x) && math.Abs(x) <= safe }

// narrow rounds float64s to a format. The vector interpreter knows its layout.
type narrow struct {
	leastNormal float64
	largest     float64 // above which a result becomes NaN
	tiny        float64 // below which a nonzero result does
	lastPlace   float64 // of 1
	shifter     float64 // 1.5·2^52 last places of 1
	below       uint64  // the bits of a normal number that lie below the last place
	shift       uint64  // takes a bias down to them
}

func newNarrow(f Format) narrow {
	emin, emax := f.Exponents()
	n := narrow{leastNormal: math.Ldexp(1, max(emin, -safeExponent)), lastPlace: math.Ldexp(1, 1-int(f.Bits))}
	n.largest, n.shifter = math.Ldexp(2-float64(1+f.reclaimed())*n.lastPlace, min(emax, safeExponent-1)), 0x1.8p52*n.lastPlace
	n.shift = 11 + uint64(f.Bits)
	n.below = math.MaxUint64 >> n.shift
	if emin < -safeExponent {
		n.tiny = n.leastNormal
	}
	return n
}

// newCast is newNarrow for a cast. To nearest, the shifter serves down to float64's
// own subnormals, which spares the vector interpreter a test.
func newCast(f Format, r Rounding) narrow {
	n := newNarrow(f)
	if emin, _ := f.Exponents(); r == Nearest {
		n.leastNormal, n.tiny = math.Ldexp(1, max(emin, -1022)), 0
	}
	return n
}

func (n *narrow) round(x float64, r Rounding, random uint64) float64 {
	size := math.Abs(x)
	if size > n.largest || size < n.tiny && x != 0 {
		return math.NaN()
	}
	power := math.Float64frombits(max(math.Float64bits(size)>>52<<52, math.Float64bits(n.leastNormal)))
	if r == Nearest {
		// The sum has the last place of the result, and is odd just if that is.
		shifter := float64(power * n.shifter)
		return x + shifter - shifter
	}
	bias := r.bias(x < 0, 0, random)
	if size >= n.leastNormal {
		return math.Float64frombits((math.Float64bits(x) + bias>>(n.shift&63)) &^ n.below)
	}
	place := power * n.lastPlace
	units := size / place
	whole := math.Floor(units)
	// A directed bias acts as 0 or as all but 1. A draw converts exactly.
	if rest := units - whole; rest > 0 && rest >= float64(int64(^bias>>11)+1)*0x1p-53 || rest > 0 && bias == math.MaxUint64 {
		whole++
	}
	return math.Copysign(whole*place, x)
}

// twoSum returns the float64 nearest x + y, and exactly what that leaves out.
func twoSum(x, y float64) (sum, rest float64) {
	sum = x + y
	fromY := sum - x
	return sum, (x - (sum - fromY)) + (y - fromY)
}

// quoRest returns the float64 nearest x/y, and a number with the sign of what
// that leaves out.
func quoRest(x, y float64) (quotient, rest float64) {
	return x / y, math.FMA(-(x/y), y, x) * math.Copysign(1, y)
}

// toOdd rounds x + rest to odd, given the nearest float64 and the sign of the rest.
func toOdd(x, rest float64) float64 {
	if !(math.Abs(rest) > 0) {
		return x
	}
	return math.Float64frombits(truncated(x, rest) | 1)
}

// truncated returns the bits of x + rest, rounded toward zero. The rest is not 0.
func truncated(x, rest float64) uint64 {
	bits := math.Float64bits(x)
	return bits - (bits^math.Float64bits(rest))>>63
}

// doubles is the engine for a narrow format, and for a native one. It is
// also the twin of the vector interpreter.
type doubles struct {
	Arithmetic
	narrow
	casts   []narrow // one for each of Casts
	kernels *compiled
	v       []float64 // one for each of Ops
	random  generator
}

func newDoubles(a Arithmetic) *doubles {
	d := &doubles{Arithmetic: a, narrow: newNarrow(a.Format), kernels: a.compiled(), v: make([]float64, len(a.Program.Ops))}
	for _, to := range a.Program.Casts {
		d.casts = append(d.casts, newCast(to, a.Rounding))
	}
	return d
}

// load takes the Vars and the constants from s.
func (d *doubles) load(s *software) {
	for i, op := range s.Ops {
		if op.Kind >= Neg {
			continue
		}
		x, accuracy := s.v[i].Float64()
		if !d.native() {
			x = d.round(x, Nearest, 0)
		}
		if s.v[i].nan || accuracy != big.Exact {
			x = math.NaN()
		}
		d.v[i] = x
	}
	d.random = s.random
}

// store gives s the Vars, which are finite.
func (d *doubles) store(s *software) {
	for i := range s.Vars {
		s.v[i].SetFloat64(d.v[i])
	}
	s.random = d.random
}

func (d *doubles) advance(s *software, n uint64) uint64 {
	if d.load(s); slices.ContainsFunc(d.v[:len(s.Vars)], func(x float64) bool { return !finite(x) }) {
		return 0
	}
	n = d.collide(n)
	d.store(s)
	return n
}

func finite[T float](x T) bool { return x*0 == 0 }

func (d *doubles) colliding() bool { return d.v[0] < 0 || d.v[0] > d.v[1] }

// collide is advance on d's own state, which is finite and stays so.
func (d *doubles) collide(n uint64) (count uint64) {
	for tried := d.kernels == nil; count < n && d.colliding(); count++ {
		if d.v[0] < 0 {
			d.v[0] = -d.v[0]
			continue
		}
		if !tried {
			if a, b, made := d.kernels.run(d.Format, d.v, n-count); finite(a) && finite(b) {
				d.v[0], d.v[1] = a, b
				return count + made
			}
			tried = true
		}
		if !d.meet() {
			break
		}
	}
	return count
}

// meet makes one step, or changes nothing and returns false.
func (d *doubles) meet() bool {
	v, random := d.v, d.random
	switch {
	case !d.native():
		d.evaluateNarrow(v, &random)
	case d.Rounding == Nearest:
		d.evaluateNative(v)
	default:
		d.evaluateDirected(v)
	}
	for _, next := range d.Program.Next {
		if !finite(v[next]) {
			return false
		}
	}
	for i, next := range d.Program.Next {
		v[i] = v[next]
	}
	d.random = random
	return true
}

// cast rounds x to Casts[i].
func (d *doubles) cast(i int, x float64, random uint64) float64 {
	if d.Program.Casts[i].Bits > maxCast { // so it is float64
		return x
	}
	return d.casts[i].round(x, d.Rounding, random)
}

// evaluateNarrow fills in v in a narrow format.
func (d *doubles) evaluateNarrow(v []float64, random *generator) {
	ops, r := d.Program.Ops, d.Rounding
	for i := range ops {
		op := &ops[i]
		if op.Kind < Neg {
			continue
		}
		x, y, rest := v[op.X], v[op.Y], 0.0
		switch op.Kind {
		case Neg:
			v[i] = -x
			continue
		case Cast:
			v[i] = d.cast(op.Z, x, random.draw())
			continue
		case Round:
			x = math.RoundToEven(x)
		case Sub:
			y = -y
			fallthrough
		case Add:
			if r == Nearest {
				x += y
			} else {
				x, rest = twoSum(x, y)
			}
		case Mul:
			x *= y
		case Quo:
			if r == Stochastic {
				x, rest = quoRest(x, y)
			} else {
				x /= y
			}
		case FMA:
			x, rest = twoSum(float64(x*y), v[op.Z])
		}
		v[i] = d.round(toOdd(x, rest), r, random.draw())
	}
}
