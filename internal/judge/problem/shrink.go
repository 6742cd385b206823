package problem

import "iter"

// Shrink returns the smallest case that it can reach from c, which fails, by
// steps that each keep the input legal and failing. It knows no faults: all that
// it learns of the program comes from fails, which it calls at most runs times
// and never twice for one input.
func (p Problem) Shrink(c Case, runs int, fails func(Case) bool) Case {
	s := &shrinker{problem: p, fails: fails, runs: runs, tried: map[string]bool{}, best: c, size: SizeOf(c.Input())}
	// Coarse cuts are tried to exhaustion before fine ones, so that the runs are
	// not all spent on one long list that cannot be shortened.
	for _, s.pieces = range []int{8, 32, 1024} {
		for before := (Size{}); before != s.size; {
			before = s.size
			c.shrink(s)
		}
	}
	return s.best
}

// A shrinker holds the smallest failing case so far.
type shrinker struct {
	problem Problem
	fails   func(Case) bool
	runs    int // left
	tried   map[string]bool
	pieces  int // the most that a list may be cut into

	best Case
	size Size
}

// try makes c the best case if it is smaller, legal and failing.
func (s *shrinker) try(c Case) bool {
	if s.runs == 0 {
		return false
	}
	input := c.Input()
	size := SizeOf(input)
	if size.Compare(s.size) >= 0 || s.tried[input] {
		return false
	}
	s.tried[input] = true
	if _, err := s.problem.Parse(input); err != nil {
		return false
	}
	if s.runs--; !s.fails(c) {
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
