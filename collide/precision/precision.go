// Package precision finds where the rounded modes of package collide go wrong:
// which N they miscount, how far they drift, and how many bits are enough.
//
// Every system here, but that of a [Trace] or a [Simulation], has masses 1 and N² for a whole N, and the
// textbook start. A run's drift is its error in angle on the energy circle, over
// θ = arctan(1/N): the number of collisions by which it is ahead. It miscounts only if
// the drift reaches [collide.Margin].
//
// The functions answer the usual questions. Behind them are the studies, such as
// [Search]: values that say what to measure, with a Cost that can be asked first and
// a Run that does the work, within any [collide.WithBudget]. Costs are fixed formulas
// and stochastic rounding is seeded, so a study finds the same on every machine, apart
// from the timings of a [PowersStudy].
//
// A method must be a rounded mode that steps. If it is [collide.Bigfloat] with no
// Bits, it takes the default for the largest N that was given. A bad argument is
// a [collide.ErrInvalid], and costs +Inf. Every progress callback may be nil.
package precision

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/internal/step"
	"example.com/galperin/rational"
)

// maxN leaves room below step.MaxN for the runs of a [DriftStudy].
const maxN = 1_000_000_000_000_000_000

// arithmeticOf checks a method, and the largest N that it is to be used for.
func arithmeticOf(m collide.Method, least, n uint64) (step.Arithmetic, error) {
	if n < least || n > maxN {
		return step.Arithmetic{}, fmt.Errorf("%w: N = %d is not from %d to 10^18", collide.ErrInvalid, n, max(least, 1))
	}
	return arithmeticFor(m, systemOf(n))
}

// arithmeticFor checks a method, and fills in its default precision for a system.
func arithmeticFor(m collide.Method, s collide.System) (step.Arithmetic, error) {
	if err := m.Validate(); err != nil {
		return step.Arithmetic{}, err
	}
	if m.Mode.Certified() || m.Formula {
		return step.Arithmetic{}, fmt.Errorf("%w: the method must be a rounded mode that steps", collide.ErrInvalid)
	}
	return step.Of(withDefaultBits(m, s)), nil
}

func withDefaultBits(m collide.Method, s collide.System) collide.Method {
	if m.Mode == collide.Bigfloat && m.Bits == 0 {
		m.Bits = collide.DefaultBits(s)
	}
	return m
}

// blameStep marks a step that has no value at some N as a bad argument.
func blameStep(err error) error {
	if errors.Is(err, step.ErrZeroDivisor) {
		return &collide.SettingError{Settings: []collide.Setting{collide.SettingRecurrence}, Err: err}
	}
	return err
}

// systemOf returns the system of N = n, or that of N = 1 for an empty range's 0.
func systemOf(n uint64) collide.System {
	s, _ := collide.FromN(rational.FromInt(new(big.Int).SetUint64(max(n, 1)))) // which is positive
	return s
}

// textbook is systemOf as package step takes it.
func textbook(n uint64) step.System {
	z := new(big.Int).SetUint64(n)
	return step.Textbook(z.Mul(z, z), big.NewInt(1))
}

// stepped builds any system as package step takes it.
func stepped(s collide.System) step.System {
	t := step.System{Light: fractionOf(s.Setup().LightV), Heavy: fractionOf(s.Setup().HeavyV), WallFirst: s.First() == collide.Wall}
	t.Ratio.Num, t.Ratio.Den = s.Ratio()
	return t
}

func fractionOf(x rational.Number) (f step.Fraction) {
	f.Num, f.Den = x.Fraction()
	return f
}

// Independent returns the N, 2^(p/2) at p bits, up to which the roundings of a
// run behave as if at random. Past it the light block's mass is lost in the last
// place of the heavy one's, and they begin to lean one way.
func Independent(bits uint) uint64 { return uint64(math.Exp2(min(float64(bits)/2, 62))) }

// refused is the cost of a study that has a bad argument.
var refused = collide.Cost(math.Inf(1))

// setUpCost is the cost of starting a run, and of checking its count.
const setUpCost collide.Cost = 1e-6

// runCost is the cost of stepping N = n alone.
func runCost(a step.Arithmetic, n uint64) collide.Cost {
	return collide.Cost((math.Pi*float64(n)+8)*a.Seconds()) + setUpCost
}

// costOfEach adds up the costs of some N.
func costOfEach(ns []uint64, cost func(n uint64) collide.Cost) (total collide.Cost) {
	for _, n := range ns {
		total += cost(n)
	}
	return total
}

// begin charges a study's cost to the context's budget, and returns its meter.
func begin(ctx context.Context, cost collide.Cost, progress collide.Progress) (*schedule.Meter[collide.Cost], error) {
	return schedule.NewMeter(cost, progress), collide.Charge(ctx, cost)
}

// collisionsOf turns the collisions that are made, of so many expected, into progress.
func collisionsOf(expected float64, progress collide.Progress) func(made uint64) {
	meter := schedule.NewMeter(expected, progress)
	return func(made uint64) { meter.Add(float64(made)) }
}

// logSpaced returns the distinct integers from low to high that are nearest to
// the powers of 2^(1/perOctave).
func logSpaced(low, high uint64, perOctave float64) []uint64 {
	var ns []uint64
	for i := math.Floor(perOctave * math.Log2(float64(low))); ; i++ {
		n := math.Round(math.Exp2(i / perOctave))
		if n > float64(high) {
			return slices.Compact(ns)
		}
		if n >= float64(low) {
			ns = append(ns, uint64(n))
		}
	}
}

func asFloats(ns []uint64) (xs []float64) {
	for _, n := range ns {
		xs = append(xs, float64(n))
	}
	return xs
}

// union merges lists of N into one, in order and without repeats.
func union(lists ...[]uint64) []uint64 {
	ns := slices.Concat(lists...)
	slices.Sort(ns)
	return slices.Compact(ns)
}
