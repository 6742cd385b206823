package collide

import (
	"context"
	"errors"
	"math"
	"math/big"

	"example.com/galperin/rational"
)

// The leap mode counts from the laws of collision alone.
//
// A meeting of the blocks followed by a bounce off the wall is a linear map of
// the velocities, with rational coefficients. It keeps the energy a²/R + b², so
// it turns the point (−b, a/√R) round the unit circle by some fixed angle, less
// than half a turn. The j-th power of the map is therefore known from where it
// sends the start (a, b) = (0, −1), and two powers compose as rotations do.
// With v = 1 + b, which is small where the angle is:
//
//	twice one power:    a′ = 2a − 2av          v′ = 4v − 2v²
//	one after another:  a′ = a₁ + a₂ − a₁v₂ − a₂v₁
//	                    v′ = v₁ + v₂ − v₁v₂ + a₁a₂/R
//
// The j-th bounce off the wall happens just if a > 0 after each of the first j
// pairs, which is to say while less than half a turn has been made. So the
// ascent doubles while a stays positive, and the descent adds each smaller
// power that keeps it so. Either way two angles below half a turn are added,
// and their sum is below a whole turn: the sign of a cannot mislead. After the
// last such j, the blocks meet once more just if a > b.
//
// Every value is an enclosure and every sign is certain, so the choices of
// precision below decide only whether an attempt succeeds, never its answer.

// A turn is a power of the two-collision map, as (a, 1 + b) after it.
type turn struct{ a, v rational.Enclosure }

// errTooCoarse ends an attempt that could not decide a sign.
var errTooCoarse = errors.New("precision too low")

// leapStride is how many powers lie between those that the ascent keeps. The
// descent recomputes the rest, so that memory stays far below the square of
// the length of N.
const leapStride = 128

func leapCost(s System, _ Method) Cost {
	levels := s.log2N() + 4
	long, short := products(16*levels, guard+levels/5), products(20*levels, guard)
	// A ratio can be as near a tie as its length allows, which takes that precision.
	return buildCost(s) + long + short + products(20, s.ratioBits())
}

func leapCount(ctx context.Context, s System, _ Method, progress Progress) (*big.Int, error) {
	num, den := s.Ratio()
	total := new(big.Int).Add(num, den)
	levels := max((num.BitLen()-den.BitLen())/2, 0) + 2
	for spare := guard + 32; ; spare = 2*spare + levels {
		bits := uint(levels + spare)
		l := leaper{
			spare:     spare,
			bits:      bits,
			overRatio: rational.Enclose(den, num, bits),
			totalBits: total.BitLen(),
		}
		first := turn{rational.Enclose(num, total, bits).Shift(1), rational.Enclose(den, total, bits).Shift(1)}
		count, err := l.count(ctx, first, progress)
		if !errors.Is(err, errTooCoarse) {
			return count, err
		}
	}
}

// A leaper is one attempt at a count.
type leaper struct {
	spare     int                // bits kept below the units of a
	bits      uint               // significant bits in the ascent
	overRatio rational.Enclosure // 1/R
	totalBits int                // length of the sum of the masses, as integers
}

func (l leaper) count(ctx context.Context, first turn, progress Progress) (*big.Int, error) {
	kept, state, top, err := l.ascend(ctx, first, progress.part(0, 0.3))
	if err != nil {
		return nil, err
	}
	pairs := new(big.Int).Lsh(one, uint(top))
	if state, err = l.descend(ctx, kept, state, top, pairs, progress.part(0.3, 1)); err != nil {
		return nil, err
	}
	count := new(big.Int).Lsh(pairs, 1)
	b := unit.Sub(state.w, l.bits)
	meet, err := l.positive(state.a.Sub(b, l.bits), pairs)
	if meet {
		count.Add(count, one)
	}
	return count, err
}

// A position is the state in the descent. It nears b = 1, so it holds
// w = 1 − b = 2 − v, which grows small and needs ever fewer bits.
type position struct{ a, w rational.Enclosure }

// ascend returns the highest power 2^top that makes less than half a turn, and
// every leapStride-th one below it.
func (l leaper) ascend(ctx context.Context, power turn, progress Progress) (kept []turn, state position, top int, err error) {
	pairs := big.NewInt(2)
	for ; ctx.Err() == nil; top++ {
		if top%leapStride == 0 {
			bits := l.bitsAt(top + leapStride)
			kept = append(kept, turn{power.a.Round(bits), power.v.Round(bits)})
			progress.report(math.Pow(float64(top)/float64(l.bits), 4))
		}
		next := power.twice(l.bits)
		if below, err := l.positive(next.a, pairs); !below {
			return kept, position{power.a, unit.Shift(1).Sub(power.v, l.bits)}, top, err
		}
		power = next
		pairs.Lsh(pairs, 1)
	}
	return nil, position{}, 0, ctx.Err()
}

// descend adds to state and to pairs each power below 2^top that still fits.
func (l leaper) descend(ctx context.Context, kept []turn, state position, top int, pairs *big.Int, progress Progress) (position, error) {
	for block := len(kept) - 1; block >= 0; block-- {
		first := block * leapStride
		powers := []turn{kept[block]}
		for len(powers) < min(leapStride, top-first) {
			powers = append(powers, powers[len(powers)-1].twice(l.bitsAt(first+leapStride)))
		}
		for level := min(first+leapStride, top) - 1; level >= first; level-- {
			if err := ctx.Err(); err != nil {
				return state, err
			}
			next := l.advance(state, powers[level-first], level)
			below, err := l.positive(next.a, pairs.SetBit(pairs, level, 1))
			switch {
			case err != nil:
				return state, err
			case below:
				state = next
			default:
				pairs.SetBit(pairs, level, 0)
			}
		}
		progress.report(1 - math.Pow(float64(first)/float64(top+1), 3))
	}
	return state, nil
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

// advance applies the power 2^level. An error in w is later multiplied by an a
// of about 2^level at most, so w is kept that much finer than a.
func (l leaper) advance(p position, t turn, level int) position {
	bits := l.bitsAt(level) + 8
	aUnit, wUnit := -l.spare, -l.spare-level
	a := p.a.Sub(t.a, bits).Sub(productTo(p.a, t.v, aUnit), bits).Add(productTo(t.a, p.w, aUnit), bits)
	cross := productTo(productTo(p.a, t.a, wUnit-l.overRatio.Exponent()), l.overRatio, wUnit)
	w := p.w.Add(t.v, bits).Sub(productTo(p.w, t.v, wUnit), bits).Sub(cross, bits)
	return position{a, w}
}

// productTo encloses x·y to within about 2^last.
func productTo(x, y rational.Enclosure, last int) rational.Enclosure {
	return x.Mul(y, uint(max(x.Exponent()+y.Exponent()-last, 32)))
}

// positive reports whether x > 0, where x is a, b or their difference after the
// given pairs of collisions. Such a value is an integer over total^pairs, so if
// it is smaller than the reciprocal of that, it is exactly 0. This is how the
// ratios 1/3, 1 and 3 are decided.
func (l leaper) positive(x rational.Enclosure, pairs *big.Int) (bool, error) {
	if sign, ok := x.Sign(); ok {
		return sign > 0, nil
	}
	if pairs.BitLen() < 24 && int64(x.Exponent()) <= -pairs.Int64()*int64(l.totalBits) {
		return false, nil
	}
	return false, errTooCoarse
}
