package collide

import (
	"testing"

	"example.com/galperin/rational"
)

// BenchmarkStates is for profiling one row of a trace.
func BenchmarkStates(b *testing.B) {
	s, _ := FromN(rational.FromInt64(10_000))
	m, err := Start(b.Context(), s, nil)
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
