package judge

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
	"syscall"

	"example.com/galperin/internal/judge/problem"
	"example.com/galperin/internal/judge/process"
)

// A session is the judging of one built program.
type session struct {
	workspace
	problem  problem.Problem
	language language
	program  process.Command
	opts     Options
	abandon  context.CancelCauseFunc // ends the judging with an error

	mu      sync.Mutex
	runs    map[string]func() *problem.Run // by input; the goroutines that ask for one share its run
	repeats int                            // runs that were replaced in runs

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

// run returns the program's run on c. It is run only the first time. One that cannot
// be made ends the judging: it counts as stopped, which every stage takes for its end.
func (s *session) run(c problem.Case) *problem.Run {
	input := c.Input()
	s.mu.Lock()
	if s.runs[input] == nil {
		s.runs[input] = sync.OnceValue(func() *problem.Run {
			defer s.advance()
			result, err := s.execute(input, false)
			if err != nil {
				s.abandon(err)
			}
			result.Stderr, result.Exceeded = s.tidy(result.Stderr), cmp.Or(err, result.Exceeded)
			return problem.Assess(c, input, result)
		})
	}
	once := s.runs[input]
	s.mu.Unlock()
	return once()
}

// history returns every run, in a fixed order. None may be in progress.
func (s *session) history() (runs []*problem.Run) {
	for _, input := range slices.Sorted(maps.Keys(s.runs)) {
		runs = append(runs, s.runs[input]())
	}
	return runs
}

// metLimit reports whether any run passed a limit, so that more might be costly.
func (s *session) metLimit() bool {
	return slices.ContainsFunc(s.history(), (*problem.Run).Stopped)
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
