package collide

import (
	"context"
	"math"
	"math/big"

	"example.com/galperin/rational"
)

// The leap mode counts from the laws of collision alone.
//
// Hold the closing speeds of the meetings as the surd m + y√Δ. A pair of collisions
// multiplies that by 1 − √Δ/T, and by a positive number that changes no sign. So j
// pairs are one power, and the blocks still meet after them if y has been positive
// all the way. The sign of y after a leap tells whether it has:
//
//   - If Δ ≥ 0, y changes its sign only once.
//   - If Δ < 0, each pair turns the surd by a fixed angle, which is less than its
//     tangent ε = √−Δ/T and less than a quarter turn. Once y stops being positive, it
//     stays so for half a turn. So no sign can mislead after a leap of less than half
//     a turn, from a place where the blocks still meet. One pair is such a leap, and
//     so are 1/ε pairs, and so is any number that the blocks are known to outlast.
//
// Leaps of that kind, first doubled and then halved, find the leading bits of the
// count. From there yT/m is nearly the number of pairs left, and leaping by that many
// triples the bits that are right. Those estimates are held to within 1/ε pairs of a
// place where the blocks are known to meet. The last of them stops just short of the
// end, as y > 0 must then show, and the rest is stepped a pair at a time. After the last
// meeting, there is one more bounce if its closing speed is positive.
//
// Every value is an enclosure and every sign is certain, so the estimates and the
// choices of precision decide only whether an attempt succeeds, never its answer.

// leapCost includes writing the count in decimal.
func leapCost(s System, _ Method) Cost {
	f := s.outlook()
	if f.endless || f.short != nil {
		return fateCost(f)
	}
	bits := float64(f.levels + guard)
	return fateCost(f) + products(leapProducts(f), bits) + products(30, bits+float64(f.bits))
}

// leapProducts is how many products, as long as the count, cost what its leaps do.
func leapProducts(f fate) float64 {
	return 1.5 * powerProducts(float64(f.levels), float64(f.levels+guard))
}

