// Package bigmul gives fast products, quotients, roots and decimal digits of
// huge integers. Products go through package ntt, and the rest is built from
// them. Small operands are left to math/big.
//
// Every function is safe for concurrent use and leaves its operands alone.
// Comments write B for the base of a [big.Word].
package bigmul

import (
	"math"
	"math/big"
	"math/bits"

	"example.com/galperin/internal/bigmul/ntt"
)

// Mul returns x·y. It is quicker when x and y are the same pointer.
func Mul(x, y *big.Int) *big.Int { return SetMul(new(big.Int), x, y) }

// SetMul sets z to x·y, in z's own memory if that is enough, and returns z.
// z must not share memory with x or y.
func SetMul(z, x, y *big.Int) *big.Int {
	xs, ys := x.Bits(), y.Bits()
	if min(len(xs), len(ys)) < shortest {
		return z.Mul(x, y)
	}
	// Powers of even numbers end in many zeros, which need no work.
	xs, ys = xs[lowZeros(xs):], ys[lowZeros(ys):]
	if len(xs) < len(ys) {
		xs, ys = ys, xs
	}
	long, short := len(xs), len(ys)
	zeros := size(x) + size(y) - long - short
	words := func(n int) []big.Word {
		zs := room(z, zeros+n)
		clear(zs[:zeros])
		return zs[zeros:]
	}
	switch transform := worthTransform(long, short); {
	case !transform && !worthSchool(long, short):
		return z.Mul(x, y)
	case !transform && long <= ntt.SchoolWords:
		ntt.School(words(long+short), xs, ys)
	case !transform:
		inPieces(words(long+short), xs, ntt.SchoolWords, short, func(z, x []big.Word) { ntt.School(z, x, ys) })
	case long+short > longest:
		if size(x) < size(y) {
			x, y = y, x
		}
		half := size(x) / 2
		z.Lsh(Mul(above(x, half), y), uint(half*wordBits))
		return z.Add(z, Mul(below(x, half), y))
	case long > lopsided*short:
		n := ntt.Fit(lopsided / 2 * short)
		f, zs := ntt.NewFactor(ys, n), words(long+n.Words())
		clear(zs[long:])
		inPieces(zs, xs, n.Words()-short, short, f.Mul)
		f.Release()
	case x == y:
		ntt.Square(words(wholeUnits(2*long)), xs, ntt.Fit(2*long))
	default:
		ntt.Mul(words(wholeUnits(long+short)), xs, ys, ntt.Fit(long+short))
	}
	return trim(z, x.Sign()*y.Sign())
}

// lopsided is the ratio of lengths beyond which the longer factor is cut up.
const lopsided = 12

// inPieces sets z to x times a factor of short words, by which mul multiplies step
// words of x at a time.
func inPieces(z, x []big.Word, step, short int, mul func(z, x []big.Word)) {
	overlap := make([]big.Word, short) // the top of the pieces so far
	for at := 0; at < len(x); at += step {
		piece := z[at:min(at+step+short, len(z))]
		mul(piece, x[at:min(at+step, len(x))])
		addInto(piece, overlap)
		copy(overlap, piece[len(piece)-short:])
	}
}

// longest is the most words that a transform takes. Tests lower it.
var longest = ntt.MaxWords

// Expect prepares for quotients and products of about that many bits. Their longest
// transform has up to 5/3 as many words, and is needed four times, or six if it is kept.
func Expect(bits int) {
	length := min(bits/wordBits, math.MaxInt/128) * 5 / 3
	ntt.Expect(max(4*length, 6*min(length, int(longestKept))))
}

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
	numWords := max(a.BitLen()+e.BitLen(), c.BitLen()+d.BitLen())/wordBits + 1
	denWords := (b.BitLen()+e.BitLen())/wordBits + 1
	words := max(numWords, denWords)
	if !worthTransform(size(a)*5/4, size(e)*5/4) || words > longest {
		num.Add(SetMul(num, a, e), SetMul(den, c, d))
		SetMul(den, b, e)
		return
	}
	ntt.AddFractions(room(num, wholeUnits(numWords)), room(den, wholeUnits(denWords)),
		a.Bits(), b.Bits(), c.Bits(), d.Bits(), e.Bits(), ntt.Fit(words))
	trim(num, 1)
	trim(den, 1)
}

// AddLongFractions is [AddFractions] in two thirds of the memory, and is no slower
// if c·d is much the shortest product. It calls step after each of the three.
func AddLongFractions(num, den, a, b, c, d, e *big.Int, step func()) {
	room(den, wholeUnits(size(b)+size(e))+1) // for both of its products
	SetMul(den, c, d)
	step()
	f := newFactor(e, max(size(a), size(b))+size(e)).keep()
	defer f.release()
	f.mul(num, a).Add(num, den)
	step()
	f.mul(den, b)
	step()
}

// Filling returns the greatest length up to the given bits at which a product
// wastes no part of its transform. Nor does one of half that length, and half again.
func Filling(length int) int {
	return ntt.Filled(length/wordBits) * wordBits
}
