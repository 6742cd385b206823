package collide

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"

	"example.com/galperin/rational"
)

// The leap mode counts from the laws of collision alone.
//
// Only signs matter, so divide the pair map by the root of its determinant. It then
// turns the velocities by a fixed angle φ, which is less than a quarter turn if the
// run is not short. In an elastic run they move round the circle of constant energy.
// Let r = sin²φ = −Δ/4D, and hold an angle α as a = sin α/√r and v = 1 − cos α, which
// is small where the angle is. Angles add without any being known:
//
//	twice one angle:    a′ = 2a − 2av          v′ = 4v − 2v²
//	one less another:   a′ = a₁ − a₂ − a₁v₂ + a₂v₁
//	                    v′ = v₁ + v₂ − v₁v₂ − r·a₁a₂
//
// These hold for r ≤ 0 too, where the sine and cosine are hyperbolic. The closing
// speed of the next meeting is a positive multiple of the a of some angle, the one
// that is left, which is below half a turn and falls by φ with each pair of
// collisions. So the ascent doubles φ until it passes that angle or half a turn, and
// the descent takes away each multiple that leaves a > 0. Either way the result is
// within half a turn of the range wanted: the sign of a cannot mislead. After the
// last meeting, there is one more bounce if its closing speed is positive.
//
// Every value is an enclosure and every sign is certain, so the choices of
// precision below decide only whether an attempt succeeds, never its answer.

// A turn is an angle, as (a, v).
type turn struct{ a, v rational.Enclosure }

// errTooCoarse ends an attempt that could not decide a sign.
var errTooCoarse = errors.New("precision too low")

// leapStride is how many powers lie between those that the ascent keeps. The
// descent recomputes the rest, so that memory stays far below the square of
// the length of N.
const leapStride = 128

func leapCost(s System, _ Method) Cost {
	f := s.outlook()
	if f.endless || f.short != nil {
		return fateCost(f)
	}
	levels := float64(f.levels + 2)
	long, short := products(16*levels, guard+levels/5), products(20*levels, guard)
	return fateCost(f) + long + short
}

func leapCount(ctx context.Context, s System, _ Method, progress Progress) (*big.Int, error) {
	f, err := s.fate(ctx)
	if err != nil || f.endless || f.short != nil {
		return f.count(err)
	}
	for spare := guard + 32; ; spare = 2*spare + f.levels {
		count, err := newLeaper(s, f, spare).count(ctx, progress)
		if err == nil {
			return count.Add(count, big.NewInt(s.lead())), nil
		} else if !errors.Is(err, errTooCoarse) {
			return nil, err
		}
		if err := chargeRetry(ctx, products(float64(40+20*f.levels), float64(2*(spare+f.levels)))); err != nil {
			return nil, err
		}
	}
}

// A leaper is one attempt at a count.
type leaper struct {
	laws       *laws
	velocities vector
	levels     int  // about log₂ of the count
	spare      int  // bits kept below the units of a
	bits       uint // significant bits in the ascent

	root, r     rational.Enclosure // 2√D over the laws' den, and r
	first, left turn               // φ, and the angle that is left at the start
}

func newLeaper(s System, f fate, spare int) leaper {
	bits := precision(f.levels + spare)
	l := s.laws(bits+f.bits, false)
	v := l.velocities(s)
	square, root := l.mul(l.det(), l.den).Shift(2), l.den.Shift(1)
	if !s.Elastic() {
		root = bits.sqrt(square)
	}
	// If the cosine m/size is near 1, 1 − cos is sin²/(1 + cos), in which nothing cancels.
	angle := func(s sequence, size rational.Enclosure) turn {
		t := turn{bits.quo(bits.mul(s.y, root), size), bits.sub(unit, bits.quo(s.m, size))}
		if sign, _ := s.m.Sign(); sign > 0 {
			t.v = bits.quo(bits.mul(s.y, s.y, l.disc).Neg(), bits.mul(size, bits.add(size, s.m)))
		}
		return t
	}
	meetings := l.meeting(v)
	return leaper{
		laws: l, velocities: v, levels: f.levels, spare: spare, bits: uint(bits),
		root: root, r: bits.quo(l.disc.Neg(), square),
		first: angle(sequence{unit, l.trace}, root), left: angle(meetings, bits.sqrt(l.norm(meetings))),
	}
}

// count returns the collisions from the first meeting on.
func (l leaper) count(ctx context.Context, progress Progress) (*big.Int, error) {
	kept, top, err := l.ascend(ctx, progress.part(0, 0.3))
	if err != nil {
		return nil, err
	}
	left, pairs, err := l.descend(ctx, kept, top, progress.part(0.3, 1))
	if err != nil {
		return nil, err
	}
	// The bounce's closing speed is a multiple of y_{j+1} + e·y_j.
	w := l.laws
	closing := w.add(w.mul(l.root, l.aLess(left, l.first, 0)), w.mul(w.rebound, w.wallDen, left.a).Shift(1))
	bounces, err := l.positive(ctx, closing, pairs, Wall)
	count := pairs.Lsh(pairs, 1).Add(pairs, one)
	if bounces {
		count.Add(count, one)
	}
	return count, err
}

