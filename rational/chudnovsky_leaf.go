package rational

import (
	"math/big"
	"math/bits"
)

// qFactor is q(j)/j³.
const qFactor = 640320 * 640320 * 640320 / 24

// setLeaf sets r to a short run, taking in one term after another from the last:
// q ← q·q(k+1), t ← a(k)·q − p(k+1)·t, p ← p·p(k+1). As the terms shrink, t stays positive.
//
// As j < 2^29, p(j) fits two words and q(j) three.
func (r *run) setLeaf(from, to int) {
	var room [3][3*leafTerms + 4]uint64
	p, q, t := append(room[0][:0], 1), append(room[1][:0], 1), room[2][:0]
	for j := uint64(to); j > uint64(from); j-- {
		qHigh, qLow := bits.Mul64(j*j, j)
		if j < 1<<24 {
			qHigh, qLow = timesWord(qHigh, qLow, qFactor)
		} else {
			q = timesPair(q, 0, qFactor)
		}
		pHigh, pLow := bits.Mul64((6*j-5)*(6*j-1), 2*j-1)
		q = timesPair(q, qHigh, qLow)
		t = takeFromMultiple(timesPair(t, pHigh, pLow), q, 13591409+545140134*(j-1))
		p = timesPair(p, pHigh, pLow)
	}
	setWords(&r.p, p)
	setWords(&r.q, q)
	setWords(&r.t, t)
}

func timesWord(high, low, y uint64) (uint64, uint64) {
	carry, low := bits.Mul64(low, y)
	return high*y + carry, low
}

// timesPair multiplies x in place by a number of two words.
func timesPair(x []uint64, high, low uint64) []uint64 {
	var over0, over1 uint64
	for i, word := range x {
		a1, a0 := bits.Mul64(word, low)
		b2, b1 := bits.Mul64(word, high)
		a1, carry := bits.Add64(a1, b1, 0)
		b2, _ = bits.Add64(b2, 0, carry)
		x[i], carry = bits.Add64(a0, over0, 0)
		over0, carry = bits.Add64(a1, over1, carry)
		over1, _ = bits.Add64(b2, 0, carry)
	}
	x = append(x, over0, over1)
	for len(x) > 0 && x[len(x)-1] == 0 {
		x = x[:len(x)-1]
	}
	return x
}

// takeFromMultiple sets t to a·q − t, which is not negative. t's spare words are zero.
func takeFromMultiple(t, q []uint64, a uint64) []uint64 {
	t = t[:len(q)+1]
	var over, borrow uint64
	for i, word := range q {
		high, low := bits.Mul64(word, a)
		low, carry := bits.Add64(low, over, 0)
		over, _ = bits.Add64(high, 0, carry)
		t[i], borrow = bits.Sub64(low, t[i], borrow)
	}
	t[len(q)] = over - t[len(q)] - borrow
	return t
}

func setWords(z *big.Int, x []uint64) {
	words := z.Bits()[:0]
	for _, word := range x {
		for shift := 0; shift < 64; shift += bits.UintSize {
			words = append(words, big.Word(word>>shift))
		}
	}
	z.SetBits(words)
}
