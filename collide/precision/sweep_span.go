package precision

import (
	"math/big"

	"example.com/galperin/internal/step"
)

// A Span is the integers N with 1 ≤ From ≤ N ≤ To, as someone asked for them:
// it may be far too long to sweep. It is empty if From is To + 1.
type Span struct{ From, To *big.Int }

// Len is how many N the span has.
func (s Span) Len() *big.Int { return new(big.Int).Sub(plus(s.To, 1), s.From) }

// Steppable returns the part of the span that can be stepped, which may be empty.
func (s Span) Steppable() Range {
	atMost := func(n *big.Int, limit uint64) uint64 {
		if !n.IsUint64() {
			return limit
		}
		return min(n.Uint64(), limit)
	}
	return Range{atMost(s.From, step.MaxN+1), atMost(s.To, step.MaxN)}
}

// Shard returns part i, from 1, of the span cut into count parts of equal
// work. The parts are in order, and add up to the whole; some may be empty.
func (s Span) Shard(i, count int64) Span {
	return Span{plus(s.cut(i-1, count), 1), s.cut(i, count)}
}

// cut returns the last N of the first i parts. The work for an N is in
// proportion to N, so the work up to c goes as c(c+1), or as (2c+1)². It is all
// in integers, so that every machine cuts alike.
func (s Span) cut(i, count int64) *big.Int {
	workUpTo := func(c *big.Int) *big.Int {
		z := plus(new(big.Int).Lsh(c, 1), 1)
		return z.Mul(z, z)
	}
	before := workUpTo(plus(s.From, -1))
	z := new(big.Int).Sub(workUpTo(s.To), before)
	z.Mul(z, big.NewInt(i)).Quo(z, big.NewInt(count)).Add(z, before)
	return z.Rsh(plus(z.Sqrt(z), -1), 1)
}

// loadBeyond is the work that the N which cannot be stepped would be.
func (s Span) loadBeyond() load {
	s.From = new(big.Int).Add(s.From, new(big.Int).SetUint64(s.Steppable().Len()))
	runs, _ := s.Len().Float64()
	from, _ := s.From.Float64()
	to, _ := s.To.Float64()
	return loadOf(runs, from, to)
}

func plus(n *big.Int, k int64) *big.Int { return new(big.Int).Add(n, big.NewInt(k)) }
