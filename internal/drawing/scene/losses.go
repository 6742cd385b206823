package scene

import (
	"context"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/internal/numtext"
)

// aimAtCollisions sets the scales of a run with losses. Its burst is the middle
// half of its collisions, or else the last stretch before it stops.
func (s *Scene) aimAtCollisions(ctx context.Context) error {
	visible := visibleCollisions(s.System)
	digits := s.Digits + 40 + visible.BitLen()*2/3
	timeOf := func(n *big.Int, quarters int64) (*big.Rat, error) {
		n = new(big.Int).Mul(n, big.NewInt(quarters))
		state, err := s.Motion.After(ctx, n.Rsh(n, 2), digits)
		return state.Time.Rat(), err
	}
	var times [3]*big.Rat // of the burst's start, focus and end
	quarters, share := [3]int64{1, 2, 3}, 2.0
	switch {
	case s.Count == nil:
		collapse, ok, err := collide.CollapseTime(ctx, s.System, digits)
		if s.Shown = big.NewInt(Few); err != nil || !ok {
			return err
		}
		s.Collapses, times[1], times[2] = true, collapse.Rat(), collapse.Rat()
		fallthrough
	case s.Count.Cmp(new(big.Int).Lsh(visible, 2)) > 0:
		s.Stops, s.Shown, quarters, share = true, visible, [3]int64{1, 4, 4}, 3
	case s.Count.Cmp(big.NewInt(Few)) <= 0:
		return nil
	}
	for i := range times {
		if times[i] != nil {
			continue
		}
		var err error
		if times[i], err = timeOf(s.Shown, quarters[i]); err != nil {
			return err
		}
	}
	focus := rounded(times[1])
	burst := Over(rounded(new(big.Rat).Sub(times[2], times[0])), big.NewFloat(share))
	if numtext.Log10(Over(burst, focus)) < float64(20-digits) { // they come all at once, so there is nothing to magnify
		burst = Times(focus, big.NewFloat(0.5))
	}
	s.aim(times[1], burst)
	return nil
}

// visibleCollisions estimates how many it takes, with losses, for the speeds to
// fall by e⁶, or for the time that is left to fall by e¹⁴.
//
// A pair of collisions is a linear map with determinant ew and trace T. It
// multiplies the speeds by the size of its larger eigenvalue, λ. If the smaller,
// μ, is real, it multiplies the time left by μ/λ.
func visibleCollisions(system collide.System) *big.Int {
	sum := func(terms ...*big.Rat) *big.Rat {
		total := new(big.Rat)
		for _, term := range terms {
			total.Add(total, term)
		}
		return total
	}
	times := func(k int64, x *big.Rat) *big.Rat { return new(big.Rat).Mul(big.NewRat(k, 1), x) }
	e, w, one := system.Setup().Restitution.Rat(), system.Setup().WallRestitution.Rat(), big.NewRat(1, 1)
	ratio, det := new(big.Rat).SetFrac(system.Ratio()), new(big.Rat).Mul(e, w)
	trace := sum(new(big.Rat).Mul(ratio, sum(one, det)), times(-1, e), times(-1, w))
	trace.Quo(trace, sum(one, ratio))

	collisions := Over(big.NewFloat(24), rounded(sum(one, times(-1, det)))) // as 1 − |λ| ≥ (1 − ew)/2
	if gap := rounded(sum(new(big.Rat).Mul(trace, trace), times(-4, det))); gap.Sign() > 0 {
		gap.Sqrt(gap) // λ − μ
		// 1 − λ is (1 − T + ew)/(1 − μ), which has no cancellation.
		twiceRest := new(big.Float).Add(rounded(sum(one, one, times(-1, trace))), gap)
		collisions = Over(Times(big.NewFloat(6), twiceRest), rounded(sum(one, times(-1, trace), det)))
		if byTime := Over(big.NewFloat(28), gap); byTime.Cmp(collisions) < 0 {
			collisions = byTime
		}
	}
	n, _ := collisions.Int(nil)
	return n.Add(n, big.NewInt(Few))
}
