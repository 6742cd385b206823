// Package bigmul gives fast products, quotients, roots and decimal digits of
// huge integers. Products go through package ntt, and the rest is built from
// them. Small operands are left to math/big.
//
// Every function is safe for concurrent use and leaves its operands alone.
// Comments write B for the base of a [big.Word].
package bigmul

import (
	"math/big"
	"math/bits"

	"example.com/galperin/internal/bigmul/ntt"
)

// Mul returns x·y. It is quicker when x and y are the same pointer.
func Mul(x, y *big.Int) *big.Int { return SetMul(new(big.Int), x, y) }

// SetMul sets z to x·y, in z's own memory if that is enough, and returns z.
// z must not share memory with x or y.
func SetMul(z, x, y *big.Int) *big.Int {
	if size(x) < size(y) {
		x, y = y, x
	}
	long, short := size(x), size(y)
	switch {
	case !worthTransform(long, short):
		return z.Mul(x, y)
	case !fits(long+short, short):
		half := long / 2
		z.Lsh(Mul(above(x, half), y), uint(half*wordBits))
		return z.Add(z, Mul(below(x, half), y))
	case long > lopsided*short:
		mulInPieces(z, x, y)
	case x == y:
		ntt.Square(room(z, 2*long), x.Bits(), ntt.Fit(2*long))
	default:
		ntt.Mul(room(z, long+short), x.Bits(), y.Bits(), ntt.Fit(long+short))
	}
	return trim(z, x.Sign()*y.Sign())
}

// lopsided is the ratio of lengths beyond which the longer factor is cut up.
const lopsided = 12

// mulInPieces fills z's words with |x·y|, by short transforms that share y's.
func mulInPieces(z, x, y *big.Int) {
	n := ntt.Fit(lopsided / 2 * size(y))
	f := ntt.NewFactor(y.Bits(), n)
	defer f.Release()

	xs, step := x.Bits(), int(n)-size(y)
	zs := room(z, len(xs)+int(n))
	clear(zs[len(xs):])
	overlap := make([]big.Word, size(y)) // the top of the pieces so far
	for at := 0; at < len(xs); at += step {
		piece := zs[at:][:n]
		f.Mul(piece, xs[at:min(at+step, len(xs))])
		addInto(piece, overlap)
		copy(overlap, piece[step:])
	}
}

// fits reports whether one transform can take that many words, with that many
// products of words in a coefficient.
func fits(words, terms int) bool { return words <= longest.words && terms <= longest.terms }

// longest holds the limits of a transform. Tests lower them.
var longest = struct{ words, terms int }{int(ntt.MaxLength), ntt.MaxTerms}

// Pow returns x^n.
func Pow(x *big.Int, n uint64) *big.Int {
	if n == 0 {
		return big.NewInt(1)
	}
	twos := x.TrailingZeroBits()
	odd := new(big.Int).Rsh(x, twos)
	z, spare := new(big.Int).Set(odd), new(big.Int)
	for i := bits.Len64(n) - 2; i >= 0; i-- {
		z, spare = SetMul(spare, z, z), z
		if n>>i&1 == 1 {
			z, spare = SetMul(spare, z, odd), z
		}
	}
	return z.Lsh(z, twos*uint(n))
}

// AddFractions sets num/den to a/b + (c/b)·(d/e), unreduced: num = a·e + c·d and
// den = b·e. That is the step of a binary splitting. No operand may be negative,
// or share memory with num or den, whose own memory is used if it is enough.
func AddFractions(num, den, a, b, c, d, e *big.Int) {
	numWords := max(size(a)+size(e), size(c)+size(d))
	if max(a.BitLen()+e.BitLen(), c.BitLen()+d.BitLen()) == numWords*wordBits {
		numWords++ // the sum may carry
	}
	denWords := size(b) + size(e)
	words := max(numWords, denWords)
	terms := size(e) + min(size(c), size(d))
	if !worthTransform(size(a)*5/4, size(e)*5/4) || !fits(words, terms) {
		num.Add(SetMul(num, a, e), SetMul(den, c, d))
		SetMul(den, b, e)
		return
	}
	ntt.AddFractions(room(num, numWords), room(den, denWords),
		a.Bits(), b.Bits(), c.Bits(), d.Bits(), e.Bits(), ntt.Fit(words))
	trim(num, 1)
	trim(den, 1)
}
