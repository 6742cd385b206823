package collide

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"

	"example.com/galperin/internal/step"
)

// A Recurrence is a way to compute the velocities after the blocks meet: one of
// the names below, or the step itself as assignments in Go's syntax, such as
//
//	s = a - b; b = b + exact(2/(1+R))*s; a = b - s
//
// Here a is the light block's velocity, b the heavy one's, and R the mass ratio.
// Any other name starts at 0 and keeps its value from one step to the next. A
// step may use + - * /, decimal numbers, fma(x, y, z), and exact(…) of R and
// numbers. Each operation is rounded once, as written. R, each number and each
// exact(…) is rounded once to nearest.
//
// A format's name is a cast: float32(x) is x rounded to that format, which the
// run's own must hold. round(x) is the nearest integer, with ties to even. A label
// at the start, as in "kahan: s = a - b; …", is the step's name.
type Recurrence string

// The named recurrences are equal in exact arithmetic, and round differently.
// [Recurrence.Text] spells each one out.
const (
	Coefficients Recurrence = "coefficients" // multiplies by the collision's matrix
	Quotient     Recurrence = "quotient"     // divides by the total mass last
	Reflection   Recurrence = "reflection"   // reflects in the velocity of the centre of mass
	Fused        Recurrence = "fused"        // Coefficients with fused multiply-adds
)

// Recurrences lists the named recurrences, the default first.
func Recurrences() []Recurrence { return convert[Recurrence](step.RecurrenceNames()) }

// Name returns the recurrence's name. That of a typed step is its label, or else is
// like "step-1f3a9c" and depends on its operations but not on its spacing. It is empty
// if r is not valid.
func (r Recurrence) Name() string {
	if p, err := step.Parse(string(r)); err == nil {
		return p.Name
	}
	return ""
}

// Text returns the step's assignments. It is empty if r is not valid.
func (r Recurrence) Text() string {
	if p, err := step.Parse(string(r)); err == nil {
		return p.Text
	}
	return ""
}

// A Rounding chooses between the two neighbours of an inexact result.
type Rounding string

// The roundings.
const (
	Nearest    Rounding = "nearest"    // ties to even
	TowardZero Rounding = "zero"       // the smaller in magnitude
	Up         Rounding = "up"         // toward +∞
	Down       Rounding = "down"       // toward −∞
	Stochastic Rounding = "stochastic" // either, with a chance in proportion to its nearness
)

// Roundings lists every rounding, the default first.
func Roundings() []Rounding { return convert[Rounding](step.RoundingNames()) }

// Describe says how a result is rounded, as in "rounded toward zero".
func (r Rounding) Describe() string {
	words := map[Rounding]string{"": "to nearest", Nearest: "to nearest", TowardZero: "toward zero", Stochastic: "stochastically"}
	return "rounded " + cmp.Or(words[r], string(r))
}

func convert[T ~string](texts []string) (names []T) {
	for _, text := range texts {
		names = append(names, T(text))
	}
	return names
}

// MaxBits is the highest precision of the [Bigfloat] mode.
const MaxBits = step.MaxBits

// DefaultBits returns the precision that [Bigfloat] uses unless told otherwise.
//
// Over about N steps at p bits the count drifts by at most about N²·2^−p, and
// a ratio and starting velocities of h bits in all seldom have a margin far below
// 2^−h. Twice h covers both, and 64 more make a miscount unlikely. That is an
// estimate and not a proof.
func DefaultBits(s System) uint {
	if s.irrational != nil {
		s = s.irrational.near
	}
	return uint(min(leastDefaultBits+2*math.Round(s.ratioBits()+s.startBits()), MaxBits))
}

const leastDefaultBits = 64

// stepped builds the system as package step takes it.
func (s System) stepped() (t step.System) {
	u := s.Setup()
	t.Ratio.Num, t.Ratio.Den = s.Ratio()
	t.Light.Num, t.Light.Den = u.LightV.Fraction()
	t.Heavy.Num, t.Heavy.Den = u.HeavyV.Fraction()
	t.WallFirst = s.First() == Wall
	return t
}

// arithmeticFor fills in the default precision of a valid rounded method.
func (m Method) arithmeticFor(s System) step.Arithmetic {
	a := step.Of(m)
	if a.Format.Bits == 0 {
		a.Format.Bits = DefaultBits(s)
	}
	return a
}

func roundedCost(s System, m Method) Cost {
	a := m.arithmeticFor(s)
	if m.Formula {
		return formulaCost(s, a.Format)
	}
	// Rounding the constants costs as much as a few collisions.
	return buildCost(s) + products(2, s.startBits()) + Cost((s.expected()+8)*a.Seconds())
}

func roundedCount(ctx context.Context, s System, m Method, progress Progress) (*big.Int, error) {
	a := m.arithmeticFor(s)
	if m.Formula {
		return formula(ctx, s, a.Format)
	}
	expected := s.expected()
	result, err := a.Run(ctx, s.stepped(), func(done uint64) {
		progress.report(float64(done) / expected)
	})
	switch {
	case errors.Is(err, step.ErrTooLong):
		return nil, invalid("%v has %v", s, err)
	case errors.Is(err, step.ErrZeroDivisor):
		return nil, invalid("%v at %v", err, s)
	case err != nil:
		return nil, err
	case !result.Ends:
		return nil, ErrDoesNotEnd
	}
	return new(big.Int).SetUint64(result.Count), nil
}
