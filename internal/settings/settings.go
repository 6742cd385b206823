// Package settings is the one table of what a user can set: each setting's name,
// grammar, range and words. The flags, their help, the explorer's form and its links
// are all made from it, so they take the same text and give the same messages.
package settings

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/step"
	"example.com/galperin/rational"
)

// A Setting is one row of the table.
type Setting struct {
	Name    collide.Setting // of its flag, its field on the page and its part of a link
	Group   Group
	Usage   string // in the help, with its value's name in back quotes
	Label   string // on the page, which leaves out a setting that has none
	Default string // as it would be typed
	Blank   string // what no value means, if the default cannot be typed
	Switch  bool   // its flag takes no value
	Choices []string
	Sample  string // on the page, one of the others
	Other   string // what may be typed beside the choices

	masses Reader // for the group of the masses, in place of the access
	access
}

// A Group is the settings that a command takes together.
type Group int

// The groups.
const (
	Masses     Group = iota // just one of these is given
	Start                   // the rest of an experiment
	Arithmetic              // how to count. [collide.Method.Heed] says when each applies
	Moment                  // which part of a motion to show
	Simulator               // a loop that moves in time steps
)

// The ways to give the masses. N is an argument, and no flag.
const (
	N          collide.Setting = "N"
	Ratio      collide.Setting = "ratio"
	BothMasses collide.Setting = "masses"
)

// values are what the settings set.
type values struct {
	collide.Setup
	collide.Method
	simulation precision.Simulation
}

// access takes a setting's text into the values, and back.
type access struct {
	read  func(v *values, text string) error
	write func(v values) string // for the arithmetic alone
}

// All is the table, in the order that a link has it.
var All = []Setting{
	{Name: N, Group: Masses, Label: "N = √ratio", masses: readN},
	{Name: Ratio, Group: Masses, Label: "Mass ratio", Usage: "mass ratio `R` = N², instead of N", masses: realReader(collide.FromRealRatio)},
	{Name: BothMasses, Group: Masses, Label: "Masses M:m", Usage: "the masses, as `INCOMING:RESTING`, instead of N", masses: readMasses},

	start(collide.SettingLightV, "Velocity of the light block", "the light block's velocity `V`, positive away from the wall",
		readNumber, func(v *values) *rational.Number { return &v.LightV }),
	start(collide.SettingHeavyV, "Velocity of the heavy block", "the heavy block's velocity `V`",
		readNumber, func(v *values) *rational.Number { return &v.HeavyV }),
	start(collide.SettingLightAt, "Position of the light block", "where the light block starts, at a distance `X` from the wall",
		ReadBuildable, func(v *values) *rational.Number { return &v.LightAt }),
	start(collide.SettingHeavyAt, "Position of the heavy block", "where the heavy block starts, at a distance `X` from the wall",
		ReadBuildable, func(v *values) *rational.Number { return &v.HeavyAt }),
	start(collide.SettingRestitution, "Restitution between the blocks", "the blocks part at `E` times the speed at which they met: 0 to 1, such as 0.9 or 1-1e-30",
		readNumber, func(v *values) *rational.Number { return &v.Restitution }),
	start(collide.SettingWallRestitution, "Restitution at the wall", "the light block leaves the wall at `W` times its speed: 0 to 1",
		readNumber, func(v *values) *rational.Number { return &v.WallRestitution }),

	{Name: collide.SettingMode, Group: Arithmetic, Label: "Format", Usage: "`name` of the arithmetic", Blank: "none",
		Choices: Names(collide.RoundedModes()), Other: "eXmY, with X exponent and Y stored bits", access: word(func(v *values) *collide.Mode { return &v.Mode })},
	{Name: collide.SettingFormula, Group: Arithmetic, Usage: "evaluate ⌈π/θ⌉ − 1 naively in the rounded mode, instead of stepping", Default: "false",
		Switch: true, access: boolean(func(v *values) *bool { return &v.Formula })},
	{Name: collide.SettingBits, Group: Arithmetic, Label: "Significand bits", Usage: "precision `P` of bigfloat", Blank: "enough for N",
		access: whole(2, collide.MaxBits, func(v *values) *uint { return &v.Bits })},
	{Name: collide.SettingExponentBits, Group: Arithmetic, Label: "Exponent bits", Usage: "give bigfloat the range of an IEEE format with `E` bits of exponent", Blank: "no limit",
		access: whole(2, step.MaxExponentBits, func(v *values) *uint { return &v.ExponentBits })},
	{Name: collide.SettingRounding, Group: Arithmetic, Label: "Rounding", Usage: "`rounding` of each operation", Default: string(collide.Nearest),
		Choices: Names(collide.Roundings()), access: word(func(v *values) *collide.Rounding { return &v.Rounding })},
	{Name: collide.SettingSeed, Group: Arithmetic, Label: "Seed", Usage: "`seed` of stochastic rounding", Default: strconv.Itoa(step.DefaultSeed),
		access: seed},
	{Name: collide.SettingRecurrence, Group: Arithmetic, Label: "Recurrence", Usage: "`step` of the rounded modes", Default: string(collide.Coefficients),
		Choices: Names(collide.Recurrences()), Sample: "s = a - b; b = b + exact(2/(1+R))*s; a = b - s", Other: "your own text",
		access: word(func(v *values) *collide.Recurrence { return &v.Recurrence })},

	{Name: precision.SettingStep, Group: Simulator, Usage: "the time step `DT` of one frame",
		access: number(readNumber, func(v *values) *rational.Number { return &v.simulation.Step })},
	{Name: precision.SettingLoop, Group: Simulator, Usage: "the `loop` that makes one frame", Default: string(precision.Crossing),
		Choices: Names(precision.Loops()), Other: "your own text", access: word(func(v *values) *precision.Loop { return &v.simulation.Loop })},
	{Name: precision.SettingLightWidth, Group: Simulator, Usage: "the light block's width `w`", Default: "0",
		access: number(readNumber, func(v *values) *rational.Number { return &v.simulation.LightWidth })},
	{Name: precision.SettingHeavyWidth, Group: Simulator, Usage: "the heavy block's width `W`", Default: "0",
		access: number(readNumber, func(v *values) *rational.Number { return &v.simulation.HeavyWidth })},
}

