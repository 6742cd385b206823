package step

import (
	"fmt"
	"math/big"
	"slices"
)

// A Format is a set of binary floating-point numbers. One with exponent bits
// overflows, and underflows gradually, as IEEE 754 says. One without them has
// big.Float's range.
type Format struct {
	Name         string // as --mode has it
	Bits         uint   // of the significand; in the table, 0 if the user chooses
	ExponentBits uint
	// NoInfinity gives the top exponent to numbers too, but for its last
	// significand. Whatever would be infinite is not a number.
	NoInfinity bool
}

// The formats that other code names.
var (
	Bigfloat = Format{Name: "bigfloat"}
	Float64  = Format{"float64", 53, 11, false}
	Float32  = Format{"float32", 24, 8, false}
)

// formats is the only list of the rounded modes, beside those that eXmY spells.
var formats = []Format{
	Bigfloat,
	Float64,
	Float32,
	{"float16", 11, 5, false},
	{"bfloat16", 8, 8, false},
	{"float80", 64, 15, false},
	{"float128", 113, 15, false},
	{"tf32", 11, 8, false},
	{"e4m3fn", 4, 4, true},
}

// The limits on what the user chooses. Each count of bits is at least 2.
const (
	MaxBits         = 1_000_000_000
	MaxExponentBits = 30
)

// Formats lists the formats.
func Formats() []Format { return slices.Clone(formats) }

// FormatNamed returns the table's row of that name, or for eXmY the format with
// X exponent bits and Y stored bits. If there is none, see [Advice].
func FormatNamed(name string) (f Format, ok bool) {
	if i := slices.IndexFunc(formats, func(f Format) bool { return f.Name == name }); i >= 0 {
		return formats[i], true
	}
	const layout = "e%dm%d"
	var x, y uint
	if _, err := fmt.Sscanf(name, layout, &x, &y); err != nil || name != fmt.Sprintf(layout, x, y) || x < 2 || x > MaxExponentBits || y < 1 || y >= MaxBits {
		return f, false
	}
	return Format{Name: name, Bits: y + 1, ExponentBits: x}, true
}

// Big is bigfloat at a precision.
func Big(bits uint) Format { return Format{Name: Bigfloat.Name, Bits: bits} }

// Exponents returns the least and the greatest e for which 2^e is a normal number.
func (f Format) Exponents() (emin, emax int) {
	if f.ExponentBits == 0 {
		return big.MinExp + 1, big.MaxExp - 1
	}
	bias := 1<<(f.ExponentBits-1) - 1
	return 1 - bias, bias + f.reclaimed()
}

// reclaimed is 1 if the top exponent holds numbers, and otherwise 0. The largest
// number is 2^(emax+1) less one last place, and so many more.
func (f Format) reclaimed() int {
	if f.NoInfinity {
		return 1
	}
	return 0
}

// Holds reports whether every finite number of g is one of f. A range that
// reaches as high reaches as low.
func (f Format) Holds(g Format) bool {
	_, fMax := f.Exponents()
	_, gMax := g.Exponents()
	return f.Bits >= g.Bits && fMax >= gMax
}

// layout gives the precision and the range, for a message.
func (f Format) layout() string {
	if _, emax := f.Exponents(); f.ExponentBits > 0 {
		return fmt.Sprintf("%d bits, below 2^%d", f.Bits, emax+1)
	}
	return fmt.Sprintf("%d bits", f.Bits)
}

// is reports whether f has the numbers of g, under whatever name.
func (f Format) is(g Format) bool {
	return f.Bits == g.Bits && f.ExponentBits == g.ExponentBits && f.NoInfinity == g.NoInfinity
}

// Round rounds x once, to nearest. The result is infinite if it overflows.
func (f Format) Round(x Fraction) *big.Float {
	return f.Quo(new(big.Float).SetInt(x.Num), new(big.Float).SetInt(x.Den))
}

// Quo rounds x/y once, to nearest. It panics as big.Float's Quo does.
func (f Format) Quo(x, y *big.Float) *big.Float {
	z := f.newFloat().Quo(x, y)
	(&rounder{Format: f}).round(z, 0)
	return z.SetMode(big.ToNearestEven).SetPrec(f.Bits)
}
