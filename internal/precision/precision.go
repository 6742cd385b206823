// Package precision experiments on the rounded modes: which N they miscount,
// how far they drift from the true motion, how many bits would have been
// enough, and what each mode costs. A [Bound] proves how far they can drift.
//
// An experiment is a value that says what to measure, with a Cost that can be
// asked first and a Run that does the work. Costs are fixed formulas and
// stochastic rounding is seeded, so an experiment finds the same on every
// machine, apart from the timings of [Powers].
package precision

import (
	"cmp"
	"math"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

// An Arithmetic is a format, a rounding and a step.
type Arithmetic = step.Arithmetic

// ArithmeticOf returns the arithmetic of a rounded method whose bits have been chosen.
func ArithmeticOf(m collide.Method) (Arithmetic, error) {
	if err := m.Validate(); err != nil {
		return Arithmetic{}, err
	}
	return step.Of(m), nil
}

// MethodOf returns an arithmetic as package collide names it.
func MethodOf(a Arithmetic) collide.Method {
	m := collide.Method{Mode: collide.Mode(a.Format.Name), Rounding: collide.Rounding(a.Rounding.String()), Recurrence: collide.Recurrence(a.Program.Text)}
	if m.Mode == collide.Bigfloat {
		m.Bits, m.ExponentBits = a.Format.Bits, a.Format.ExponentBits
	}
	if m.Rounding == collide.Stochastic {
		m.Seed = cmp.Or(a.Seed, collide.SeedZero)
	}
	return m
}

// Independent returns the N, 2^(p/2) at p bits, up to which the roundings of a
// run behave as if at random. Past it the light block's mass is lost in the last
// place of the heavy one's, and they begin to lean one way.
func Independent(f step.Format) uint64 {
	return uint64(math.Exp2(min(float64(f.Bits)/2, 62)))
}

// runCost is the cost of stepping N = n alone.
func runCost(a Arithmetic, n uint64) collide.Cost {
	return collide.Cost((math.Pi*float64(n)+8)*a.Seconds()) + setUpCost
}

// setUpCost is the cost of starting a run, and of checking its count.
const setUpCost collide.Cost = 1e-6

// textbook returns the usual start for N = n.
func textbook(n uint64) step.System {
	z := new(big.Int).SetUint64(n)
	return step.Textbook(z.Mul(z, z), big.NewInt(1))
}
