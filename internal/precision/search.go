package precision

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

// A Search hunts for miscounts: it steps every N from 1 to Every, and past
// that only the hard N up to HardUpTo.
type Search struct {
	Arithmetic
	Every, HardUpTo uint64
	Hard            HardN // at least those up to HardUpTo
}

// Miscounts are what a [Search] finds.
type Miscounts struct {
	Search
	Each []Miscount // in order
}

// Beyond returns the hard N that are stepped past Every.
func (s Search) Beyond() []uint64 {
	return s.Hard.upTo(max(s.Every, s.HardUpTo))[len(s.Hard.upTo(s.Every)):]
}

// Reached returns the largest N that is stepped.
func (s Search) Reached() uint64 { return slices.Max(append([]uint64{s.Every}, s.Beyond()...)) }

// Cost estimates the work of Run. Hard N lie too far apart to fill a vector.
func (s Search) Cost() collide.Cost {
	const setUp = 1e-6 // to start a run, and to finish it alone
	sweep := Range{1, s.Every}.Collisions()*step.CountsSeconds(s.Format, s.Recurrence) + float64(s.Every)*setUp
	return collide.Cost(sweep) + totalCost(s.Beyond(), s.countCost)
}

// Run makes the search.
func (s Search) Run(ctx context.Context, meter *Meter) (Miscounts, error) {
	found := Miscounts{Search: s}
	progress := meter.collisions(step.CountsSeconds(s.Format, s.Recurrence))
	for batch, err := range Sweep(ctx, s.Format, s.Recurrence, Range{1, s.Every}.All(), progress) {
		if err != nil {
			return Miscounts{}, err
		}
		found.Each = append(found.Each, batch.Miscounts...)
	}
	progress = meter.collisions(s.countSeconds())
	beyond, err := forEach(ctx, s.Beyond(), func(ctx context.Context, n uint64) ([]Miscount, error) {
		return miscounts(ctx, s.Format, s.Recurrence, []uint64{n}, progress)
	})
	if err != nil {
		return Miscounts{}, err
	}
	found.Each = append(found.Each, slices.Concat(beyond...)...)
	return found, nil
}

// UpTo returns the miscounts whose N is at most n. Those up to Every are all
// that there are; past it, others may lie between them.
func (m Miscounts) UpTo(n uint64) []Miscount {
	end, _ := m.find(n + 1)
	return m.Each[:end]
}

func (m Miscounts) find(n uint64) (index int, wrong bool) {
	return slices.BinarySearchFunc(m.Each, n, func(m Miscount, n uint64) int { return cmp.Compare(m.N, n) })
}

// Spread returns the N from 2 up that were stepped, to be drawn on logarithmic
// axes: of the right ones whose N and margins agree to a few per cent only the
// first, and likewise of the wrong ones on a finer grid.
func (m Miscounts) Spread(ctx context.Context) (right []Case, wrong []Miscount, err error) {
	type cell struct{ across, down, fineness int }
	seen := map[cell]bool{}
	fresh := func(n uint64, margin float64, fineness int) bool {
		at := func(x, perDecade float64) int { return int(math.Floor(math.Log10(x) * perDecade * float64(fineness))) }
		c := cell{at(float64(n), 40), at(max(margin, 1e-300), 16), fineness}
		was := seen[c]
		seen[c] = true
		return !was
	}
	for _, w := range m.Each {
		if w.N >= 2 && fresh(w.N, w.Margin, 2) {
			wrong = append(wrong, w)
		}
	}
	var ns []uint64
	for n := uint64(2); n <= m.Every && ctx.Err() == nil; n++ {
		x, _ := quickTurns(n)
		if _, isWrong := m.find(n); !isWrong && fresh(n, math.Abs(x-math.Round(x)), 1) {
			ns = append(ns, n)
		}
	}
	for _, n := range m.Beyond() {
		if _, isWrong := m.find(n); !isWrong {
			ns = append(ns, n)
		}
	}
	right, err = forEach(ctx, ns, caseOf)
	return right, wrong, cmp.Or(err, ctx.Err())
}
