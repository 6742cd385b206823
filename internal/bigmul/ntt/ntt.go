// Package ntt multiplies long integers by a number-theoretic transform.
//
// The 64-bit words of an integer are the coefficients of a polynomial. Two such
// are multiplied modulo x^n − 1 and each of three primes of 50 bits, and the
// Chinese remainder theorem gives the true coefficients, which are carried into
// words. Nothing is rounded, so the result is exact while the coefficients fit:
// see [maxTerms].
//
// Every product is taken modulo B^n − 1, where B = 2^64 and n is [Length.Words].
// The destination has n words, or else a multiple of [Unit] that the whole product fits in.
// It must not overlap an operand. A multiple of B^n − 1 may come out as n words
// of ones. The package is for 64-bit machines only.
package ntt

import "math/big"

// Mul sets z to x·y.
func Mul(z, x, y []big.Word, n Length) { product.run(n, integers{z}, integers{x, y}, nil) }

// Square sets z to x², with one transform fewer than [Mul].
func Square(z, x []big.Word, n Length) { square.run(n, integers{z}, integers{x}, nil) }

// AddFractions sets num/den to a/b + (c/b)·(d/e), that is num = a·e + c·d and
// den = b·e, with seven transforms where three products take nine. Neither
// product of num may wrap round.
func AddFractions(num, den, a, b, c, d, e []big.Word, n Length) {
	require(n.narrow() || min(len(a), len(e))+min(len(c), len(d)) <= maxTerms)
	fractions.run(n, integers{num, den}, integers{a, b, c, d, e}, nil)
}

// SchoolWords is the longest operand of [School].
const SchoolWords = 512

// HasSchool reports whether this processor can run [School].
func HasSchool() bool { return best.school != nil }

// School sets z, of len(x)+len(y) words, to x·y by the school method in vectors.
// It serves operands that are too short for a transform, but not empty.
func School(z, x, y []big.Word) {
	require(len(z) == len(x)+len(y) && min(len(x), len(y)) > 0 && max(len(x), len(y)) <= SchoolWords)
	best.school(z, x, y)
}

// A Factor is an integer that is transformed once for many products.
type Factor struct {
	n        Length
	spectrum [3][]uint64
}

// NewFactor transforms y.
func NewFactor(y []big.Word, n Length) *Factor {
	f := &Factor{n: n}
	for i := range f.spectrum {
		f.spectrum[i] = borrow(int(n))
	}
	recipe{}.run(n, nil, integers{y}, f)
	return f
}

// Mul sets z to x times the factor. It is safe for concurrent use.
func (f *Factor) Mul(z, x []big.Word) { product.run(f.n, integers{z}, integers{x}, f) }

// Release gives the factor's memory to later products. It cannot be used again.
func (f *Factor) Release() {
	release(f.spectrum[:]...)
	*f = Factor{}
}

// require panics if the caller has broken a rule that exactness rests on.
func require(ok bool) {
	if !ok {
		panic("ntt: operands do not fit the transform")
	}
}
