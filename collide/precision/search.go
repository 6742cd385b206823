package precision

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/internal/step"
)

// A Search looks for miscounts: it settles every N from 1 to Every as [Sieve]
// does, and past that steps only the hard N up to HardUpTo.
type Search struct {
	Method          collide.Method
	Every, HardUpTo uint64
	First           bool // stop at a miscount up to Every, which then becomes Every
}

// Miscounts are what a [Search] finds.
type Miscounts struct {
	Search
	Each    []Miscount // in order
	Stepped uint64     // of the N up to Every; the rest were cleared by proof
}

func (s Search) last() uint64 { return max(s.Every, s.HardUpTo) }

// Beyond returns the hard N that are stepped past Every.
func (s Search) Beyond() []uint64 { return slices.Clone(hardUpTo(s.last())[len(hardUpTo(s.Every)):]) }

// Reached returns the largest N that is settled.
func (s Search) Reached() uint64 { return slices.Max(append(s.Beyond(), s.Every)) }

// Cost estimates the work of Run, if it goes all the way.
func (s Search) Cost() collide.Cost {
	a, err := arithmeticOf(s.Method, 0, s.last())
	if err != nil {
		return refused
	}
	return newBound(a).load(Range{1, s.Every}).cost(a) + s.costBeyond(a)
}

// costBeyond is that of the hard N, which lie too far apart to fill a vector.
func (s Search) costBeyond(a step.Arithmetic) collide.Cost {
	return costOfEach(s.Beyond(), func(n uint64) collide.Cost { return runCost(a, n) })
}

// EveryCosts returns the cost of settling every N up to any bound from 1 to
// s.Every. Cost takes milliseconds, and this takes them only once.
func (s Search) EveryCosts() func(every uint64) collide.Cost {
	a, err := arithmeticOf(s.Method, 1, s.Every)
	if err != nil {
		return func(uint64) collide.Cost { return refused }
	}
	blocks, before := slices.Collect(newBound(a).blocks(Range{1, s.Every})), []load{{}}
	for i, b := range blocks {
		before = append(before, before[i].add(b.load()))
	}
	return func(every uint64) collide.Cost {
		i, _ := slices.BinarySearchFunc(blocks, every, func(b block, n uint64) int { return cmp.Compare(b.To, n) })
		part := blocks[i]
		part.To = every
		return before[i].add(part.load()).cost(a)
	}
}

// Run makes the search.
func (s Search) Run(ctx context.Context, progress collide.Progress) (Miscounts, error) {
	a, err := arithmeticOf(s.Method, 0, s.last())
	if err != nil {
		return Miscounts{}, err
	}
	cost := s.Cost()
	meter, err := begin(ctx, cost, progress)
	if err != nil {
		return Miscounts{}, err
	}
	found := Miscounts{Search: s}
	for batch, err := range (sweep{a, Range{1, s.Every}, true, s.First}).run(ctx, meter.Part(cost-s.costBeyond(a))) {
		if err != nil {
			return Miscounts{}, err
		}
		found.Each = append(found.Each, batch.Miscounts...)
		found.Every, found.Stepped = batch.To, found.Stepped+uint64(len(batch.Stepped))
	}
	beyond, err := schedule.Map(ctx, found.Beyond(), func(ctx context.Context, n uint64) ([]Miscount, error) {
		return miscounts(ctx, a, []uint64{n}, collisionsOf(math.Pi*float64(n), meter.Part(runCost(a, n))))
	})
	found.Each = append(found.Each, slices.Concat(beyond...)...)
	return found, err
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

func (m Miscounts) has(n uint64) bool {
	_, wrong := m.find(n)
	return wrong
}
