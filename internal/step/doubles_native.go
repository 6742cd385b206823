package step

import "math"

// evaluateNative fills in v in float64, to nearest.
func (d *doubles) evaluateNative(v []float64) {
	ops := d.Program.Ops
	for i := range ops {
		switch op := &ops[i]; op.Kind {
		case Neg:
			v[i] = -v[op.X]
		case Add:
			v[i] = v[op.X] + v[op.Y]
		case Sub:
			v[i] = v[op.X] - v[op.Y]
		case Mul:
			v[i] = v[op.X] * v[op.Y]
		case Quo:
			v[i] = v[op.X] / (v[op.Y] + 0) // the sum clears the sign of a zero
		case FMA:
			v[i] = math.FMA(v[op.X], v[op.Y], v[op.Z])
		case Cast:
			v[i] = d.cast(op.Z, v[op.X], 0)
		case Round:
			v[i] = math.RoundToEven(v[op.X])
		}
	}
}

// evaluateDirected fills in v in float64, rounded up, down or toward zero. Go rounds
// only to nearest, so each result is moved by the sign of what that leaves out. That
// sign is exact if nothing underflows, so an operand outside the safe range gives NaN.
func (d *doubles) evaluateDirected(v []float64) {
	ops := d.Program.Ops
	for i := range ops {
		op := &ops[i]
		if op.Kind < Neg {
			continue
		}
		x, y, rest := v[op.X], v[op.Y], 0.0
		if !isSafe(x) || !isSafe(y) || op.Kind == FMA && !isSafe(v[op.Z]) {
			v[i] = math.NaN()
			continue
		}
		switch op.Kind {
		case Neg:
			x = -x
		case Add:
			x, rest = twoSum(x, y)
		case Sub:
			x, rest = twoSum(x, -y)
		case Mul:
			x, rest = twoProduct(x, y)
		case Quo:
			x, rest = quoRest(x, y)
		case FMA:
			x, rest = fmaRest(x, y, v[op.Z])
		case Cast:
			x = d.cast(op.Z, x, 0)
		case Round:
			x = math.RoundToEven(x)
		}
		if math.Abs(rest) > 0 {
			x = math.Float64frombits(truncated(x, rest) + d.Rounding.bias(x < 0, 0, 0)&1)
		}
		v[i] = x
	}
}

// twoProduct returns the float64 nearest x·y, and exactly what that leaves out.
func twoProduct(x, y float64) (product, rest float64) {
	product = float64(x * y)
	return product, math.FMA(x, y, -product)
}

// fmaRest returns the float64 nearest x·y + z, and a number with the sign of what that
// leaves out. Boldo and Muller show, in "Exact and approximated error of the FMA"
// (2011), that only the last sum here is rounded.
func fmaRest(x, y, z float64) (result, rest float64) {
	result = math.FMA(x, y, z)
	product, productRest := twoProduct(x, y)
	term, termRest := twoSum(z, productRest)
	sum, sumRest := twoSum(product, term)
	return result, sum - result + sumRest + termRest
}
