package step

import "math/big"

type float interface{ float32 | float64 }

// The three recurrences in hardware. The conversion around each product rounds
// it, which forbids the compiler to fuse it with the sum.

func coefficients[T float](a, b, p, q, r T) (T, T) {
	return T(p*a) + T(q*b), T(r*a) - T(p*b)
}

func quotient[T float](a, b, d, e, t T) (T, T) {
	return (T(d*a) + T(e*b)) / t, (T(2*a) - T(d*b)) / t
}

func reflection[T float](a, b, R, t T) (T, T) {
	u := (a + T(R*b)) / t
	return T(2*u) - a, T(2*u) - b
}

// hardware is a pair of blocks in float32 or float64.
//
// In every recurrence, a velocity that is not finite makes one of the next pair
// so too. It is therefore enough to look for one when the run is over.
type hardware[T float] struct {
	rec  Recurrence
	k    [3]T // the recurrence's constants
	a, b T
}

func newHardware[T float](rec Recurrence, k [3]T) *hardware[T] {
	return &hardware[T]{rec: rec, k: k, a: 0, b: -1}
}

func (h *hardware[T]) collide(n uint64) (count uint64) {
	a, b := h.a, h.b
	rec, k0, k1, k2 := h.rec, h.k[0], h.k[1], h.k[2]
	if a < 0 && n > 0 { // the last call stopped short of the wall
		a = -a
		count++
	}
	for rec == Coefficients && n-count >= 4 {
		// A shortcut for the usual course, in which the two kinds alternate. With
		// q and r negated, the recurrence takes a before one wall and gives it
		// after the next, which keeps both negations off the critical path.
		a1, b1 := coefficients(a, b, k0, k1, k2)
		a2, b2 := coefficients(a1, b1, k0, -k1, -k2)
		if !(a > b && a1 < 0 && -a1 > b1 && a2 > 0) {
			break
		}
		a, b = a2, b2
		count += 4
	}
	for a > b && count < n {
		switch rec {
		case Coefficients:
			a, b = coefficients(a, b, k0, k1, k2)
		case Quotient:
			a, b = quotient(a, b, k0, k1, k2)
		default:
			a, b = reflection(a, b, k0, k1)
		}
		count++
		if a < 0 && count < n {
			a = -a
			count++
		}
	}
	h.a, h.b = a, b
	return count
}

func (h *hardware[T]) colliding() bool { return h.a < 0 || h.a > h.b }

func (h *hardware[T]) velocities() (a, b *big.Float) {
	if !finite(h.a) || !finite(h.b) {
		return nil, nil
	}
	return big.NewFloat(float64(h.a)), big.NewFloat(float64(h.b))
}

func finite[T float](x T) bool { return x*0 == 0 }
