package problem

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"example.com/galperin/collide"
	"example.com/galperin/internal/puzzle"
	"example.com/galperin/rational"
)

const maxN = 500

func collideProblem() Problem {
	isOne := func(c Case) bool { return c == collideCase(1) }
	return Problem{
		Name:       "collide",
		Time:       3 * time.Second,
		Memory:     256 << 20,
		Exhaustive: true,
		Parse: func(input string) (Case, error) {
			r := puzzle.NewReader(input)
			n := r.Int(1, maxN, "N")
			return collideCase(n), r.End()
		},
		tests:  collideTests,
		trials: everyN,
		faults: collideFaults,
		edges: []edge{
			{Crashed, isOne, "The program crashes at N = 1, and only there: equal masses leave a block at rest, so look for a division by zero."},
			{Hung, isOne, "The program never ends at N = 1, so its stop test probably misses a light block at rest: stop once 0 ≤ light velocity ≤ heavy velocity."},
		},
	}
}

// A collideCase is N, for masses 1 and N².
type collideCase int

func (n collideCase) Input() string  { return puzzle.Line(n) }
func (n collideCase) Output() string { return puzzle.Line(n.count()) }

func (n collideCase) place(int) string { return fmt.Sprintf("the count for N = %d", n) }

// shrink has nothing to do: every N is tried, in order.
func (collideCase) shrink(*shrinker) {}

// counts remembers each count, which the diagnosis asks for thousands of times.
var counts [maxN + 1]atomic.Int32

// count is the certified count, from the closed form.
func (n collideCase) count() int {
	if counts[n].Load() == 0 {
		// Neither call can fail for a positive N.
		s, _ := collide.FromN(rational.FromInt64(int64(n)))
		count, _ := collide.Count(context.Background(), s, collide.Method{}, nil)
		counts[n].Store(int32(count.Int64()))
	}
	return int(counts[n].Load())
}

func collideTests(rng *rand.Rand) (tests []Test) {
	add := func(kind string, values ...int) {
		for _, n := range values {
			tests = append(tests, Test{kind, collideCase(n)})
		}
	}
	add("sample", 1, 7, 113)
	add("edge-small", 2, 3, 4, 6, 13, 19)
	add("edge-just-above", 21, 28, 226, 339, 452) // π/θ is barely above an integer
	add("edge-just-below", 35, 120, 233, 346, 459)
	add("random", between(rng, 36, 112), between(rng, 121, 225), between(rng, 347, 451))
	add("largest", maxN)
	return tests
}

func everyN(*rand.Rand, []Case) (cases []Case) {
	for n := 1; n <= maxN; n++ {
		cases = append(cases, collideCase(n))
	}
	return cases
}
