package precision

import (
	"slices"

	"example.com/galperin/internal/step"
)

// A linear is the exact value of one operation of a step, as l[0]·a + l[1]·b +
// l[2], where a and b are the velocities as the step begins.
type linear [3]function

func constantLinear(f function) linear { return linear{zeroFunction, zeroFunction, f} }

func (l linear) isConstant() bool { return l[0].isZero() && l[1].isZero() }

func (l linear) add(m linear) linear {
	return linear{l[0].add(m[0]), l[1].add(m[1]), l[2].add(m[2])}
}

func (l linear) scale(f function) linear { return linear{l[0].mul(f), l[1].mul(f), l[2].mul(f)} }

func (l linear) neg() linear { return linear{l[0].neg(), l[1].neg(), l[2].neg()} }

func (l linear) equal(m linear) bool { return slices.EqualFunc(l[:], m[:], function.equal) }

// Why a step has no bound in any format.
var (
	errCarriesState = noBound("the step carries state from one collision to the next")
	errNotLinear    = noBound("the step multiplies two velocities, or divides by one")
	errTooLong      = noBound("the step's constants are too long, or of too high a degree in R")
	errNotElastic   = noBound("the step is not the elastic collision at every ratio")
)

// A linearStep is a step that has been worked through in exact algebra.
type linearStep struct {
	values   []linear   // one for each operation
	divisors []function // all that the constants divide by
}

// linearize works through p, and checks that it is the elastic collision as an
// identity in a, b and R. The parser only tries some values.
func linearize(p *step.Program) (s linearStep, err error) {
	if len(p.Vars) > 2 {
		return s, errCarriesState
	}
	for _, op := range p.Ops {
		value, err := s.value(p, op)
		if err != nil {
			return s, err
		}
		if slices.ContainsFunc(value[:], function.isTooLong) {
			return s, errTooLong
		}
		s.values = append(s.values, value)
	}
	// Each velocity is reflected in that of the centre of mass.
	a, b := s.values[0], s.values[1]
	centre := a.add(b.scale(ratioFunction)).scale(oneFunction.add(ratioFunction).inverse())
	for i, before := range []linear{a, b} {
		if !s.values[p.Next[i]].add(before).equal(centre.add(centre)) {
			return s, errNotElastic
		}
	}
	return s, nil
}

func (s *linearStep) value(p *step.Program, op step.Op) (linear, error) {
	v := s.values
	switch op.Kind {
	case step.Var:
		l := constantLinear(zeroFunction)
		l[op.X] = oneFunction
		return l, nil
	case step.Const:
		f, err := s.constant(p.Exprs[op.X])
		return constantLinear(f), err
	case step.Neg:
		return v[op.X].neg(), nil
	case step.Cast, step.Round: // all that they change is error
		return v[op.X], nil
	case step.Add:
		return v[op.X].add(v[op.Y]), nil
	case step.Sub:
		return v[op.X].add(v[op.Y].neg()), nil
	case step.Quo:
		if v[op.Y].isConstant() && !v[op.Y][2].isZero() {
			return v[op.X].scale(v[op.Y][2].inverse()), nil
		}
	case step.Mul, step.FMA:
		if x, k := s.factors(op); v[k].isConstant() {
			product := v[x].scale(v[k][2])
			if op.Kind == step.FMA {
				product = product.add(v[op.Z])
			}
			return product, nil
		}
	}
	return linear{}, errNotLinear
}

// factors returns the operands of a product, with a constant second if it has one.
func (s *linearStep) factors(op step.Op) (x, k int) {
	if s.values[op.Y].isConstant() {
		return op.X, op.Y
	}
	return op.Y, op.X
}

func (s *linearStep) constant(e *step.Expr) (z function, err error) {
	var operands [2]function
	for i, operand := range []*step.Expr{e.X, e.Y} {
		if operand != nil && err == nil {
			operands[i], err = s.constant(operand)
		}
	}
	if err != nil {
		return z, err
	}
	switch x, y := operands[0], operands[1]; e.Kind {
	case step.Ratio:
		z = ratioFunction
	case step.Const:
		z = constantFunction(e.Number)
	case step.Neg:
		z = x.neg()
	case step.Add:
		z = x.add(y)
	case step.Sub:
		z = x.add(y.neg())
	case step.Mul:
		z = x.mul(y)
	case step.Quo:
		if y.isZero() {
			return z, errDivisor
		}
		z, s.divisors = x.mul(y.inverse()), append(s.divisors, y)
	}
	if z.isTooLong() {
		return z, errTooLong
	}
	return z, nil
}
