package rational

import (
	"iter"
	"math/big"
)

// Convergents yields the numerator and denominator of each convergent of the
// continued fraction that all numbers in x share, in order. The narrower x is,
// the more there are: those with denominators up to about 2^(bits/2).
//
// The numbers whose fractions begin with given terms form an interval. So it
// runs Euclid's algorithm on both ends of x, for as long as the two agree.
func (x Enclosure) Convergents() iter.Seq2[*big.Int, *big.Int] {
	return func(yield func(p, q *big.Int) bool) {
		if x.unbounded {
			return
		}
		x := x.at(min(x.exp, 0))
		unit := new(big.Int).Lsh(one, uint(-x.exp))
		lowNum, lowDen := new(big.Int).Sub(x.mid, x.rad), unit
		highNum, highDen := new(big.Int).Add(x.mid, x.rad), unit
		p, q, pBefore, qBefore := one, zero, zero, one
		for lowDen.Sign() != 0 && highDen.Sign() != 0 {
			term, lowRest := new(big.Int).DivMod(lowNum, lowDen, new(big.Int))
			other, highRest := new(big.Int).DivMod(highNum, highDen, new(big.Int))
			if term.Cmp(other) != 0 {
				return
			}
			lowNum, lowDen, highNum, highDen = lowDen, lowRest, highDen, highRest
			pNext, qNext := new(big.Int).Mul(term, p), new(big.Int).Mul(term, q)
			p, q, pBefore, qBefore = pNext.Add(pNext, pBefore), qNext.Add(qNext, qBefore), p, q
			if !yield(new(big.Int).Set(p), new(big.Int).Set(q)) {
				return
			}
		}
	}
}
