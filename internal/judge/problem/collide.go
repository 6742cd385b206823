package problem

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"example.com/galperin/collide"
	"example.com/galperin/internal/puzzle"
	"example.com/galperin/rational"
)

const maxN = 500

func collideProblem() Problem {
	return Problem{
		Name:        "collide",
		Number:      "16891",
		Summary:     fmt.Sprintf("count the collisions of masses 1 and N², for N up to %d", maxN),
		Time:        3 * time.Second,
		Memory:      256 << 20,
		NoExtraTime: true,
		Exhaustive:  true,
		Proof:       true,
		Pass:        "These are all the legal inputs, so this pass is a proof.",
		Parse:       parseN(maxN),
		tests:       collideTests,
		trials:      everyN(maxN),
		faults:      collideFaults,
		lead:        failsOnlyLargeN,
	}
}

// failsOnlyLargeN knows the look of a program that moves the blocks in time steps. It
// leaves N = 1 aside, where a tie trips many programs.
func failsOnlyLargeN(e Evidence) string {
	lastRight, firstWrong := collideCase(0), collideCase(math.MaxInt)
	for _, r := range e.Runs {
		if n := r.Case.(collideCase); !r.Failed() {
			lastRight = max(lastRight, n)
		} else if n > 1 {
			firstWrong = min(firstWrong, n)
		}
	}
	beyond := slices.DeleteFunc(e.failures(), func(r *Run) bool { return r.Case.(collideCase) < lastRight })
	if lastRight < 2 || firstWrong < 3 || len(beyond) < 2*beyondChance && !slices.ContainsFunc(beyond, (*Run).Cut) {
		return ""
	}
	return fmt.Sprintf("It passes the small N, and fails every N tried above %d. If it moves the blocks in time steps, "+
		"docs/simulators.md says why such loops fail, and 'galperin simulate' runs yours.", lastRight)
}

func parseN(bound int) func(string) (Case, error) {
	return func(input string) (Case, error) {
		r := puzzle.NewReader(input)
		n := r.Int(1, bound, "N")
		return collideCase(n), r.End()
	}
}

// A collideCase is N, for masses 1 and N².
type collideCase int

func (n collideCase) Input() string  { return puzzle.Line(n) }
func (n collideCase) Output() string { return puzzle.Line(n.count()) }

func (n collideCase) place(int) string { return fmt.Sprintf("the count for N = %d", n) }

// shrink bisects, and so finds where a range of failing N begins.
func (collideCase) shrink(s *shrinker) {
	for step := collideCase(1) << bits.Len(uint(s.best.(collideCase))); step > 0; step /= 2 {
		s.try(s.best.(collideCase) - step)
	}
}

// counts remembers each count, which the diagnosis asks for thousands of times.
var counts sync.Map

// count is the certified count, from the closed form.
func (n collideCase) count() int {
	if count, ok := counts.Load(n); ok {
		return count.(int)
	}
	// Neither call can fail for a positive N.
	s, _ := collide.FromN(rational.FromInt64(int64(n)))
	count, _ := collide.Count(context.Background(), s, collide.Method{}, nil)
	counts.Store(n, int(count.Int64()))
	return int(count.Int64())
}

func (n collideCase) features() []feature {
	return []feature{
		number(int(n), "N is %s", "", 0).exactOnly(),
		truth(n%2 == 0, "N is even", "N is odd").exactOnly(),
		truth(n.count()%2 == 0, "the right count is even", "the right count is odd").exactOnly(),
	}
}

func (n collideCase) symptoms(output []int) (symptoms []string) {
	got, right := output[0], n.count()
	word := either(got > right, "many", "few")
	symptoms = []string{
		fmt.Sprintf("counts %d too %s", max(got-right, right-got), word),
		fmt.Sprintf("prints %d", got),
	}
	// Each allows for a collision or two at the ends.
	if difference := got/2 - right; -2 <= difference && difference <= 2 {
		symptoms = append(symptoms, "counts about twice as many as there are")
	}
	if difference := got - right/2; -2 <= difference && difference <= 2 {
		symptoms = append(symptoms, "counts about half as many as there are")
	}
	return append(symptoms, "counts too "+word)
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

func everyN(bound int) func(*rand.Rand, []Case) []Case {
	return func(*rand.Rand, []Case) (cases []Case) {
		for n := 1; n <= bound; n++ {
			cases = append(cases, collideCase(n))
		}
		return cases
	}
}
