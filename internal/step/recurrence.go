package step

import "math/big"

// A Recurrence is a way to compute the velocities after the blocks meet. The
// three are equal in exact arithmetic, and round differently.
type Recurrence int

const (
	// Coefficients is a′ = p·a + q·b, b′ = r·a − p·b,
	// with p = (1−R)/(1+R), q = 2R/(1+R), r = 2/(1+R).
	Coefficients Recurrence = iota
	// Quotient is a′ = (d·a + e·b)/t, b′ = (2a − d·b)/t,
	// with d = 1−R, e = 2R, t = 1+R.
	Quotient
	// Reflection is u = (a + R·b)/t, a′ = 2u − a, b′ = 2u − b, with t = 1+R.
	Reflection
)

// String returns the name that --recurrence takes.
func (rec Recurrence) String() string {
	return [...]string{"coefficients", "quotient", "reflection"}[rec]
}

// A fraction is an exact constant, not reduced, with den > 0.
type fraction struct{ num, den *big.Int }

// constants returns the recurrence's constants for R = num/den, in the order
// p, q, r or d, e, t or R, t.
func (rec Recurrence) constants(num, den *big.Int) []fraction {
	twice := func(x *big.Int) *big.Int { return new(big.Int).Lsh(x, 1) }
	sum, difference := new(big.Int).Add(den, num), new(big.Int).Sub(den, num)
	switch rec {
	case Coefficients:
		return []fraction{{difference, sum}, {twice(num), sum}, {twice(den), sum}}
	case Quotient:
		return []fraction{{difference, den}, {twice(num), den}, {sum, den}}
	default:
		return []fraction{{num, den}, {sum, den}}
	}
}

// round rounds x once.
func (x fraction) round(bits uint, mode big.RoundingMode) *big.Float {
	z := new(big.Float).SetPrec(bits).SetMode(mode)
	return z.Quo(new(big.Float).SetInt(x.num), new(big.Float).SetInt(x.den))
}

// sticky returns a short number that rounds as x does in any format of at most
// 63 bits, whatever its exponent range. All of such a format's values and
// midpoints have 64 bits, so it is enough to lie between the same two 64-bit
// numbers as x.
func (x fraction) sticky() *big.Float {
	z := x.round(64, big.ToZero)
	if z.Acc() == big.Exact {
		return z
	}
	return z.SetPrec(192).Add(z, new(big.Float).SetMantExp(z, -100))
}

// roundedConstants returns the recurrence's constants, each rounded once to T.
func roundedConstants[T float](rec Recurrence, num, den *big.Int) (k [3]T) {
	for i, x := range rec.constants(num, den) {
		switch k := any(&k[i]).(type) {
		case *float32:
			*k, _ = x.sticky().Float32()
		case *float64:
			*k, _ = x.sticky().Float64()
		}
	}
	return k
}
