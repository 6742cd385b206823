package report

import (
	"context"
	"math"
	"sort"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
)

// The sizes past which no budget takes a study, since it has nothing more
// to tell.
const (
	maxHard    = 10_000_000_000
	maxTallied = 100_000 // of a report's search that goes on past its first miscount
	maxGrowth  = 10_000_000
	maxBits    = 4_000_000
)

// An allowance is what one search may spend: on settling every N, and on the
// hard N beyond.
type allowance struct {
	method            collide.Method
	forEvery, forHard collide.Cost
	first             bool // it stops at its first miscount
}

func (a allowance) Cost() collide.Cost { return a.forEvery + a.forHard }

// search returns the furthest search that fits, and the cost of settling every N
// up to any bound in it. It ends where miscounts have long been common.
func (a allowance) search() (precision.Search, func(every uint64) collide.Cost) {
	s := precision.Search{Method: a.method, Every: commonBy(a.method), First: a.first}
	s.HardUpTo = reach(a.forHard, 0, s.Every, func(n uint64) collide.Cost { return precision.Search{Method: a.method, HardUpTo: n}.Cost() })
	costs := s.EveryCosts()
	s.Every = reach(a.forEvery, 10, s.Every, costs)
	return s, costs
}

// searchAll makes the searches in turn. What they leave unspent goes to the next
// that stops at its first miscount. Costs are formulas, so that too is the same
// on every machine.
func searchAll(ctx context.Context, meter *meter, allowances []allowance) (all []precision.Miscounts, err error) {
	var unspent collide.Cost
	for _, a := range allowances {
		if a.first {
			a.forEvery, unspent = a.forEvery+unspent, 0
		}
		search, costs := a.search()
		found, err := search.Run(ctx, meter.Part(search.Cost()))
		if err != nil {
			return nil, err
		}
		all, unspent = append(all, found), unspent+max(0, a.forEvery-costs(found.Every))
	}
	return all, nil
}

// commonBy returns a power of ten by which a format has long been miscounting,
// or maxHard if that is less.
func commonBy(m collide.Method) uint64 {
	independent := float64(precision.Independent(subjectOf(m).Bits))
	return uint64(min(math.Pow10(int(math.Ceil(math.Log10(8*independent)))), maxHard))
}

// usualDrift returns a study that is long enough to fit an exponent, and short
// enough for its roundings to be independent.
func usualDrift(m collide.Method) precision.DriftStudy {
	s, most := subjectOf(m), uint64(10_000)
	if s.Mode != collide.Float32 && s.Mode != collide.Float64 || s.Rounding != collide.Nearest {
		most = 1000
	}
	return precision.DriftStudy{Method: m, N: max(64, min(precision.Independent(s.Bits)/16, most))}
}

func growthWithin(m collide.Method, most uint64, spend collide.Cost) precision.GrowthStudy {
	cost := func(n uint64) collide.Cost { return precision.GrowthStudy{Method: m, To: n}.Cost() }
	return precision.GrowthStudy{Method: m, To: reach(spend, 0, min(most, maxGrowth), cost)}
}

func bitsWithin(m collide.Method, spend collide.Cost) precision.BitsStudy {
	cost := func(n uint64) collide.Cost { return precision.BitsStudy{Method: m, To: max(n, 2)}.Cost() }
	return precision.BitsStudy{Method: m, To: reach(spend, 50, maxBits, cost)}
}

// powersWithin sets some rounded methods beside the certified ones.
func powersWithin(rounded []collide.Method, spend collide.Cost) precision.PowersStudy {
	return precision.PowersStudy{
		Ks:      []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 20, 100, 1000, 10_000},
		Methods: append([]collide.Method{{Mode: collide.Leap}, {Mode: collide.Rational}}, rounded...),
		Spend:   spend,
	}
}

// reach returns how far a study can go on what it may spend: most, if it can
// afford that, or else the largest size of two significant digits that it can,
// but never less than least. The cost must not fall as the size rises.
func reach(spend collide.Cost, least, most uint64, cost func(size uint64) collide.Cost) uint64 {
	size := uint64(sort.Search(int(most), func(i int) bool { return cost(uint64(i)+1) > spend }))
	unit := uint64(1)
	for size < most && size/unit >= 100 {
		unit *= 10
	}
	return max(least, size-size%unit)
}
