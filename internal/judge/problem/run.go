package problem

import (
	"strings"
	"sync"

	"example.com/galperin/internal/judge/process"
)

// A Verdict is a judge's word on a run, or on a program.
type Verdict string

// The verdicts, as every judge abbreviates them.
const (
	Accepted     Verdict = "AC"
	WrongAnswer  Verdict = "WA"
	RuntimeError Verdict = "RE"
	TimeLimit    Verdict = "TLE"
	MemoryLimit  Verdict = "MLE"
	OutputLimit  Verdict = "OLE"
	CompileError Verdict = "CE"
)

// Name returns the verdict in words.
func (v Verdict) Name() string {
	return map[Verdict]string{
		Accepted:     "accepted",
		WrongAnswer:  "wrong answer",
		RuntimeError: "runtime error",
		TimeLimit:    "time limit exceeded",
		MemoryLimit:  "memory limit exceeded",
		OutputLimit:  "output limit exceeded",
		CompileError: "compile error",
	}[v]
}

// keptOutput is how much of each output is remembered, once it has been checked.
const keptOutput = 64 << 10

// A Run is what a program did with one case.
type Run struct {
	process.Result
	Case          Case
	Input, Answer string // the case's
	Verdict       Verdict
	Difference    *Difference // nil unless the output was complete and wrong
	Truncated     bool        // Stdout is only the start of the output

	size size // of the input

	// These are worked out when first asked for.
	numbers  func() ([]int, bool) // of Stdout, if it holds nothing else
	features func() []feature     // of the case
}

// Assess gives its verdict to the result of a program on c, whose input that is.
func Assess(c Case, input string, result process.Result) *Run {
	r := &Run{Result: result, Case: c, Input: input, Answer: c.Output(), Verdict: WrongAnswer, size: sizeOf(input)}
	r.numbers = sync.OnceValues(func() ([]int, bool) { return integers(r.Stdout) })
	r.features = sync.OnceValue(c.features)
	if r.Stopped() {
		r.Verdict = map[error]Verdict{process.ErrTime: TimeLimit, process.ErrMemory: MemoryLimit, process.ErrOutput: OutputLimit}[r.Exceeded]
	} else if r.crashed() {
		r.Verdict = RuntimeError
	} else if r.Difference = compare(c, r.Answer, r.Stdout); r.Difference == nil {
		r.Verdict, r.Stdout = Accepted, r.Answer
	}
	if len(r.Stdout) > keptOutput {
		r.Stdout, r.Truncated = strings.Clone(r.Stdout[:keptOutput]), true
	}
	return r
}

// Failed reports whether the run was not accepted.
func (r *Run) Failed() bool { return r.Verdict != Accepted }

// Stopped reports whether the run passed a limit, and so is too costly to repeat.
func (r *Run) Stopped() bool { return r.Exceeded != nil }

// Cut reports whether the output is not all there.
func (r *Run) Cut() bool { return r.Stopped() || r.Truncated }

func (r *Run) crashed() bool { return r.Crash != "" }