func leapCount(ctx context.Context, s System, _ Method, progress Progress) (count *big.Int, _ error) {
	f, err := s.fate(ctx)
	if err != nil || f.endless || f.short != nil {
		return f.count(err)
	}
	needed := precision(f.levels) + f.bits
	err = refine(ctx, needed+guard, leapProducts(f), func(bits precision) (ok bool, _ error) {
		count, ok = newLeaper(s, f, bits, bits-needed).count(ctx, progress)
		return ok, ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return count.Add(count, big.NewInt(s.lead())), nil
}

// A leaper is one attempt at a count.
type leaper struct {
	*laws
	velocities vector
	start      surd               // m + y√Δ at the first meeting
	sigma      rational.Enclosure // −1/T
	levels     int                // about log₂ of the count at most, and 2^levels ≤ 1/ε unless it is 0
	spare      precision          // bits kept beyond those of the count that are sought
}

func newLeaper(s System, f fate, bits, spare precision) leaper {
	l := leaper{laws: s.laws(bits, false), spare: spare}
	l.velocities = l.laws.velocities(s)
	meetings := l.meeting(l.velocities)
	if f.curve > 0 { // the nearer the start is to an eigenvector, the more cancels
		l.spare += min(precision(max(2*meetings.m.Exponent()-l.norm(meetings).Exponent(), 0)), f.bits)
	}
	l.start, l.sigma = surd{c: meetings.m, sigma: meetings.y}, (l.spare+precision(f.levels)).quo(unit, l.trace).Neg()
	l.levels = max(min(f.levels, -l.exponent(surd{sigma: l.sigma})), 0)
	return l
}

// Halving finds all of a count of up to shortLevels bits, and leadingLevels of a longer one.
const shortLevels, leadingLevels = 64, 24

// count returns the collisions from the first meeting on, if the precision decides them.
func (l leaper) count(ctx context.Context, progress Progress) (*big.Int, bool) {
	level := 0
	if l.levels > shortLevels {
		level = l.levels - leadingLevels
	}
	r := l.at(2*precision(l.levels-level) + l.spare)
	pairs, now := new(big.Int), l.start
	l.halve(ctx, r, r.power(ctx, l.sigma, new(big.Int).Lsh(one, uint(level)), nil), level, pairs, &now)
	if level > 0 {
		limit := new(big.Int).Lsh(one, uint(l.levels))
		pairs, now = l.approach(ctx, pairs, limit.Add(limit, pairs), progress)
	}
	if sign, _ := now.sigma.Sign(); sign <= 0 {
		return nil, false
	}
	for range 4 {
		next := r.times(now, surd{c: unit, sigma: l.sigma})
		meets, ok := l.closes(ctx, next.sigma, new(big.Int).Add(pairs, one), Block)
		if !ok {
			break
		} else if meets {
			pairs, now = pairs.Add(pairs, one), next
			continue
		}
		// The bounce's closing speed is a multiple of y_{j+1} + e·y_j.
		closing := r.add(r.mul(l.trace, next.sigma), r.mul(now.sigma, l.rebound, l.wallDen).Shift(1))
		bounces, ok := l.closes(ctx, closing, pairs, Wall)
		count := pairs.Lsh(pairs, 1).Add(pairs, one)
		if bounces {
			count.Add(count, one)
		}
		return count, ok
	}
	return nil, false
}

// halve moves now on by leap, which is 2^level pairs, as many times as leave the blocks
// certain to meet, and sets those bits of pairs.
func (l leaper) halve(ctx context.Context, r ring, leap surd, level int, pairs *big.Int, now *surd) {
	meets := func() bool {
		sign, _ := r.add(r.mul(now.c, leap.sigma), r.mul(now.sigma, leap.c)).Sign()
		return sign > 0 && ctx.Err() == nil
	}
	if !meets() {
		return
	}
	if l.halve(ctx, r, r.times(leap, leap), level+1, pairs, now); meets() {
		*now = r.times(*now, leap)
		pairs.SetBit(pairs, level, 1)
	}
}

// approach turns the leading bits of the pairs into a number from 0 to limit that should
// be one or two short of them all. It returns the surd there too.
func (l leaper) approach(ctx context.Context, pairs, limit *big.Int, progress Progress) (_ *big.Int, now surd) {
	var sought []int // bits of the count in each round, the last round first
	for bits := l.levels; bits > leadingLevels; bits = bits/3 + 2 {
		sought = append(sought, bits)
	}
	var r ring
	var before *big.Int
	for i := len(sought) - 1; i >= 0 && ctx.Err() == nil; i-- {
		r, before = l.at(precision(sought[i])+l.spare), pairs
		share := math.Pow(3.5, -float64(i))
		now = r.times(l.start, r.power(ctx, l.sigma, pairs, progress.part(share/3.5, share)))
		pairs = r.quo(r.mul(now.sigma, l.trace), now.c).Estimate()
		if pairs.Add(pairs, before).Sub(pairs, one); pairs.Sign() < 0 {
			pairs.SetInt64(0)
		} else if pairs.Cmp(limit) > 0 {
			pairs.Set(limit)
		}
	}
	if ctx.Err() != nil {
		return pairs, unbounded
	}
	// Only the last round had the full precision. Its leap is short, and may go back:
	// 1 + √Δ/T undoes a pair but for the factor 4D/T², which is positive, since a run with
	// D = 0 is short or endless.
	sigma, more := l.sigma, new(big.Int).Sub(pairs, before)
	if more.Sign() < 0 {
		sigma = sigma.Neg()
	}
	return pairs, r.times(now, r.power(ctx, sigma, more.Abs(more), nil))
}

// closes reports whether x > 0, where x is a positive multiple of the closing speed
// of that kind after the given pairs of collisions. A tie is decided in integers.
func (l leaper) closes(ctx context.Context, x rational.Enclosure, pairs *big.Int, kind Kind) (closes, ok bool) {
	if sign, ok := x.Sign(); ok {
		return sign > 0, true
	}
	return l.closesExactly(ctx, l.velocities, pairs, kind)
}
