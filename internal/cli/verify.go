package cli

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/judge/problem"
)

// The exit codes of a checker, in testlib's convention and in Kattis's. Whatever
// is no fault of the output, bad usage included, is a broken test.
const (
	checkerAccepted  = 0
	checkerWrong     = 1
	checkerMalformed = 2
	checkerBroken    = 3

	kattisAccepted = 42
	kattisRejected = 43
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify PROBLEM INPUT OUTPUT [ANSWER [REPORT [-appes]]]",
		Short: "Check one output, as a judge's checker does",
		Long: `Check that OUTPUT is the right answer to INPUT, token by token, and say where
the first difference is. ANSWER, if given, is checked too. One file may be -
for stdin. The exit codes are testlib's, which online-judge-tools also takes:

  0  accepted
  1  a number is wrong, missing or extra
  2  a token is not an integer, or OUTPUT cannot be read
  3  INPUT is not legal, ANSWER is wrong, or the command line is

The message also goes to the file REPORT, if one is given, as XML after -appes.

With --kattis the arguments are PROBLEM INPUT ANSWER FEEDBACK_DIR, the output
comes on stdin, and the message also goes to FEEDBACK_DIR/judgemessage.txt.
Then 42 accepts and 43 rejects. Any validator flags after those are ignored.

` + problemHelp(),
		Example: `  galperin verify dice case.in mine.out
  ./solution < case.in | galperin verify dice case.in -
  oj test -c ./solution --judge-command 'galperin verify dice'
  galperin verify dice --kattis case.in case.ans feedback/ < mine.out`,
		ValidArgsFunction:  completeProblem,
		DisableFlagParsing: true, // left to parseCheckerArgs
	}
	kattis := cmd.Flags().Bool("kattis", false, "take the arguments and exit codes of a Kattis output validator")
	cmd.Flags().String("testset", "", "testlib's test set, whose `NAME` changes nothing")
	cmd.Flags().String("group", "", "testlib's group, whose `NAME` changes nothing")
	addUpTo(cmd, "take")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var code int
		args, appes, err := parseCheckerArgs(cmd, args)
		switch help, _ := cmd.Flags().GetBool("help"); {
		case err != nil:
		case help:
			return cmd.Help()
		case *kattis:
			code, err = verifyForKattis(cmd, args)
		default:
			code, err = verifyForTestlib(cmd, args, appes)
		}
		if err != nil {
			return exitError{checkerBroken, err}
		}
		return exitError{code: code}
	}
	return cmd
}

func verifyForTestlib(cmd *cobra.Command, args []string, appes bool) (code int, err error) {
	p, files, err := pickProblem(cmd, args, 2, testlibArgs-1)
	if err != nil {
		return 0, err
	}
	if len(args) < testlibArgs {
		code, _, err = verify(cmd, p, files)
		return code, err
	}
	files, report := files[:3], files[3]
	if isTestFile(report, files) {
		return 0, fmt.Errorf("the report would replace %q, which is part of a test: use 'galperin %s'", report, cmd.Use)
	}
	code, message, err := verify(cmd, p, files)
	if cmd.Context().Err() != nil {
		return 0, err
	} else if err != nil {
		code, message = checkerBroken, err.Error()
	}
	if appes {
		message = appesReport(code, message)
	}
	return code, cmp.Or(writeFile(report, []byte(message+"\n")), err)
}

// isTestFile reports whether path exists, and is one of the files or is named as
// a test's is. A shell's wildcard can put such a file where a report goes.
func isTestFile(path string, files []string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && (filepath.Ext(path) == ".in" || filepath.Ext(path) == ".ans" || slices.ContainsFunc(files, func(file string) bool {
		other, err := os.Stat(file)
		return err == nil && os.SameFile(info, other)
	}))
}

// appesReport returns testlib's XML for a verdict.
func appesReport(code int, message string) string {
	outcomes := [...]string{checkerAccepted: "accepted", checkerWrong: "wrong-answer", checkerMalformed: "presentation-error", checkerBroken: "fail"}
	var escaped strings.Builder
	xml.EscapeText(&escaped, []byte(message))
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?><result outcome = "%s">%s</result>`, outcomes[code], escaped.String())
}

func verifyForKattis(cmd *cobra.Command, args []string) (code int, err error) {
	if len(args) < kattisArgs {
		return 0, errors.New("use 'galperin verify PROBLEM --kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT'")
	}
	p, files, err := pickProblem(cmd, args, 0, len(args))
	if err != nil {
		return 0, err
	}
	code, message, err := verify(cmd, p, []string{files[0], "-", files[1]})
	if err != nil {
		return 0, err
	}
	err = writeFile(filepath.Join(files[2], "judgemessage.txt"), []byte(message+"\n"))
	if code == checkerAccepted {
		return kattisAccepted, err
	}
	return kattisRejected, err
}

// verify prints its verdict on the files INPUT, OUTPUT and perhaps ANSWER, and
// returns testlib's code. An error means that the test is broken.
func verify(cmd *cobra.Command, p problem.Problem, files []string) (code int, message string, err error) {
	if i := slices.Index(files, "-"); i >= 0 && slices.Contains(files[i+1:], "-") {
		return 0, "", errors.New("only one of the files can be stdin")
	}
	c, err := readCase(cmd, p, files[0])
	if err != nil {
		return 0, "", err
	}
	if len(files) > 2 {
		answer, err := readTestFile(cmd, files[2])
		if err != nil {
			return 0, "", err
		}
		if d := problem.Check(c, answer); d != nil {
			return 0, "", fmt.Errorf("the answer in %s is itself wrong: %s", testFileName(files[2]), d.Message)
		}
	}

	output, err := readTestFile(cmd, files[1])
	switch d := problem.Check(c, output); {
	case cmd.Context().Err() != nil:
		return 0, "", cmd.Context().Err()
	case err != nil:
		code, message = checkerMalformed, "malformed output: "+err.Error()
	case d == nil:
		code, message = checkerAccepted, "accepted"
	case d.Malformed:
		code, message = checkerMalformed, "malformed output: "+d.Message
	default:
		code, message = checkerWrong, "wrong answer: "+d.Message
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), message)
	return code, message, err
}
