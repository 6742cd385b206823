package judge

import (
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/galperin/internal/judge/problem"
)

// Shrinking is greedy, and where it ends depends on where it starts. So several of
// the smallest failing tests are shrunk. No choice depends on a clock or on the number of cores.
const starts, runsPerStart = 4, 500

func bySize(a, b *Run) int { return a.size.Compare(b.size) }

// shrink returns the smallest failure that it can reach from the failed tests, with
// the verdict of the first, and the tokens in the test that it came from.
func (s *session) shrink(failures []*Run) (best *Run, from int, err error) {
	s.begin("shrinking", starts*runsPerStart)
	// A crash where there was nothing to print makes a poor example, since it hides
	// whether the program got as far as its answer.
	verdict := failures[0].Verdict
	poor := func(r *Run) bool { return r.Verdict != verdict || verdict == RuntimeError && r.Case.Output() == "" }
	if !slices.ContainsFunc(failures, func(r *Run) bool { return !poor(r) }) {
		poor = func(r *Run) bool { return r.Verdict != verdict }
	}
	failures = slices.DeleteFunc(failures, poor)
	slices.SortStableFunc(failures, bySize)

	shrunk := slices.Clone(failures[:min(starts, len(failures))])
	var group errgroup.Group
	group.SetLimit(s.opts.Jobs)
	for i := range shrunk {
		group.Go(func() (err error) {
			last := shrunk[i]
			s.problem.Shrink(last.Case, runsPerStart, func(c problem.Case) bool {
				if err != nil || last.Verdict.overLimit() { // too costly to go on
					return false
				}
				if last, err = s.run(c); err == nil && !poor(last) {
					shrunk[i] = last
				}
				return shrunk[i] == last
			})
			return err
		})
	}
	err = group.Wait()
	best = slices.MinFunc(shrunk, bySize)
	return best, failures[slices.Index(shrunk, best)].size.Tokens, err
}
