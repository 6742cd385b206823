package problem

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"example.com/galperin/collide"
)

const (
	// MaxBound is the largest bound of UpTo. Its count still fits in an int.
	MaxBound = min(1_000_000_000_000_000_000, math.MaxInt/4)

	sampledN = 200
)

// UpTo returns collide with N from 1 to bound, in place of the statement's range.
// Its trials are every N of that range, every hard N, and a sample of the rest.
func (p Problem) UpTo(bound int) (Problem, error) {
	if p.Name != collideProblem().Name {
		return p, fmt.Errorf("only collide has an N to bound, and %s has none", p.Name)
	}
	p.Parse = parseN(bound)
	if bound <= maxN+2*sampledN {
		p.trials = everyN(bound)
		p.Proof, p.Pass = bound >= maxN, fmt.Sprintf("These are all the N up to %d, so this pass is a proof for them, and for no other.", bound)
		return p, nil
	}

	hard := map[int]collide.HardN{}
	for h, err := range collide.Hard(context.Background(), big.NewInt(int64(bound))) {
		if err != nil {
			return p, err
		}
		if n := int(h.N.Int64()); n > maxN {
			hard[n] = h
		}
	}
	p.Exhaustive, p.Proof = false, false
	p.Pass = fmt.Sprintf("These are every N up to %d, all %d hard N from there to %d, and a sample of %d others. This pass is a proof for them, and for no other.",
		maxN, len(hard), bound, sampledN)
	p.recognisers = append(p.recognisers, missesNarrowMargin(hard))
	p.trials = func(rng *rand.Rand, _ []Case) []Case {
		cases := everyN(maxN)(rng, nil)
		for _, n := range withSample(rng, hard, bound) {
			cases = append(cases, collideCase(n))
		}
		return cases
	}
	return p, nil
}

// withSample returns the hard N and sampledN others in order. The others are the
// bound, and about as many of each length.
func withSample(rng *rand.Rand, hard map[int]collide.HardN, bound int) []int {
	chosen := map[int]bool{bound: true}
	for n := range hard {
		chosen[n] = true
	}
	for len(chosen) < len(hard)+sampledN {
		// The last digits are drawn apart, since a float64 has too few.
		n := int(maxN*math.Pow(float64(bound)/maxN, rng.Float64())) ^ rng.IntN(256)
		if maxN < n && n <= bound {
			chosen[n] = true
		}
	}
	return slices.Sorted(maps.Keys(chosen))
}

// missesNarrowMargin recognises a program whose first miscount is by one, at a hard N.
func missesNarrowMargin(hard map[int]collide.HardN) recogniser {
	return func(e Evidence) string {
		n := e.Example.Case.(collideCase)
		h, isHard := hard[int(n)]
		got, _ := e.Example.numbers()
		if !isHard || e.Example.crashed() || len(got) != 1 || got[0] != n.count()-1 && got[0] != n.count()+1 {
			return ""
		}
		return fmt.Sprintf("Its first wrong output is that of a program that is not precise enough: it is off by one, and at this N, π/θ is only %.2g "+
			"from an integer. 'galperin check %d' compares the arithmetics there.", h.Margin.Float64(), n)
	}
}
