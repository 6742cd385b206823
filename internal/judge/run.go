package judge

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"

	"example.com/galperin/internal/judge/problem"
	"example.com/galperin/internal/judge/process"
)

// keptOutput is how much of each output is remembered, once it has been checked.
const keptOutput = 64 << 10

// A Run is one run of the program on one case.
type Run struct {
	process.Result
	Case       problem.Case
	Verdict    Verdict
	Difference *problem.Difference // nil unless the output was complete and wrong
	Truncated  bool                // Stdout is only the start of the output

	input string
	size  problem.Size
}

// observation returns the run as evidence.
func (r *Run) observation() problem.Observation {
	o := problem.Observation{Case: r.Case, Output: r.Stdout, Stderr: r.Stderr, Crash: r.Crash}
	switch {
	case r.Verdict == Accepted:
		o.Output = r.Case.Output()
	case r.Verdict.overLimit() || r.Truncated:
		o.Ending = problem.Cut
	case r.Verdict == RuntimeError:
		o.Ending = problem.Crashed
	}
	return o
}

func observations(runs []*Run) (seen []problem.Observation) {
	for _, r := range runs {
		seen = append(seen, r.observation())
	}
	return seen
}

// A session is the judging of one built program.
type session struct {
	workspace
	problem  problem.Problem
	language language
	program  process.Command
	opts     Options

	mu      sync.Mutex
	runs    map[string]func() (*Run, error) // by input; the goroutines that ask for one share its run
	repeats int                             // runs that were replaced in runs

	stage       string
	done, total int // runs of this stage
}

// begin starts a stage of at most so many runs.
func (s *session) begin(stage string, runs int) { s.stage, s.done, s.total = stage, 0, runs }

// advance reports one more run of the stage.
func (s *session) advance() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.done++; s.opts.Progress != nil {
		s.opts.Progress(s.stage, float64(s.done)/float64(s.total))
	}
}

// run returns the program's run on c. It is run only the first time.
func (s *session) run(c problem.Case) (*Run, error) {
	input := c.Input()
	s.mu.Lock()
	if s.runs[input] == nil {
		s.runs[input] = sync.OnceValues(func() (*Run, error) {
			defer s.advance()
			result, err := s.execute(input, false)
			result.Stderr = s.tidy(result.Stderr)
			return assess(&Run{Result: result, Case: c, input: input, size: problem.SizeOf(input)}), err
		})
	}
	once := s.runs[input]
	s.mu.Unlock()
	return once()
}

// history returns every run, in a fixed order. None may be in progress.
func (s *session) history() (runs []*Run) {
	for _, input := range slices.Sorted(maps.Keys(s.runs)) {
		r, _ := s.runs[input]()
		runs = append(runs, r)
	}
	return runs
}

// metLimit reports whether any run passed a limit, so that more might be costly.
func (s *session) metLimit() bool {
	return slices.ContainsFunc(s.history(), func(r *Run) bool { return r.Verdict.overLimit() })
}

// execute gives the program its input as a file, as judges do: fast solutions
// map it into memory, or take it in one read.
func (s *session) execute(input string, trace bool) (process.Result, error) {
	stdin, err := os.CreateTemp(s.dir, "input-")
	if err != nil {
		return process.Result{}, err
	}
	defer os.Remove(stdin.Name())
	defer stdin.Close()
	_, writeErr := stdin.WriteString(input)
	if _, err := stdin.Seek(0, io.SeekStart); err != nil || writeErr != nil {
		return process.Result{}, cmp.Or(writeErr, err)
	}
	command := s.program
	command.Stdin, command.Trace = stdin, trace
	result, err := s.supervisor.Run(s.ctx, command, s.opts.Limits)
	if errors.Is(err, syscall.ENOEXEC) || errors.Is(err, fs.ErrNotExist) { // no #! line, or a wrong one
		err = cannotRun(command.Args[0], err)
	}
	return result, err
}

// assess gives r its verdict.
func assess(r *Run) *Run {
	r.Verdict = map[error]Verdict{process.ErrTime: TimeLimit, process.ErrMemory: MemoryLimit, process.ErrOutput: OutputLimit}[r.Exceeded]
	if r.Verdict == "" && r.Crash != "" {
		r.Verdict = RuntimeError
	} else if r.Verdict == "" {
		r.Verdict = Accepted
		if r.Difference = problem.Check(r.Case, r.Stdout); r.Difference != nil {
			r.Verdict = WrongAnswer
		}
	}
	if len(r.Stdout) > keptOutput {
		r.Stdout, r.Truncated = strings.Clone(r.Stdout[:keptOutput]), true
	}
	return r
}
