package problem

// The faults of any problem that need no model.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/galperin/internal/puzzle"
)

func every(runs []Observation, holds func(Observation) bool) bool {
	return !slices.ContainsFunc(runs, func(o Observation) bool { return !holds(o) })
}

// crashSaying returns the test for a crash whose message matches an expression.
func crashSaying(expression string) func(Observation) bool {
	message := regexp.MustCompile("(?i)" + expression)
	return func(o Observation) bool { return o.Ending == Crashed && message.MatchString(o.Stderr+o.Crash) }
}

// crashesJustWhen recognises a program that crashes on one kind of input, and on no other.
func crashesJustWhen(at func(Case) bool, sentence string) recogniser {
	return func(e Evidence) string {
		elsewhere := slices.DeleteFunc(slices.Clone(e.Runs), Observation.crashed)
		return either(e.Example.crashed() && len(elsewhere) >= beyondChance &&
			every(e.Runs, func(o Observation) bool { return o.crashed() == at(o.Case) }), sentence, "")
	}
}

// badExitStatus recognises a program that has nothing else wrong with it.
func badExitStatus(e Evidence) string {
	answers := false
	for _, o := range e.Runs {
		exited := o.Ending == Crashed && strings.HasPrefix(o.Crash, "exit status")
		if o.Ending != Finished && !exited || o.Stderr != "" || Check(o.Case, o.Output) != nil {
			return ""
		}
		answers = answers || exited && o.Case.Output() != ""
	}
	return either(answers, "The output is right on every test, but judges also need exit status 0, as from return 0 in main.", "")
}

func missingFile(e Evidence) string {
	return either(every(e.Runs, crashSaying(`FileNotFound|NoSuchFile|ENOENT`)),
		"The program looks for a file that is not there: a judge gives it nothing but standard input.", "")
}

// sameOutput recognises a program with one output for many answers.
func sameOutput(e Evidence) string {
	output := strings.TrimSpace(e.Example.Output)
	answers := map[string]bool{}
	for _, o := range e.Runs {
		if o.Ending != Finished || strings.TrimSpace(o.Output) != output {
			return ""
		}
		answers[o.Case.Output()] = true
	}
	switch {
	case len(answers) < beyondChance:
		return ""
	case output == "":
		return "The program prints nothing on any test."
	}
	return "The program prints " + either(isInteger(output), shownToken(output), "the same") + " on every test."
}

func noSpaces(e Evidence) string {
	joined := func(text string) string { return strings.Join(puzzle.Tokens(text), "") }
	if !every(e.Runs, func(o Observation) bool { return o.Ending == Finished && joined(o.Output) == joined(o.Case.Output()) }) ||
		len(strings.Fields(e.Example.Output)) > len(strings.Fields(e.Example.Case.Output())) {
		return ""
	}
	return "The program prints the right numbers with no spaces between them: a judge reads digits that touch as one number."
}

// extraOutput recognises the right answer among other output. That must look
// unlike an answer, since a few more lines of the answer's own kind have many
// causes, and enough digits hold any answer by chance.
func extraOutput(e Evidence) string {
	answerIn := map[string]string{}
	for _, o := range e.Runs {
		answer := o.Case.Output()
		if other, ok := answerIn[o.Output]; ok && other != answer || o.Ending != Finished {
			return ""
		}
		answerIn[o.Output] = answer
	}
	hasWords := strings.ContainsFunc(e.Example.Output, unicode.IsLetter)
	return either(hasWords && every(e.Runs, holdsNumbers) || every(e.Runs, holdsLines), outputsOf+"prints a prompt or debug output beside the right answer.", "")
}

// holdsNumbers reports whether the output holds the right numbers in order. One
// may touch a word, as in "count=3".
func holdsNumbers(o Observation) bool {
	notNumeric := func(r rune) bool { return !unicode.IsDigit(r) && r != '.' && r != '-' }
	want := strings.Fields(o.Case.Output())
	for number := range strings.FieldsFuncSeq(o.Output, notNumeric) {
		if len(want) > 0 && strings.Trim(number, ".") == want[0] {
			want = want[1:]
		}
	}
	return len(want) == 0
}

// holdsLines reports whether the output is right once every line is taken out that
// no answer could have.
func holdsLines(o Observation) bool {
	first, _, _ := strings.Cut(o.Case.Output(), "\n")
	width := max(1, len(strings.Fields(first)))
	var kept strings.Builder
	for line := range strings.Lines(o.Output) {
		if values, ok := integers(line); ok && len(values) == width {
			kept.WriteString(line)
		}
	}
	return Check(o.Case, kept.String()) == nil
}
