package collide

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/step"
)

// A Method is a mode with its settings. The zero value is [Closed]. A setting that
// the method would not [Method.Heed] must be left zero.
type Method struct {
	Mode Mode
	// Bits is the precision of [Bigfloat], from 2 to [MaxBits].
	// Zero means [DefaultBits].
	Bits uint
	// ExponentBits gives [Bigfloat] the range of an IEEE format with so many,
	// from 2 to 30. Zero means the range of a big.Float.
	ExponentBits uint
	// Rounding is that of each operation in a step. Empty means [Nearest].
	Rounding Rounding
	// Seed chooses the random bits of [Stochastic]. Zero means 1, which is the
	// command's default too, and [SeedZero] means 0.
	Seed uint64
	// Recurrence is the step of a rounded mode. Empty means [Coefficients].
	Recurrence Recurrence
	// Formula makes a rounded mode evaluate ⌈π/θ⌉ − 1 naively, rounding to
	// nearest, instead of stepping.
	Formula bool
}

// SeedZero is the seed that the command calls 0.
const SeedZero = step.SeedZero

// Heed returns nil if the setting has an effect on the method, and otherwise says why
// not. That depends only on the settings before it in the list of constants.
func (m Method) Heed(s Setting) error {
	switch {
	case s == SettingMode:
	case s == SettingBits && m.Mode != Bigfloat:
		return s.invalid("the bits are the precision of the bigfloat mode, which was not chosen")
	case s == SettingExponentBits && m.Mode != Bigfloat:
		return s.invalid("the exponent bits are the range of the bigfloat mode, which was not chosen")
	case m.Mode.Certified():
		return s.invalid("the %s needs a rounded mode: %s", s, join(RoundedModes()))
	case m.Formula && (s == SettingRounding || s == SettingSeed || s == SettingRecurrence):
		return s.invalid("the formula takes no steps, so it has no %s", s)
	case s == SettingSeed && m.Rounding != Stochastic:
		return s.invalid("the seed is for stochastic rounding, which was not chosen")
	}
	return nil
}

// Validate returns a [*SettingError] for an unknown name, bits out of range, a step that
// cannot be read or is not the elastic collision, a cast that the mode cannot hold, or a
// setting that would have no effect.
func (m Method) Validate() error {
	if _, err := m.Mode.counter(); err != nil || m == (Method{Mode: m.Mode}) {
		return err
	}
	switch {
	case m.Bits == 1 || m.Bits > MaxBits:
		return SettingBits.invalid("a precision of %d bits is out of range: it must be from 2 to %d", m.Bits, MaxBits)
	case m.ExponentBits == 1 || m.ExponentBits > step.MaxExponentBits:
		return SettingExponentBits.invalid("an exponent of %d bits is out of range: it must be from 2 to %d", m.ExponentBits, step.MaxExponentBits)
	case m.Rounding != "" && !slices.Contains(Roundings(), m.Rounding):
		return SettingRounding.invalid("unknown rounding %q; the roundings are %s", numtext.Shorten(string(m.Rounding)), join(Roundings()))
	}
	p, err := step.Parse(string(m.Recurrence))
	if err == nil && !m.Mode.Certified() {
		f := step.Of(m).Format
		f.Bits = cmp.Or(f.Bits, leastDefaultBits)
		err = p.CheckCasts(f)
	}
	if err != nil {
		return SettingRecurrence.invalid("%w", err)
	}
	given := func(s Setting, isGiven bool) error {
		if !isGiven {
			return nil
		}
		return m.Heed(s)
	}
	return cmp.Or(given(SettingFormula, m.Formula), given(SettingBits, m.Bits != 0), given(SettingExponentBits, m.ExponentBits != 0),
		given(SettingRounding, m.Rounding != ""), given(SettingSeed, m.Seed != 0), given(SettingRecurrence, m.Recurrence != ""))
}

// Name is a short name for a table or a legend: the mode, with the settings
// that are not the default, as in "float32", "20-bit bigfloat" or
// "float16 up quotient". A typed step is named as [Recurrence.Name] says.
func (m Method) Name() string {
	name := string(cmp.Or(m.Mode, Closed))
	if m.Mode == Bigfloat && m.Bits > 0 {
		name = fmt.Sprintf("%d-bit %s", m.Bits, name)
	}
	if m.Mode == Bigfloat && m.ExponentBits > 0 {
		name += fmt.Sprintf(" e%d", m.ExponentBits)
	}
	if m.Formula {
		return name + " formula"
	}
	if cmp.Or(m.Rounding, Nearest) != Nearest {
		name += " " + string(m.Rounding)
	}
	if recurrence := m.Recurrence.Name(); recurrence != string(Coefficients) {
		name += " " + recurrence
	}
	return name
}

// Describe names the method in words, with every setting that it uses for s, as
// in "bigfloat at 20 bits rounded up with quotient".
func (m Method) Describe(s System) string {
	name := string(cmp.Or(m.Mode, Closed))
	if m.Mode.Certified() || m.Validate() != nil {
		return name
	}
	a := m.arithmeticFor(s)
	if m.Mode == Bigfloat {
		name += fmt.Sprintf(" at %d bits", a.Format.Bits)
	}
	if m.ExponentBits != 0 {
		name += fmt.Sprintf(" and %d exponent bits", m.ExponentBits)
	}
	if m.Formula {
		return "the formula in " + name
	}
	if a.Rounding != step.Nearest {
		name += " " + m.Rounding.Describe()
	}
	if a.Rounding == step.Stochastic {
		name += fmt.Sprintf(" (seed %d)", a.Seed)
	}
	return name + " with " + a.Program.Name
}
