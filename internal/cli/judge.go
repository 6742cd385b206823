package cli

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/judge"
	"example.com/galperin/internal/judge/problem"
	"example.com/galperin/internal/table"
)

func judgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "judge PROBLEM (SOURCE | -- COMMAND...)",
		Short: "Test a solution, shrink its failure and name the fault",
		Long: `Run a solution on hundreds of tests. If it fails, shrink the failure to a small
input, show the working, and say what the failing tests share and what the
mistake probably is. The exit code is 1 if it fails.

SOURCE is a file that is built in a temporary folder, in one of these languages:
  ` + strings.Join(judge.Languages(), ", ") + `
Anything else can be given as a COMMAND after --.
The program runs with your own rights: this is no sandbox.

` + problemHelp(),
		Example: `  galperin judge dice solution.py
  galperin judge collide Main.java --format json
  galperin judge collide solution.c --up-to 1e7
  galperin judge flip --time-limit 5s --save test -- pypy3 flip.py`,
		ValidArgsFunction: completeProblem,
	}
	readOptions, format := addJudgeOptions(cmd), addFormat(cmd, table.Text, table.JSON)
	addUpTo(cmd, "try the hard N, and a sample of the other")
	saveDir := cmd.Flags().String("save", "", "save the counterexample as a test in `DIR`")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, submission, err := pickSubmission(cmd, args)
		if err != nil {
			return err
		}
		if info, err := os.Stat(*saveDir); err == nil && !info.IsDir() {
			return fmt.Errorf("--save takes a folder, and %s is not one", *saveDir)
		}
		j := judgement{problem: p, upTo: upTo(cmd)}
		if j.Report, err = runJudge(cmd, p, submission, readOptions()); err != nil {
			return err
		}
		var saveErr error
		if *saveDir != "" && j.Example != nil {
			j.saved, saveErr = saveCounterexample(*saveDir, j.Example.Case)
		}
		if *format == table.JSON {
			err = printJSON(cmd, j.object())
		} else {
			err = j.print(cmd.OutOrStdout())
		}
		if err = cmp.Or(err, unfinished(saveErr)); err == nil && j.Verdict != judge.Accepted {
			return exitError{code: exitRejected}
		}
		return err
	}
	return cmd
}

// A judgement is a report, with all else that is printed about it.
type judgement struct {
	judge.Report
	problem problem.Problem
	upTo    int    // 0 for the statement's range
	saved   string // the path of the counterexample's input, if it was saved
}

// proof reports whether the program was right on every legal input.
func (j judgement) proof() bool { return j.Verdict == judge.Accepted && j.problem.Proof }

func pickSubmission(cmd *cobra.Command, args []string) (p problem.Problem, sub judge.Submission, err error) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args, sub.Command = args[:dash], args[dash:]
	}
	p, sources, err := pickProblem(cmd, args, 0, len(args))
	switch {
	case err != nil:
	case len(sources) == 1 && sources[0] != "" && len(sub.Command) == 0:
		sub.Source = sources[0]
	case len(sources) > 0 || len(sub.Command) == 0:
		err = fmt.Errorf("judge takes one source file, or else a command after --, as in 'galperin judge %s -- ./solution'", p.Name)
	}
	return p, sub, err
}

// addJudgeOptions adds the limits, --seed and --jobs, and returns their reader.
func addJudgeOptions(cmd *cobra.Command) func() judge.Options {
	var limit duration
	memoryMiB, outputMiB, jobs := 0, testFileMiB, 0
	cmd.Flags().Var(&limit, "time-limit", "wall-clock time for one run: 2s, 500ms (default: the problem's, plus the language's allowance)")
	addWhole(cmd, &memoryMiB, "memory-limit", "memory for one run, in `MiB` (default: the problem's, plus the language's allowance)", 1, 1<<20)
	addWhole(cmd, &outputMiB, "output-limit", "output of one run, in `MiB`", 1, 256)
	addWhole(cmd, &jobs, "jobs", "runs at a time (default: one for each core, up to 8)", 1, 64)
	seed := addTestSeed(cmd)

	return func() judge.Options {
		return judge.Options{
			Limits: judge.Limits{Time: time.Duration(limit), Memory: int64(memoryMiB) << 20, Output: int64(outputMiB) << 20},
			Seed:   uint64(*seed),
			Jobs:   cmp.Or(jobs, min(runtime.GOMAXPROCS(0), 8)),
		}
	}
}

// runJudge judges under a progress bar for each stage.
func runJudge(cmd *cobra.Command, p problem.Problem, sub judge.Submission, options judge.Options) (judge.Report, error) {
	meter := newMeter(cmd, "")
	options.Progress = func(stage string, done float64) {
		if stage != meter.label {
			meter.clear()
			meter = newMeter(cmd, stage)
		}
		meter.set(done)
	}
	report, err := judge.Judge(cmd.Context(), p, sub, options)
	meter.clear()
	if _, ok := errors.AsType[judge.SubmissionError](err); ok {
		return report, err
	}
	return report, unfinished(err)
}

// saveCounterexample names the test after its content, so that it replaces no
// other, and returns the path of its input.
func saveCounterexample(dir string, c problem.Case) (string, error) {
	name := fmt.Sprintf("failed-%.4x", sha256.Sum256([]byte(c.Input())))
	if err := writeTests(dir, []problem.Test{{Name: name, Case: c}}, ".out", false); err != nil {
		return "", err
	}
	return filepath.Join(dir, name+".in"), nil
}
