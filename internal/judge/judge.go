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
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/galperin/internal/judge/problem"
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

// overLimit reports whether a run with this verdict is too costly to repeat.
func (v Verdict) overLimit() bool { return v == TimeLimit || v == MemoryLimit || v == OutputLimit }

// Limits bound each run of the program.
type Limits = process.Limits

// A Submission is a source file to build or, if Source is empty, a command.
type Submission struct {
	Source  string
	Command []string
}

// Options say how to judge.
type Options struct {
	Limits Limits // a Time or Memory of 0 is the problem's, with the language's allowance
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
	Verdict        Verdict
	CompilerOutput string // for CompileError
	Limits         Limits // as they were applied
	Confined       bool

	Tests    int
	Verdicts []Verdict // of each test, up to one that passed a limit
	Runs     int       // of the program, for any purpose

	Slowest     time.Duration
	Memory      int64 // the peak, in bytes
	MemoryExact bool  // if not, Memory is an upper bound

	Example    *Run   // the smallest failure; nil for Accepted and CompileError
	Crash      *Run   // one test's, if the verdict is another
	ShrunkFrom int    // the tokens in the test that Example was shrunk from, or 0
	Diagnosis  string // "" if no known fault fits
	Pattern    problem.Pattern
}

// CanConfine reports whether this system can confine a source.
func CanConfine() bool { return process.CanConfine() }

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

	s := &session{problem: p, opts: opts, runs: map[string]func() (*Run, error){}}
	s.workspace = workspace{ctx: ctx, supervisor: supervisor, dir: dir, unconfined: opts.Unconfined}
	if sub.Source == "" { // it runs in the user's folder, where its relative paths lead
		s.program = process.Command{Args: sub.Command, Env: append(os.Environ(), s.temporaryEnv()...)}
		err = checkCommand(sub.Command[0])
	} else {
		s.confined = !opts.Unconfined && CanConfine()
		s.program, s.language, err = s.build(sub.Source)
		defer s.program.Confinement.Close()
	}
	s.opts.Limits = s.language.allowance.limits(p, opts.Limits)
	report := Report{Verdict: Accepted, Limits: s.opts.Limits, Confined: s.confined}
	if r, refused := err.(refusal); refused {
		report.Verdict, report.CompilerOutput, report.Diagnosis = CompileError, r.output, r.diagnosis
		return report, nil
	} else if err == nil {
		supervisor.AllowStack(s.opts.Limits.Memory)
		err = s.judge(&report)
	}
	return report, cmp.Or(ctx.Err(), err)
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

func (s *session) judge(report *Report) error {
	cases := s.problem.Trials(s.opts.Seed)
	report.Tests = cmp.Or(s.opts.only, len(cases))
	s.begin("testing", report.Tests)
	runs, err := s.test(cases[:report.Tests])
	for _, r := range runs {
		report.Verdicts = append(report.Verdicts, r.Verdict)
	}
	if failures := slices.DeleteFunc(runs, func(r *Run) bool { return r.Verdict == Accepted }); len(failures) > 0 && err == nil {
		err = s.explain(report, failures)
	}
	if err == nil {
		s.measure(report)
	}
	return err
}

// test runs the cases, and returns their runs in order. It goes on after a wrong
// answer, since every run is evidence, but not after a run that passed a limit.
// A run may have been short of time only because of those beside it, so it gets
// a second try alone.
func (s *session) test(cases []problem.Case) (runs []*Run, err error) {
	for len(runs) < len(cases) {
		more, err := s.runUntilLimit(cases[len(runs):])
		if err != nil {
			return nil, err
		}
		runs = append(runs, more...)
		last := len(runs) - 1
		if runs[last].Verdict == TimeLimit {
			delete(s.runs, runs[last].input)
			s.repeats, s.total = s.repeats+1, s.total+1
			runs[last], err = s.run(cases[last])
		}
		if err != nil || runs[last].Verdict.overLimit() {
			return runs, err
		}
	}
	return runs, nil
}

// runUntilLimit runs cases side by side, and returns their runs in order, up to
// the first that passed a limit.
func (s *session) runUntilLimit(cases []problem.Case) ([]*Run, error) {
	runs := make([]*Run, len(cases))
	var next atomic.Int64
	var workers errgroup.Group
	for range s.opts.Jobs {
		workers.Go(func() (err error) {
			for i := next.Add(1) - 1; i < int64(len(cases)); i = next.Add(1) - 1 {
				if runs[i], err = s.run(cases[i]); err != nil || runs[i].Verdict.overLimit() {
					next.Store(int64(len(cases)))
				}
			}
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(runs, func(r *Run) bool { return r.Verdict.overLimit() }); i >= 0 {
		runs = runs[:i+1]
	}
	return runs, nil
}

// explain fills in the report's verdict, example, pattern and diagnosis. The
// diagnosis comes last, so that it must fit every run.
func (s *session) explain(report *Report, failures []*Run) (err error) {
	report.Verdict, report.Example = failures[0].Verdict, failures[0]
	for _, r := range failures {
		if r.Verdict == RuntimeError && r.Verdict != report.Verdict && (report.Crash == nil || report.Crash.Stderr == "" && r.Stderr != "") {
			report.Crash = r
		}
	}
	if !s.problem.Exhaustive && !report.Verdict.overLimit() {
		if report.Example, report.ShrunkFrom, err = s.shrink(failures); err != nil {
			return err
		}
	}
	if !s.metLimit() {
		if report.Pattern, err = s.findPattern(); err != nil {
			return err
		}
	}
	report.Diagnosis = s.problem.Diagnose(problem.Evidence{
		Example: report.Example.observation(), Runs: observations(s.history()), Source: s.source, StaticTypes: s.language.name != "" && !s.language.dynamic})
	return nil
}

// findPattern runs the tests that the problem builds against its own guesses.
func (s *session) findPattern() (pattern problem.Pattern, err error) {
	s.begin("looking for a pattern", problem.MaxProbes)
	pattern = s.problem.FindPattern(s.opts.Seed, observations(s.history()), func(cases []problem.Case) []problem.Observation {
		var runs []*Run
		if runs, err = s.runUntilLimit(cases); err != nil || runs[len(runs)-1].Verdict.overLimit() {
			return nil
		}
		return observations(runs)
	})
	return pattern, err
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
		longest := slices.MaxFunc(runs, func(a, b *Run) int { return cmp.Compare(len(a.input), len(b.input)) })
		if traced, err := s.execute(longest.input, true); err == nil && traced.Memory == traced.MemoryBound {
			least = max(least, traced.Memory)
			most = least
		}
	}
	report.Runs, report.Memory, report.MemoryExact = len(runs)+s.repeats, most, least == most
}
