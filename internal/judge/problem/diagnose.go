package problem

// Equal outputs do not show an equal cause. So a diagnosis says what was observed,
// and gives a cause or a remedy only where the source or an error message shows it.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/galperin/internal/puzzle"
)

// Evidence is all that is known of a program that fails.
type Evidence struct {
	Example *Run   // the failure that is to be explained
	Runs    []*Run // every run, that one included
	Source  []byte // empty if it is not known

	// StaticTypes says that its language cannot take text for a number.
	StaticTypes bool
}

// failures returns the runs that failed.
func (e Evidence) failures() []*Run {
	return slices.DeleteFunc(slices.Clone(e.Runs), func(r *Run) bool { return !r.Failed() })
}

// everyFailure reports whether all of the runs that failed are so.
func (e Evidence) everyFailure(is func(*Run) bool) bool {
	return !slices.ContainsFunc(e.Runs, func(r *Run) bool { return r.Failed() && !is(r) })
}

// A recogniser knows a fault by the look of the runs, and returns its sentence,
// or else "".
type recogniser func(Evidence) string

// A model returns what one wrong program prints. It returns !known for a case
// on which that depends on the language.
type model func(Case) (output []int, known bool)

// A fault is a mistake that real solutions make. Most are families of programs.
type fault struct {
	mistake string // follows "a program that"
	members []model

	spelling, remedy string // a regexp for what it looks like in a source, if one is known, and what to do then
}

// family returns a fault with a model for each of the programs.
func family[P interface{ predict(Case) ([]int, bool) }](mistake string, programs ...P) fault {
	f := fault{mistake: mistake}
	for _, p := range programs {
		f.members = append(f.members, p.predict)
	}
	return f
}

var comments = regexp.MustCompile(`(?s:/\*.*?\*/)|//.*|# .*`)

// beyondChance is how many observations it takes to rule out a coincidence.
const beyondChance = 5

const outputsOf = "Its outputs are those of a program that "

// Diagnose says what is known of a program's failure, from all that it was seen to
// do, or returns "".
func (p Problem) Diagnose(e Evidence) string {
	lead := ""
	if p.lead != nil {
		lead = p.lead(e)
	}
	if e.Example.Cut() {
		return lead
	}
	e.Runs = slices.DeleteFunc(slices.Clone(e.Runs), (*Run).Cut)
	for _, recognise := range slices.Concat([]recogniser{badExitStatus, missingFile}, p.recognisers, []recogniser{sameOutput, p.knownFault, noSpaces, extraOutput}) {
		if sentence := recognise(e); sentence != "" {
			return sentence
		}
	}
	return lead
}

// knownFault names the faults whose models give the program's outputs, the plainer
// first. A family has a member for almost any few failures, so then the source
// must show the mistake too.
func (p Problem) knownFault(e Evidence) string {
	if !e.everyFailure(func(r *Run) bool { _, wellFormed := r.numbers(); return wellFormed || r.crashed() }) {
		return ""
	}
	// A crash leaves no output to compare, so it counts only if crashes are what is to be explained.
	runs := slices.DeleteFunc(slices.Clone(e.Runs), func(r *Run) bool { return r.crashed() && !e.Example.crashed() })
	slices.SortStableFunc(runs, func(a, b *Run) int { return len(a.Input) - len(b.Input) })
	failures, code := len(e.failures()), comments.ReplaceAll(e.Source, nil)
	var mistakes []string
	for _, f := range p.faults(e.StaticTypes) {
		spelt := f.spelling != "" && regexp.MustCompile(f.spelling).Match(code)
		if failures < beyondChance && len(f.members) > 1 && !spelt ||
			!slices.ContainsFunc(f.members, func(m model) bool { return m.fits(runs, failures) }) {
			continue
		}
		if spelt {
			return outputsOf + f.mistake + ", and its source shows one: " + f.remedy + "."
		}
		mistakes = append(mistakes, f.mistake)
	}
	if mistakes == nil {
		return ""
	}
	return outputsOf + strings.Join(mistakes, ", or that ") + "."
}

// fits reports whether m predicts every output that it can, the right ones too, and
// all of the failures or too many for chance.
func (m model) fits(runs []*Run, failures int) bool {
	predicted, explained := 0, 0
	for i, r := range runs {
		output, known := m(r.Case)
		if !known {
			continue
		}
		if printed, _ := r.numbers(); r.crashed() || !slices.Equal(output, printed) {
			runs[0], runs[i] = runs[i], runs[0] // what refutes one member of a family mostly refutes the next
			return false
		}
		if predicted++; r.Failed() {
			explained++
		}
	}
	return predicted >= 4*beyondChance && explained > 0 && explained >= min(beyondChance, failures)
}

// integers returns the numbers of an output, if it holds nothing else.
func integers(output string) (values []int, ok bool) {
	for token := range puzzle.TokensSeq(output) {
		if !isInteger(token) {
			return nil, false
		}
		n, _ := strconv.Atoi(token)
		values = append(values, n)
	}
	return values, true
}
