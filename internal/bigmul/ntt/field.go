package ntt

import "math/bits"

// A prime is one of the three moduli. Each is 2^50 − c·2^24 + 1 for a small c,
// so it has roots of unity of order 2^24, and its reciprocal is a float64 to
// one part in 2^62, which the floating-point kernel's bounds assume.
type prime uint64

const (
	p0 = 1<<50 - 28<<24 + 1
	p1 = 1<<50 - 36<<24 + 1
	p2 = 1<<50 - 37<<24 + 1

	maxOrder = 24 // log₂ of the greatest order of a root
)

var (
	primes     = [3]prime{p0, p1, p2}
	nonSquares = [3]uint64{5, 3, 5} // modulo each prime
)

func (p prime) mul(x, y uint64) uint64 {
	hi, lo := bits.Mul64(x, y)
	_, r := bits.Div64(hi, lo, uint64(p))
	return r
}

func (p prime) pow(x, n uint64) uint64 {
	z := uint64(1)
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			z = p.mul(z, x)
		}
		x = p.mul(x, x)
	}
	return z
}

func (p prime) inverse(x uint64) uint64 { return p.pow(x%uint64(p), uint64(p)-2) }

// wordInverse returns 1/p mod 2^64. Each of Newton's steps doubles the 24 bits
// that 1 has right.
func (p prime) wordInverse() uint64 {
	x := 2 - uint64(p)
	return x * (2 - uint64(p)*x)
}

// A multiplier multiplies by one residue, w, without dividing (Shoup's method).
type multiplier struct{ w, quotient, p uint64 }

func (p prime) multiplier(w uint64) multiplier {
	quotient, _ := bits.Div64(w, 0, uint64(p))
	return multiplier{w, quotient, uint64(p)}
}

// lazy returns a number in [0, 2p) that is congruent to w·x.
func (m multiplier) lazy(x uint64) uint64 {
	q, _ := bits.Mul64(x, m.quotient)
	return x*m.w - q*m.p
}

// times returns w·x mod p.
func (m multiplier) times(x uint64) uint64 {
	r := m.lazy(x)
	return min(r, r-m.p)
}
