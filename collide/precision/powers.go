package precision

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"example.com/galperin/collide"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/rational"
)

// A PowersStudy counts N = 10^k in closed form and by other methods of any kind, and
// times each count. It takes the closed form for each k in turn, dropping those that
// do not fit what it may Spend, and then the cheapest counts of the others.
type PowersStudy struct {
	Ks      []int
	Methods []collide.Method
	Spend   collide.Cost
}

// A Power is one method's count of N = 10^K.
type Power struct {
	K      int
	Margin float64
	Method collide.Method
	Cost   collide.Cost
	Status collide.Status
	// Count, and Off, which is Count less the certified count, are nil if it was skipped or does not end.
	Count, Off *big.Int
	// Digits is log₁₀ of the certified count over the error. An error of 0 is taken as 1,
	// since a count is no finer than that.
	Digits  float64
	Seconds float64 // by the clock

	system collide.System
}

// Steps reports whether the method follows every collision.
func (p *Power) Steps() bool {
	return !p.Method.Formula && p.Method.Mode != collide.Closed && p.Method.Mode != collide.Leap
}

// plan returns every count of each k, the closed form's first. The status of those to be made is empty.
func (s PowersStudy) plan() (powers []*Power, total collide.Cost) {
	var others []*Power
	for _, k := range s.Ks {
		n, err := rational.FromInt64(10).Pow(int64(k))
		if err != nil {
			break // no budget holds a power too large to write down
		}
		system, _ := collide.FromN(n) // which is positive
		closed := &Power{K: k, Method: collide.Method{Mode: collide.Closed}, Cost: collide.Method{}.Cost(system), system: system}
		if total+2*closed.timedCost() > s.Spend { // half of what is left stays for the others
			break
		}
		powers, total = append(powers, closed), total+closed.timedCost()
		for _, m := range s.Methods {
			p := &Power{K: k, Method: m, Cost: m.Cost(system), Status: collide.Skipped, system: system}
			powers, others = append(powers, p), append(others, p)
		}
	}
	cheapest, cost := schedule.Cheapest(others, s.Spend-total, (*Power).timedCost)
	for _, p := range cheapest {
		p.Status = ""
	}
	return powers, total + cost
}

// repeats is how often a count is timed. The best of several leaves out a cold
// cache or an interruption, which would swamp a short one.
func (p *Power) repeats() int { return int(max(1, min(0.01/p.Cost, 25))) }

func (p *Power) timedCost() collide.Cost { return p.Cost * collide.Cost(p.repeats()) }

// Cost estimates the work of Run.
func (s PowersStudy) Cost() collide.Cost {
	_, cost := s.plan()
	return cost
}

// Run makes the counts one at a time, so as to time them fairly. They are in order of k,
// with the closed form first.
func (s PowersStudy) Run(ctx context.Context, progress collide.Progress) (powers []Power, err error) {
	for _, m := range s.Methods {
		if err := m.Validate(); err != nil {
			return nil, err
		}
	}
	planned, cost := s.plan()
	meter := schedule.NewMeter(cost, progress)
	for row := range slices.Chunk(planned, 1+len(s.Methods)) {
		margin, err := collide.Margin(ctx, row[0].system)
		if err != nil {
			return nil, err
		}
		for _, p := range row {
			if p.Margin = margin.Float64(); p.Status != collide.Skipped {
				if err := p.time(ctx); err != nil {
					return nil, err
				}
				p.compare(row[0].Count)
				meter.Add(p.timedCost())
			}
			powers = append(powers, *p)
		}
	}
	return powers, nil
}

func (p *Power) time(ctx context.Context) (err error) {
	times := make([]time.Duration, p.repeats())
	for i := range times {
		start := time.Now()
		p.Count, err = collide.Count(ctx, p.system, p.Method, nil)
		if err != nil && !errors.Is(err, collide.ErrDoesNotEnd) {
			return err
		}
		times[i] = max(time.Since(start), time.Nanosecond) // some clocks are coarse
	}
	p.Seconds = slices.Min(times).Seconds()
	return nil
}

func (p *Power) compare(certified *big.Int) {
	if p.Status = collide.DoesNotEnd; p.Count == nil {
		return
	}
	log10 := func(x *big.Int) float64 { return max(0, numtext.Log10(new(big.Float).SetInt(x))) }
	p.Off = new(big.Int).Sub(p.Count, certified)
	p.Status, p.Digits = collide.Differs, log10(certified)-log10(p.Off)
	if p.Off.Sign() == 0 {
		p.Status = collide.Agrees
	}
}
