package precision

import (
	"iter"
	"math"
)

// A Range is the integers N with From ≤ N ≤ To ≤ step.MaxN. It is empty if
// From is To + 1.
type Range struct{ From, To uint64 }

// All yields the range in order.
func (r Range) All() iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for n := r.From; n <= r.To && yield(n); n++ {
		}
	}
}

// Len is how many N the range has.
func (r Range) Len() uint64 { return r.To + 1 - r.From }

// Collisions is about how many collisions the runs of the range have in all.
func (r Range) Collisions() float64 {
	return math.Pi * float64(r.Len()) * float64(r.From+r.To) / 2
}
