package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/settings"
)

const systemHelp = `SYSTEM is N, for masses 1 and N², or --ratio R, or --masses INCOMING:RESTING.
Numbers are exact: 113, 2.5, 22/7, 1e6, 100^7-1, (1+1e-9)^2 and 1,000,000 all work,
and N may be sqrt(3).`

// realHelp follows systemHelp where the masses may be irrational.
const realHelp = ` In the textbook experiment, the masses may also use pi, e,
phi and any sqrt(…). At an exact tie, such as --ratio 5+2*sqrt(5), the exit code is 3.`

// systemFlags read the masses and the start that a command was given.
type systemFlags struct{ cmd *cobra.Command }

// addSystem adds the flags for the masses, and for any more groups of settings.
func addSystem(cmd *cobra.Command, more ...settings.Group) systemFlags {
	for _, s := range settings.In(append(more, settings.Masses)...) {
		if s.Name != settings.N {
			addSetting(cmd, s, false)
		}
	}
	return systemFlags{cmd}
}

// addExperiment adds the flags for the masses, the start and the restitutions.
func addExperiment(cmd *cobra.Command) systemFlags { return addSystem(cmd, settings.Start) }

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

// system reads the one system given, whose mass ratio must be a fraction.
func (f systemFlags) system(args []string) (collide.System, error) {
	return f.read(args, settings.Texts.System)
}

func (f systemFlags) read(args []string, read func(settings.Texts) (collide.System, error)) (collide.System, error) {
	if len(args) > 1 {
		return collide.System{}, settings.ErrManySystems
	}
	return oneSystem(f.texts(args), read)
}

// oneSystem refuses a range.
func oneSystem(texts settings.Texts, read func(settings.Texts) (collide.System, error)) (collide.System, error) {
	for _, s := range settings.In(settings.Masses, settings.Start) {
		if text := texts[s.Name]; settings.IsRange(text) {
			return collide.System{}, fmt.Errorf("%q is a range, which only count, trace, simulate and plot count take", shorten(text))
		}
	}
	return read(texts)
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
