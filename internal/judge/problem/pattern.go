package problem

// A pattern says what the failing runs share, and needs no model of the fault.
//
// The tightest bounds that all the failing runs keep on each feature are found
// directly. One or two of them that no passing run keeps make an exact rule, and
// the same search among the passing runs, negated, gives the rules with "or".
// Failing those, one bound that enough passing runs miss makes a partial rule.
//
// So many rules are on offer that one may fit by chance. Unless every input was
// run, a rule must therefore survive probes: cases that the shrinker makes from
// the known ones, on either side of the rule.

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	// MaxProbes is the most runs that FindPattern asks for.
	MaxProbes = 100

	probesPerRound = 10
	probesToTrust  = 60 // that one rule must survive
	leastRuns      = 10 // that a partial rule or a symptom rests on
)

// A Pattern is a rule for the inputs on which a program fails, a symptom of all
// its failures, or both. The zero value says nothing.
type Pattern struct {
	Sentence string
	rule     rule
	symptom  string
}

// A rule says on which inputs a program may fail. The zero value allows all.
type rule struct {
	conditions []condition
	anyOne     bool // one of the conditions is enough
	exact      bool // the program fails whenever they hold, and not only then
}

func (r rule) allows(features []feature) bool {
	return slices.ContainsFunc(r.conditions, func(c condition) bool { return c.holds(features) == r.anyOne }) == r.anyOne
}

func (r rule) refutedBy(run *Run) bool {
	allowed, failed := r.allows(run.features()), run.Failed()
	return failed && !allowed || r.exact && allowed && !failed
}

// FindPattern returns what separates the failing runs, of which there must be one,
// from the others, as far as it can be trusted. It has more cases run by calling
// run, which ends at one that is stopped.
func (p Problem) FindPattern(seed uint64, seen []*Run, run func([]Case) []*Run) Pattern {
	s := &search{problem: p, rng: rand.New(rand.NewPCG(seed, 3)), tried: map[string]bool{}}
	s.add(seen)
	r := s.simplestRule()
	for left, needed := MaxProbes, probesToTrust; !p.Exhaustive && needed > 0; left -= probesPerRound {
		// An exact rule may allow only tiny inputs, of which few are still untried.
		probes := s.probes(r)
		if left < needed || len(probes) < either(r.exact, 1, probesPerRound) || s.pattern(r).Sentence == "" {
			return s.pattern(rule{})
		}
		more := run(probes)
		if more[len(more)-1].Stopped() {
			return Pattern{}
		}
		s.add(more)
		if needed -= probesPerRound; slices.ContainsFunc(more, r.refutedBy) {
			r, needed = s.simplestRule(), probesToTrust
		}
	}
	return s.pattern(r)
}

// A search holds the runs so far.
type search struct {
	problem          Problem
	rng              *rand.Rand
	failing, passing []*Run
	symptoms         [][]string      // of each failing run
	tried            map[string]bool // by input
}

func (s *search) add(seen []*Run) {
	for _, r := range seen {
		s.tried[r.Input] = true
		if r.Failed() {
			s.failing, s.symptoms = append(s.failing, r), append(s.symptoms, r.symptoms())
		} else {
			s.passing = append(s.passing, r)
		}
	}
}

// simplestRule returns the simplest rule that fits every run so far.
func (s *search) simplestRule() rule {
	if len(s.passing) == 0 {
		return rule{}
	}
	ofFailing, ofPassing := sharedBounds(s.failing, s.passing), sharedBounds(s.passing, s.failing)
	for size := 1; size <= 2; size++ {
		if found := excluding(s.passing, ofFailing, size); found != nil {
			if found[0].index == found[size-1].index && size > 1 {
				found = []condition{extent(found[0].index, s.failing)}
			}
			return rule{conditions: found, exact: true}
		}
		if found := excluding(s.failing, ofPassing, size); found != nil {
			for i, c := range found {
				found[i] = c.negated()
			}
			return rule{conditions: found, anyOne: true, exact: true}
		}
	}

	var partial rule
	most := max(leastRuns-1, len(s.passing)/4)
	for _, c := range ofFailing {
		credible := s.problem.Exhaustive || c.least >= s.failing[0].features()[c.index].minBound
		missed := len(s.passing) - len(c.meeting(s.passing))
		if credible && missed > most && len(s.failing) >= leastRuns {
			most, partial.conditions = missed, []condition{c}
		}
	}
	return partial
}

