package collide

import (
	"context"
	"math"
	"math/big"

	"example.com/galperin/internal/step"
	"example.com/galperin/rational"
)

func formulaCost(s System, f step.Format) Cost {
	bits := float64(f.Bits)
	// Two quotients in big.Float cost about as much as four collisions do.
	quotients := Cost(4 * step.Arithmetic{Format: f, Program: step.MustParse(string(Quotient))}.Seconds())
	return givenPiCost(s) + turnsCost(s, bits) + quotients
}

// formula evaluates ⌈π/arctan(1/N)⌉ − 1 as a hasty program would: N, π and the
// result of each operation are rounded to the format, and nothing is checked.
// A quotient that is not finite is reported as not ending.
func formula(ctx context.Context, s System, f step.Format) (*big.Int, error) {
	n := s.root()(f.Bits + guard).Mid()
	var turns *big.Float
	switch f {
	case step.Float32:
		n32, _ := n.Float32()
		turns = big.NewFloat(float64(hardwareFormula(n32)))
	case step.Float64:
		n64, _ := n.Float64()
		turns = big.NewFloat(hardwareFormula(n64))
	default:
		var err error
		if turns, err = bigFormula(ctx, n, f); err != nil {
			return nil, err
		}
	}
	if turns.IsInf() {
		return nil, ErrDoesNotEnd
	}
	count, accuracy := turns.Int(nil)
	if accuracy == big.Exact {
		count.Sub(count, one)
	}
	return count, nil
}

func hardwareFormula[F float32 | float64](n F) F {
	return F(math.Pi) / F(math.Atan(float64(1/n)))
}

func bigFormula(ctx context.Context, n *big.Float, f step.Format) (*big.Float, error) {
	round := func(x *big.Float) *big.Float { return f.Quo(x, big.NewFloat(1)) }
	tangent := f.Quo(big.NewFloat(1), round(n))
	if tangent.Sign() == 0 || tangent.IsInf() && f.NoInfinity {
		return tangent.SetInf(false), nil
	}
	pi, err := new(piSource).get(ctx, f.Bits+guard)
	if err != nil {
		return nil, err
	}
	theta := pi.Shift(-1)
	if !tangent.IsInf() {
		mantissa := new(big.Float)
		exponent := tangent.MantExp(mantissa)
		units, _ := mantissa.SetMantExp(mantissa, int(f.Bits)).Int(nil)
		if theta, err = rational.Arctan(ctx, rational.Exactly(units).Shift(exponent-int(f.Bits)), f.Bits+guard); err != nil {
			return nil, err
		}
	}
	return f.Quo(round(pi.Mid()), round(theta.Mid())), nil
}
