package cli

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/rational"
)

const systemHelp = `SYSTEM is N, for masses 1 and N², or --ratio R, or --masses INCOMING:RESTING.
Numbers are exact: 113, 2.5, 22/7, 1e6, 10^6, 1_000 and 1,000,000 all work.`

// systemFlags are the ways to give a system other than as N.
type systemFlags struct{ ratios, masses []string }

func addSystem(cmd *cobra.Command) *systemFlags {
	f := new(systemFlags)
	cmd.Flags().StringArrayVar(&f.ratios, "ratio", nil, "mass ratio `R` = N², instead of N")
	cmd.Flags().StringArrayVar(&f.masses, "masses", nil, "the masses, as `INCOMING:RESTING`, instead of N")
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	return f
}

// A systemReader turns the text of an argument or a flag into a system.
type systemReader func(text string) (collide.System, error)

// given reports whether the arguments or the flags hold a system.
func (f *systemFlags) given(args []string) bool { return len(args)+len(f.ratios)+len(f.masses) > 0 }

// pick returns the text of the one system given, and how to read it.
func (f *systemFlags) pick(args []string) (text string, read systemReader, err error) {
	switch n := len(args) + len(f.ratios) + len(f.masses); {
	case n == 0:
		return "", nil, errors.New("no system given: give N, --ratio R or --masses INCOMING:RESTING")
	case n > 1:
		return "", nil, errors.New("more than one system given: give just one of N, --ratio R and --masses INCOMING:RESTING")
	case len(f.ratios) == 1:
		return strings.TrimSpace(f.ratios[0]), numberReader(collide.FromRatio), nil
	case len(f.masses) == 1:
		return strings.TrimSpace(f.masses[0]), readMasses, nil
	}
	return strings.TrimSpace(args[0]), numberReader(collide.FromN), nil
}

// system reads the one system given.
func (f *systemFlags) system(args []string) (collide.System, error) {
	text, read, err := f.pick(args)
	if err != nil {
		return collide.System{}, err
	}
	if isRange(text) {
		return collide.System{}, fmt.Errorf("%q is a range, and this command takes one system", shorten(text))
	}
	return read(text)
}

func numberReader(from func(rational.Number) (collide.System, error)) systemReader {
	return func(text string) (collide.System, error) {
		x, err := rational.Parse(text)
		if err != nil {
			return collide.System{}, err
		}
		return from(x)
	}
}

func readMasses(text string) (collide.System, error) {
	first, second, ok := strings.Cut(text, ":")
	if !ok {
		return collide.System{}, fmt.Errorf("masses are written INCOMING:RESTING, as in 100:1, and %q has no colon", shorten(text))
	}
	incoming, err := rational.Parse(first)
	if err != nil {
		return collide.System{}, fmt.Errorf("the incoming mass: %w", err)
	}
	resting, err := rational.Parse(second)
	if err != nil {
		return collide.System{}, fmt.Errorf("the resting mass: %w", err)
	}
	return collide.FromMasses(incoming, resting)
}

// buildDigits is the longest argument that is built before any cost is known.
const buildDigits = 100_000

// parseBuildable reads a number that is short enough to build at once.
func parseBuildable(name, text string) (rational.Number, error) {
	x, err := rational.Parse(text)
	if err != nil {
		return x, fmt.Errorf("%s: %w", name, err)
	}
	if num, den := x.Size(); max(num, den) > buildDigits {
		return x, fmt.Errorf("%s is too long: the limit here is 100,000 digits", name)
	}
	return x, nil
}

// parseInteger reads an integer of either sign.
func parseInteger(name, text string) (*big.Int, error) {
	x, err := parseBuildable(name, text)
	if err != nil {
		return nil, err
	}
	n, ok := x.Int()
	if !ok {
		return nil, fmt.Errorf("%s must be an integer, and %s is not", name, shorten(x.String()))
	}
	return n, nil
}

// parseWhole reads an integer in from..to.
func parseWhole(name, text string, from, to int64) (int64, error) {
	n, err := parseInteger(name, text)
	if err != nil {
		return 0, err
	}
	if !n.IsInt64() || n.Int64() < from || n.Int64() > to {
		return 0, fmt.Errorf("%s must be from %d to %d", name, from, to)
	}
	return n.Int64(), nil
}

func isRange(text string) bool { return strings.Contains(text, "..") }

// parseRange reads A..B, where 1 ≤ A ≤ B and both ends are included.
func parseRange(text string) (from, to *big.Int, err error) {
	first, last, ok := strings.Cut(text, "..")
	if !ok || strings.HasPrefix(last, ".") {
		return nil, nil, fmt.Errorf("%q is not a range: write A..B, as in 1..500", shorten(text))
	}
	if from, err = parseInteger("the start of the range", first); err != nil {
		return nil, nil, err
	}
	if to, err = parseInteger("the end of the range", last); err != nil {
		return nil, nil, err
	}
	switch {
	case from.Sign() <= 0:
		return nil, nil, fmt.Errorf("the range %s starts below 1, and a mass must be positive", shorten(text))
	case from.Cmp(to) > 0:
		return nil, nil, fmt.Errorf("the range %s runs backwards: in A..B, A must not exceed B", shorten(text))
	}
	return from, to, nil
}
