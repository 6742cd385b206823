package plots

import (
	"context"
	"math"
	"math/big"
	"strings"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// A radix is the base of a table of digits.
type radix struct {
	name  string
	whole *big.Int   // nil unless it is an integer
	value *big.Float // to the precision of the table
	log10 float64
}

func newRadix(ctx context.Context, base rational.Real, bits uint) (r radix, err error) {
	r.name, r.whole = scene.Base(base)
	if r.log10 = base.Log10(); r.whole != nil {
		r.name, r.value = grouped(r.whole, 12), new(big.Float).SetInt(r.whole)
		return r, nil
	}
	enclosure, err := base.Enclose(ctx, bits)
	r.name, r.value = minus(r.name), enclosure.Mid()
	return r, err
}

func (r radix) isTen() bool { return r.whole != nil && r.whole.Cmp(big.NewInt(10)) == 0 }

// expand returns count/base^last to last places, in a base that is no integer: first all
// before the point, and then each digit. Each is the greatest that fits, as in any base.
// There are none in a base so near 1 that thousands would come before the point.
func (r radix) expand(count *big.Int, last int) []string {
	digits := make([]string, last+1)
	size := numtext.Log10(new(big.Float).SetInt(count)) / r.log10
	if !(r.log10 > 0 && size < float64(last)+2000) {
		return digits
	}
	// An expansion that ends, as an integer's does in base φ, must not fall short by a rounding.
	rest := new(big.Float).SetPrec(uint(count.BitLen()) + 100).SetInt(count)
	rest.Add(rest, big.NewFloat(math.Ldexp(1, -50)))
	places := 0
	for ; rest.Cmp(r.value) >= 0 || places < last; places++ {
		rest.Quo(rest, r.value)
	}
	var before strings.Builder
	for k := last - places; k <= last; k++ {
		digit, _ := rest.Int(nil)
		if rest.Sub(rest, new(big.Float).SetInt(digit)).Mul(rest, r.value); k <= 0 {
			before.WriteString(bigmul.Decimal(digit))
		} else {
			digits[k] = bigmul.Decimal(digit)
		}
	}
	digits[0] = shortened(before.String(), 6) + "."
	return digits
}
