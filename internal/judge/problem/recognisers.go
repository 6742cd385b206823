package problem

// The faults of any problem that need no model.

import (
	"regexp"
	"strings"
	"unicode"

	"example.com/galperin/internal/puzzle"
)

// crashSaying returns the test for a crash whose message matches an expression.
func crashSaying(expression string) func(*Run) bool {
	message := regexp.MustCompile("(?i)" + expression)
	return func(r *Run) bool { return r.crashed() && message.MatchString(r.Stderr+r.Crash) }
}

// badExitStatus recognises a program that has nothing else wrong with it.
func badExitStatus(e Evidence) string {
	exits := func(r *Run) bool {
		return strings.HasPrefix(r.Crash, "exit status") && r.Stderr == "" && compare(r.Case, r.Answer, r.Stdout) == nil
	}
	return either(e.Example.Answer != "" && e.everyFailure(exits),
		"The output is right on every test, but judges also need exit status 0, as from return 0 in main.", "")
}

func missingFile(e Evidence) string {
	return either(e.everyFailure(crashSaying(`FileNotFound|NoSuchFile|ENOENT`)),
		"The program looks for a file that is not there: a judge gives it nothing but standard input.", "")
}

// sameOutput recognises a program with one output for many answers.
func sameOutput(e Evidence) string {
	output := strings.TrimSpace(e.Example.Stdout)
	answers := map[string]bool{}
	for _, r := range e.Runs {
		if r.crashed() || strings.TrimSpace(r.Stdout) != output {
			return ""
		}
		answers[r.Answer] = true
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
	if !e.everyFailure(func(r *Run) bool { return !r.crashed() && joined(r.Stdout) == joined(r.Answer) }) ||
		len(strings.Fields(e.Example.Stdout)) > len(strings.Fields(e.Example.Answer)) {
		return ""
	}
	return "The program prints the right numbers with no spaces between them: a judge reads digits that touch as one number."
}

// extraOutput recognises the right answer among other output. That must look
// unlike an answer, since a few more lines of the answer's own kind have many
// causes, and enough digits hold any answer by chance.
func extraOutput(e Evidence) string {
	answerIn := map[string]string{}
	for _, r := range e.Runs {
		if other, ok := answerIn[r.Stdout]; ok && other != r.Answer || r.crashed() {
			return ""
		}
		answerIn[r.Stdout] = r.Answer
	}
	hasWords := strings.ContainsFunc(e.Example.Stdout, unicode.IsLetter)
	return either(hasWords && e.everyFailure(holdsNumbers) || e.everyFailure(holdsLines), outputsOf+"prints a prompt or debug output beside the right answer.", "")
}

// holdsNumbers reports whether the output holds the right numbers in order. One
// may touch a word, as in "count=3".
func holdsNumbers(r *Run) bool {
	notNumeric := func(r rune) bool { return !unicode.IsDigit(r) && r != '.' && r != '-' }
	want := strings.Fields(r.Answer)
	for number := range strings.FieldsFuncSeq(r.Stdout, notNumeric) {
		if len(want) > 0 && strings.Trim(number, ".") == want[0] {
			want = want[1:]
		}
	}
	return len(want) == 0
}

// holdsLines reports whether the output is right once every line is taken out that
// no answer could have.
func holdsLines(r *Run) bool {
	width := max(1, firstWidth(r.Answer))
	var kept strings.Builder
	for line := range strings.Lines(r.Stdout) {
		if values, ok := integers(line); ok && len(values) == width {
			kept.WriteString(line)
		}
	}
	return compare(r.Case, r.Answer, kept.String()) == nil
}

// firstWidth returns the tokens in the first line that has any.
func firstWidth(text string) int {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return len(strings.Fields(first))
}
