// Package bigmul gives fast products, quotients, roots and decimal digits of
// huge integers. Every function is safe for concurrent use, leaves its
// arguments alone and returns a fresh value.
package bigmul

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/remyoudompheng/bigfft"
)

// Mul returns x·y.
func Mul(x, y *big.Int) *big.Int { return bigfft.Mul(x, y) }

// Pow returns x^n.
func Pow(x *big.Int, n uint64) *big.Int {
	twos := x.TrailingZeroBits()
	odd := new(big.Int).Rsh(x, twos)
	z := big.NewInt(1)
	for i := bits.Len64(n) - 1; i >= 0; i-- {
		z = Mul(z, z)
		if n>>i&1 == 1 {
			z = Mul(z, odd)
		}
	}
	return z.Lsh(z, twos*uint(n))
}

// Quo returns ⌊x/y⌋ for x ≥ 0 and y > 0.
func Quo(x, y *big.Int) *big.Int { return new(big.Int).Quo(x, y) }

// QuoNear returns an integer less than 2 away from x/y, for x ≥ 0 and y > 0.
func QuoNear(x, y *big.Int) *big.Int { return Quo(x, y) }

// Sqrt returns ⌊√x⌋ for x ≥ 0.
func Sqrt(x *big.Int) *big.Int { return new(big.Int).Sqrt(x) }

// Decimal returns x in base ten.
func Decimal(x *big.Int) string { return x.String() }

// ParseDecimal returns the number that a run of ASCII digits spells.
func ParseDecimal(digits string) *big.Int {
	if digits == "" {
		return new(big.Int)
	}
	return bigfft.FromDecimalString(digits)
}

// MulSeconds is the nominal time of one product of two integers of that many bits.
func MulSeconds(bits float64) float64 {
	words := max(bits, 64) / 64
	return 30e-9 + min(0.8e-9*words*words, 4e-9*words*math.Log2(words+2))
}
