package collide

import (
	"context"
	"errors"
	"math"
	"math/big"

	"example.com/galperin/internal/step"
)

// A Recurrence is a way to compute the velocities after the blocks meet. The
// three are equal in exact arithmetic, and round differently. Below, a is the
// light block's velocity and b the heavy one's, each constant is rounded once
// from its exact value, and nothing is fused.
type Recurrence string

const (
	// Coefficients is a′ = p·a + q·b, b′ = r·a − p·b,
	// with p = (1−R)/(1+R), q = 2R/(1+R), r = 2/(1+R).
	Coefficients Recurrence = "coefficients"
	// Quotient is a′ = (d·a + e·b)/t, b′ = (2a − d·b)/t,
	// with d = 1−R, e = 2R, t = 1+R.
	Quotient Recurrence = "quotient"
	// Reflection is u = (a + R·b)/t, a′ = 2u − a, b′ = 2u − b, with t = 1+R.
	Reflection Recurrence = "reflection"
)

// Recurrences lists every recurrence, the default first.
func Recurrences() []Recurrence { return []Recurrence{Coefficients, Quotient, Reflection} }

func (r Recurrence) step() (step.Recurrence, error) {
	switch r {
	case "", Coefficients:
		return step.Coefficients, nil
	case Quotient:
		return step.Quotient, nil
	case Reflection:
		return step.Reflection, nil
	}
	return 0, invalid("unknown recurrence %q; the recurrences are %s", r, join(Recurrences()))
}

// MaxBits is the highest precision of the [Bigfloat] mode.
const MaxBits = 1_000_000_000

// DefaultBits returns the precision that [Bigfloat] uses unless told otherwise.
//
// Over about N steps at p bits the count drifts by at most about N²·2^−p, and
// a ratio of h bits seldom has a margin far below 2^−h. Twice h covers both,
// and 64 more make a miscount unlikely. That is an estimate and not a proof.
func DefaultBits(s System) uint {
	return uint(min(64+2*math.Round(s.ratioBits()), MaxBits))
}

func (m Method) format(s System) step.Format {
	switch {
	case m.Mode == Float32:
		return step.Float32
	case m.Mode == Float64:
		return step.Float64
	case m.Bits == 0:
		return step.Big(DefaultBits(s))
	}
	return step.Big(m.Bits)
}

func roundedCost(s System, m Method) Cost {
	if m.Formula {
		return formulaCost(s, m.format(s))
	}
	rec, _ := m.Recurrence.step()
	// Rounding the constants costs as much as a few collisions.
	return buildCost(s) + Cost((collisions(s)+8)*step.Seconds(m.format(s), rec))
}

func roundedCount(ctx context.Context, s System, m Method, progress Progress) (*big.Int, error) {
	if m.Formula {
		return formula(ctx, s, m.format(s))
	}
	rec, _ := m.Recurrence.step()
	num, den := s.Ratio()
	expected := collisions(s)
	result, err := step.Run(ctx, m.format(s), rec, num, den, func(done uint64) {
		progress.report(float64(done) / expected)
	})
	switch {
	case errors.Is(err, step.ErrTooLong):
		return nil, invalid("%v has %v", s, err)
	case err != nil:
		return nil, err
	case !result.Ends:
		return nil, ErrDoesNotEnd
	}
	return new(big.Int).SetUint64(result.Count), nil
}
