package rational

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/bigmul/fork"
)

// maxPiBits keeps the series below 2^29 terms.
const maxPiBits = min(1<<34, math.MaxInt/4)

// Pi returns an enclosure of π that is good to about the given bits. If
// progress is not nil, it is told the fraction of the work done so far, by one
// goroutine at a time.
//
// It sums the Chudnovskys' series
//
//	S = 426880·√10005 / π = Σ (−1)^k · (13591409 + 545140134k) · Π_{j=1..k} p(j)/q(j)
//	p(j) = (6j−5)(2j−1)(6j−1)        q(j) = j³·640320³/24
func Pi(ctx context.Context, bits uint, progress func(done float64)) (Enclosure, error) {
	if bits > maxPiBits {
		return Enclosure{}, fmt.Errorf("cannot find π to %d bits: the limit is %d", bits, maxPiBits)
	}
	bits += 2 * guardBits
	s := newSeries(ctx, int(bits), progress)

	var sum *run
	var inverseRoot *big.Int // 2^point/√10005, within 3
	point := bits + 16
	fork.If(s.terms >= forkTerms, func() { sum = s.tail(0) }, func() { inverseRoot = bigmul.InverseSqrt(10005, point) })
	if err := ctx.Err(); err != nil {
		return Enclosure{}, err
	}

	// t/q is within 2^−bits of S, and 2^23 < S < 2^24. So q/t is within
	// 2^−(bits+45) of 1/S: half a unit, where the division adds two.
	scale := bits + 44
	inverseSum := bigmul.QuoNear(sum.q.Lsh(&sum.q, scale), &sum.t)
	if err := ctx.Err(); err != nil {
		return Enclosure{}, err
	}
	s.report(1 - productShare)

	const factor = 426880 * 10005
	root := Enclosure{mid: inverseRoot.Mul(inverseRoot, big.NewInt(factor)), rad: big.NewInt(3 * factor), exp: -int(point)}
	pi := root.Mul(Enclosure{mid: inverseSum, rad: big.NewInt(3), exp: -int(scale)}, bits)
	s.report(1)
	return pi, ctx.Err()
}
