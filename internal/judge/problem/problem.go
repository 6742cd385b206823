// Package problem holds what a judge must know of each problem: its limits, how
// to make tests, how to check an output, how to shrink a failing input, what the
// failing inputs may have in common, and how real solutions go wrong. It runs no
// programs.
package problem

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// All returns every problem.
func All() []Problem {
	return []Problem{collideProblem(), diceProblem(), flipProblem()}
}

// Names returns the name of every problem.
func Names() (names []string) {
	for _, p := range All() {
		names = append(names, p.Name)
	}
	return names
}

// Named returns the problem of that name or number.
func Named(name string) (Problem, error) {
	var known []string
	for _, p := range All() {
		if name == p.Name || name == p.Number {
			return p, nil
		}
		known = append(known, fmt.Sprintf("%s (%s)", p.Name, p.Number))
	}
	return Problem{}, fmt.Errorf("unknown problem %q: the problems are %s", name, strings.Join(known, ", "))
}

// A Problem is one task of an online judge.
type Problem struct {
	Name    string
	Number  string // at that judge
	Summary string

	Time        time.Duration
	Memory      int64 // bytes
	NoExtraTime bool  // for any language

	// Exhaustive says that Trials are all the inputs that Parse takes, smallest first.
	Exhaustive bool
	// Proof says that those include all that the statement allows.
	Proof bool
	// Pass says what passing the Trials shows, if that is more than usual.
	Pass string

	// Parse reads an input, and refuses one that is not legal.
	Parse func(input string) (Case, error)

	tests       func(*rand.Rand) []Test
	trials      func(rng *rand.Rand, tests []Case) []Case
	narrow      func(Case, *rand.Rand) Case // if not nil, takes something out of a case that the shrinker cannot
	faults      func(staticTypes bool) []fault
	recognisers []recogniser
	lead        recogniser // if not nil, for when nothing else is known; it also sees the runs that were cut
}

// A Case is one legal input.
type Case interface {
	// Input returns the input as a judge writes it.
	Input() string
	// Output returns the right output.
	Output() string
	// Working follows the right answer as far as a program's output does.
	Working(output string) Working

	// place says what the output's number at index i stands for.
	place(i int) string
	// shrink offers s variations of its best case, which is of the same problem.
	shrink(s *shrinker)
	// features returns what a pattern may speak of.
	features() []feature
	// symptoms says what is true of a wrong output of the right length, the most
	// telling first. Each follows "the program".
	symptoms(output []int) []string
}

// A Test is a case with a name that is fit for a file.
type Test struct {
	Name string
	Case Case
}

// Tests returns a small test set: the samples, the edges, random cases and the
// largest. Whatever the seed, it catches every known fault.
func (p Problem) Tests(seed uint64) []Test {
	tests := p.tests(rand.New(rand.NewPCG(seed, 1)))
	for i := range tests {
		tests[i].Name = fmt.Sprintf("%02d-%s", i+1, tests[i].Name)
	}
	return tests
}

// Trials returns the hundreds of cases that a program is judged on. They include
// those of Tests.
func (p Problem) Trials(seed uint64) []Case {
	var tests []Case
	for _, t := range p.Tests(seed) {
		tests = append(tests, t.Case)
	}
	return p.trials(rand.New(rand.NewPCG(seed, 2)), tests)
}

// between returns a random number from lo to hi.
func between(rng *rand.Rand, lo, hi int) int { return lo + rng.IntN(hi-lo+1) }
