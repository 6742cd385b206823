package problem

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// An Ending is how a run of a program ended.
type Ending int

// A program that Hung was stopped at its time limit.
const (
	Finished Ending = iota
	Crashed
	Hung
)

// An Observation is what a program did with one case.
type Observation struct {
	Case   Case
	Output string
	Ending Ending
}

// A model returns what one wrong program prints. It returns !known for a case
// on which that depends on the language, as reading outside an array does.
type model func(Case) (output []int, known bool)

// A fault is a mistake that real solutions make. Most are families of programs.
type fault struct {
	mistake string // follows "The program probably"
	remedy  string // follows a colon
	members iter.Seq[model]
}

// An edge is a kind of input on which real solutions crash or hang.
type edge struct {
	ending   Ending
	at       func(Case) bool
	sentence string
}

// beyondChance is how many observations it takes to rule out a coincidence.
const beyondChance = 5

// Diagnose says in one sentence why a program probably failed on example, from
// all that it was seen to do. It returns "" if no known fault explains that.
//
// A wrong diagnosis is worse than none. So a model must match every output that
// it can predict, the right ones too: resembling the failures is not enough.
func (p Problem) Diagnose(example Observation, seen []Observation) string {
	for _, e := range p.edges {
		if !e.explains(seen) {
			continue
		}
		if example.Ending == e.ending {
			return e.sentence
		}
		seen = slices.DeleteFunc(slices.Clone(seen), func(o Observation) bool { return e.at(o.Case) })
	}
	if example.Ending == Hung {
		return ""
	}

	evidence := weigh(seen)
	var fitting []fault
	for _, f := range p.faults() {
		for m := range f.members {
			if evidence.fits(m) {
				fitting = append(fitting, f)
				break
			}
		}
	}
	switch {
	case len(fitting) > 0:
		return sentence(fitting)
	case printsExtra(seen):
		return "The program probably prints a prompt or debug output beside the answer: remove it, or send it to standard error."
	}
	return ""
}

// sentence names one fault, or several whose outputs are the same.
func sentence(faults []fault) string {
	mistakes, remedy := faults[0].mistake, faults[0].remedy
	for _, f := range faults[1:] {
		mistakes += ", or else " + f.mistake
		if f.remedy != remedy {
			remedy = "either gives these outputs"
		}
	}
	return "The program probably " + mistakes + ": " + remedy + "."
}

// explains reports whether the program ended badly at this edge and nowhere else.
func (e edge) explains(seen []Observation) bool {
	bad := 0
	for _, o := range seen {
		if (o.Ending == e.ending) != e.at(o.Case) {
			return false
		}
		if o.Ending == e.ending {
			bad++
		}
	}
	return bad > 0 && len(seen)-bad >= beyondChance
}

// evidence is a program's observations, made ready for thousands of models.
type evidence struct {
	facts    []fact
	failures int
}

type fact struct {
	c       Case
	output  []int
	garbled bool // a crash, or output that no model prints
	failed  bool
	length  int
}

func weigh(seen []Observation) *evidence {
	e := &evidence{}
	for _, o := range seen {
		f := fact{c: o.Case, garbled: o.Ending != Finished, length: len(o.Case.Input())}
		for token := range strings.FieldsSeq(o.Output) {
			f.garbled = f.garbled || !isInteger(token)
		}
		if !f.garbled {
			f.output = numbers(o.Output)
		}
		if f.failed = f.garbled || Check(o.Case, o.Output) != nil; f.failed {
			e.failures++
		}
		e.facts = append(e.facts, f)
	}
	slices.SortStableFunc(e.facts, func(a, b fact) int { return a.length - b.length })
	return e
}

// fits reports whether m predicts nothing that the program did not print, and
// does predict its failures: all of them, or too many for chance.
func (e *evidence) fits(m model) bool {
	predicted, explained := 0, 0
	for i, f := range e.facts {
		output, known := m(f.c)
		if known && (f.garbled || !slices.Equal(output, f.output)) {
			// What refutes one member of a family mostly refutes the next.
			e.facts[0], e.facts[i] = f, e.facts[0]
			return false
		}
		if known {
			predicted++
		}
		if known && f.failed {
			explained++
		}
	}
	return predicted >= 4*beyondChance && explained > 0 && explained >= min(beyondChance, e.failures)
}

// printsExtra reports whether every output holds the right numbers in order,
// among words or other numbers. A number may touch a word, as in "count=3".
func printsExtra(seen []Observation) bool {
	notNumeric := func(r rune) bool { return !unicode.IsDigit(r) && r != '.' && r != '-' }
	extra, answerIn := false, map[string]string{}
	for _, o := range seen {
		// Long enough junk holds any answer, but it holds different ones alike.
		answer := o.Case.Output()
		if other, ok := answerIn[o.Output]; ok && other != answer {
			return false
		}
		answerIn[o.Output] = answer

		want := strings.Fields(answer)
		extra = extra || strings.ContainsFunc(o.Output, unicode.IsLetter)
		for number := range strings.FieldsFuncSeq(o.Output, notNumeric) {
			if len(want) > 0 && strings.Trim(number, ".") == want[0] {
				want = want[1:]
			} else {
				extra = true
			}
		}
		if o.Ending != Finished || len(want) > 0 {
			return false
		}
	}
	return extra
}

// family returns a model for each of the programs, whose cases have type C.
func family[C Case, P interface{ run(C) ([]int, bool) }](programs ...P) iter.Seq[model] {
	return func(yield func(model) bool) {
		for _, p := range programs {
			if !yield(func(c Case) ([]int, bool) { return p.run(c.(C)) }) {
				return
			}
		}
	}
}
