package bigmul

import (
	"math/big"
	"math/bits"
	"slices"

	"example.com/galperin/internal/bigmul/ntt"
)

const wordBits = bits.UintSize

var one = big.NewInt(1)

// size returns the length of x in words.
func size(x *big.Int) int { return len(x.Bits()) }

// view returns the integer with those words and that sign. It shares the
// words, so it must only be read.
func view(words []big.Word, sign int) *big.Int {
	return trim(new(big.Int).SetBits(words[:len(words):len(words)]), sign)
}

// above returns a view of x/B^n, rounded towards zero.
func above(x *big.Int, n int) *big.Int { return view(x.Bits()[min(n, size(x)):], x.Sign()) }

// below returns a view of the rest of x: x − above(x, n)·B^n.
func below(x *big.Int, n int) *big.Int { return view(x.Bits()[:min(n, size(x))], x.Sign()) }

// shifted returns x·B^n.
func shifted(x *big.Int, n int) *big.Int { return new(big.Int).Lsh(x, uint(n*wordBits)) }

// join returns x·B^len(low) + low, for x ≥ 0.
func join(x *big.Int, low []big.Word) *big.Int {
	return new(big.Int).SetBits(slices.Concat(low, x.Bits()))
}

// lowZeros counts the words of zeros that x ends in. x is not zero.
func lowZeros(x []big.Word) (n int) {
	for x[n] == 0 {
		n++
	}
	return n
}

// wholeUnits rounds n up to the length of a transform's destination.
func wholeUnits(n int) int { return (n + ntt.Unit - 1) &^ (ntt.Unit - 1) }

// room gives z n > 0 words, for the caller to fill and then trim.
func room(z *big.Int, n int) []big.Word {
	words := z.Bits()
	if cap(words) < n {
		words = make([]big.Word, n, n+n/32+ntt.Unit) // a little over, for the next product or a carry
	}
	words = words[:n]
	words[n-1] = 1 // so that SetBits keeps the length
	z.SetBits(words)
	return words
}

// trim drops z's leading zeros and gives it a sign.
func trim(z *big.Int, sign int) *big.Int {
	if z.SetBits(z.Bits()); sign < 0 {
		z.Neg(z)
	}
	return z
}

// addInto adds x to z, which is no shorter, and returns the carry out of z.
func addInto(z, x []big.Word) (carry uint) {
	for i := 0; i < len(z) && (i < len(x) || carry != 0); i++ {
		var word, sum uint
		if i < len(x) {
			word = uint(x[i])
		}
		sum, carry = bits.Add(uint(z[i]), word, carry)
		z[i] = big.Word(sum)
	}
	return carry
}

// mulAddWord sets z to z·y + carry, and returns the word that is carried out.
func mulAddWord(z []big.Word, y, carry uint) uint {
	for i, x := range z {
		hi, lo := bits.Mul(uint(x), y)
		lo, carry = bits.Add(lo, carry, 0)
		carry, _ = bits.Add(hi, 0, carry)
		z[i] = big.Word(lo)
	}
	return carry
}
