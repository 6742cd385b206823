package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/judge/problem"
)

func genCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gen PROBLEM -o DIR",
		Short: "Write a set of tests",
		Long: `Write a set of tests into DIR, as NAME.in and NAME.out: the samples, the edge
cases, random cases and the largest. They catch every fault that judge can name,
and are the same for the same --seed. If a file of one of their names holds
something else, nothing is written without --force.

` + problemHelp(),
		Example: `  galperin gen dice -o test
  galperin gen flip -o data/secret --kattis --seed 7`,
		ValidArgsFunction: completeProblem,
	}
	dir := cmd.Flags().StringP("output", "o", "", "write the tests into `DIR`, which is created if need be")
	force := cmd.Flags().Bool("force", false, "replace files that differ")
	kattis := cmd.Flags().Bool("kattis", false, "name the answers NAME.ans")
	seed := addTestSeed(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, _, err := pickProblem(cmd, args, 0, 0)
		if err != nil {
			return err
		}
		if *dir == "" {
			return errors.New("gen needs a folder to write into: -o DIR")
		}
		answer := ".out"
		if *kattis {
			answer = ".ans"
		}
		tests := p.Tests(uint64(*seed))
		if err := writeTests(*dir, tests, answer, *force); errors.Is(err, errOtherContent) {
			return fmt.Errorf("%w; nothing was written: choose another folder, or use --force", err)
		} else if err != nil {
			return err
		}
		say(cmd, "%d tests for %s are in %s", len(tests), p.Name, *dir)
		return nil
	}
	return cmd
}

func addTestSeed(cmd *cobra.Command) *uint {
	seed := uint(1)
	addWhole(cmd, &seed, "seed", "choose the random tests", 0, math.MaxInt)
	return &seed
}

var errOtherContent = errors.New("already exists, and holds something else")

// writeTests writes each test's input, and its answer with the given extension.
// It looks at every file that is in the way before it writes any.
func writeTests(dir string, tests []problem.Test, answer string, force bool) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return cannotWrite(dir, err)
	}
	var pending []file
	for _, t := range tests {
		base := filepath.Join(dir, t.Name)
		for _, f := range []struct{ path, text string }{{base + ".in", t.Case.Input()}, {base + answer, t.Case.Output()}} {
			if holdsText(f.path, f.text) {
				continue
			}
			if _, err := os.Lstat(f.path); err == nil && !force {
				return fmt.Errorf("%s %w", f.path, errOtherContent)
			}
			if err := checkTarget(f.path); err != nil {
				return err
			}
			pending = append(pending, fileOf(f.path, []byte(f.text)))
		}
	}
	return writeFiles(pending...)
}

// holdsText reports whether path is a file of exactly this text.
func holdsText(path, text string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(text)) {
		return false
	}
	content, err := os.ReadFile(path)
	return err == nil && string(content) == text
}
