package cli

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/judge"
	"example.com/galperin/internal/judge/problem"
)

func judgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "judge PROBLEM (SOURCE | -- COMMAND...)",
		Short: "Test a solution, shrink its failure and name the fault",
		Long: `Run a solution on hundreds of tests. If it fails, shrink the failure to a small
input, and say what the mistake probably is. The exit code is 1 if it fails.

SOURCE is a file of C, C++, Python, Go, Java, Rust or JavaScript, which is built
in a temporary folder. Anything else can be given as a COMMAND after --.
The program runs with your own rights: this is no sandbox.

` + problemHelp,
		Example: `  galperin judge dice solution.py
  galperin judge collide Main.java --format json
  galperin judge flip --time-limit 5s --save test -- pypy3 flip.py`,
		ValidArgsFunction: completeProblem,
	}
	readOptions, format := addJudgeOptions(cmd), addFormat(cmd, formatText, formatJSON)
	saveDir := cmd.Flags().String("save", "", "save the counterexample as a test in `DIR`")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, submission, err := pickSubmission(cmd, args)
		if err != nil {
			return err
		}
		if info, err := os.Stat(*saveDir); err == nil && !info.IsDir() {
			return fmt.Errorf("--save takes a folder, and %s is not one", *saveDir)
		}
		j := judgement{problem: p, options: readOptions(p)}
		if j.Report, err = runJudge(cmd, p, submission, j.options); err != nil {
			return err
		}
		var saveErr error
		if *saveDir != "" && j.Example != nil {
			j.saved, saveErr = saveCounterexample(*saveDir, j.Example.Case)
		}
		if *format == formatJSON {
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
	options judge.Options
	saved   string // the path of the counterexample's input, if it was saved
}

// proof reports whether the program was right on every legal input.
func (j judgement) proof() bool { return j.Verdict == judge.Accepted && j.problem.Exhaustive }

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
func addJudgeOptions(cmd *cobra.Command) func(problem.Problem) judge.Options {
	var limit timeLimit
	memoryMiB, outputMiB, jobs := 0, testFileMiB, 0
	cmd.Flags().Var(&limit, "time-limit", "wall-clock time for one run: 2s, 500ms (default: the problem's)")
	addWhole(cmd, &memoryMiB, "memory-limit", "memory for one run, in `MiB` (default: the problem's)", 1, 1<<20)
	addWhole(cmd, &outputMiB, "output-limit", "output of one run, in `MiB`", 1, 256)
	addWhole(cmd, &jobs, "jobs", "runs at a time (default: one for each core, up to 8)", 1, 64)
	seed := addTestSeed(cmd)

	return func(p problem.Problem) judge.Options {
		return judge.Options{
			Limits: judge.Limits{
				Time:   cmp.Or(time.Duration(limit), p.Time),
				Memory: cmp.Or(int64(memoryMiB)<<20, p.Memory),
				Output: int64(outputMiB) << 20,
			},
			Seed: uint64(*seed),
			Jobs: cmp.Or(jobs, min(runtime.GOMAXPROCS(0), 8)),
		}
	}
}

// A timeLimit is a flag that takes a duration, or a number of seconds.
type timeLimit time.Duration

func (t *timeLimit) Type() string { return "duration" }

func (t *timeLimit) String() string {
	if *t == 0 {
		return ""
	}
	return time.Duration(*t).String()
}

func (t *timeLimit) Set(text string) error {
	d, err := time.ParseDuration(text)
	if err != nil {
		d, err = time.ParseDuration(text + "s")
	}
	if err != nil || d <= 0 {
		return errors.New("a time limit is a positive duration, such as 2s or 500ms")
	}
	*t = timeLimit(d)
	return nil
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
