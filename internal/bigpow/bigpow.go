// Package bigpow takes powers beyond float64's range. It is the only caller of
// ALTree/bigfloat, which gives no error bounds, so nothing certified may depend on it.
package bigpow

import (
	"math"
	"math/big"
	"sync"

	"github.com/ALTree/bigfloat"
)

// library serialises calls of bigfloat, whose cache of π has no lock.
var library sync.Mutex

// wide has ample bits for a power whose exponent is a float64.
func wide(v float64) *big.Float { return big.NewFloat(v).SetPrec(192) }

// Exp10 returns 10^x for a finite x, which may be far beyond float64's range.
func Exp10(x float64) *big.Float {
	library.Lock()
	defer library.Unlock()
	// The twos are taken out first, so that the cost does not grow with them. That
	// also avoids the arguments near −745 where Exp is off.
	ln2 := bigfloat.Log(wide(2))
	twos := math.Floor(x * (math.Ln10 / math.Ln2))
	rest := wide(x)
	rest.Mul(rest, bigfloat.Log(wide(10))).Sub(rest, ln2.Mul(ln2, wide(twos)))
	power := bigfloat.Exp(rest)
	return power.SetMantExp(power, int(twos))
}

// Roots returns the function that gives x^(i/n), for x > 0 and i ≥ 0.
func Roots(x *big.Float, n int) func(i int) *big.Float {
	library.Lock()
	defer library.Unlock()
	root := bigfloat.Pow(wide(0).Set(x), wide(0).Quo(wide(1), wide(float64(n))))
	return func(i int) *big.Float {
		z := wide(1)
		for square := wide(0).Set(root); i > 0; i /= 2 {
			if i%2 == 1 {
				z.Mul(z, square)
			}
			square.Mul(square, square)
		}
		return z
	}
}
