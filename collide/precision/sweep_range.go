package precision

import (
	"iter"
	"math"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

// A Range is the integers N with From ≤ N ≤ To. It is empty if From is To + 1.
type Range struct{ From, To uint64 }

// all yields the range in order.
func (r Range) all() iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for n := r.From; n <= r.To && yield(n); n++ {
		}
	}
}

// Len is how many N the range has.
func (r Range) Len() uint64 { return r.To + 1 - r.From }

func (r Range) interval() interval { return interval{down(float64(r.From)), up(float64(r.To))} }

// load is the work of stepping all of the range.
func (r Range) load() load { return loadOf(float64(r.Len()), float64(r.From), float64(r.To)) }

// A load is about how much work some runs are. It may be infinite.
type load struct {
	runs       float64
	collisions float64 // in all
	longest    float64 // collisions of one run
	sieving    float64 // seconds to choose the runs
}

func loadOf(runs, from, to float64) load {
	if runs == 0 {
		return load{}
	}
	return load{runs, math.Pi * runs * (from + to) / 2, math.Pi * to, 0}
}

// add is the work of both.
func (l load) add(m load) load {
	return load{l.runs + m.runs, l.collisions + m.collisions, max(l.longest, m.longest), l.sieving + m.sieving}
}

// cost is the nominal work of sweeping the runs.
func (l load) cost(a step.Arithmetic) collide.Cost { return l.seconds(a, 1, 1) }

// wait is about how long the sweep takes on so many cores like this one.
func (l load) wait(a step.Arithmetic, cores int) collide.Cost {
	batches := math.Ceil(l.runs / float64(a.Lanes()))
	return l.seconds(a, a.Slowdown(), max(1, min(float64(cores), batches)))
}

func (l load) seconds(a step.Arithmetic, slowdown, cores float64) collide.Cost {
	setUp := float64(setUpCost) + 8*a.Seconds() // rounding the constants costs as much as a few collisions
	all := l.collisions*a.CountsSeconds()*slowdown + l.runs*setUp
	return collide.Cost(max(all/cores, l.longest*a.Seconds()) + l.sieving) // no lane or core can share one run
}