// ascend returns a level such that 2^top·φ is below half a turn, and twice that is
// above the angle that is left. It keeps every leapStride-th power up to there.
func (l leaper) ascend(ctx context.Context, progress Progress) (kept []turn, top int, err error) {
	for power := l.first; ctx.Err() == nil; top++ {
		if top%leapStride == 0 {
			bits := l.bitsAt(top + leapStride)
			kept = append(kept, turn{power.a.Round(bits), power.v.Round(bits)})
			progress.report(math.Pow(float64(top)/float64(l.bits), 4))
		}
		power = power.twice(l.bits)
		sign, _ := power.a.Sign()
		if sign < 0 {
			return kept, top, nil
		} else if sign == 0 || top >= l.levels {
			if rest, _ := l.aLess(l.left, power, top+1).Sign(); rest < 0 {
				return kept, top, nil
			}
		}
		if sign == 0 || top > l.levels+l.spare {
			return nil, 0, errTooCoarse
		}
	}
	return nil, 0, ctx.Err()
}

// descend returns the most pairs after which the blocks meet again, and the angle left then.
func (l leaper) descend(ctx context.Context, kept []turn, top int, progress Progress) (left turn, pairs *big.Int, err error) {
	left, pairs = l.left, new(big.Int)
	for block := len(kept) - 1; block >= 0; block-- {
		first := block * leapStride
		powers := []turn{kept[block]}
		for len(powers) < min(leapStride, top+1-first) {
			powers = append(powers, powers[len(powers)-1].twice(l.bitsAt(first+leapStride)))
		}
		for level := first + len(powers) - 1; level >= first; level-- {
			a := l.aLess(left, powers[level-first], level)
			meets, err := l.positive(ctx, a, pairs.SetBit(pairs, level, 1), Block)
			if err := cmp.Or(ctx.Err(), err); err != nil {
				return left, nil, err
			} else if meets {
				left = turn{a, l.vLess(left, powers[level-first], level)}
			} else {
				pairs.SetBit(pairs, level, 0)
			}
		}
		progress.report(1 - math.Pow(float64(first)/float64(top+1), 3))
	}
	return left, pairs, nil
}

// bitsAt is the precision of the power 2^level, whose a is about 2^level.
func (l leaper) bitsAt(level int) uint { return min(uint(level+l.spare), l.bits) }

// twice doubles a power, to the given significant bits. While v is tiny, its
// products fall below the last of those bits, and cost next to nothing.
func (t turn) twice(bits uint) turn {
	av := productTo(t.a, t.v, t.a.Exponent()-int(bits))
	vv := productTo(t.v, t.v, t.v.Exponent()-int(bits))
	return turn{t.a.Sub(av, bits).Shift(1), t.v.Shift(1).Sub(vv, bits).Shift(1)}
}

// aLess returns the a of the angle left less t, which is 2^level·φ.
func (l leaper) aLess(left, t turn, level int) rational.Enclosure {
	bits, last := l.bitsAt(level)+8, -l.spare
	return left.a.Sub(t.a, bits).Sub(productTo(left.a, t.v, last), bits).Add(productTo(t.a, left.v, last), bits)
}

// vLess returns its v. An error in that is later multiplied by an a of about 2^level
// at most, so it is kept that much finer than a.
func (l leaper) vLess(left, t turn, level int) rational.Enclosure {
	bits, last := l.bitsAt(level)+8, -l.spare-level
	cross := productTo(productTo(left.a, t.a, last-l.r.Exponent()), l.r, last)
	return left.v.Add(t.v, bits).Sub(productTo(left.v, t.v, last), bits).Sub(cross, bits)
}

// productTo encloses x·y to within about 2^last.
func productTo(x, y rational.Enclosure, last int) rational.Enclosure {
	return x.Mul(y, uint(max(x.Exponent()+y.Exponent()-last, 32)))
}

// positive reports whether x > 0, where x is a positive multiple of the closing speed
// of that kind after the given pairs of collisions. A tie is decided in integers.
func (l leaper) positive(ctx context.Context, x rational.Enclosure, pairs *big.Int, kind Kind) (bool, error) {
	if sign, ok := x.Sign(); ok {
		return sign > 0, nil
	}
	if closes, ok := l.laws.closesExactly(ctx, l.velocities, pairs, kind); ok {
		return closes, nil
	}
	return false, errTooCoarse
}
