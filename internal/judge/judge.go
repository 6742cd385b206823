// Package judge builds a program, runs it on a problem's tests and, if it fails,
// shrinks the failure and has it explained. It knows nothing of any one problem.
package judge

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/galperin/internal/judge/problem"
	"example.com/galperin/internal/judge/process"
)

// A Submission is a source file to build or, if Source is empty, a command.
type Submission struct {
	Source  string
	Command []string
}

// Options say how to judge.
type Options struct {
	Limits process.Limits // a Time or Memory of 0 is the problem's, with the language's allowance
	Seed   uint64
	Jobs   int // runs at a time

	Unconfined bool // a source gets the user's own rights and environment, as a command does

	// Progress, if not nil, is told after each run what is being done, and what
	// fraction of it is. Calls never overlap.
	Progress func(stage string, done float64)

	only int // if not 0, this package's tests stop after so many cases
}

// A Report is the outcome of judging.
type Report struct {
	Verdict        problem.Verdict
	CompilerOutput string         // for CompileError
	Limits         process.Limits // as they were applied
	Confined       bool

	Tally

	Slowest     time.Duration
	Memory      int64 // the peak, in bytes
	MemoryExact bool  // if not, Memory is an upper bound

	Example    *problem.Run // the smallest failure; nil for Accepted and CompileError
	Crash      *problem.Run // one test's, if the verdict is another
	ShrunkFrom int          // the tokens in the test that Example was shrunk from, or 0
	Diagnosis  string       // "" if no known fault fits
	Pattern    problem.Pattern
}

// A Tally counts the tests, which stop at one that passes a limit.
type Tally struct {
	Tests  int `json:"tests"`
	Passed int `json:"passed"`
	Failed int `json:"failed"`
	Runs   int `json:"runs"` // of the program, for any purpose

	FailedTests []int                   `json:"failed_tests"` // from 1
	Failures    map[problem.Verdict]int `json:"failures"`
}

// Judge tests a submission. An error means that there is no verdict. However it
// returns, it leaves no process running and no file of its own.
func Judge(ctx context.Context, p problem.Problem, sub Submission, opts Options) (Report, error) {
	dir, err := os.MkdirTemp("", "galperin-")
	if err != nil {
		return Report{}, err
	}
	defer removeAll(dir)
	if dir, err = filepath.Abs(dir); err != nil {
		return Report{}, err
	}
	supervisor := process.Supervise()
	defer supervisor.Close()

	judging, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	s := &session{problem: p, opts: opts, abandon: abandon, runs: map[string]func() *problem.Run{}}
	s.workspace = workspace{ctx: judging, supervisor: supervisor, dir: dir, unconfined: opts.Unconfined}
	if sub.Source == "" { // it runs in the user's folder, where its relative paths lead
		s.program = process.Command{Args: sub.Command, Env: append(os.Environ(), s.temporaryEnv()...)}
		err = checkCommand(sub.Command[0])
	} else {
		s.confined = !opts.Unconfined && process.CanConfine()
		s.program, s.language, err = s.build(sub.Source)
		defer s.program.Confinement.Close()
	}
	s.opts.Limits = s.language.allowance.limits(p, opts.Limits)
	report := Report{Verdict: problem.Accepted, Limits: s.opts.Limits, Confined: s.confined}
	if r, refused := err.(refusal); refused {
		report.Verdict, report.CompilerOutput, report.Diagnosis = problem.CompileError, r.output, r.diagnosis
		return report, nil
	} else if err == nil {
		supervisor.AllowStack(s.opts.Limits.Memory)
		s.judge(&report)
	}
	return report, cmp.Or(ctx.Err(), err, context.Cause(judging))
}

// removeAll removes a folder, even if a program has made parts of it read-only.
func removeAll(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			os.Chmod(path, 0o700)
		}
		return nil
	})
	os.RemoveAll(dir)
}

