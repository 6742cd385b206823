package precision

import (
	"context"
	"math"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

// A BitsStudy finds the bits needed by the hard N up to To, and by a sample of
// the others.
type BitsStudy struct {
	Recurrence step.Recurrence
	Hard       HardN // at least those up to To
	To         uint64
}

// Bits is what a [BitsStudy] finds.
type Bits struct {
	BitsStudy
	Ordinary, Hardest Needs
}

// Needs are the bits needed by one kind of N, and their law.
type Needs struct {
	Each []Need
	Law  Law
}

// A Need is the fewest bits from which the count of one N stays right.
type Need struct {
	Case
	// The count is right at every precision from Bits to Ample, and wrong at
	// Bits − 1 unless Bits is 2. It may be right again with fewer, by luck.
	Bits, Ample uint
}

// ampleBits is a precision at which the margin is some hundreds of times the
// drift, which is about N^(3/2)·u once 1 + N² fits.
func ampleBits(c Case) uint {
	length := math.Log2(float64(c.N))
	return uint(max(1.5*length-math.Log2(c.Margin)+9, 2*length+2))
}

// runsPerNeed is about how many precisions lie between ample and too few.
const runsPerNeed = 12

// The laws leave out smaller N, most of which are hard.
const leastOrdinary = 16

// ns returns the sample and the hard N, in order. Small N are cheap, so the
// sample is denser there.
func (s BitsStudy) ns() []uint64 {
	const denseTo = 2048
	return union(logSpaced(leastOrdinary, min(s.To, denseTo), 8), logSpaced(denseTo, s.To, 2), s.Hard.upTo(s.To))
}

func (s BitsStudy) costOf(n uint64) collide.Cost {
	ample := ampleBits(Case{N: n, Margin: 1 / float64(n)})
	return caseCost + runsPerNeed*Arithmetic{step.Big(ample), s.Recurrence}.countCost(n)
}

// Cost estimates the work of Run.
func (s BitsStudy) Cost() collide.Cost { return totalCost(s.ns(), s.costOf) }

// Run makes the study.
func (s BitsStudy) Run(ctx context.Context, meter *Meter) (Bits, error) {
	needs, err := forEach(ctx, s.ns(), func(ctx context.Context, n uint64) (Need, error) {
		defer meter.add(s.costOf(n))
		return bitsNeeded(ctx, s.Recurrence, n)
	})
	if err != nil {
		return Bits{}, err
	}
	return Bits{BitsStudy: s, Ordinary: needsOf(needs, false), Hardest: needsOf(needs, true)}, nil
}

// bitsNeeded steps down from ample precision to the first wrong count, for
// n ≥ 2. Being right is not monotonic in bits, so it cannot bisect.
func bitsNeeded(ctx context.Context, rec step.Recurrence, n uint64) (Need, error) {
	c, err := caseOf(ctx, n)
	if err != nil {
		return Need{}, err
	}
	// The count is right once there are bits enough, so doubling ends.
	for ample := ampleBits(c); ; ample *= 2 {
		bits := ample
		for ; bits >= 2; bits-- {
			counts, err := step.Counts(ctx, step.Big(bits), rec, []uint64{n}, nil)
			if err != nil {
				return Need{}, err
			}
			if counts[0] != c.Count {
				break
			}
		}
		if bits < ample {
			return Need{Case: c, Bits: bits + 1, Ample: ample}, nil
		}
	}
}

func needsOf(all []Need, hard bool) (needs Needs) {
	var xs, ys []float64
	for _, need := range all {
		if need.IsHard() != hard {
			continue
		}
		needs.Each = append(needs.Each, need)
		if need.N >= leastOrdinary {
			xs, ys = append(xs, float64(need.N)), append(ys, float64(need.Bits))
		}
	}
	// Over fewer than four doublings, the slope is lost in the scatter.
	if law := fit(xs, ys); law.To >= 16*law.From {
		needs.Law = law
	}
	return needs
}
