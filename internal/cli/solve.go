package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/judge/problem"
)

func problemHelp() string {
	help := "PROBLEM is one of these, by name or by number:"
	for _, p := range problem.All() {
		help += fmt.Sprintf("\n  %-8s %5s  %s", p.Name, p.Number, p.Summary)
	}
	return help
}

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve PROBLEM [INPUT]",
		Short: "Print the right answer to one input",
		Long: `Print the right answer to one input, exactly as the judge expects it. The input
is the file INPUT, or else stdin.

` + problemHelp(),
		Example: `  echo 113 | galperin solve collide
  galperin solve dice < tests/01-sample-1.in`,
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, files, err := pickProblem(cmd, args, 0, 1)
			if err != nil {
				return err
			}
			c, err := readCase(cmd, p, append(files, "-")[0])
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), c.Output())
			return err
		},
	}
	addUpTo(cmd, "take")
	return cmd
}

// addUpTo adds --up-to, which pickProblem reads.
func addUpTo(cmd *cobra.Command, verb string) {
	addWhole(cmd, new(int), "up-to", "for collide, "+verb+" N up to `BOUND` instead of 500", 1, problem.MaxBound)
}

// upTo returns the value of --up-to, or 0.
func upTo(cmd *cobra.Command) (bound int) {
	if flag := cmd.Flags().Lookup("up-to"); flag != nil {
		bound, _ = strconv.Atoi(flag.Value.String())
	}
	return bound
}

// pickProblem reads the first argument, and returns the others if there are
// from least to most of them.
func pickProblem(cmd *cobra.Command, args []string, least, most int) (p problem.Problem, rest []string, err error) {
	if len(args) == 0 {
		return p, nil, fmt.Errorf("%s needs a problem: %s", cmd.Name(), strings.Join(problem.Names(), ", "))
	}
	if p, err = problem.Named(args[0]); err != nil {
		return p, nil, err
	}
	if bound := upTo(cmd); bound > 0 {
		if p, err = p.UpTo(bound); err != nil {
			return p, nil, fmt.Errorf("--up-to: %w", err)
		}
	}
	if rest = args[1:]; len(rest) < least {
		err = fmt.Errorf("too few arguments: use 'galperin %s'", cmd.Use)
	} else if len(rest) > most {
		err = fmt.Errorf("unexpected argument %q: use 'galperin %s'", rest[most], cmd.Use)
	}
	return p, rest, err
}

func completeProblem(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return problem.Names(), cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveDefault
}

// readCase reads a legal input from a file, or from stdin if path is "-".
func readCase(cmd *cobra.Command, p problem.Problem, path string) (problem.Case, error) {
	text, err := readTestFile(cmd, path)
	if err != nil {
		return nil, err
	}
	c, err := p.Parse(text)
	if err == nil {
		return c, nil
	}
	err = fmt.Errorf("%s is not a legal input for %s: %w", testFileName(path), p.Name, err)
	if widest, hasNoN := p.UpTo(problem.MaxBound); hasNoN == nil {
		if _, stillIllegal := widest.Parse(text); stillIllegal == nil {
			err = fmt.Errorf("%w; --up-to raises the limit", err)
		}
	}
	return nil, err
}

// testFileMiB bounds an input or an output. The longest clean one has 3 KiB.
const testFileMiB = 16

// readTestFile returns the text of a file, or of stdin if path is "-".
func readTestFile(cmd *cobra.Command, path string) (text string, err error) {
	source := cmd.InOrStdin()
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return "", cannotReadTest(path, err)
		}
		defer f.Close()
		source = f
	} else if isTerminal(source) {
		say(cmd, "reading stdin: end it with Ctrl-D, or with Ctrl-Z on Windows")
	}
	limited := &io.LimitedReader{R: source, N: testFileMiB<<20 + 1}
	content, err := io.ReadAll(decodeText(limited))
	if limited.N == 0 {
		err = fmt.Errorf("it is too large: the limit is %d MiB", testFileMiB)
	}
	if err != nil {
		return "", cmp.Or(cmd.Context().Err(), cannotReadTest(path, err))
	}
	return string(content), cmd.Context().Err()
}

func cannotReadTest(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", testFileName(path), err)
}

func testFileName(path string) string {
	if path == "-" {
		return "stdin"
	}
	return fmt.Sprintf("%q", path)
}
