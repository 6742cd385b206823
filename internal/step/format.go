package step

import "math"

// A Format is a binary floating-point arithmetic: Float32, Float64 or Big.
type Format struct {
	Bits     uint // of the significand
	Hardware bool
}

// The hardware formats, with their overflow and gradual underflow.
var (
	Float32 = Format{Bits: 24, Hardware: true}
	Float64 = Format{Bits: 53, Hardware: true}
)

// Big is big.Float's arithmetic at a precision of 2 to big.MaxPrec bits.
func Big(bits uint) Format { return Format{Bits: bits} }

// narrow reports whether Counts steps f in machine words.
func (f Format) narrow() bool { return !f.Hardware && f.Bits <= maxNarrow }

// Seconds is the nominal time that Run takes for one collision. It is a fixed
// formula, so that estimates are the same on every machine.
func Seconds(f Format, rec Recurrence) float64 {
	if f.Hardware {
		return [...]float64{Coefficients: 1.2e-9, Quotient: 3.6e-9, Reflection: 4.2e-9}[rec]
	}
	words := math.Ceil(float64(f.Bits) / 64)
	products := 8e-9 * math.Pow(words, math.Log2(3)) // Karatsuba's exponent
	if rec == Coefficients {
		return 150e-9 + products
	}
	return 300e-9 + 20e-9*words + products
}

// CountsSeconds is the nominal time that Counts takes for one collision, on one
// core with every lane of an AVX-512 kernel full. It too is a fixed formula.
func CountsSeconds(f Format, rec Recurrence) float64 {
	switch f {
	case Float32:
		return [...]float64{Coefficients: 0.045e-9, Quotient: 0.14e-9, Reflection: 0.08e-9}[rec]
	case Float64:
		return [...]float64{Coefficients: 0.085e-9, Quotient: 0.15e-9, Reflection: 0.09e-9}[rec]
	}
	if f.narrow() {
		return [...]float64{Coefficients: 25e-9, Quotient: 40e-9, Reflection: 32e-9}[rec]
	}
	return Seconds(f, rec)
}
