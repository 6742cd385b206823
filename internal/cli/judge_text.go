package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/galperin/internal/judge"
	"example.com/galperin/internal/judge/problem"
)

// print writes the judgement for a person: the verdict, the counterexample, and
// last what matters most, since a terminal shows the end.
func (j judgement) print(w io.Writer) error {
	paragraphs := []string{j.headline(w)}
	add := func(title string, lines []string) {
		paragraphs = append(paragraphs, paint(w, grey, title)+"\n  "+strings.Join(lines, "\n  "))
	}
	if j.Verdict == judge.CompileError {
		add("The compiler says:", excerptOfEnds(j.CompilerOutput, 20, 4))
	} else {
		paragraphs[0] += "\n" + paint(w, grey, j.usage())
	}
	if j.proof() {
		paragraphs = append(paragraphs, "These are all the legal inputs, so this pass is a proof.")
	}
	if r := j.Example; r != nil {
		add(j.inputTitle(), splitLines(r.Case.Input()))
		paragraphs = append(paragraphs, "  "+strings.Join(sideBySide(w, r.Case.Output(), r.Stdout), "\n  "))
		if strings.TrimSpace(r.Stderr) != "" {
			add("Standard error:", excerptOfEnds(r.Stderr, 6, 6))
		}
		paragraphs = append(paragraphs, strings.ToUpper(j.message()[:1])+j.message()[1:]+".")
	}
	if j.Diagnosis != "" {
		paragraphs = append(paragraphs, paint(w, yellow, j.Diagnosis))
	}
	if j.saved != "" {
		paragraphs = append(paragraphs, "Saved as "+j.saved+", with its answer beside it.")
	}
	_, err := io.WriteString(w, strings.Join(paragraphs, "\n\n")+"\n")
	return cannotPrint(err)
}

func (j judgement) headline(w io.Writer) string {
	verdict := fmt.Sprintf("%s (%s)", j.Verdict, j.Verdict.Name())
	switch run := j.Passed + j.Failed; {
	case j.Verdict == judge.Accepted:
		return fmt.Sprintf("%s: passed all %d tests", paint(w, green, verdict), j.Tests)
	case j.Verdict == judge.CompileError:
		return paint(w, red, verdict)
	case j.StoppedBy == j.Verdict:
		return fmt.Sprintf("%s: stopped at test %d of %d", paint(w, red, verdict), run, j.Tests)
	case j.StoppedBy != "":
		return fmt.Sprintf("%s: failed %d of the first %d tests, the last by %s", paint(w, red, verdict), j.Failed, run, j.StoppedBy)
	}
	return fmt.Sprintf("%s: failed %d of %d tests", paint(w, red, verdict), j.Failed, j.Tests)
}

func (j judgement) usage() string {
	bound := ""
	if !j.MemoryExact {
		bound = "at most "
	}
	return fmt.Sprintf("slowest run %s of %s, peak memory %s%.1f of %d MiB",
		runTime(j.Slowest), runTime(j.options.Limits.Time), bound, float64(j.Memory)/(1<<20), j.options.Limits.Memory>>20)
}

func runTime(d time.Duration) string {
	if d.Round(time.Millisecond) < time.Second {
		return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%g s", d.Round(10*time.Millisecond).Seconds())
}

func (j judgement) inputTitle() string {
	switch tokens := problem.SizeOf(j.Example.Case).Tokens; {
	case j.problem.Exhaustive:
		return "The smallest failing input:"
	case j.ShrunkFrom > tokens:
		return fmt.Sprintf("A failing input, shrunk from %d numbers to %d:", j.ShrunkFrom, tokens)
	}
	return "A failing input:"
}

// message says what went wrong, in a clause.
func (j judgement) message() string {
	switch limits := j.options.Limits; j.Verdict {
	case judge.WrongAnswer:
		return j.Example.Difference.Message
	case judge.RuntimeError:
		text := "the program ended with " + j.Example.Crash
		if strings.HasPrefix(j.Example.Crash, "exit status") && problem.Check(j.Example.Case, j.Example.Stdout) == nil {
			text += "; its output is right, but judges also need status 0, as from return 0 in main"
		}
		return text
	case judge.TimeLimit:
		return "the program was still running after " + runTime(limits.Time) + " (--time-limit)"
	case judge.MemoryLimit:
		return fmt.Sprintf("the program took more than %d MiB (--memory-limit)", limits.Memory>>20)
	case judge.OutputLimit:
		return fmt.Sprintf("the program printed more than %d MiB (--output-limit)", limits.Output>>20)
	}
	return "the source does not compile"
}
