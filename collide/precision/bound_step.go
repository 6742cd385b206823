package precision

import (
	"math"

	"example.com/galperin/internal/step"
)

// Part 1 of the argument in bound.go: the error of one step.

// A size s stands for s[0]·|y| + s[1]·|x| + s[2], where z = (x, y) as the step begins.
type size [3]float64

func (s size) add(t size) size {
	return size{addUp(s[0], t[0]), addUp(s[1], t[1]), addUp(s[2], t[2])}
}

func (s size) scale(k float64) size { return size{mulUp(s[0], k), mulUp(s[1], k), mulUp(s[2], k)} }

// largest is the most that s can be while |z| ≤ 2.
func (s size) largest() float64 { return addUp(mulUp(2, addUp(s[0], s[1])), s[2]) }

// An estimate bounds one value of a step: its exact value v by |v| ≤ exact, and
// what the run computes in its place by |v̂ − v| ≤ u·err.
type estimate struct {
	exact, err size
	least      float64 // if v is a constant, |v| is at least this
}

// stepError returns ε/u for every whole N in n.
//
// It goes through the step with an estimate of each value. The exact value is
// known as a linear function of a and b, so cancellation costs nothing. The error
// is what the operands bring, with no term dropped,
//
//	v̂ ± ŵ − (v ± w) = (v̂ − v) ± (ŵ − w)
//	v̂·k̂ − v·k       = (v̂ − v)·k̂ + v·(k̂ − k)
//	v̂/k̂ − v/k       = ((v̂ − v) − (v/k)·(k̂ − k)) / k̂
//
// and then one rounding, which an fma has only after its sum. See round. A cast
// is that rounding alone, to its own format, whose every number the run's holds. The
// nearest integer is within ½, and is a number of the run's format unless it overflows.
//
// The errors of the new b and of the new a over N are those of x and y. Each is
// a size, so together they are a diagonal matrix and an antidiagonal one applied
// to (|x|, |y|), and a constant vector. The norm of either matrix is its larger
// entry, and the constant is at most twice itself times |z|.
func (b driftBound) stepError(n interval) (float64, error) {
	if b.arithmetic.Format.Bits > b.mostBits() {
		return 0, errTooManyBits
	}
	for _, f := range b.divisors {
		if !(f.magnitude(n, 0).low > 0) {
			return 0, errDivisor
		}
	}
	estimates := make([]estimate, 0, len(b.values))
	for i, op := range b.arithmetic.Program.Ops {
		e, err := b.estimate(op, b.values[i], estimates, n)
		if err != nil {
			return 0, err
		}
		estimates = append(estimates, e)
	}
	next := b.arithmetic.Program.Next
	y, x := estimates[next[0]].err.scale(n.inverse().high), estimates[next[1]].err
	return addUp(addUp(max(x[1], y[0]), max(x[0], y[1])), mulUp(2, addUp(x[2], y[2]))), nil
}

func (b driftBound) estimate(op step.Op, value linear, before []estimate, n interval) (estimate, error) {
	u, constant := b.roundoff(), value[2].magnitude(n, 0)
	e := estimate{
		exact: size{value[0].magnitude(n, 1).high, value[1].magnitude(n, 0).high, constant.high},
		least: constant.low,
	}
	factor, to := 2.0, b.arithmetic.Format
	if b.arithmetic.Rounding == step.Nearest {
		factor = 1
	}
	switch op.Kind {
	case step.Var:
		return e, nil
	case step.Neg:
		return before[op.X], nil
	case step.Const:
		// An integer of few enough bits is exact, unless it overflows. It does not
		// underflow: with two exponent bits or more, the least normal number is at most 1.
		if factor = 1; value[2].isWhole() && constant.high <= 1/u {
			factor = 0
		}
	case step.Cast:
		if e.err, to = before[op.X].err, b.arithmetic.Program.Casts[op.Z]; to.Holds(b.arithmetic.Format) {
			return e, nil
		}
	case step.Round:
		e.err, factor = before[op.X].err.add(size{2: 0.5 / u}), 0
	case step.Add, step.Sub:
		e.err = before[op.X].err.add(before[op.Y].err)
	case step.Mul, step.FMA:
		i, j := b.factors(op)
		v, k := before[i], before[j]
		kErr := k.err.largest()
		e.err = v.err.scale(addUp(k.exact[2], mulUp(u, kErr))).add(v.exact.scale(kErr))
		if op.Kind == step.FMA {
			e.err = e.err.add(before[op.Z].err)
		}
	case step.Quo:
		v, k := before[op.X], before[op.Y]
		kErr := k.err.largest()
		least := down(k.least - mulUp(u, kErr))
		if !(least > 0) {
			return e, errDivisor
		}
		e.err = v.err.add(e.exact.scale(kErr)).scale(quoUp(1, least))
	}
	return b.round(e, to, factor)
}

// round adds to e the error of rounding its value t to a format, which is at most
//
//	factor · u · (|t| + m)
//
// where u is that format's own, and m is its least normal number.
// If |t| is at most 2^emax, it lies between two finite neighbours, 2u·max(|t|, m)
// apart or less. Every rounding gives one of them, whatever its random bits, so a
// factor of 2 serves, and 1 to nearest.
//
// With no exponent bits there is no gradual underflow. What underflows there is
// below 2^(−2^31), and so below u·m as it is taken here.
func (b driftBound) round(e estimate, to step.Format, factor float64) (estimate, error) {
	emin, emax := to.Exponents()
	factor = math.Ldexp(factor, int(b.arithmetic.Format.Bits)-int(to.Bits)) // into the run's u
	t := e.exact.add(e.err.scale(b.roundoff()))
	if !(t.largest() <= math.Ldexp(1, min(emax, maxExponent))) {
		return e, errOverflow
	}
	e.err = e.err.add(t.add(size{2: math.Ldexp(1, max(emin, -maxExponent))}).scale(factor))
	return e, nil
}
