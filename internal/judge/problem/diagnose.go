package problem

// Equal outputs do not show an equal cause. So a diagnosis says what was observed,
// and gives a cause or a remedy only where the source or an error message shows it.

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/galperin/internal/puzzle"
)

// An Ending is how a run of a program ended.
type Ending int

// A program that was Cut passed a limit, or printed more than was kept.
const (
	Finished Ending = iota
	Crashed
	Cut
)

// An Observation is what a program did with one case.
type Observation struct {
	Case   Case
	Output string
	Ending Ending
	Stderr string
	Crash  string // the exit status or the signal
}

func (o Observation) failed() bool  { return o.Ending != Finished || Check(o.Case, o.Output) != nil }
func (o Observation) crashed() bool { return o.Ending == Crashed }

// Evidence is all that is known of a program that fails.
type Evidence struct {
	Example Observation   // the failure that is to be explained
	Runs    []Observation // every run, that one included
	Source  []byte        // empty if it is not known

	// StaticTypes says that its language cannot take text for a number.
	StaticTypes bool
}

// failures returns the runs that failed.
func (e Evidence) failures() []Observation {
	return slices.DeleteFunc(slices.Clone(e.Runs), func(o Observation) bool { return !o.failed() })
}

// A recogniser knows a fault by the look of the runs, and returns its sentence,
// or else "".
type recogniser func(Evidence) string

// A model returns what one wrong program prints. It returns !known for a case
// on which that depends on the language.
type model func(Case) (output []int, known bool)

// anyNumber is what a model prints once it has read outside an array. A real
// program may then crash instead.
const anyNumber = math.MinInt

// A fault is a mistake that real solutions make. Most are families of programs.
type fault struct {
	mistake string // follows "a program that"
	members []model
}

// family returns a fault with a model for each of the programs.
func family[P interface{ predict(Case) ([]int, bool) }](mistake string, programs ...P) fault {
	f := fault{mistake: mistake}
	for _, p := range programs {
		f.members = append(f.members, p.predict)
	}
	return f
}

// A spelling is a regexp for what a mistake looks like in a source, and its remedy.
type spelling struct{ pattern, remedy string }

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
	if e.Example.Ending == Cut {
		return lead
	}
	e.Runs = slices.DeleteFunc(slices.Clone(e.Runs), func(o Observation) bool { return o.Ending == Cut })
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
	var runs []outcome
	for _, o := range e.Runs {
		numbers, wellFormed := integers(o.Output)
		if runs = append(runs, outcome{o, numbers, o.failed(), len(o.Case.Input())}); !wellFormed && !o.crashed() {
			return ""
		}
	}
	slices.SortStableFunc(runs, func(a, b outcome) int { return a.length - b.length })
	failures, code := len(e.failures()), comments.ReplaceAll(e.Source, nil)
	var mistakes []string
	for _, f := range p.faults(e.StaticTypes) {
		spelling, spelt := p.spellings[f.mistake]
		spelt = spelt && regexp.MustCompile(spelling.pattern).Match(code)
		if failures < beyondChance && len(f.members) > 1 && !spelt ||
			!slices.ContainsFunc(f.members, func(m model) bool { return m.fits(runs, failures, !e.Example.crashed()) }) {
			continue
		}
		if spelt {
			return outputsOf + f.mistake + ", and its source shows one: " + spelling.remedy + "."
		}
		mistakes = append(mistakes, f.mistake)
	}
	if mistakes == nil {
		return ""
	}
	return outputsOf + strings.Join(mistakes, ", or that ") + "."
}

// An outcome is a run, made ready for thousands of models.
type outcome struct {
	Observation
	numbers []int
	wrong   bool
	length  int // of the input
}

// fits reports whether m predicts every output that it can, the right ones too, and
// all of the failures or too many for chance. A crash leaves no output to compare,
// so it counts against m only if crashes are what is to be explained.
func (m model) fits(runs []outcome, failures int, ignoreCrashes bool) bool {
	predicted, explained := 0, 0
	for i, r := range runs {
		output, known := m(r.Case)
		matches := slices.EqualFunc(output, r.numbers, func(want, got int) bool { return want == got || want == anyNumber })
		if r.crashed() {
			matches = slices.Contains(output, anyNumber)
			known = known && (matches || !ignoreCrashes)
		}
		if !known {
			continue
		}
		if !matches {
			runs[0], runs[i] = runs[i], runs[0] // what refutes one member of a family mostly refutes the next
			return false
		}
		if predicted++; r.wrong {
			explained++
		}
	}
	return predicted >= 4*beyondChance && explained > 0 && explained >= min(beyondChance, failures)
}

// integers returns the numbers of an output, if it holds nothing else.
func integers(output string) (values []int, ok bool) {
	if slices.ContainsFunc(puzzle.Tokens(output), func(token string) bool { return !isInteger(token) }) {
		return nil, false
	}
	return numbers(output), true
}
