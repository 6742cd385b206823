package bigmul

import "math/big"

// Sqrt returns ⌊√x⌋ for x ≥ 0.
func Sqrt(x *big.Int) *big.Int {
	if size(x) <= shortRoot {
		return new(big.Int).Sqrt(x)
	}
	s := sqrtNear(x)
	rest := residual(x, s, s, size(s)+1)
	// (s + 1)² − s² = 2s + 1
	for rest.Sign() < 0 {
		s.Sub(s, one)
		rest.Add(rest, s).Add(rest, s).Add(rest, one)
	}
	for rest.Sub(rest, s).Cmp(s) > 0 {
		rest.Sub(rest, s).Sub(rest, one)
		s.Add(s, one)
	}
	return s
}

// shortRoot is the longest square, in words, that is left to math/big, whose
// root does not double its precision as it goes.
const shortRoot = 6

// sqrtNear returns an integer less than 3 away from √x.
//
// If s is such a root of x/B^2k, then s·B^k is within 4B^k of √x. Heron's step
// leaves the square of that over 2s·B^k, which is tiny, as s > B^(k+1/2)/2.
// Cutting the residual short costs 1/s, and the division costs less than 2.
func sqrtNear(x *big.Int) *big.Int {
	if size(x) <= shortRoot {
		return new(big.Int).Sqrt(x)
	}
	k := (size(x) - 2) / 4
	s := sqrtNear(above(x, 2*k))
	rest := shifted(residual(above(x, 2*k), s, s, size(s)+1), k)
	rest.Add(rest, below(above(x, k), k)) // (x − (s·B^k)²)/B^k
	sign := rest.Sign()
	step := QuoNear(rest.Abs(rest), new(big.Int).Lsh(s, 1))
	s = shifted(s, k)
	return s.Add(s, trim(step, sign))
}

// InverseSqrt returns an integer less than 3 away from 2^bits/√c, for c > 0.
// With so short a c, that takes fewer products than a root or a quotient.
func InverseSqrt(c uint16, bits uint) *big.Int {
	n := (int(bits) + wordBits - 1) / wordBits
	r := inverseSqrt(big.NewInt(int64(c)), n)
	return r.Rsh(r, uint(n*wordBits)-bits)
}

// inverseSqrt returns an integer less than 2 away from B^n/√c.
//
// Let r be the result for h > n/2 words, and E = 1 − c·r²/B^2h, so |E| < 5√c/B^h.
// The true value is r/√(1 − E), scaled, and Newton's r + r·E/2 misses it by less
// than E²·B^n/√c < 25√c/B. Rounding costs 1.
func inverseSqrt(c *big.Int, n int) *big.Int {
	if n <= shortRoot {
		square := shifted(one, 2*n)
		return square.Sqrt(square.Quo(square, c))
	}
	h := n/2 + 1
	r := inverseSqrt(c, h)
	e, wrap := cyclicSquare(r, h+2)
	e = centre(e.Sub(shifted(one, 2*h%wrap), e.Mul(e, c)), wrap) // E·B^2h: h+1 words
	step := above(Mul(r, e.Rsh(e, 1)), 3*h-n)
	z := shifted(r, n-h)
	return z.Add(z, step)
}
