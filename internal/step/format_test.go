package step

import (
	"math/big"
	"slices"
	"strings"
	"testing"
)

// The counts are from ml_dtypes 0.5.4.
func TestKnownCountsInEightBits(t *testing.T) {
	for _, c := range []struct {
		format, step string
		want         []uint64
	}{
		{"e4m3fn", "coefficients", []uint64{3, 6, 10, 12, 16, 17, 21, 25}},
		{"e4m3", "coefficients", []uint64{3, 6, 10, 12, 16, 17, 21, 25}},
		{"e5m2", "coefficients", []uint64{3, 7, 9, 11, 16, 19, 22, 26}},
		{"e4m3fn", "quotient", []uint64{3, 6, 9, 12, 15, 19, 22, 0}},
		{"e4m3", "quotient", []uint64{3, 6, 9, 12, 15, 0, 0, 0}},
		{"e5m2", "quotient", []uint64{3, 6, 9, 13, 16, 18, 23, 26}},
	} {
		if got, _ := arithmetic(formatNamed(c.format), Nearest, c.step).Counts(t.Context(), span(1, 8), nil); !slices.Equal(got, c.want) {
			t.Errorf("%s with %s counts %v, want %v", c.format, c.step, got, c.want)
		}
	}
}

// Dividing by what has overflowed gives 0 in a format with infinities.
func TestOverflowIsNotANumberInE4M3FN(t *testing.T) {
	for _, c := range []struct {
		format, huge string
		ends         bool
	}{
		{"e4m3", "1000", true}, {"e4m3fn", "1000", false},
		{"e4m3", "(100*100)", true}, {"e4m3fn", "(100*100)", false},
		{"float32", "e4m3(1000)", true}, {"float32", "e4m3fn(1000)", false},
		{"e4m3fn", "e4m3(400)", false},
	} {
		p, _ := compile(difference + "; a += 1/" + c.huge)
		if r := run(t, Arithmetic{Format: formatNamed(c.format), Program: p.Program}, withN(1)); r.Ends != c.ends {
			t.Errorf("dividing by %s in %s: %v", c.huge, c.format, r)
		}
	}
}

func TestHoldsAgreesWithTheValues(t *testing.T) {
	var holders []Format
	for _, name := range strings.Fields("e4m3fn e4m3 e5m2 e3m4 e2m5 e6m1 e5m3 e4m4 e3m9 tf32") {
		holders = append(holders, formatNamed(name))
	}
	for _, f := range append(holders, Big(3), Big(4)) {
		for _, g := range holders[:6] {
			lost := slices.ContainsFunc(valuesOf(g), func(x *big.Float) bool { return !equal(roundExactly(ratOf(x), f, Nearest, 0), ratOf(x)) })
			if f.Holds(g) == lost {
				t.Errorf("%v holds %v: %v", f, g, f.Holds(g))
			}
		}
	}
}

func TestAdvice(t *testing.T) {
	for name, want := range map[string]string{
		"fp8": "is e4m3fn or e5m2", "half": "is float16", "double": "is float64", "long double": "is float80",
		"posit16": "no posits or decimal formats, and the nearest is float16", "flaot32": "is float32",
		"E5M2": "is e5m2", "TF32": "is tf32", "float8_e4m3fn": "is e4m3fn", "e5m2fnuz": "is e5m2",
		"e1m3": "from 2 to 30", "e31m3": "from 2 to 30", "e5m0": "from 1 to", "e8m1000000000": "from 1 to", "e8m99999999999999999999": "from 1 to",
		"e5m2 ": "is e5m2", "e+5m2": "", "fast": "",
	} {
		if _, ok := FormatNamed(name); ok || !strings.Contains(Advice(name), want) || want == "" && Advice(name) != "" {
			t.Errorf("%q is a format: %v; its advice is %q, want %q", name, ok, Advice(name), want)
		}
	}
}
