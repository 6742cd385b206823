package problem

// The shrinker knows no faults: all that it learns of a program comes from running it.
// It is greedy, and where it ends depends on where it starts. So several of the
// smallest failing tests are shrunk. No choice depends on a clock or on the number of cores.

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

const (
	starts, runsPerStart = 4, 500

	// MaxShrinkRuns is the most runs that Shrink asks for.
	MaxShrinkRuns = starts * runsPerStart
)

// Shrink returns the smallest failure that it can reach from the failed tests, with
// the verdict of the first, and the tokens in the test that it came from. It makes
// so many calls of run at a time.
func (p Problem) Shrink(failures []*Run, jobs int, run func(Case) *Run) (best *Run, from int) {
	// A crash where there was nothing to print makes a poor example, since it hides
	// whether the program got as far as its answer.
	verdict := failures[0].Verdict
	needsAnswer := verdict == RuntimeError && slices.ContainsFunc(failures, func(r *Run) bool { return r.Verdict == verdict && r.Answer != "" })
	poor := func(r *Run) bool { return r.Verdict != verdict || needsAnswer && r.Answer == "" }
	bySize := func(a, b *Run) int { return a.size.compare(b.size) }
	failures = slices.DeleteFunc(failures, poor)
	slices.SortStableFunc(failures, bySize)

	shrunk := slices.Clone(failures[:min(starts, len(failures))])
	var group errgroup.Group
	group.SetLimit(jobs)
	for i, last := range shrunk {
		group.Go(func() error {
			p.descend(last.Case, runsPerStart, func(c Case) bool {
				if last.Stopped() { // too costly to go on
					return false
				}
				if last = run(c); !poor(last) {
					shrunk[i] = last
				}
				return shrunk[i] == last
			})
			return nil
		})
	}
	group.Wait()
	best = slices.MinFunc(shrunk, bySize)
	return best, failures[slices.Index(shrunk, best)].size.tokens
}

// descend offers take ever smaller legal cases, each made from the last that it
// took. It makes at most so many offers, and never two of one input.
func (p Problem) descend(c Case, offers int, take func(Case) bool) {
	s := &shrinker{problem: p, take: take, offers: offers, tried: map[string]bool{}, best: c, size: sizeOf(c.Input())}
	// Coarse cuts are tried to exhaustion before fine ones, so that the runs are
	// not all spent on one long list that cannot be shortened.
	for _, s.pieces = range []int{8, 32, 1024} {
		for before := (size{}); before != s.size && s.offers > 0; {
			before = s.size
			c.shrink(s)
		}
	}
}

// A size orders the inputs of a problem from the easiest to read to the hardest: by
// how many numbers they have, and then how large.
type size struct{ tokens, sum int }

func sizeOf(input string) (s size) {
	for token := range strings.FieldsSeq(input) {
		n, _ := strconv.Atoi(token)
		s.tokens, s.sum = s.tokens+1, s.sum+n
	}
	return s
}

func (s size) compare(t size) int {
	return cmp.Or(cmp.Compare(s.tokens, t.tokens), cmp.Compare(s.sum, t.sum))
}

// A shrinker holds the smallest case that has been taken.
type shrinker struct {
	problem Problem
	take    func(Case) bool
	offers  int // left
	tried   map[string]bool
	pieces  int // the most that a list may be cut into

	best Case
	size size
}

// try makes c the best case if it is smaller, legal and taken.
func (s *shrinker) try(c Case) bool {
	if s.offers == 0 {
		return false
	}
	input := c.Input()
	size := sizeOf(input)
	if size.compare(s.size) >= 0 || s.tried[input] {
		return false
	}
	s.tried[input] = true
	if _, err := s.problem.Parse(input); err != nil {
		return false
	}
	if s.offers--; !s.take(c) {
		return false
	}
	s.best, s.size = c, size
	return true
}

// spans yields ranges [i, j) of a list of n items: the whole, its halves, their
// halves, and so on. Each round goes from the end of the list, so that deleting
// one range moves none that is still to come. The list may thus be shorter than
// j by the next round.
func (s *shrinker) spans(n int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for pieces := 1; pieces <= s.pieces && pieces < 2*n; pieces *= 2 {
			for piece := pieces - 1; piece >= 0; piece-- {
				if i, j := n*piece/pieces, n*(piece+1)/pieces; i < j && !yield(i, j) {
					return
				}
			}
		}
	}
}

// without returns a copy of list that lacks whatever it has in [i, j).
func without[T any](list []T, i, j int) []T {
	i, j = min(i, len(list)), min(j, len(list))
	return append(list[:i:i], list[j:]...)
}
