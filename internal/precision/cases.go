package precision

import (
	"context"
	"math/big"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/rational"
)

// A Case is a whole N with its certified count and margin.
type Case struct {
	N, Count uint64
	Margin   float64
}

// IsHard reports whether the margin is below 2/N, as for [collide.Hard].
func (c Case) IsHard() bool { return c.N >= 2 && c.Margin < 2/float64(c.N) }

// caseCost is the cost of caseOf.
const caseCost collide.Cost = 4e-6

func caseOf(ctx context.Context, n uint64) (Case, error) {
	count, margin, err := trueCount(ctx, n)
	return Case{N: n, Count: count, Margin: margin}, err
}

func systemOf(n uint64) (collide.System, error) {
	return collide.FromN(rational.FromInt(new(big.Int).SetUint64(n)))
}

// Count is [collide.Count] for a whole N.
func Count(ctx context.Context, n uint64, m collide.Method) (uint64, error) {
	s, err := systemOf(n)
	if err != nil {
		return 0, err
	}
	count, err := collide.Count(ctx, s, m, nil)
	if err != nil {
		return 0, err
	}
	return count.Uint64(), nil
}

// HardN is every hard N up to some bound, in order.
type HardN []uint64

// FindHard lists the hard N up to bound. There are only about 4·ln(bound) of
// them, and they take no time to speak of.
func FindHard(ctx context.Context, bound uint64) (HardN, error) {
	var ns HardN
	for hard, err := range collide.Hard(ctx, new(big.Int).SetUint64(bound)) {
		if err != nil {
			return nil, err
		}
		ns = append(ns, hard.N.Uint64())
	}
	return ns, nil
}

// FormulaMiscount returns the first of them that the naive formula miscounts in
// a rounded mode, or nil.
func (ns HardN) FormulaMiscount(ctx context.Context, mode collide.Mode) (*Miscount, error) {
	for _, n := range ns {
		c, err := caseOf(ctx, n)
		if err != nil {
			return nil, err
		}
		count, err := Count(ctx, n, collide.Method{Mode: mode, Formula: true})
		if err != nil {
			return nil, err
		}
		if count != c.Count {
			return &Miscount{N: n, Count: count, Ends: true, True: c.Count, Margin: c.Margin}, nil
		}
	}
	return nil, nil
}

// upTo returns those that are at most bound.
func (ns HardN) upTo(bound uint64) []uint64 {
	end, _ := slices.BinarySearch(ns, bound+1)
	return ns[:end]
}

// union merges lists of N into one, in order and without repeats.
func union(lists ...[]uint64) []uint64 {
	ns := slices.Concat(lists...)
	slices.Sort(ns)
	return slices.Compact(ns)
}
