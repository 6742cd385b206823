package rational

import (
	"context"
	"math/big"

	"example.com/galperin/internal/bigmul"
)

// Pi returns an enclosure of π that is good to about the given bits. If
// progress is not nil, it is told the fraction of the work done so far.
//
// It sums the Chudnovskys' series
//
//	426880·√10005 / π = Σ (−1)^k · (13591409 + 545140134k) · Π_{j=1..k} p(j)/q(j)
//	p(j) = (6j−5)(2j−1)(6j−1)        q(j) = j³·640320³/24
//
// As p(j) < 72j³, each p/q is below 2^−47, so term n is below 2^30·(n+1)·2^−47n
// in size. The terms alternate and shrink, so the sum of the first n misses the
// whole by less than that.
func Pi(ctx context.Context, bits uint, progress func(done float64)) (Enclosure, error) {
	bits += 2 * guardBits
	n := int64(bits)/47 + 2
	s, err := chudnovsky(ctx, 0, n)
	if err != nil {
		return Enclosure{}, err
	}
	tail := Enclosure{mid: big.NewInt(n + 1), exp: 30 - 47*int(n)}
	sum := Enclose(s.t, s.q, bits).Widen(tail, bits)
	root := Enclosure{mid: big.NewInt(426880 * 426880 * 10005)}.Sqrt(bits)
	if progress != nil {
		progress(1)
	}
	return root.Quo(sum, bits), ctx.Err()
}

// A splitting is a run of terms: they sum to t/q, and scale later ones by p/q.
type splitting struct{ p, q, t *big.Int }

func chudnovsky(ctx context.Context, from, to int64) (splitting, error) {
	if to-from == 1 {
		p, q := big.NewInt(1), big.NewInt(1)
		if k := from; k > 0 {
			p.SetInt64(-(6*k - 5) * (2*k - 1)).Mul(p, big.NewInt(6*k-1))
			q.SetInt64(k*k).Mul(q, big.NewInt(k)).Mul(q, big.NewInt(640320*640320*640320/24))
		}
		return splitting{p, q, new(big.Int).Mul(p, big.NewInt(13591409+545140134*from))}, nil
	}
	left, err := chudnovsky(ctx, from, (from+to)/2)
	if err != nil {
		return left, err
	}
	right, err := chudnovsky(ctx, (from+to)/2, to)
	if err != nil {
		return right, err
	}
	t := bigmul.Mul(left.t, right.q)
	return splitting{bigmul.Mul(left.p, right.p), bigmul.Mul(left.q, right.q), t.Add(t, bigmul.Mul(left.p, right.t))}, ctx.Err()
}
