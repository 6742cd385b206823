package cli

import (
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/galperin/internal/judge/problem"
)

// print writes the judgement for a person: the verdict, the counterexample, and
// last what matters most, since a terminal shows the end.
func (j judgement) print(w io.Writer) error {
	paragraphs := []string{j.headline(w)}
	add := func(title string, lines []string) {
		if len(lines) > 0 {
			paragraphs = append(paragraphs, paint(w, grey, title)+"\n  "+strings.Join(lines, "\n  "))
		}
	}
	if j.Verdict != problem.CompileError {
		paragraphs[0] += "\n" + paint(w, grey, j.usage())
	} else if j.CompilerOutput != "" {
		add("The compiler says:", excerptOfEnds(j.CompilerOutput, 20, 4))
		if j.denial(j.CompilerOutput) != "" {
			paragraphs = append(paragraphs, sentence(j.message()))
		}
	}
	if j.Verdict == problem.Accepted && j.problem.Pass != "" {
		paragraphs = append(paragraphs, j.problem.Pass)
	}
	if r := j.Example; r != nil {
		add(j.inputTitle(), splitLines(r.Input))
		working := j.working()
		if !working.HoldsOutput {
			paragraphs = append(paragraphs, "  "+strings.Join(sideBySide(w, r.Answer, r.Stdout), "\n  "))
		}
		add(working.Title, splitLines(paintBrackets(w, working.Text)))
		add("Standard error:", excerptOfEnds(r.Stderr, 6, 6))
		paragraphs = append(paragraphs, sentence(j.message()))
	}
	if r := j.Crash; r != nil {
		paragraphs = append(paragraphs, sentence("on another test, "+j.crashMessage(r)))
		add("Its standard error:", excerptOfEnds(r.Stderr, 6, 6))
	}
	for _, advice := range []string{j.Pattern.Sentence, j.Diagnosis} {
		if advice != "" {
			paragraphs = append(paragraphs, paint(w, yellow, advice))
		}
	}
	if j.saved != "" {
		paragraphs = append(paragraphs, "Saved as "+j.saved+", with its answer beside it.")
	}
	_, err := io.WriteString(w, strings.Join(paragraphs, "\n\n")+"\n")
	return err
}

func sentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] + "." }

// working is the example's, unless its output was cut short or held back by a limit.
func (j judgement) working() problem.Working {
	if r := j.Example; !r.Cut() {
		return r.Case.Working(r.Stdout)
	}
	return problem.Working{}
}

// paintBrackets colours what a working marks as wrong.
func paintBrackets(w io.Writer, text string) string {
	return regexp.MustCompile(`\[[^]\n]*\]`).ReplaceAllStringFunc(text, func(wrong string) string { return paint(w, red, wrong) })
}

func (j judgement) headline(w io.Writer) string {
	verdict := fmt.Sprintf("%s (%s)", j.Verdict, j.Verdict.Name())
	var kinds []string
	for _, v := range slices.Sorted(maps.Keys(j.Failures)) {
		kinds = append(kinds, fmt.Sprint(j.Failures[v], " ", v))
	}
	tests := fmt.Sprint(j.Tests, " tests")
	if j.Passed+j.Failed < j.Tests {
		tests = fmt.Sprintf("the first %d tests", j.Passed+j.Failed)
	}
	if len(kinds) > 1 {
		tests += " (" + strings.Join(kinds, ", ") + ")"
	}
	switch {
	case j.Verdict == problem.Accepted:
		return fmt.Sprintf("%s: passed all %d tests", paint(w, green, verdict), j.Tests)
	case j.Verdict == problem.CompileError:
		return paint(w, red, verdict)
	case j.Example.Stopped():
		return fmt.Sprintf("%s: stopped at test %d of %d", paint(w, red, verdict), j.Passed+j.Failed, j.Tests)
	}
	return fmt.Sprintf("%s: failed %d of %s", paint(w, red, verdict), j.Failed, tests)
}

func (j judgement) usage() string {
	bound := ""
	if !j.MemoryExact {
		bound = "at most "
	}
	return fmt.Sprintf("slowest run %s of %s, peak memory %s%.1f of %d MiB",
		runTime(j.Slowest), runTime(j.Limits.Time), bound, float64(j.Memory)/(1<<20), j.Limits.Memory>>20)
}

func runTime(d time.Duration) string {
	if d.Round(time.Millisecond) < time.Second {
		return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%g s", inSeconds(d.Round(time.Millisecond)))
}

// inSeconds rounds once. Duration.Seconds rounds twice, and makes 1.14 s into
// 1.1400000000000001.
func inSeconds(d time.Duration) float64 { return float64(d) / float64(time.Second) }

func (j judgement) inputTitle() string {
	switch tokens := len(strings.Fields(j.Example.Input)); {
	case j.problem.Exhaustive:
		return "The smallest failing input:"
	case j.problem.Pass != "": // collide, past the statement
		return "The smallest failing input that was found:"
	case j.ShrunkFrom > tokens:
		return fmt.Sprintf("A failing input, shrunk from %d numbers to %d:", j.ShrunkFrom, tokens)
	}
	return "A failing input:"
}

// message says what went wrong, in a clause.
func (j judgement) message() string {
	switch limits := j.Limits; j.Verdict {
	case problem.WrongAnswer:
		return j.Example.Difference.Message + j.denial(j.Example.Stderr+j.Example.Stdout)
	case problem.RuntimeError:
		return j.crashMessage(j.Example)
	case problem.TimeLimit:
		return "the program was still running after " + runTime(limits.Time) + " (--time-limit)"
	case problem.MemoryLimit:
		return fmt.Sprintf("the program took more than %d MiB (--memory-limit)", limits.Memory>>20)
	case problem.OutputLimit:
		return fmt.Sprintf("the program printed more than %d MiB (--output-limit)", limits.Output>>20)
	case problem.CompileError:
		return "the source does not compile" + j.denial(j.CompilerOutput)
	}
	return ""
}

// crashMessage mentions the confinement if that may be the cause: a program in C
// that is refused a file mostly crashes without a word.
func (j judgement) crashMessage(r *problem.Run) string {
	note := j.denial(r.Stderr + r.Stdout)
	if note == "" && j.Confined && r.Stderr == "" {
		note = " (it ran confined)"
	}
	return "the program ended with " + r.Crash + note
}

// denial returns a clause on the confinement, if a text tells of something refused or not found.
func (j judgement) denial(text string) string {
	if !j.Confined || !regexp.MustCompile(`(?i)denied|not permitted|EACCES|EPERM|name resolution|no such file|no module named|cannot (find module|load such file)`).MatchString(text) {
		return ""
	}
	return "; it was confined to a folder of its own, with no network (--unconfined)"
}
