package cli

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/settings"
)

const systemHelp = `SYSTEM is N, for masses 1 and N², or --ratio R, or --masses INCOMING:RESTING.
Numbers are exact: 113, 2.5, 22/7, 1e6, 16*100^2, 1_000 and 1,000,000 all work,
and N may be sqrt(3).`

// systemFlags read the masses and the start that a command was given.
type systemFlags struct{ cmd *cobra.Command }

// addSystem adds the flags for the masses, and for any more groups of settings.
func addSystem(cmd *cobra.Command, more ...settings.Group) systemFlags {
	for _, s := range settings.In(append(more, settings.Masses)...) {
		if s.Name != settings.N {
			addSetting(cmd, s, false)
		}
	}
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	return systemFlags{cmd}
}

// addExperiment adds the flags for the masses, the start and the restitutions.
func addExperiment(cmd *cobra.Command) systemFlags { return addSystem(cmd, settings.Start) }

// A systemReader turns the text of an argument or a flag into a system.
type systemReader = settings.Reader

// texts returns the settings that were given, with the argument as N.
func (f systemFlags) texts(args []string) settings.Texts {
	texts := givenTexts(f.cmd)
	if len(args) > 0 {
		texts[settings.N] = args[0]
	}
	return texts
}

// given reports whether the arguments or the flags hold a system.
func (f systemFlags) given(args []string) bool {
	name, _ := f.texts(args).MassesName()
	return name != ""
}

// pick returns the text of the one system given, and how to read it.
func (f systemFlags) pick(args []string) (text string, read systemReader, err error) {
	if len(args) > 1 {
		return "", nil, settings.ErrManySystems
	}
	return f.texts(args).Systems()
}

// system reads the one system given.
func (f systemFlags) system(args []string) (collide.System, error) {
	text, read, err := f.pick(args)
	if err != nil {
		return collide.System{}, err
	}
	if isRange(text) {
		return collide.System{}, fmt.Errorf("%q is a range, and this command takes one system", shorten(text))
	}
	return read(text)
}

// explain says on stderr why a run is endless.
func explain(cmd *cobra.Command, s collide.System) error {
	text, err := scene.Explain(cmd.Context(), s)
	if err == nil {
		say(cmd, "%s", text)
	}
	return err
}

var parseWhole = settings.ReadWhole

func isRange(text string) bool { return strings.Contains(text, "..") }

// parseRange reads A..B, where 1 ≤ A ≤ B and both ends are included.
func parseRange(text string) (from, to *big.Int, err error) {
	first, last, ok := strings.Cut(text, "..")
	if !ok || strings.HasPrefix(last, ".") {
		return nil, nil, fmt.Errorf("%q is not a range: write A..B, as in 1..500", shorten(text))
	}
	if from, err = settings.ReadInteger("the start of the range", first); err != nil {
		return nil, nil, err
	}
	if to, err = settings.ReadInteger("the end of the range", last); err != nil {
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