// excluding returns the first one or two of the conditions that no run meets together.
func excluding(runs []*Run, conditions []condition, size int) []condition {
	for i, c := range conditions {
		left := c.meeting(runs)
		if len(left) == 0 {
			return []condition{c}
		}
		if size > 1 {
			if rest := excluding(left, conditions[i+1:], size-1); rest != nil {
				return append([]condition{c}, rest...)
			}
		}
	}
	return nil
}

// probes returns a round of new cases on which r is likeliest to be wrong.
func (s *search) probes(r rule) (cases []Case) {
	for i := 0; len(cases) < probesPerRound && i < 10*probesPerRound; i++ {
		// Only an exact rule can be refuted by a case that it allows, and only a
		// failure can refute a symptom.
		inside := r.conditions == nil || r.exact && i%2 == 0
		// If the failing cases are too small to give enough, the passing ones join in.
		from := either(inside && r.exact && i >= 2*probesPerRound && i%4 == 0, s.passing, s.failing)
		if c := s.probe(from[s.rng.IntN(len(from))], r, inside); c != nil {
			s.tried[c.Input()] = true
			cases = append(cases, c)
		}
	}
	return cases
}

// probe shrinks a case at random, on its own side of r, and returns a new case that
// it met on the way, or nil. Inside the rule that is the last, which has lost the
// most and so may pass. Outside it is the longest, which may still fail.
func (s *search) probe(origin *Run, r rule, inside bool) (best Case) {
	start, side, longest := origin.Case, r.allows(origin.features()), 0
	if s.problem.narrow != nil && !inside && s.rng.IntN(2) == 0 {
		start = s.problem.narrow(start, s.rng)
	}
	s.problem.descend(start, between(s.rng, 1, 8<<s.rng.IntN(4)), func(c Case) bool {
		allowed, input := r.allows(c.features()), c.Input()
		if allowed == inside && !s.tried[input] && (inside || len(input) > longest) {
			best, longest = c, len(input)
		}
		return allowed == side && s.rng.IntN(either(inside, 2, 8)) == 0
	})
	return best
}

// pattern puts r into words, with the symptom that the failing runs share.
func (s *search) pattern(r rule) Pattern {
	p := Pattern{rule: r}
	if len(s.failing) >= leastRuns {
		p.symptom = cmp.Or(shared(s.symptoms)...)
	}
	var clauses []string
	for _, c := range r.conditions {
		clauses = append(clauses, c.words(slices.Concat(s.failing, s.passing)))
	}
	fails := either(slices.ContainsFunc(s.failing, func(r *Run) bool { return !r.crashed() || r.Cut() }), "fails", "crashes")
	var text string
	switch {
	case clauses != nil:
		text = fmt.Sprintf("%s %s when %s", fails, either(r.exact, "just", "only"), strings.Join(clauses, either(r.anyOne, " or ", " and ")))
		text += either(p.symptom == "", "", ", and then it "+p.symptom)
	case p.symptom == "":
		return Pattern{}
	case len(s.passing) == 0:
		text = fmt.Sprintf("always %s, and %s", fails, p.symptom)
	default:
		text = fmt.Sprintf("%s whenever it %s", p.symptom, fails)
	}
	p.Sentence = either(s.problem.Exhaustive, "The program ", "In these runs, the program ") + text + "."
	return p
}
