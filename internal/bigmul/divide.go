package bigmul

import (
	"math/big"
	"slices"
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
	return longDivision(x, y)
}

func worthNewton(x, y *big.Int) bool {
	return min(size(x)-size(y), size(y)) >= quoCrossover
}

// longDivision returns an integer within 1 + 8/B of x/y. It is the school
// method with digits of b words, at least two of them, so the reciprocal is
// needed to half of the quotient's length at most.
//
// Each digit is the floor of rest/y < B^b. Its estimate uses a reciprocal r that
// is out by 4/B^(b+1) of itself, which costs 4/B. Dropping all but two of the
// words of rest that y has costs about 1/B, and rounding down costs 1.
func longDivision(x, y *big.Int) *big.Int {
	words := size(x) - size(y) + 1
	digits := max(2, (words+size(y)-1)/size(y))
	b := (words + digits - 1) / digits
	r, divisor := newFactor(reciprocal(y, b+1), 2*b+5), newFactor(y, size(y)+1)
	defer r.release()
	defer divisor.release()

	q, product := make([]big.Word, digits*b+1), new(big.Int)
	at := (digits - 1) * b
	rest := above(x, at)
	for {
		digit := above(r.mul(product, above(rest, size(y)-2)), b+3)
		if at == 0 {
			addInto(q, digit.Bits())
			return new(big.Int).SetBits(q)
		}
		rest = divisor.residual(rest, digit)
		settle(digit, rest, y)
		copy(q[at:], digit.Bits())
		at -= b
		rest = new(big.Int).SetBits(slices.Concat(x.Bits()[at:at+b], rest.Bits()))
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
	if n < max(4, quoCrossover/2) {
		r := shifted(one, size(y)+n)
		return r.Quo(r, y)
	}
	h := n/2 + 1
	r := newFactor(reciprocal(y, h), n+4)
	defer r.release()
	e := r.residual(shifted(one, size(y)+h), y) // E·B^(size(y)+h): size(y)+1 words
	drop := max(size(y)+h-n-1, 0)
	step := above(r.mul(new(big.Int), above(e, drop)), size(y)+2*h-n-drop)
	z := shifted(r.y, n-h)
	return z.Add(z, step)
}
