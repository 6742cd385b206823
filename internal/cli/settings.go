package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/galperin/collide"
	"example.com/galperin/internal/settings"
)

// stepHelp is for the help of a command that takes --recurrence.
const stepHelp = `A rounded mode takes a --rounding and a --recurrence, which is a name or the step
itself: assignments to a and b, the light and heavy velocities, from the mass
ratio R, with + - * /, fma(x, y, z) and exact(…) for a constant rounded once.
A format's name casts to it, as in float16(x), and round(x) is the nearest
integer. A label names the step: 'mine: s = a - b; b += …'.`

// A settingFlag keeps the text of a row of the table of settings, which reads it later.
type settingFlag struct {
	settings.Setting
	list    bool // it takes several values
	repeats bool // it may be given again, for one more value
	texts   []string
}

func (f *settingFlag) String() string { return cmp.Or(strings.Join(f.texts, ","), f.Default) }

func (f *settingFlag) Type() string {
	if f.Switch {
		return "bool"
	}
	return "text"
}

func (f *settingFlag) Set(text string) error {
	switch {
	case f.repeats:
		f.texts = append(f.texts, text)
	case f.Group == settings.Masses && f.texts != nil:
		return settings.ErrManySystems
	case !f.list:
		f.texts = []string{text}
	case strings.ContainsAny(text, "=("): // the commas are a typed step's own
		f.texts = append(f.texts, text)
	default:
		names := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
		if len(names) == 0 {
			return fmt.Errorf("it names no %s", f.Name)
		}
		f.texts = append(f.texts, names...)
	}
	return nil
}

// addSetting adds the flag of a setting. That of a list of modes is --modes.
func addSetting(cmd *cobra.Command, s settings.Setting, list bool) {
	name, usage := string(s.Name), s.Usage
	if list && s.Name == collide.SettingMode {
		name = "modes"
	} else if list {
		usage += ", or several to compare"
	}
	if s.Choices != nil {
		usage += ": " + strings.Join(s.Choices, ", ")
	}
	if s.Other != "" {
		usage += ", or " + s.Other
	}
	if s.Blank != "" {
		usage += " (default: " + s.Blank + ")"
	}
	if flag := cmd.Flags().VarPF(&settingFlag{Setting: s, list: list}, name, "", usage); s.Switch {
		flag.NoOptDefVal = "true"
	}
	complete(cmd, name, s.Choices)
}

// hideSettings leaves out of the help the flags that a command has only to explain why it refuses them.
func hideSettings(cmd *cobra.Command, names ...collide.Setting) {
	for _, name := range names {
		cmd.Flags().Lookup(string(name)).Hidden = true
	}
}

// givenLists returns the settings whose flags were given.
func givenLists(cmd *cobra.Command) settings.Lists {
	lists := settings.Lists{}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if f, ok := flag.Value.(*settingFlag); ok {
			lists[f.Name] = f.texts
		}
	})
	return lists
}

// givenTexts is givenLists for a command whose settings each have one value.
func givenTexts(cmd *cobra.Command) settings.Texts {
	texts := settings.Texts{}
	for name, list := range givenLists(cmd) {
		texts[name] = list[0]
	}
	return texts
}

// methodFlags say which flags of the arithmetic a command has.
type methodFlags struct {
	usage   string            // of the mode
	usual   []collide.Mode    // if none is given
	rounded bool              // a certified mode is refused
	exact   bool              // of the certified modes, it takes only rational
	formula bool              // it has --formula
	bits    string            // what bigfloat takes without --bits, if not as the table says
	lists   []collide.Setting // those that take several values
	without []collide.Setting
}

// needsBits is for a command that has no one N to choose a precision by.
const needsBits = "it must be given"

// add adds the flags, and returns their reader, which gives every combination.
func (f methodFlags) add(cmd *cobra.Command) func() ([]collide.Method, error) {
	for _, s := range settings.In(settings.Arithmetic) {
		switch {
		case slices.Contains(f.without, s.Name), s.Name == collide.SettingFormula && !f.formula:
			continue
		case s.Name == collide.SettingMode:
			s.Usage, s.Default, s.Blank = f.usage, strings.Join(settings.Names(f.usual), ","), ""
			if f.exact {
				s.Choices = append([]string{string(collide.Rational)}, s.Choices...)
			} else if !f.rounded {
				s.Choices = settings.Names(collide.Modes())
			}
		case s.Name == collide.SettingBits && f.bits == needsBits:
			s.Blank = ""
		case s.Name == collide.SettingBits:
			s.Blank = cmp.Or(f.bits, s.Blank)
		}
		addSetting(cmd, s, slices.Contains(f.lists, s.Name))
	}
	return func() ([]collide.Method, error) { return f.read(givenLists(cmd)) }
}

// addOne is add for a command with no lists.
func (f methodFlags) addOne(cmd *cobra.Command) func() (collide.Method, error) {
	read := f.add(cmd)
	return func() (collide.Method, error) {
		methods, err := read()
		return append(methods, collide.Method{})[0], err
	}
}

func (f methodFlags) read(given settings.Lists) ([]collide.Method, error) {
	modes := given[collide.SettingMode]
	switch {
	case slices.Contains(f.lists, collide.SettingBits) && given[collide.SettingBits] != nil:
		modes = append(modes, string(collide.Bigfloat)) // precisions to compare name their mode
	case modes == nil:
		modes = settings.Names(f.usual)
	}
	choose := "choose from " + strings.Join(settings.Names(collide.RoundedModes()), ", ")
	if len(modes) == 0 {
		return nil, errors.New("no mode given: " + choose)
	}
	for _, mode := range modes {
		switch mode := collide.Mode(mode); {
		case f.rounded && mode.Certified():
			return nil, fmt.Errorf("%s is a certified mode, which does not round: %s", mode, choose)
		case f.bits == needsBits && mode == collide.Bigfloat && given[collide.SettingBits] == nil:
			return nil, errors.New("bigfloat needs a precision here: add --bits, as in --bits 16")
		}
	}
	given[collide.SettingMode] = modes
	return given.Methods()
}

// addModes adds --modes and the settings that they share.
var addModes = methodFlags{
	usage: "`modes` to run", lists: []collide.Setting{collide.SettingMode},
	usual: []collide.Mode{collide.Closed, collide.Leap, collide.Rational, collide.Bigfloat, collide.Float64},
}.add

// addComparison adds the flags that name arithmetics to compare.
var addComparison = methodFlags{
	usage: "`modes` to compare", usual: []collide.Mode{collide.Float32, collide.Float64}, rounded: true, bits: needsBits,
	lists: []collide.Setting{collide.SettingMode, collide.SettingBits, collide.SettingRounding, collide.SettingRecurrence},
}.add

// givenFlags writes the flags of the settings that were given, for a shell.
func givenFlags(cmd *cobra.Command) (line string) {
	cmd.Flags().SortFlags = false // so that they come as they were typed
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		f, ok := flag.Value.(*settingFlag)
		if !ok {
			return
		}
		values := []string{f.String()}
		if f.Name == collide.SettingRecurrence { // whose text may have commas
			values = f.texts
		}
		for _, value := range values {
			line += " --" + flag.Name + " " + settings.ShellWord(value)
		}
	})
	return line
}

// nameFlag starts an error with the flag that is to blame, if it has one.
func nameFlag(cmd *cobra.Command, err error) error {
	name := settings.Blamed(err)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if f, ok := flag.Value.(*settingFlag); ok && f.Name == name {
			err = fmt.Errorf("--%s: %w", flag.Name, err)
		}
	})
	return err
}
