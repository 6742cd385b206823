// Package cli is the command line: flags in, tables out, a file for each
// command. It is the only package that creates the user's files, and it does no
// arithmetic of its own.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/settings"
)

// commands lists every command, under its heading in the help.
var commands = []struct {
	heading string
	build   []func() *cobra.Command
}{
	{"Counting and π:", []func() *cobra.Command{
		digitsCommand,
		countCommand,
		checkCommand,
		proveCommand,
		traceCommand,
		hardCommand,
	}},
	{"Figures:", []func() *cobra.Command{
		plotCommand,
		animateCommand,
		exploreCommand,
	}},
	{"Precision:", []func() *cobra.Command{
		reportCommand,
		sweepCommand,
		simulateCommand,
	}},
	{"Judging:", []func() *cobra.Command{
		judgeCommand,
		verifyCommand,
		solveCommand,
		genCommand,
	}},
	{"About:", []func() *cobra.Command{
		licencesCommand,
	}},
}

// Run carries out one command line and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	out, log := newStreams(stdout, stderr)
	root.SetOut(out)
	root.SetErr(log)
	cmd, err := root.ExecuteContextC(ctx)
	log.meter.end()
	return exitCode(nameFlag(cmd, cmp.Or(err, out.err)), stderr)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "galperin",
		Short: "Count the collisions that spell π",
		Long: `A block of mass 1 rests between a wall and an incoming block of mass N².
For N = 10^k the number of collisions spells the digits of π. galperin counts
them exactly, shows where floating point miscounts, and judges solutions.`,
		Example: `  galperin digits --plot pi.png
  galperin count 1e100
  galperin check 1695 --modes float32,float64`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(flagError)
	for _, group := range commands {
		root.AddGroup(&cobra.Group{ID: group.heading, Title: group.heading})
		for _, build := range group.build {
			cmd := build()
			cmd.GroupID = group.heading
			if cmd.ValidArgsFunction == nil && !cmd.HasSubCommands() {
				cmd.ValidArgsFunction = cobra.NoFileCompletions
			}
			root.AddCommand(cmd)
		}
	}
	return root
}

// flagError explains a negative number, which the flag parser takes for a flag, and
// an experiment's flag on a command that has none.
func flagError(cmd *cobra.Command, err error) error {
	if match := regexp.MustCompile(`^unknown shorthand flag: '[\d.]' in (.*)`).FindStringSubmatch(err.Error()); match != nil {
		return fmt.Errorf("%s is negative, and %s needs a positive number", match[1], cmd.Name())
	}
	for _, flag := range settings.In(settings.Start) {
		if err.Error() == "unknown flag: --"+string(flag.Name) {
			return fmt.Errorf("%s keeps to the textbook experiment, so it has no --%s; count, check, trace, simulate and the pictures of one system take it", strings.TrimPrefix(cmd.CommandPath(), "galperin "), flag.Name)
		}
	}
	return fmt.Errorf("%w (see '%s --help')", err, cmd.CommandPath())
}

// exactly accepts n arguments, and answers any other number with the advice.
func exactly(n int, advice string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) != n {
			return errors.New(advice)
		}
		return nil
	}
}

// version is the module's version as the go command recorded it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return strings.Trim(info.Main.Version, "()")
	}
	return "devel"
}

// say writes one line of warning or summary to stderr.
func say(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintf(cmd.ErrOrStderr(), format+"\n", args...)
}
