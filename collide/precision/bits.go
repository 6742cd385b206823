package precision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"example.com/galperin/collide"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/internal/step"
)

// BitsEnough returns the fewest bits at which [DriftBound] is below the margin of
// N = n ≥ 2. That proves the count of [collide.Bigfloat] right, with those bits or
// more and no ExponentBits. It steps nothing, and heeds only the method's rounding
// and recurrence.
func BitsEnough(_ context.Context, m collide.Method, n uint64) (uint, error) {
	a, err := BitsStudy{m, n}.arithmetic()
	if err != nil {
		return 0, err
	}
	return bitsEnough(a, truthOf(n))
}

// BitsNeeded returns the fewest bits from which the count of [collide.Bigfloat]
// stays right, for N = n ≥ 2. It steps at each precision from [BitsEnough] down to
// the first wrong count; where there is no bound, it starts from an estimate. It
// heeds only the method's rounding, seed and recurrence.
func BitsNeeded(ctx context.Context, m collide.Method, n uint64, progress collide.Progress) (uint, error) {
	a, err := BitsStudy{m, n}.arithmetic()
	if err == nil {
		err = collide.Charge(ctx, needCost(a, n))
	}
	if err != nil {
		return 0, err
	}
	need, err := needOf(ctx, a, n, progress)
	return need.Bits, err
}

// ErrNoPrecision reports a step that miscounts however many bits its run has, as one
// with a cast or round may.
var ErrNoPrecision = errors.New("no precision is enough")

// BitsCurves returns the arguments of plots.Bits. See [BitsStudy].
func BitsCurves(ctx context.Context, m collide.Method, to uint64, progress collide.Progress) (ordinary, hard Needs, err error) {
	b, err := BitsStudy{m, to}.Run(ctx, progress)
	return b.Ordinary, b.Hard, err
}

// A BitsStudy finds [BitsNeeded] and [BitsEnough] for the hard N up to To, and for a
// sample of the others. It leaves out an N for which no precision is enough.
type BitsStudy struct {
	Method collide.Method
	To     uint64
}

// Bits is what a [BitsStudy] finds.
type Bits struct {
	BitsStudy
	Ordinary, Hard Needs
}

// Needs are the bits needed by one kind of N, in order, and the line through them.
type Needs struct {
	Points []Need
	Fit    Fit
}

// A Need is the precision that one N takes.
type Need struct {
	N uint64
	// The count is wrong at Bits − 1, unless Bits is the least that the step can run in. It may
	// be right again with fewer, by luck.
	Bits uint
	// Enough is the fewest bits from which the bound proves it right, or 0.
	Enough uint
}

// ampleBits is a precision at which the margin is some tens of times a drift of
// N²·u, which is about what directed rounding gives.
func ampleBits(n uint64, margin float64) uint {
	return uint(2*math.Log2(float64(n)) - math.Log2(margin) + 5)
}

// runsPerNeed is about how many precisions lie between ample and too few.
const runsPerNeed = 12

// The laws leave out smaller N, most of which are hard.
const leastOrdinary = 16

// ns returns the sample, the hard N and To itself, in order. Small N are cheap,
// so the sample is denser there.
func (s BitsStudy) ns() []uint64 {
	const denseTo = 2048
	return union(logSpaced(leastOrdinary, min(s.To, denseTo), 8), logSpaced(denseTo, s.To, 2), hardUpTo(s.To), []uint64{s.To})
}

func (s BitsStudy) arithmetic() (step.Arithmetic, error) {
	m := s.Method
	return arithmeticOf(collide.Method{Mode: collide.Bigfloat, Bits: collide.MaxBits, Rounding: m.Rounding, Seed: m.Seed, Recurrence: m.Recurrence}, 2, s.To)
}

func needCost(a step.Arithmetic, n uint64) collide.Cost {
	return truthCost + runsPerNeed*runCost(withBits(a, ampleBits(n, 1/float64(n))), n)
}