func (s *session) judge(report *Report) {
	cases := s.problem.Trials(s.opts.Seed)
	report.Tests, report.Failures = cmp.Or(s.opts.only, len(cases)), map[problem.Verdict]int{}
	s.begin("testing", report.Tests)
	var failures []*problem.Run
	for i, r := range s.test(cases[:report.Tests]) {
		if !r.Failed() {
			report.Passed++
			continue
		}
		failures, report.FailedTests = append(failures, r), append(report.FailedTests, i+1)
		report.Failures[r.Verdict]++
	}
	if report.Failed = len(failures); report.Failed > 0 {
		s.explain(report, failures)
	}
	s.measure(report)
}

// test runs the cases, and returns their runs in order. It goes on after a wrong
// answer, since every run is evidence, but not after a run that passed a limit.
// A run may have been short of time only because of those beside it, so it gets
// a second try alone.
func (s *session) test(cases []problem.Case) (runs []*problem.Run) {
	for len(runs) < len(cases) && !slices.ContainsFunc(runs, (*problem.Run).Stopped) {
		runs = append(runs, s.runUntilLimit(cases[len(runs):])...)
		if last := len(runs) - 1; runs[last].Verdict == problem.TimeLimit {
			delete(s.runs, runs[last].Input)
			s.repeats, s.total = s.repeats+1, s.total+1
			runs[last] = s.run(cases[last])
		}
	}
	return runs
}

// runUntilLimit runs cases side by side, and returns their runs in order, up to
// the first that passed a limit.
func (s *session) runUntilLimit(cases []problem.Case) []*problem.Run {
	runs := make([]*problem.Run, len(cases))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range s.opts.Jobs {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(cases)); i = next.Add(1) - 1 {
				if runs[i] = s.run(cases[i]); runs[i].Stopped() {
					next.Store(int64(len(cases)))
				}
			}
		})
	}
	workers.Wait()
	if i := slices.IndexFunc(runs, (*problem.Run).Stopped); i >= 0 {
		return runs[:i+1]
	}
	return runs
}

// explain fills in the report's verdict, example, pattern and diagnosis. The
// diagnosis comes last, so that it must fit every run.
func (s *session) explain(report *Report, failures []*problem.Run) {
	report.Verdict, report.Example = failures[0].Verdict, failures[0]
	for _, r := range failures {
		if r.Verdict == problem.RuntimeError && r.Verdict != report.Verdict && (report.Crash == nil || report.Crash.Stderr == "" && r.Stderr != "") {
			report.Crash = r
		}
	}
	if !s.problem.Exhaustive && !report.Example.Stopped() {
		s.begin("shrinking", problem.MaxShrinkRuns)
		report.Example, report.ShrunkFrom = s.problem.Shrink(failures, s.opts.Jobs, s.run)
	}
	if !s.metLimit() {
		s.begin("looking for a pattern", problem.MaxProbes)
		report.Pattern = s.problem.FindPattern(s.opts.Seed, s.history(), s.runUntilLimit)
	}
	if s.ctx.Err() == nil {
		report.Diagnosis = s.problem.Diagnose(problem.Evidence{
			Example: report.Example, Runs: s.history(), Source: s.source, StaticTypes: s.language.name != "" && !s.language.dynamic})
	}
}

// measure fills in the report's runs, time and memory.
func (s *session) measure(report *Report) {
	runs := s.history()
	var least, most int64
	for _, r := range runs {
		report.Slowest = max(report.Slowest, r.Time)
		least, most = max(least, r.Memory), max(most, r.MemoryBound)
	}
	// A program that is smaller than the judge is hidden by it, and is run once
	// more, traced, on its longest input.
	if least < most && !s.metLimit() {
		longest := slices.MaxFunc(runs, func(a, b *problem.Run) int { return cmp.Compare(len(a.Input), len(b.Input)) })
		if traced, err := s.execute(longest.Input, true); err == nil && traced.Memory == traced.MemoryBound {
			least = max(least, traced.Memory)
			most = least
		}
	}
	report.Runs, report.Memory, report.MemoryExact = len(runs)+s.repeats, most, least == most
}