// In returns the settings of some groups.
func In(groups ...Group) []Setting {
	return slices.DeleteFunc(slices.Clone(All), func(s Setting) bool { return !slices.Contains(groups, s.Group) })
}

// Named returns the setting of that name.
func Named(name collide.Setting) (_ Setting, ok bool) {
	i := slices.IndexFunc(All, func(s Setting) bool { return s.Name == name })
	if i < 0 {
		return Setting{}, false
	}
	return All[i], true
}

// Names returns typed names as plain text.
func Names[T ~string](typed []T) (names []string) {
	for _, name := range typed {
		names = append(names, string(name))
	}
	return names
}

func start(name collide.Setting, label, usage string, read numberReader, field func(*values) *rational.Number) Setting {
	return Setting{Name: name, Group: Start, Label: label, Usage: usage, Default: field(&values{Setup: collide.Textbook()}).String(), access: number(read, field)}
}

func number(read numberReader, field func(*values) *rational.Number) access {
	return access{read: func(v *values, text string) (err error) {
		*field(v), err = read(Unnamed, text)
		return err
	}}
}

func word[T ~string](field func(*values) *T) access {
	return access{func(v *values, text string) error {
		*field(v) = T(text)
		return nil
	}, func(v values) string { return string(*field(&v)) }}
}

func boolean(field func(*values) *bool) access {
	return access{func(v *values, text string) (err error) {
		if *field(v), err = strconv.ParseBool(text); err != nil {
			return fmt.Errorf("%s is true or false", Unnamed)
		}
		return nil
	}, func(v values) string { return strconv.FormatBool(*field(&v)) }}
}

// whole is an integer in a range, or 0 if it is not given.
func whole(from, to int64, field func(*values) *uint) access {
	return access{func(v *values, text string) error {
		n, err := ReadWhole(Unnamed, text, from, to)
		*field(v) = uint(n)
		return err
	}, func(v values) string {
		if *field(&v) == 0 {
			return ""
		}
		return fmt.Sprint(*field(&v))
	}}
}

var seed = access{func(v *values, text string) error {
	n, err := ReadWhole(Unnamed, text, 0, math.MaxInt64)
	if v.Seed = uint64(n); n == 0 {
		v.Seed = collide.SeedZero
	}
	return err
}, func(v values) string {
	switch v.Seed {
	case 0:
		return ""
	case collide.SeedZero:
		return "0"
	}
	return fmt.Sprint(v.Seed)
}}
