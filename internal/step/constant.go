package step

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"example.com/galperin/internal/bigmul"
)

// A Fraction is an exact number with Den > 0. It need not be reduced.
type Fraction struct{ Num, Den *big.Int }

func whole(n int64) Fraction { return Fraction{big.NewInt(n), big.NewInt(1)} }

// An Expr is a constant of a step: a function of R, which is evaluated exactly.
type Expr struct {
	Kind   Kind // Ratio, Const, Neg, Add, Sub, Mul or Quo
	Number *big.Rat
	X, Y   *Expr
}

// String writes e with every bracket.
func (e *Expr) String() string {
	switch e.Kind {
	case Ratio:
		return "R"
	case Const:
		return e.Number.RatString()
	case Neg:
		return "-" + e.X.String()
	}
	return fmt.Sprintf("(%v %c %v)", e.X, "+-*/"[e.Kind-Add], e.Y)
}

// ErrZeroDivisor reports a constant that has no value at some mass ratio.
var ErrZeroDivisor = errors.New("the step divides by an exact zero")

// Constants returns the exact value of each of Exprs, or ErrZeroDivisor. The
// values may share memory with the ratio and the program.
func (p *Program) Constants(ratio Fraction) ([]Fraction, error) {
	values := make([]Fraction, len(p.Exprs))
	for i, e := range p.Exprs {
		var ok bool
		if values[i], ok = e.at(ratio); !ok {
			return nil, ErrZeroDivisor
		}
	}
	return values, nil
}

// at evaluates e, unless it divides by zero. A ratio may have millions of
// digits, so nothing is reduced but a shared denominator.
func (e *Expr) at(ratio Fraction) (z Fraction, ok bool) {
	switch e.Kind {
	case Ratio:
		return ratio, true
	case Const:
		return Fraction{e.Number.Num(), e.Number.Denom()}, true
	}
	x, ok := e.X.at(ratio)
	if !ok {
		return z, false
	}
	if e.Kind == Neg {
		return Fraction{new(big.Int).Neg(x.Num), x.Den}, true
	}
	y, ok := e.Y.at(ratio)
	if !ok {
		return z, false
	}
	if e.Kind == Mul {
		return Fraction{bigmul.Mul(x.Num, y.Num), bigmul.Mul(x.Den, y.Den)}, true
	}
	u, v, den := x.Num, y.Num, x.Den
	if x.Den.Cmp(y.Den) != 0 {
		u, v, den = bigmul.Mul(u, y.Den), bigmul.Mul(v, x.Den), bigmul.Mul(x.Den, y.Den)
	}
	switch {
	case e.Kind == Add:
		return Fraction{new(big.Int).Add(u, v), den}, true
	case e.Kind == Sub:
		return Fraction{new(big.Int).Sub(u, v), den}, true
	case v.Sign() < 0:
		return Fraction{new(big.Int).Neg(u), new(big.Int).Neg(v)}, true
	}
	return Fraction{u, v}, v.Sign() != 0
}

// bits estimates the length of the longer part of e, from that of the ratio.
func (e *Expr) bits(ratio float64) float64 {
	switch e.Kind {
	case Ratio:
		return ratio
	case Const:
		return float64(e.Number.Num().BitLen() + e.Number.Denom().BitLen())
	case Neg:
		return e.X.bits(ratio)
	}
	return e.X.bits(ratio) + e.Y.bits(ratio)
}

// inDouble evaluates e without big numbers, which for a small N would cost more
// than the run. It returns the nearest float64, and a number with the sign of
// what that leaves out. That is NaN, and x means nothing, unless every operand
// is exact and far inside float64's range.
func (e *Expr) inDouble(R float64) (x, rest float64) {
	switch e.Kind {
	case Ratio:
		return R, 0
	case Const:
		if n := e.Number.Num(); e.Number.IsInt() && n.BitLen() <= 53 {
			return float64(n.Int64()), 0
		}
		return 0, math.NaN()
	case Neg:
		x, rest = e.X.inDouble(R)
		return -x, -rest
	}
	x, xRest := e.X.inDouble(R)
	y, yRest := e.Y.inDouble(R)
	switch {
	case xRest != 0 || yRest != 0 || !isSafe(x) || !isSafe(y):
		return 0, math.NaN()
	case e.Kind == Add:
		return twoSum(x, y)
	case e.Kind == Sub:
		return twoSum(x, -y)
	case e.Kind == Mul:
		return twoProduct(x, y)
	}
	return quoRest(x, y)
}
