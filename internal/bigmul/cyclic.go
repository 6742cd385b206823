package bigmul

import (
	"math/big"
	"slices"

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
	if worthTransform(2*size(y), words) {
		n := ntt.Fit(words)
		if folded := fold(y, int(n)).Bits(); fits(words, ntt.Weight(folded)) {
			f.n, f.transformed = int(n), ntt.NewFactor(folded, n)
		}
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

// residual sets z to c − x·y, which must be less than B^n/2 − 1 in magnitude, and returns z.
func (f *factor) residual(z, c, x *big.Int) *big.Int {
	f.mul(z, x).Neg(z)
	for ; size(c) > 0; c = above(c, f.n) {
		z.Add(z, below(c, f.n))
	}
	return centre(z, f.n)
}

// shortfall is the residual B^k − x·y.
func (f *factor) shortfall(k int, x *big.Int) *big.Int {
	return f.residual(new(big.Int), shifted(one, k%f.n), x)
}

// residual returns c − x·y, for y ≥ 0. It must fit the given words.
func residual(c, x, y *big.Int, words int) *big.Int {
	f := newFactor(y, words+1)
	defer f.release()
	return f.residual(new(big.Int), c, x)
}

// cyclicSquare returns a number that is congruent to x² modulo B^n − 1, for an n
// of at least the given words, which are no fewer than x has.
func cyclicSquare(x *big.Int, words int) (square *big.Int, n int) {
	if !worthTransform(2*size(x), words) || !fits(words, ntt.Weight(x.Bits())) {
		return Mul(x, x), 2 * words
	}
	square, length := new(big.Int), ntt.Fit(words)
	ntt.Square(room(square, int(length)), x.Bits(), length)
	return trim(square, 1), int(length)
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

// centre sets x to the number nearest to zero that is congruent to it modulo
// B^n − 1, and returns x.
func centre(x *big.Int, n int) *big.Int {
	for size(x) > n {
		words := x.Bits()
		high := view(slices.Clone(words[n:]), x.Sign())
		trim(x.SetBits(words[:n]), high.Sign()).Add(x, high)
	}
	if x.BitLen() < n*wordBits {
		return x
	}
	words := x.Bits()
	for i := range words {
		words[i] = ^words[i] // B^n − 1 − |x|
	}
	return trim(x, -x.Sign())
}
