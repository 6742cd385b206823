package collide

import (
	"math/big"
	"testing"

	"example.com/galperin/rational"
)

// BenchmarkStates is for profiling one row of a trace.
func BenchmarkStates(b *testing.B) {
	s, _ := FromN(rational.FromInt64(10_000))
	m, err := NewMotion(b.Context(), s, big.NewRat(1, 1), big.NewRat(2, 1), nil)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		for _, err := range m.States(b.Context(), one, m.Count(), 17) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
