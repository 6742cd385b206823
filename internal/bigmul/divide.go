package bigmul

import (
	"math/big"

	"example.com/galperin/internal/bigmul/fork"
)

// Quo returns ⌊x/y⌋ for x ≥ 0 and y > 0.
func Quo(x, y *big.Int) *big.Int {
	if !worthNewton(x, y) {
		return new(big.Int).Quo(x, y)
	}
	q := QuoNear(x, y)
	settle(q, residual(x, q, y, size(y)+1), y)
	return q
}

// QuoNear returns an integer less than 2 away from x/y, and not negative, for
// x ≥ 0 and y > 0. It saves the product that would tell the floor.
func QuoNear(x, y *big.Int) *big.Int {
	// The quotient is below B^words. Cutting y to words+2 words, and x to match,
	// moves it by less than 2/B.
	words := max(size(x)-size(y)+1, 0)
	if drop := size(y) - (words + 2); drop > 0 {
		x, y = above(x, drop), above(y, drop)
	}
	if !worthNewton(x, y) {
		return new(big.Int).Quo(x, y)
	}
	// With two digits or more, the reciprocal is half as long as the quotient at most.
	digits := max(2, (words+size(y)-1)/size(y))
	d := newDivisor(y, (words+digits-1)/digits)
	defer d.release()
	q, _ := d.divide(x, false)
	return q
}

func worthNewton(x, y *big.Int) bool { return min(size(x)-size(y), size(y)) >= crossover.Quotient }

// A divisor divides by y as at school, with digits of b words.
type divisor struct {
	y, reciprocal *factor
	b             int
}

// forkWords is the shortest divisor whose transform is worth another core.
const forkWords = 4096

func newDivisor(y *big.Int, b int) divisor {
	d := divisor{b: b}
	fork.If(size(y) >= forkWords,
		func() { d.reciprocal = newFactor(reciprocal(y, b+1), 2*b+5) },
		func() { d.y = newFactor(y, size(y)+1) })
	return d
}

func (d divisor) release() {
	d.y.release()
	d.reciprocal.release()
}

// dropped is how many low words of a dividend its estimate does without.
func (d divisor) dropped() int { return size(d.y.y) - 2 }

// estimate returns an integer within 1 + 6/B of x/y < B^b, in z's memory, given
// x without its dropped words. Those cost 1/B. The reciprocal is out by
// 4/B^(b+1) of itself, which costs 4/B, and rounding down costs 1.
func (d divisor) estimate(z, top *big.Int) *big.Int { return above(d.reciprocal.mul(z, top), d.b+3) }

// divide returns ⌊x/y⌋ and the rest, if it is to be exact. If not, the last digit
// is only estimated.
func (d divisor) divide(x *big.Int, exact bool) (q, rest *big.Int) {
	at := max(size(x)-size(d.y.y), 0) / d.b * d.b
	words, product, miss := make([]big.Word, at+d.b+1), new(big.Int), new(big.Int)
	for rest = above(x, at); ; at -= d.b {
		digit := d.estimate(product, above(rest, d.dropped()))
		if at == 0 && !exact {
			addInto(words, digit.Bits())
			return new(big.Int).SetBits(words), nil
		}
		settle(digit, d.y.residual(miss, rest, digit), d.y.y)
		copy(words[at:], digit.Bits())
		if at == 0 {
			return new(big.Int).SetBits(words), miss
		}
		rest = join(miss, x.Bits()[at-d.b:at])
	}
}

// settle moves q and rest = x − q·y until the rest is in [0, y).
func settle(q, rest, y *big.Int) {
	for rest.Sign() < 0 {
		rest.Add(rest, y)
		q.Sub(q, one)
	}
	for rest.Cmp(y) >= 0 {
		rest.Sub(rest, y)
		q.Add(q, one)
	}
}

// reciprocal returns B^(size(y)+n)/y, out by less than 4/B^n of itself.
//
// Cutting y to n+1 words costs 1/B^n. Let r be the result for h > n/2 words, and
// E = 1 − y·r/B^(size(y)+h), so |E| < 5/B^h. The true value is r/(1 − E), scaled,
// and Newton's r + r·E misses it by E² < 25/B^(n+1) of itself. Cutting E short
// costs 1/B^(n+1), and rounding the result, which exceeds B^n, costs 1/B^n.
func reciprocal(y *big.Int, n int) *big.Int {
	y = above(y, max(size(y)-(n+1), 0))
	if n < max(4, crossover.Quotient/2) {
		r := shifted(one, size(y)+n)
		return r.Quo(r, y)
	}
	h := n/2 + 1
	r := newFactor(reciprocal(y, h), n+4)
	defer r.release()
	e := r.shortfall(size(y)+h, y) // E·B^(size(y)+h): size(y)+1 words
	drop := max(size(y)+h-n-1, 0)
	step := above(r.mul(new(big.Int), above(e, drop)), size(y)+2*h-n-drop)
	z := shifted(r.y, n-h)
	return z.Add(z, step)
}
