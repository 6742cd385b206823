package precision

import (
	"context"
	"math"
	"math/big"
	"runtime"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/step"
)

// The velocities (−N·b, a) lie on a circle, and each pair of collisions, block
// and then wall, turns them through 2θ. With its constants rounded and nothing
// else, a linear step is a fixed matrix, whose powers give the state after any
// number of pairs. That puts three states side by side:
//
//	exact      the true motion
//	constants  the constants rounded once, and then no more rounding
//	run        what the rounded mode really does
//
// From the first to the second is systematic error: the matrix turns through
// the wrong angle and has the wrong determinant, by the same amount at every
// step. From the second to the third is the rounding of the steps themselves.
//
// The matrix is what the step's program makes of (1, 0) and (0, 1). If a step is
// not linear, the two parts mean little, but they still add up to the whole.

// A deviation is how far a run is from the true motion. It is in units of u = 2^−p,
// the unit roundoff at p bits, so that it stays in range at any precision.
type deviation struct {
	// angle is the error in the angle on the circle, over θ: the number of
	// collisions by which the run is ahead. It alone decides the count.
	angle split
	// energy is the relative error in the kinetic energy.
	energy split
}

// A split is an error, in the parts due to rounding the constants and the steps.
type split struct{ constants, steps float64 }

// total is the whole error.
func (s split) total() float64 { return s.constants + s.steps }

// spareBits are carried beyond the arithmetic under study. A matrix power loses
// as many bits as the count has, at most 64, and so stays within 2^−64·u.
const spareBits = 128

// A reference holds the exact and the constants-only motion of one system.
type reference struct {
	bits             uint
	ratio, n         *big.Float
	theta            float64
	walls            uint64 // collisions before the blocks first meet: 0 or 1
	exact, constants *motion
}

func newReference(a step.Arithmetic, s step.System) (*reference, error) {
	wide := step.Big(a.Format.Bits + spareBits)
	r := &reference{bits: a.Format.Bits, ratio: wide.Round(s.Ratio)}
	start := vector{wide.Round(s.Light), wide.Round(s.Heavy)}
	r.n = new(big.Float).SetPrec(64).Sqrt(r.ratio)
	n, _ := r.n.Float64()
	r.theta = math.Atan(1 / n)
	if s.WallFirst {
		r.walls = 1
		start[0].Neg(start[0])
	}
	plain := step.Recurrences()[0]
	exact, err := plain.Constants(s.Ratio)
	if err != nil {
		return nil, err
	}
	constants, err := a.Program.Constants(s.Ratio)
	if err != nil {
		return nil, err
	}
	r.exact = newMotion(start, r.pairMatrix(plain, exact, wide))
	r.constants = r.exact
	if slices.ContainsFunc(constants, func(x step.Fraction) bool { return a.Format.Round(x).Cmp(wide.Round(x)) != 0 }) {
		unlessNaN(func() { r.constants = newMotion(start, r.pairMatrix(a.Program, constants, a.Format)) })
	}
	return r, nil
}

// unlessNaN calls f, and leaves it at the first big.Float that is not a number.
func unlessNaN(f func()) {
	defer func() {
		if p := recover(); p != nil {
			if _, isNaN := p.(big.ErrNaN); !isNaN {
				panic(p)
			}
		}
	}()
	f()
}

// referenceCost is the cost of a reference for N = n and that many drifts from
// it, which is a few hundred products each.
func referenceCost(f step.Format, n uint64, drifts int) collide.Cost {
	words := float64(f.Bits+spareBits) / 64
	each := 300e-9 + 20e-9*words + 8e-9*math.Pow(words, math.Log2(3)) // Karatsuba's exponent
	return collide.Cost((10 + 3*math.Log2(float64(n))) * float64(2+drifts) * each)
}

// runMemory estimates the bytes of a run with its reference on each core. Two
// motions keep a matrix for each bit of the count, and leave as much to the collector.
func runMemory(a step.Arithmetic, s step.System) float64 {
	ratioBits := max(s.Ratio.Num.BitLen(), s.Ratio.Den.BitLen())
	powers := float64(min(ratioBits/2, 64) + 8)
	return float64(runtime.GOMAXPROCS(0)) * (a.Memory(float64(ratioBits), 0) + 2*powers*float64(a.Format.Bits))
}

// after returns the velocities of a motion after that collision, and then the
// wall if it was one of the blocks. The wall is taken whether or not it is due,
// so that the angle goes on growing through the last collision.
func (r *reference) after(m *motion, collision uint64) vector {
	return m.after((collision + 1 - r.walls) / 2)
}

// unfolded returns a run's velocities as after does.
func (r *reference) unfolded(state step.Result) vector {
	if (state.Count+r.walls)%2 == 1 {
		return vector{new(big.Float).Neg(state.Light), state.Heavy}
	}
	return vector{state.Light, state.Heavy}
}

// drift compares a run's state, which must be finite, with the true one. It is
// NaN if the state is too large to measure.
func (r *reference) drift(state step.Result) deviation {
	d := deviation{angle: split{steps: math.NaN()}}
	unlessNaN(func() {
		run, exact, constants := r.unfolded(state), r.after(r.exact, state.Count), r.after(r.constants, state.Count)
		d = deviation{
			angle:  split{r.angle(exact, constants), r.angle(constants, run)},
			energy: split{r.energy(exact, constants), r.energy(constants, run)},
		}
	})
	return d
}

// angle returns the angle from v to w on the circle, in units of θ·u.
func (r *reference) angle(v, w vector) float64 { return r.inUnits(r.radians(v, w)) / r.theta }

// radians returns that angle, from −π to π.
func (r *reference) radians(v, w vector) *big.Float {
	cross := r.zero().Sub(r.zero().Mul(v[0], w[1]), r.zero().Mul(v[1], w[0]))
	dot := r.dot(v, w)
	cross.Mul(cross, r.n)
	if dot.Sign() > 0 && cross.MantExp(nil) < dot.MantExp(nil)-100 {
		return cross.Quo(cross, dot) // so small that it is its own tangent
	}
	scale := -dot.MantExp(nil)
	y, _ := cross.SetMantExp(cross, scale).Float64()
	x, _ := dot.SetMantExp(dot, scale).Float64()
	return big.NewFloat(math.Atan2(y, x))
}

// energy returns the energy of w less that of v, in units of u times the
// true energy of the textbook start.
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

// A run is one system being stepped beside its reference.
type run struct {
	*reference
	stepper *step.Stepper
	stretch uint64 // about a millisecond of collisions
	asked   uint64
	made    func(collisions uint64) // may be nil
}

func newRun(a step.Arithmetic, s step.System, made func(uint64)) (*run, error) {
	if err := memory.Check(runMemory(a, s)); err != nil {
		return nil, err
	}
	stepper, err := a.New(s)
	if err != nil {
		return nil, blameStep(err)
	}
	reference, err := newReference(a, s)
	return &run{reference: reference, stepper: stepper, stretch: uint64(1e-3/a.Seconds()) + 1, made: made}, err
}

// advanceTo returns the state after that collision, or the last if the run is
// over sooner.
func (r *run) advanceTo(ctx context.Context, collision uint64) (step.Result, error) {
	for more := true; more && r.asked < collision && ctx.Err() == nil; {
		n := min(r.stretch, collision-r.asked)
		more = r.stepper.Advance(n)
		if r.asked += n; r.made != nil {
			r.made(n)
		}
	}
	return r.stepper.State(), ctx.Err()
}
