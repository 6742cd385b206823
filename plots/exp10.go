package plots

import (
	"math"
	"math/big"
	"sync"

	"github.com/ALTree/bigfloat"
)

// library serialises calls of bigfloat, whose cache of π has no lock.
var library sync.Mutex

// exp10 returns 10^x for a finite x, which may be far beyond float64's range.
func exp10(x float64) *big.Float {
	const bits = 192 // ample for a power whose exponent is a float64
	library.Lock()
	defer library.Unlock()
	wide := func(v float64) *big.Float { return big.NewFloat(v).SetPrec(bits) }
	// The twos are taken out first, so that the cost does not grow with them. That
	// also avoids the arguments near −745 where Exp is off.
	ln2 := bigfloat.Log(wide(2))
	twos := math.Floor(x * (math.Ln10 / math.Ln2))
	rest := wide(x)
	rest.Mul(rest, bigfloat.Log(wide(10))).Sub(rest, ln2.Mul(ln2, wide(twos)))
	power := bigfloat.Exp(rest)
	return power.SetMantExp(power, int(twos))
}
