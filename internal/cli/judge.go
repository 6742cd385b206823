package cli

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/judge"
	"example.com/galperin/internal/judge/problem"
	"example.com/galperin/internal/judge/process"
	"example.com/galperin/internal/table"
)

func judgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "judge PROBLEM (PATH... | -- COMMAND...)",
		Short: "Test solutions, shrink a failure and say what it looks like",
		Long: `Run a solution on hundreds of tests. If it fails, shrink the failure to a small
input, show the working, and say what the failing tests share and which known
mistake gives the same outputs. The exit code is 0 only if all are accepted.

PATH is a source file, or a folder of them, in these languages:
  ` + strings.Join(judge.Languages(), ", ") + `
Several sources give a table. With "all" for PROBLEM, each file's name tells its
problem, as dice.py and 14499.cpp do.

On Linux a source is confined: it is built and run in a temporary folder, with no
network and none of your files. A COMMAND after -- runs with your own rights.

` + problemHelp(),
		Example: `  galperin judge dice solution.py
  galperin judge dice submissions --format csv
  galperin judge all submissions --save failures
  galperin judge collide solution.c --up-to 1e7
  galperin judge flip --time-limit 5s --save test -- pypy3 flip.py`,
		ValidArgsFunction: completeProblem,
	}
	f := judgeFlags{cmd, addJudgeOptions(cmd), addTable(cmd), cmd.Flags().String("save", "", "save each counterexample as a test in `DIR`")}
	addUpTo(cmd, "try the hard N, and a sample of the other")

	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if info, err := os.Stat(*f.saveDir); err == nil && !info.IsDir() {
			return fmt.Errorf("--save takes a folder, and %s is not one", *f.saveDir)
		}
		switch entries, alone, err := f.pickEntries(args); {
		case err != nil:
			return err
		case alone && f.output.Fields == nil && (f.output.Format == table.Text || f.output.Format == table.JSON):
			return f.judgeOne(entries[0])
		default:
			return f.judgeEach(entries)
		}
	}
	return cmd
}

type judgeFlags struct {
	cmd     *cobra.Command
	options func() judge.Options
	output  *tableFlags
	saveDir *string
}

// canConfine is replaced by the tests, to be another system.
var canConfine = process.CanConfine

// pickEntries reads the arguments. A program is alone if it is named by itself.
func (f judgeFlags) pickEntries(args []string) (entries []entry, alone bool, err error) {
	var command []string
	if dash := f.cmd.ArgsLenAtDash(); dash >= 0 {
		args, command = args[:dash], args[dash:]
	}
	problems := problem.All()
	if len(args) == 0 || args[0] != "all" {
		problems = problems[:1]
		problems[0], _, err = pickProblem(f.cmd, args, 0, len(args))
	} else if bound := upTo(f.cmd); bound > 0 {
		problems[0], err = problems[0].UpTo(bound) // collide
	}
	if err != nil {
		return nil, false, err
	}
	paths := args[1:]
	if len(paths) > 0 == (len(command) > 0) || len(paths) == 0 && len(problems) > 1 || slices.Contains(paths, "") {
		return nil, false, fmt.Errorf("judge takes source files or folders, or else one problem's command after --, as in 'galperin judge %s -- ./solution'", problems[0].Name)
	}
	source := strings.Join(paths, "")
	info, err := os.Stat(source)
	oneFile := len(paths) <= 1 && (err != nil || !info.IsDir())
	if oneFile && len(problems) == 1 {
		return []entry{{judge.Submission{Source: source, Command: command}, &problems[0]}}, true, nil
	}
	if !oneFile && !canConfine() && !f.options().Unconfined {
		return nil, false, errors.New("this system cannot confine programs, so they could read and change your files: " +
			"judge them on Linux 5.13 or later with Landlock, or use --unconfined if you trust them all")
	}
	entries, passedOver, err := findSources(paths, problems)
	if n := len(passedOver); n > 0 {
		say(f.cmd, "passed over %d, as a link, no source, or not named for %s: %s", n, strings.Replace(args[0], "all", "one problem", 1),
			strings.Trim(fmt.Sprintf("%q", passedOver[:min(n, 20)]), "[]"))
	}
	if err == nil && entries == nil {
		err = errors.New("found no source to judge")
	}
	return entries, false, err
}

// judgeOne judges under a progress bar for each stage, and prints the whole judgement.
func (f judgeFlags) judgeOne(e entry) error {
	j, failure := f.judge(e, "", func(stage string, done float64) { progress(f.cmd, stage)(done) })
	var err error
	switch {
	case j.Verdict == "":
	case f.output.Format == table.JSON:
		err = printJSON(f.cmd, j.object())
	default:
		err = j.print(f.cmd.OutOrStdout())
	}
	if err = cmp.Or(err, failure); err == nil && j.Verdict != problem.Accepted {
		return exitError{code: exitRejected}
	}
	return err
}

// A judgement is a report, with all else that is printed about it.
type judgement struct {
	judge.Report
	file    string // or the command
	problem *problem.Problem
	saved   string // the path of the counterexample's input, if it was saved
}

// judge judges one program, and saves its counterexample in a subfolder of --save,
// named after its content so that it replaces no other. If only that fails, there is a verdict.
func (f judgeFlags) judge(e entry, subfolder string, progress func(string, float64)) (judgement, error) {
	j, options := judgement{file: e.Source + strings.Join(e.Command, " "), problem: e.problem}, f.options()
	options.Progress = progress
	report, err := judge.Judge(f.cmd.Context(), *e.problem, e.Submission, options)
	if _, ok := errors.AsType[judge.SubmissionError](err); ok {
		return j, err
	} else if err != nil {
		return j, unfinished(err)
	}
	if j.Report = report; *f.saveDir != "" && j.Example != nil {
		dir, name := filepath.Join(*f.saveDir, subfolder), fmt.Sprintf("failed-%.4x", sha256.Sum256([]byte(j.Example.Input)))
		if err = writeTests(dir, []problem.Test{{Name: name, Case: j.Example.Case}}, ".out", false); err == nil {
			j.saved = filepath.Join(dir, name+".in")
		}
	}
	return j, unfinished(err)
}

// addJudgeOptions adds the limits, --seed, --jobs and --unconfined, and returns their reader.
func addJudgeOptions(cmd *cobra.Command) func() judge.Options {
	var limit duration
	memoryMiB, outputMiB, jobs := 0, testFileMiB, 0
	cmd.Flags().Var(&limit, "time-limit", "wall-clock time for one run: 2s, 500ms (default: the problem's, plus the language's allowance)")
	addWhole(cmd, &memoryMiB, "memory-limit", "memory for one run, in `MiB` (default: the problem's, plus the language's allowance)", 1, 1<<20)
	addWhole(cmd, &outputMiB, "output-limit", "output of one run, in `MiB`", 1, 256)
	addWhole(cmd, &jobs, "jobs", "runs at a time (default: one for each core, up to 8)", 1, 64)
	seed := addTestSeed(cmd)
	unconfined := cmd.Flags().Bool("unconfined", false, "build and run sources where they are, with your own rights and environment")

	return func() judge.Options {
		return judge.Options{
			Limits: process.Limits{Time: time.Duration(limit), Memory: int64(memoryMiB) << 20, Output: int64(outputMiB) << 20},
			Seed:   uint64(*seed),
			Jobs:   cmp.Or(jobs, min(runtime.GOMAXPROCS(0), 8)),

			Unconfined: *unconfined,
		}
	}
}
