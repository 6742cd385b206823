package precision

import (
	"math"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

// A Span is the integers N with 1 ≤ From ≤ N ≤ To, as someone asked for them:
// it may be far too long to sweep. It is empty if From is To + 1.
type Span struct{ From, To *big.Int }

// Len is how many N the span has.
func (s Span) Len() *big.Int { return new(big.Int).Sub(plus(s.To, 1), s.From) }

// Steppable returns the part of the span that Sweep takes, which may be empty.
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

// Cost is the nominal work of sweeping the span. It is +Inf past float64's range.
func (s Span) Cost(f step.Format, rec step.Recurrence) collide.Cost {
	return s.seconds(f, rec, 1, 1)
}

// Wait is about how long the sweep takes on so many cores like this one.
func (s Span) Wait(f step.Format, rec step.Recurrence, cores int) collide.Cost {
	runs, _ := s.Len().Float64()
	batches := math.Ceil(runs / float64(step.Lanes(f)))
	return s.seconds(f, rec, step.Slowdown(f), min(float64(cores), batches))
}

func (s Span) seconds(f step.Format, rec step.Recurrence, slowdown, cores float64) collide.Cost {
	runs, _ := s.Len().Float64()
	if runs == 0 {
		return 0
	}
	together, alone := step.CountsSeconds(f, rec)*slowdown, step.Seconds(f, rec)
	if !f.Hardware {
		alone = together
	}
	setUp := 1e-6 + 8*alone // rounding the constants costs as much as a few collisions
	all := s.collisions()*together + runs*setUp
	last := Span{s.To, s.To}.collisions() * alone // no lane or core can share one run
	return collide.Cost(max(all/cores, last))
}

func (s Span) collisions() float64 {
	twiceSum := new(big.Int).Add(s.From, s.To)
	x, _ := twiceSum.Mul(twiceSum, s.Len()).Float64()
	return math.Pi / 2 * x
}

func plus(n *big.Int, k int64) *big.Int { return new(big.Int).Add(n, big.NewInt(k)) }
