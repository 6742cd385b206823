package bigmul

import (
	"math/big"

	"example.com/galperin/internal/bigmul/ntt"
)

// A factor is an integer that multiplies others modulo B^n − 1, and is
// transformed only once. Such a product is the true one if that fits n words.
// If not, its top wraps round onto its bottom. That does no harm when the top is
// known already or only the middle is wanted, and saves up to half the work.
type factor struct {
	y           *big.Int
	n           int
	transformed *ntt.Factor // nil if y is too short or too long for that
}

// newFactor returns y ≥ 0 as a factor whose n is at least the given words.
func newFactor(y *big.Int, words int) *factor {
	f := &factor{y: y, n: words}
	if worthTransform(2*size(y), words) && fits(words, min(words, size(y))) {
		n := ntt.Fit(words)
		f.n, f.transformed = int(n), ntt.NewFactor(fold(y, int(n)).Bits(), n)
	}
	return f
}

// release frees the transform. The factor cannot be used again.
func (f *factor) release() {
	if f.transformed != nil {
		f.transformed.Release()
	}
}

// mul sets z to a number of at most n words that is congruent to x·y, and returns z.
func (f *factor) mul(z, x *big.Int) *big.Int {
	if f.transformed == nil {
		return z.Set(fold(SetMul(z, x, f.y), f.n))
	}
	f.transformed.Mul(room(z, min(f.n, wholeUnits(size(x)+size(f.y)))), fold(x, f.n).Bits())
	return trim(z, x.Sign())
}

// residual returns c − x·y, which must be less than B^n/2 − 1 in magnitude.
func (f *factor) residual(c, x *big.Int) *big.Int {
	z := f.mul(new(big.Int), x)
	return centre(z.Sub(fold(c, f.n), z), f.n)
}

// residual returns c − x·y, for y ≥ 0. It must fit the given words.
func residual(c, x, y *big.Int, words int) *big.Int {
	f := newFactor(y, words+1)
	defer f.release()
	return f.residual(c, x)
}

// fold returns a number of at most n words that is congruent to x modulo
// B^n − 1. It may be x itself.
func fold(x *big.Int, n int) *big.Int {
	for size(x) > n {
		half := (size(x) + n - 1) / n / 2 * n
		x = new(big.Int).Add(below(x, half), above(x, half))
	}
	return x
}

// centre returns the number nearest to zero that is congruent to x modulo
// B^n − 1. It may overwrite x.
func centre(x *big.Int, n int) *big.Int {
	if x = fold(x, n); x.BitLen() < n*wordBits {
		return x
	}
	words := x.Bits()
	for i := range words {
		words[i] = ^words[i] // B^n − 1 − |x|
	}
	return trim(x, -x.Sign())
}
