// Package precision experiments on the rounded modes: which N they miscount,
// how far they drift from the true motion, how many bits would have been
// enough, and what each mode costs.
//
// [Sweep] steps a stream of N. The other experiments are values that say what
// to measure, with a Cost that can be asked first and a Run that does the work.
// Costs are fixed formulas and nothing is random, so an experiment finds the
// same on every machine, apart from the timings of [Powers].
package precision

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

// An Arithmetic is a recurrence in a rounded format.
type Arithmetic struct {
	Format     step.Format
	Recurrence step.Recurrence
}

// Recurrences lists the recurrences, the default first.
func Recurrences() []step.Recurrence {
	return []step.Recurrence{step.Coefficients, step.Quotient, step.Reflection}
}

// ArithmeticOf returns the arithmetic of a valid rounded method, whose bits and
// recurrence have been chosen.
func ArithmeticOf(m collide.Method) Arithmetic {
	a := Arithmetic{step.Big(m.Bits), step.Recurrence(slices.Index(collide.Recurrences(), m.Recurrence))}
	switch m.Mode {
	case collide.Float32:
		a.Format = step.Float32
	case collide.Float64:
		a.Format = step.Float64
	}
	return a
}

// Method returns the arithmetic as package collide names it.
func (a Arithmetic) Method() collide.Method {
	m := collide.Method{Mode: collide.Bigfloat, Bits: a.Format.Bits, Recurrence: collide.Recurrence(a.Recurrence.String())}
	switch a.Format {
	case step.Float32:
		m.Mode = collide.Float32
	case step.Float64:
		m.Mode = collide.Float64
	}
	return m
}

// Name names the format, as "float32" or "113-bit bigfloat".
func (a Arithmetic) Name() string {
	if a.Format.Hardware {
		return string(a.Method().Mode)
	}
	return fmt.Sprintf("%d-bit bigfloat", a.Format.Bits)
}

// Independent returns the N, 2^(p/2) at p bits, up to which the roundings of a
// run behave as if at random. Past it the light block's mass is lost in the last
// place of the heavy one's, and they begin to lean one way.
func (a Arithmetic) Independent() uint64 {
	return uint64(math.Exp2(min(float64(a.Format.Bits)/2, 62)))
}

// runCost is the cost of stepping N = n alone, with its velocities in view.
func (a Arithmetic) runCost(n uint64) collide.Cost {
	return collide.Cost((math.Pi*float64(n) + 8) * step.Seconds(a.Format, a.Recurrence))
}

// countSeconds is the time for one collision of a lone run, of which only the
// count is wanted.
func (a Arithmetic) countSeconds() float64 {
	if a.Format.Hardware {
		return step.Seconds(a.Format, a.Recurrence)
	}
	return step.CountsSeconds(a.Format, a.Recurrence)
}

// countCost is the cost of such a run for N = n.
func (a Arithmetic) countCost(n uint64) collide.Cost {
	return collide.Cost((math.Pi*float64(n) + 100) * a.countSeconds())
}

// ratioOf returns the mass ratio for N = n.
func ratioOf(n uint64) *big.Int {
	z := new(big.Int).SetUint64(n)
	return z.Mul(z, z)
}
