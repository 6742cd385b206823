package precision

import (
	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

// A Point is a size Y at some X. A point of gonum's plotter is assignable to it.
type Point = struct{ X, Y float64 }

// A Curve is a size, such as a margin or an error, against N or against the number
// of a collision.
type Curve struct {
	// Method names the curve. For bigfloat, its Bits must be given.
	Method collide.Method
	// Each Y is in units of 2^−UnitBits. The errors of a method of p bits are given
	// with UnitBits = p, so that they are in float64's range at any precision.
	UnitBits uint
	// Points are the measurements, and Wrong are those of runs that miscounted.
	Points, Wrong []Point
	// Bound is what has been proved of the Points: that they lie on or below it. It may be empty.
	Bound []Point
	// Fit is a line through log₂ Y, and so a power law.
	Fit Fit
}

// errorCurve returns an empty curve in units of the roundoff of m, whose arithmetic is a.
func errorCurve(m collide.Method, a step.Arithmetic) Curve {
	if m.Mode == collide.Bigfloat {
		m.Bits = a.Format.Bits
	}
	return Curve{Method: m, UnitBits: a.Format.Bits}
}
