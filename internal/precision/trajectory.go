package precision

import (
	"context"
	"math"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

// The velocities (−N·b, a) lie on a circle, and each pair of collisions, block
// and then wall, turns them through 2θ. Every recurrence is linear, so with its
// constants rounded and nothing else it is a fixed matrix, whose powers give
// the state after any number of pairs. That puts three states side by side:
//
//	exact      the true motion
//	constants  the constants rounded once, and then no more rounding
//	run        what the rounded mode really does
//
// From the first to the second is systematic error: the matrix turns through
// the wrong angle and has the wrong determinant, by the same amount at every
// step. From the second to the third is the rounding of the steps themselves.

// A Drift is how far a run is from the true motion. It is in units of u = 2^−p,
// the unit roundoff at p bits, so that it stays in range at any precision.
type Drift struct {
	// Angle is the error in the angle on the circle, over θ: the number of
	// collisions by which the run is ahead. It alone decides the count.
	Angle Split
	// Energy is the relative error in the kinetic energy.
	Energy Split
}

// A Split is an error, in the parts due to rounding the constants and the steps.
type Split struct{ Constants, Steps float64 }

// Total is the whole error.
func (s Split) Total() float64 { return s.Constants + s.Steps }

// spareBits are carried beyond the arithmetic under study. A matrix power loses
// as many bits as the count has, at most 64, and so stays within 2^−64·u.
const spareBits = 128

// A reference holds the exact and the constants-only motion of one system.
type reference struct {
	n                float64
	bits             uint
	ratio            *big.Float
	exact, constants *powers
}

func newReference(a Arithmetic, n uint64) *reference {
	wide := a.Format.Bits + spareBits
	ratio := new(big.Float).SetPrec(wide).SetInt(ratioOf(n))
	return &reference{
		n: float64(n), bits: a.Format.Bits, ratio: ratio,
		exact:     &powers{pairMatrix(a.Recurrence, ratio, wide)},
		constants: &powers{pairMatrix(a.Recurrence, ratio, a.Format.Bits)},
	}
}

// referenceCost is the cost of a reference for N = n and that many drifts from
// it, which is a few hundred products each.
func referenceCost(a Arithmetic, n uint64, drifts int) collide.Cost {
	products := (10 + 3*math.Log2(float64(n))) * float64(2+drifts)
	return collide.Cost(products * step.Seconds(step.Big(a.Format.Bits+spareBits), step.Quotient))
}

// drift compares a run's state, which must be finite, with the true one.
func (r *reference) drift(state step.Result) Drift {
	// After a block collision, reflect a as the wall would, whether or not it
	// will: then the angle goes on growing through the last collision.
	run := vector{state.Light, state.Heavy}
	if state.Count%2 == 1 {
		run[0] = new(big.Float).Neg(state.Light)
	}
	pairs := (state.Count + 1) / 2
	exact, constants := r.exact.state(pairs), r.constants.state(pairs)
	return Drift{
		Angle:  Split{r.angle(exact, constants), r.angle(constants, run)},
		Energy: Split{r.energy(exact, constants), r.energy(constants, run)},
	}
}

// angle returns the angle from v to w on the circle, in units of θ·u.
func (r *reference) angle(v, w vector) float64 {
	cross := r.zero().Sub(r.zero().Mul(v[0], w[1]), r.zero().Mul(v[1], w[0]))
	dot := r.dot(v, w)
	theta := math.Atan(1 / r.n)
	if dot.Sign() > 0 && cross.MantExp(nil) < dot.MantExp(nil)-100 {
		return r.inUnits(cross.Quo(cross, dot)) * r.n / theta // so small that it is its own tangent
	}
	y, _ := cross.Float64()
	x, _ := dot.Float64()
	return math.Ldexp(math.Atan2(r.n*y, x)/theta, int(r.bits))
}

// energy returns the energy of w less that of v, in units of u times the true energy.
func (r *reference) energy(v, w vector) float64 {
	gain := r.zero().Sub(r.dot(w, w), r.dot(v, v))
	return r.inUnits(gain.Quo(gain, r.ratio))
}

// dot is the inner product in which the velocities lie on a circle.
func (r *reference) dot(v, w vector) *big.Float {
	heavy := r.zero().Mul(v[1], w[1])
	return heavy.Add(heavy.Mul(heavy, r.ratio), r.zero().Mul(v[0], w[0]))
}

func (r *reference) inUnits(x *big.Float) float64 {
	f, _ := x.SetMantExp(x, int(r.bits)).Float64()
	return f
}

func (r *reference) zero() *big.Float { return new(big.Float).SetPrec(r.ratio.Prec()) }

// A vector is the velocities (a, b), or a row of a matrix that acts on them.
type vector [2]*big.Float

// A matrix is its two rows.
type matrix [2]vector

// pairMatrix returns the effect of a block collision and then the wall, with
// the recurrence's constants rounded to the given bits, and all else at the
// precision of R.
func pairMatrix(rec step.Recurrence, R *big.Float, bits uint) matrix {
	zero := func() *big.Float { return new(big.Float).SetPrec(R.Prec()) }
	constant := func(x, y *big.Float) *big.Float { return zero().Set(new(big.Float).SetPrec(bits).Quo(x, y)) }
	one, two := big.NewFloat(1), big.NewFloat(2)
	d, e, t := zero().Sub(one, R), zero().Mul(two, R), zero().Add(one, R)

	// The block collision is a′ = p·a + q·b, b′ = r·a + s·b.
	var p, q, r, s *big.Float
	if rec == step.Coefficients {
		p, q, r = constant(d, t), constant(e, t), constant(two, t)
	} else {
		d, e, t = constant(d, one), constant(e, one), constant(t, one)
		p, q, r = zero().Quo(d, t), zero().Quo(e, t), zero().Quo(two, t)
	}
	s = zero().Neg(p)
	if rec == step.Reflection {
		p, s = zero().Sub(r, one), zero().Sub(q, one)
	}
	return matrix{{zero().Neg(p), zero().Neg(q)}, {r, s}}
}

func (m matrix) apply(v vector) (w vector) {
	for i, row := range m {
		w[i] = new(big.Float).Mul(row[0], v[0])
		w[i].Add(w[i], new(big.Float).Mul(row[1], v[1]))
	}
	return w
}

func (m matrix) squared() matrix {
	transpose := matrix{{m[0][0], m[1][0]}, {m[0][1], m[1][1]}}
	return matrix{transpose.apply(m[0]), transpose.apply(m[1])}
}

// powers holds a matrix to the powers 1, 2, 4, …, as far as they have been needed.
type powers []matrix

// state returns the velocities after that many pairs of collisions.
func (p *powers) state(pairs uint64) vector {
	v := vector{big.NewFloat(0), big.NewFloat(-1)}
	for i := 0; pairs>>i > 0; i++ {
		if i == len(*p) {
			*p = append(*p, (*p)[i-1].squared())
		}
		if pairs>>i%2 == 1 {
			v = (*p)[i].apply(v)
		}
	}
	return v
}

// A run is one system being stepped beside its reference.
type run struct {
	*reference
	stepper *step.Stepper
	stretch uint64 // about a millisecond of collisions
	asked   uint64
}

func newRun(a Arithmetic, n uint64) (*run, error) {
	stepper, err := step.New(a.Format, a.Recurrence, ratioOf(n), big.NewInt(1))
	stretch := uint64(1e-3/step.Seconds(a.Format, a.Recurrence)) + 1
	return &run{reference: newReference(a, n), stepper: stepper, stretch: stretch}, err
}

// advanceTo returns the state after that collision, or the last if the run is
// over sooner.
func (r *run) advanceTo(ctx context.Context, collision uint64) (step.Result, error) {
	for more := true; more && r.asked < collision && ctx.Err() == nil; {
		n := min(r.stretch, collision-r.asked)
		more = r.stepper.Advance(n)
		r.asked += n
	}
	return r.stepper.State(), ctx.Err()
}
