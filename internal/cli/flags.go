package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/settings"
	"example.com/galperin/rational"
)

// A choice is a flag that takes one of a few names.
type choice[T ~string] struct {
	value *T
	names []string
	noun  string
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return "name" }

func (c choice[T]) Set(text string) error {
	if !slices.Contains(c.names, text) {
		return fmt.Errorf("unknown %s; choose from %s", c.noun, strings.Join(c.names, ", "))
	}
	*c.value = T(text)
	return nil
}

// addChoice adds a flag whose default is *value, and which the shell can complete.
func addChoice[T ~string](cmd *cobra.Command, value *T, name, usage string, choices ...T) {
	names := settings.Names(choices)
	cmd.Flags().Var(choice[T]{value, names, name}, name, usage+": "+strings.Join(names, ", "))
	complete(cmd, name, names)
}

func complete(cmd *cobra.Command, flag string, names []string) {
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

// A whole is a flag that takes an integer in a range, in the number grammar.
type whole[T int | uint | uint64] struct {
	value    *T
	from, to int64
}

func (w whole[T]) String() string { return fmt.Sprint(*w.value) }
func (w whole[T]) Type() string   { return "int" }

func (w whole[T]) Set(text string) error {
	n, err := parseWhole(settings.Unnamed, text, w.from, w.to)
	*w.value = T(n)
	return err
}

// addWhole adds a flag for an integer in from..to, whose default is *value.
func addWhole[T int | uint | uint64](cmd *cobra.Command, value *T, name, usage string, from, to int64) {
	cmd.Flags().Var(whole[T]{value, from, to}, name, usage)
}

// addPrecision adds --digits and --exact. Their reader gives the digits, or 0 for exact.
func addPrecision(cmd *cobra.Command) func() (int, error) {
	digits := scene.Digits
	addWhole(cmd, &digits, "digits", "significant digits", 1, rational.MaxDigits)
	exact := cmd.Flags().Bool("exact", false, "print exact fractions")
	return func() (int, error) {
		switch {
		case *exact && cmd.Flags().Changed("digits"):
			return 0, errors.New("--exact prints fractions, so it has no --digits")
		case *exact:
			return 0, nil
		}
		return digits, nil
	}
}

// parseSeconds reads a duration, in seconds if it has no unit.
func parseSeconds(text string) (float64, error) {
	if seconds, err := strconv.ParseFloat(text, 64); err == nil {
		return seconds, nil
	}
	d, err := time.ParseDuration(text)
	return d.Seconds(), err
}

// A duration is a flag that takes a positive length of time.
type duration time.Duration

func (d *duration) Type() string { return "duration" }

func (d *duration) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

func (d *duration) Set(text string) error {
	seconds, err := parseSeconds(text)
	if err != nil || !(seconds >= 1e-9) {
		return errors.New("a duration is positive, and in seconds unless it has a unit: 10, 500ms or 2m")
	}
	*d = duration(math.Round(min(seconds, 9e9) * 1e9))
	return nil
}

// A budget is a flag that takes a duration in nominal seconds.
type budget collide.Cost

func (b *budget) Type() string { return "duration" }

func (b *budget) String() string {
	if math.IsInf(float64(*b), 1) {
		return "none"
	}
	return fmt.Sprintf("%gs", float64(*b))
}

func (b *budget) Set(text string) error {
	seconds, err := parseSeconds(text)
	if text == "none" {
		seconds, err = math.Inf(1), nil
	}
	if err != nil || !(seconds > 0) {
		return errors.New("a budget is a positive duration, such as 90s, 10m or 2h, or none")
	}
	*b = budget(seconds)
	return nil
}

// defaultBudget is a minute.
const defaultBudget collide.Cost = 60

// addBudget adds --budget. A default of +Inf means no limit.
func addBudget(cmd *cobra.Command, initial collide.Cost) *collide.Cost {
	cmd.Flags().Var((*budget)(&initial), "budget", "most work to do, in estimated time: 90s, 10m, 2h or none")
	return &initial
}

// explainBudget is for a command that spends all of --budget only if it is given.
func explainBudget(cmd *cobra.Command) {
	flag := cmd.Flags().Lookup("budget")
	flag.Usage, flag.DefValue = flag.Usage+" (default: as described above, and at most "+flag.DefValue+")", ""
}
