package precision

import (
	"errors"
	"math"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

// A bound on the drift, proved before any run.
//
// Fix a whole N ≥ 1, with θ = arctan(1/N), and write the velocities as the point
// z = (x, y) = (−b, a/N). A run starts at z₀ = (1, 0), which every format holds,
// since 1 is a normal number with two exponent bits or more.
// Let zⱼ₊₁ be zⱼ after the rounded step and then a = −a, whatever the loop's
// tests would say. Were the step exact, that would be a rotation by 2θ.
//
// 1. One step. Suppose that ½ ≤ |z| ≤ 2. stepError finds an ε for which nothing
// in the step overflows, and its result is within ε·|z| of the exact step from
// the same z. Its comment has that argument.
//
// 2. Many steps. Let C be the true count, which is the largest integer below π/θ,
// let J ≥ ⌈C/2⌉, and suppose that J·ε ≤ ½. A step multiplies the radius by
// between 1 − ε and 1 + ε, so for j ≤ J the radius stays between 1 − J·ε ≥ ½ and
// e^(J·ε) < 2, and by induction part 1 applies to every step. Each turns z by 2θ,
// give or take arcsin ε ≤ ε/(1 − ε). So zⱼ is at an angle of (2j + dⱼ)·θ, where
// dⱼ is the drift in collisions, d₀ = 0, and
//
//	|dⱼ| ≤ j·D/J ≤ D = J · ε/(1 − ε) / θ.
//
// 3. Every test of the loop. Comparison and negation are exact. While the kinds
// alternate, collision k = 2j is with the wall, and happens just if a < 0 after
// step j, that is, if zⱼ has y > 0. Collision k = 2j + 1 is of the blocks, and
// happens just if a > b at zⱼ, that is, if N·y + x > 0. As (N, 1) points along
// (cos θ, sin θ), either test is
//
//	sin((k + dⱼ)·θ) > 0, with j = ⌊k/2⌋.
//
// Suppose that D < ½. For 1 ≤ k < C the angle is then between 0 and π, and the test
// passes. If test k = C or C + 1 fails and was a > b, the loop is over. If it was
// a < 0, the loop goes on to test a > b with a not negated, which is N·y < x, or
// sin((k − 1 + dⱼ)·θ) < 0. That angle is positive, since k ≥ 2. So that test fails
// too, provided that k − 1 + D < π/θ, as it is for k = C. So after any collision
// k ≤ C that it makes, the run is at the zⱼ with j = ⌈k/2⌉, but for the sign of a
// if k is odd, and dⱼ is the drift of the run itself.
//
// For a larger D, that is shown only at the collisions k < π/θ − D. There are such
// k only if D < C ≤ 2J. Then |dⱼ| ≤ j·D/J < k, and the angle is again between 0 and π.
//
// 4. The count. Suppose that D is less than the margin, the distance from π/θ to
// the nearest integer, which is at most ½, and 0 for N = 1. Then C + D < π/θ, and
// test C passes. For k = C + 1, whose j is ⌈C/2⌉, the angle is between π and
// π + 3θ/2 < 2π, and the test fails. If it was a < 0, then a > b fails too by part
// 3, since C + D < π/θ. So the run stops at C, with finite velocities, and
// C < πN + 2 is far below the cap of 8N + 16. Its count is right.
//
// The continued fraction of arctan gives 1/θ < N + 1/(3N), which rises with N.
// The margin can affect only which N are cleared, and no run ever sees it.

// DriftBound returns a number below ½ that the size of the drift is proved not to
// pass, at any collision that both a run of that N and the true motion make. It
// steps nothing. If the step carries state, or the format is too narrow, the error
// is an [ErrNoBound].
func DriftBound(m collide.Method, n uint64) (float64, error) {
	a, err := arithmeticOf(m, 1, n)
	if err != nil {
		return 0, err
	}
	return newBound(a).inCollisions(Range{n, n})
}

// A driftBound is the proved bound on the drift of one arithmetic.
type driftBound struct {
	arithmetic step.Arithmetic
	linearStep
	err error // why it proves nothing at any N
}

// newBound returns the bound. If the step has none, every question put to it says why.
func newBound(a step.Arithmetic) driftBound {
	s, err := linearize(a.Program)
	return driftBound{a, s, err}
}

// ErrNoBound is in every error that says why the bound on the drift proves nothing.
var ErrNoBound = errors.New("the bound on the drift proves nothing")

type noBound string

func (why noBound) Error() string { return string(why) }
func (noBound) Unwrap() error     { return ErrNoBound }

// Why there is no bound at some N.
var (
	errOverflow = noBound("a value in the step may overflow")
	errDivisor  = noBound("a divisor in the step may be 0")
	errTooLarge = noBound("the drift may reach half a collision")

	errTooManyBits = noBound("a step with a cast or round has a bound only up to 512 bits")
)

// inRoundoffs returns a D that serves every N in r, in units of u = 2^−bits, or
// says why there is none. The wider the range, the looser it is. If D·u ≥ ½, it
// bounds a run's drift only at the collisions before π/θ − D·u.
func (b driftBound) inRoundoffs(r Range) (float64, error) {
	if b.err != nil {
		return 0, b.err
	}
	n := r.interval()
	perStep, err := b.stepError(n)
	if err != nil {
		return 0, err
	}
	epsilon := mulUp(perStep, b.roundoff())
	inverseTheta := addUp(n.high, quoUp(1, down(3*n.high)))
	steps := quoUp(addUp(mulUp(up(math.Pi), inverseTheta), 1), 2) // J, which need not be whole
	d := quoUp(mulUp(mulUp(steps, perStep), inverseTheta), down(1-epsilon))
	if !(mulUp(steps, epsilon) <= 0.5 && d < math.Inf(1)) {
		return 0, errTooLarge
	}
	return d, nil
}

// toTheEnd is inRoundoffs, if that is less than half a collision and so bounds the final drift.
func (b driftBound) toTheEnd(r Range) (float64, error) {
	d, err := b.inRoundoffs(r)
	if err == nil && mulUp(d, b.roundoff()) >= 0.5 {
		return 0, errTooLarge
	}
	return d, err
}

// inCollisions is inRoundoffs in collisions, if that is less than ½.
func (b driftBound) inCollisions(r Range) (float64, error) {
	d, err := b.toTheEnd(r)
	if err != nil {
		return 0, err
	}
	return mulUp(d, b.roundoff()), nil
}

// maxExponent keeps a format's limits within float64's range. Each is moved to
// the side that weakens the bound.
const maxExponent = 1000

// mostBits is the highest precision at which the bound is evaluated. The error of a
// cast or of round does not fall with u, so in units of u it would leave float64's range.
func (b driftBound) mostBits() uint {
	if slices.ContainsFunc(b.arithmetic.Program.Ops, func(op step.Op) bool { return op.Kind == step.Cast || op.Kind == step.Round }) {
		return 512
	}
	return step.MaxBits
}

// roundoff is at least u.
func (b driftBound) roundoff() float64 {
	return math.Ldexp(1, -int(min(b.arithmetic.Format.Bits, maxExponent)))
}