// Cost estimates the work of Run.
func (s BitsStudy) Cost() collide.Cost {
	a, err := s.arithmetic()
	if err != nil {
		return refused
	}
	return costOfEach(s.ns(), func(n uint64) collide.Cost { return needCost(a, n) })
}

// Run makes the study.
func (s BitsStudy) Run(ctx context.Context, progress collide.Progress) (Bits, error) {
	a, err := s.arithmetic()
	if err != nil {
		return Bits{}, err
	}
	meter, err := begin(ctx, s.Cost(), progress)
	if err != nil {
		return Bits{}, err
	}
	needs, err := schedule.Map(ctx, s.ns(), func(ctx context.Context, n uint64) (Need, error) {
		progress := meter.Part(needCost(a, n))
		defer progress(1)
		need, err := needOf(ctx, a, n, progress)
		if errors.Is(err, ErrNoPrecision) {
			return Need{}, nil
		}
		return need, err
	})
	if err != nil {
		return Bits{}, err
	}
	return Bits{s, needsOf(needs, false), needsOf(needs, true)}, nil
}

func withBits(a step.Arithmetic, bits uint) step.Arithmetic {
	a.Format = step.Big(bits)
	return a
}

// bitsEnough is [BitsEnough], in place of a's format.
//
// The count is right from there on. As u falls, no error u·err in stepError rises,
// though that of a cast or of round need not fall. More integers are exact, each
// value tested for overflow is no larger, and each divisor's lower bound is no
// smaller. So D does not rise.
func bitsEnough(a step.Arithmetic, t truth) (uint, error) {
	bound, margin := newBound(a), t.margin*(1-1e-5) // its six digits are within 5e-6 of it
	whyNot := func(bits int) error {
		bound.arithmetic = withBits(a, uint(bits))
		drift, err := bound.inCollisions(Range{t.n, t.n})
		if err == nil && !(drift < margin) {
			return noBound("the drift may reach the margin")
		}
		return err
	}
	least := int(leastBits(a))
	most := max(least, int(min(bound.mostBits(), maxExponent)))
	if err := whyNot(most); err != nil {
		return 0, err
	}
	return uint(least + sort.Search(most-least, func(i int) bool { return whyNot(least+i) == nil })), nil
}

// leastBits is the lowest precision that holds the step's casts.
func leastBits(a step.Arithmetic) uint {
	least := uint(2)
	for _, to := range a.Program.Casts {
		least = max(least, to.Bits)
	}
	return least
}

// needOf steps down from one precision to the next. Being right is not monotonic in
// bits, so it cannot bisect.
func needOf(ctx context.Context, a step.Arithmetic, n uint64, progress collide.Progress) (Need, error) {
	t, need := truthOf(n), Need{N: n}
	need.Enough, _ = bitsEnough(a, t) // which is 0 if there is no bound
	made := collisionsOf(runsPerNeed*float64(t.count), progress)
	least := leastBits(a)
	for ample := cmp.Or(need.Enough, max(least, ampleBits(n, t.margin))); ; ample *= 2 {
		for need.Bits = ample + 1; need.Bits > least; need.Bits-- {
			counts, err := withBits(a, need.Bits-1).Counts(ctx, []uint64{n}, made)
			if err != nil {
				return Need{}, blameStep(err)
			}
			if counts[0] != t.count {
				break
			}
		}
		if need.Bits <= ample {
			return need, nil
		}
		if ample > maxExponent {
			return Need{}, fmt.Errorf("%w: %v miscounts N = %d even at %d bits", ErrNoPrecision, a.Program, n, ample)
		}
	}
}

func needsOf(all []Need, hard bool) (needs Needs) {
	var xs, ys []float64
	for _, need := range all {
		if need == (Need{}) || slices.Contains(allHard(), need.N) != hard {
			continue
		}
		needs.Points = append(needs.Points, need)
		if need.N >= leastOrdinary {
			xs, ys = append(xs, float64(need.N)), append(ys, float64(need.Bits))
		}
	}
	// Over fewer than four doublings, the slope is lost in the scatter.
	if law := fit(xs, ys); law.To >= 16*law.From {
		needs.Fit = law
	}
	return needs
}
