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

// Seconds is the nominal time that Run takes for one collision. It is a fixed
// formula, so that estimates are the same on every machine.
func Seconds(f Format, rec Recurrence) float64 {
	if f.Hardware {
		return [...]float64{Coefficients: 1.2e-9, Quotient: 3.2e-9, Reflection: 3.7e-9}[rec]
	}
	words := math.Ceil(float64(f.Bits) / 64)
	return 150e-9 + 12e-9*math.Pow(words, math.Log2(3)) // Karatsuba's exponent
}
