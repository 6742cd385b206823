// Package collide counts the collisions of two blocks and a wall.
//
// A light block rests beside a wall, and a heavy one slides towards it at speed
// 1. Every collision is elastic. With the mass ratio R = N² and θ = arctan(1/N),
// the blocks and the wall collide ⌈π/θ⌉ − 1 times, which is close to πN.
//
// [Count] finds that number for a [System] in any [Mode]. [Check] and [Digits]
// set the modes side by side, [Motion] gives the state at any collision, and
// [Hard] and [Prove] find where the count comes close to changing. [System.With]
// starts the blocks in any other way, or lets them lose energy, when the count may
// be [ErrEndless].
//
// Everything here is safe for concurrent use and prints nothing. Long work
// stops when its context is cancelled, and its [Cost] can be asked first.
package collide

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"sync"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

var errNoSystem = invalid("the System is empty: make one with FromN, FromRatio or FromMasses")

// A System is an experiment: a pair of masses, of which only the ratio matters, and
// a [Setup]. Making one builds no large number, so its cost can be asked before any
// work is done.
type System struct {
	value rational.Number
	isN   bool // value is N, the root of the ratio, and not the ratio

	irrational *irrational // nil unless the ratio is
	experiment *experiment // nil for the textbook's setup
}

// FromN returns the system with an incoming mass of n² and a resting mass of 1.
func FromN(n rational.Number) (System, error) {
	if err := positive("N", n); err != nil {
		return System{}, err
	}
	return System{value: n, isN: true}, nil
}

// FromRatio returns the system with an incoming mass of r and a resting mass of 1.
func FromRatio(r rational.Number) (System, error) {
	if err := positive("the mass ratio", r); err != nil {
		return System{}, err
	}
	return System{value: r}, nil
}

// FromMasses returns the system with the given masses. Either may be the larger.
func FromMasses(incoming, resting rational.Number) (System, error) {
	return FromRealMasses(incoming.Real(), resting.Real())
}

func positive(name string, x interface{ Sign() int }) error {
	switch x.Sign() {
	case 0:
		return invalid("%s is zero, and a mass must be positive", name)
	case -1:
		return invalid("%s is negative, and a mass must be positive", name)
	}
	return nil
}

func (s System) isEmpty() bool { return s.value.Sign() == 0 && s.irrational == nil }

// Ratio builds the incoming mass over the resting mass, as a fraction that may
// not be in lowest terms. It is 0 if [System.CheckRational] fails.
func (s System) Ratio() (num, den *big.Int) {
	num, den = s.value.Fraction()
	if s.isN {
		return bigmul.Mul(num, num), bigmul.Mul(den, den)
	}
	return num, den
}

// Log10N estimates log₁₀ N, where N is the square root of the ratio.
func (s System) Log10N() float64 {
	if s.irrational != nil {
		return s.irrational.near.Log10N()
	} else if s.isN {
		return s.value.Log10()
	}
	return s.value.Log10() / 2
}

// log2N estimates the length of N in bits, and is 0 for N ≤ 1.
func (s System) log2N() float64 { return max(s.Log10N(), 0) * log2Of10 }

// valueBits estimates the bits that the system takes to write down.
func (s System) valueBits() float64 { return lengthBits(s.value) }

// ratioBits estimates the total bits in the two integers of [System.Ratio].
func (s System) ratioBits() float64 {
	if s.isN {
		return 2 * s.valueBits()
	}
	return s.valueBits()
}

const log2Of10 = math.Ln10 / math.Ln2

// A root encloses N to any precision asked.
type root func(bits uint) rational.Enclosure

// root builds the system's value once, when it is first needed.
func (s System) root() root {
	fraction := sync.OnceValues(s.value.Fraction)
	return func(bits uint) rational.Enclosure {
		num, den := fraction()
		x := rational.Enclose(num, den, bits)
		if s.isN {
			return x
		}
		return x.Sqrt(bits)
	}
}

// String gives both N and the ratio, but not the setup, in a few dozen characters at most, as in
// "N = 113, mass ratio 12769" or "N ≈ 1.58114, mass ratio 5/2".
func (s System) String() string {
	if s.isEmpty() {
		return "no system"
	}
	num, den := s.value.Size()
	if max(num, den) > 1000 || s.irrational != nil {
		return "N " + roughly(s.Log10N()) + ", mass ratio " + roughly(2*s.Log10N())
	}
	ratio := new(big.Rat).SetFrac(s.Ratio())
	n := "N " + roughly(s.Log10N())
	candidate := new(big.Rat).SetFrac(bigmul.Sqrt(ratio.Num()), bigmul.Sqrt(ratio.Denom()))
	if new(big.Rat).Mul(candidate, candidate).Cmp(ratio) == 0 {
		n = "N " + briefly(candidate)
	}
	if text := briefly(ratio); text[0] == '=' {
		return n + ", mass ratio" + text[1:]
	}
	return n + ", mass ratio " + briefly(ratio)
}

// briefly writes r after "= " if that is short, and rounded after "≈ " if not.
func briefly(r *big.Rat) string {
	if text := r.RatString(); len(text) <= 13 {
		return "= " + text
	}
	rounded := rational.FromRat(r).Round(6)
	if rounded.Rat().Cmp(r) == 0 {
		return "= " + rounded.String()
	}
	return "≈ " + rounded.String()
}

func roughly(log10 float64) string {
	if math.Abs(log10) < 300 {
		return fmt.Sprintf("≈ %.6g", math.Pow(10, log10))
	}
	mantissa, exponent := numtext.SplitLog(log10, 5)
	return fmt.Sprintf("≈ %se%+d", strings.TrimSuffix(strings.TrimRight(mantissa, "0"), "."), exponent)
}
