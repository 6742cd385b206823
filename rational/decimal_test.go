package rational

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

func TestDecimalsOfFloatsMatchFmt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Short mantissas give ties.
		mantissa := rapid.Int64Range(1, 1<<rapid.IntRange(1, 53).Draw(t, "length")).Draw(t, "mantissa")
		mantissa *= rapid.SampledFrom([]int64{1, -1}).Draw(t, "sign")
		exp, digits := rapid.IntRange(-300, 300).Draw(t, "exp"), rapid.IntRange(1, 25).Draw(t, "digits")
		f := math.Ldexp(float64(mantissa), exp)
		exact := FromRat(new(big.Rat).SetFloat64(f))
		scientific := fmt.Sprintf("%.*e", digits-1, f)
		if got := exact.Scientific(digits); got != scientific {
			t.Fatalf("Scientific = %s, want %s", got, scientific)
		}
		enclosed, ok := Exactly(big.NewInt(mantissa)).Shift(exp).Decimal(digits)
		want, _ := new(big.Rat).SetString(scientific)
		for _, got := range []Number{enclosed, exact.Round(digits)} {
			if !ok || got.Rat().Cmp(want) != 0 || MustParse(got.String()).Rat().Cmp(want) != 0 {
				t.Fatalf("got %s = %v (%v), want %s", got, got.Rat(), ok, scientific)
			}
		}
	})
}

func TestDecimalIsDecidedJustWhenBothEndsRoundAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, digits := drawEnclosure(t), rapid.IntRange(1, 40).Draw(t, "digits")
		e := ends(x)
		low, high := FromRat(e[0]).Round(digits), FromRat(e[1]).Round(digits)
		if got, ok := x.Decimal(digits); ok != (low.String() == high.String()) || ok && got.String() != low.String() {
			t.Fatalf("from %s to %s: got %s, %v", low, high, got, ok)
		}
	})
}

func TestDecimalNearATie(t *testing.T) {
	for text, want := range map[string]string{
		"1.2500000000000001": "1.3", "1.2499999999999999": "1.2", "-1.2500000000000001": "-1.3",
		"1.2500000000000001e40": "1.3e+40", "9.9500000001": "10", "99.500000001": "1e+02",
		"0.00012500001": "0.00013", "0.000012500001": "1.3e-05",
	} {
		num, den := MustParse(text).Fraction()
		if got, ok := Enclose(num, den, 200).Decimal(2); !ok || got.String() != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, ok, want)
		}
	}
}
