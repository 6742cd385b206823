package collide

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"strings"

	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/step"
)

// A Mode is a way of counting.
type Mode string

// The certified modes.
const (
	Closed   Mode = "closed"   // encloses π/θ until its ceiling is decided
	Leap     Mode = "leap"     // squares the two-collision map, with no π and no arctan
	Rational Mode = "rational" // steps every collision exactly
)

// The rounded modes step every collision in a binary floating-point format, and
// can be wrong. With exponent bits, a format overflows, and underflows
// gradually, as IEEE 754 says. Beside these, "eXmY" is the format with X exponent
// bits and Y stored bits, so a precision of Y + 1, as in Mode("e5m2").
const (
	Bigfloat Mode = "bigfloat" // any precision and range: see [Method]
	Float64  Mode = "float64"  // IEEE double precision
	Float32  Mode = "float32"  // IEEE single precision
	Float16  Mode = "float16"  // IEEE half precision
	Bfloat16 Mode = "bfloat16" // float32's range, with a significand of 8 bits
	Float80  Mode = "float80"  // the x87's extended precision
	Float128 Mode = "float128" // IEEE quadruple precision
	TF32     Mode = "tf32"     // float32's range, with float16's precision
	E4M3FN   Mode = "e4m3fn"   // OCP's FP8, which reaches 448 and has no infinities
)

// A counter is the working of one mode.
type counter struct {
	mode  Mode
	cost  func(System, Method) Cost
	count func(context.Context, System, Method, Progress) (*big.Int, error)
}

// counters are the certified modes. Every format of package step is a rounded one.
var counters = []counter{
	{Closed, closedCost, closedCount},
	{Leap, leapCost, leapCount},
	{Rational, exactCost, exactCount},
}

// Modes lists every mode but those that eXmY spells, the certified ones first.
func Modes() (modes []Mode) {
	for _, c := range counters {
		modes = append(modes, c.mode)
	}
	for _, f := range step.Formats() {
		modes = append(modes, Mode(f.Name))
	}
	return modes
}

func (m Mode) counter() (counter, error) {
	if i := slices.IndexFunc(counters, m.is); i >= 0 {
		return counters[i], nil
	}
	if _, ok := step.FormatNamed(string(m)); ok {
		return counter{m, roundedCost, roundedCount}, nil
	}
	return counter{}, SettingMode.invalid("unknown mode %q; %s", numtext.Shorten(string(m)),
		cmp.Or(step.Advice(string(m)), "the modes are "+join(Modes())+", and eXmY, as in e5m2"))
}

// RoundedModes lists the modes that are not certified.
func RoundedModes() []Mode { return slices.DeleteFunc(Modes(), Mode.Certified) }

// Certified reports whether the mode's count is always right.
func (m Mode) Certified() bool { return slices.ContainsFunc(counters, m.is) }

func (m Mode) is(c counter) bool { return c.mode == cmp.Or(m, Closed) }

func join[T ~string](names []T) string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	return strings.Join(texts, ", ")
}
