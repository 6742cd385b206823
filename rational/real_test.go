package rational

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

func TestRealsAgainstPublishedDigits(t *testing.T) {
	for text, want := range map[string]string{
		"pi": "3.141592653589793238462643383279502884197", "e": "2.718281828459045235360287471352662497757",
		"φ": "1.618033988749894848204586834365638117720", "-sqrt(2)": "-1.414213562373095048801688724209698078570",
		"5+2*sqrt(5)": "9.472135954999579392818347337462552470881", "pi^-2": "0.1013211836423377714438794632097276389044",
		"sqrt(pi)": "1.772453850905516027298167483341145182798", "(e+1e-300-e)*1e300/3": "0.3333333333333333333333333333333333333333",
		"sqrt(2)^3": "2.828427124746190097603377448419396157139", "pi-pi+1/7": "0.1428571428571428571428571428571428571429",
	} {
		x, err := ParseReal(text)
		if err != nil {
			t.Fatal(err)
		}
		e, _ := x.Enclose(t.Context(), 200)
		if got, ok := e.Decimal(40); !ok || got.Cmp(MustParse(want)) != 0 || math.Abs(x.Log10()-got.Log10()) > 1e-12 || x.Sign() != got.Sign() {
			t.Errorf("%s is %v, of size %g", text, e, x.Log10())
		}
		for bits := uint(8); bits < 100; bits += 13 {
			if low, high, _ := x.Between(t.Context(), bits); low.Cmp(MustParse(want)) > 0 || high.Cmp(MustParse(want)) < 0 {
				t.Errorf("%s is not between %v and %v", text, low, high)
			}
		}
	}
}

// expression draws a text and its value. Some of its sums are too long to be built at once.
func expression(t *rapid.T, depth int) (string, *big.Rat) {
	if depth == 0 {
		n, tens := rapid.Int64Range(-20, 20).Draw(t, "n"), rapid.SampledFrom([]int{0, 0, 0, 0, 0, 0, 0, 0, 1, -2, 30, 20_100}).Draw(t, "tens")
		text := fmt.Sprintf("%de%d", n, tens)
		x, _ := new(big.Rat).SetString(text)
		return text, x
	}
	a, x := expression(t, depth-1)
	b, y := expression(t, rapid.IntRange(0, depth-1).Draw(t, "depth"))
	switch op := rapid.IntRange(0, 3).Draw(t, "op"); {
	case op == 0:
		return "(" + a + "-" + b + ")", x.Sub(x, y)
	case op == 1:
		return "(" + a + "*" + b + ")", x.Mul(x, y)
	case op == 2 && y.Sign() != 0:
		return "(" + a + "/" + b + ")", x.Quo(x, y)
	}
	return "(" + a + " + " + b + ")", x.Add(x, y)
}

func TestSumsAgainstBigRat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, want := expression(t, 2)
		x, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		x.text = ""
		written, _ := x.MarshalText()
		if exact := FromRat(want); x.Cmp(exact) != 0 || MustParse(string(written)).Cmp(exact) != 0 || math.Abs(x.Log10()-exact.Log10()) > 1e-9 {
			t.Fatalf("%s is misread", text)
		}
	})
}

// FuzzReal checks that a real is refused or has the sign and the size that it claims.
func FuzzReal(f *testing.F) {
	for _, text := range []string{"pi", "5+2*sqrt(5)", "(e-phi)^-3/sqrt(2)", "sqrt(sqrt(2)-1)*-π²", "1/(pi-355/113)"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		x, err := ParseReal(text)
		if err != nil {
			return
		}
		e, _ := x.Enclose(t.Context(), 64)
		if sign, ok := e.Sign(); !ok || sign != x.Sign() || math.Abs(e.log10()-x.Log10()) > 1e3 {
			t.Fatalf("%q is %v, with sign %d and size %g", text, e, x.Sign(), x.Log10())
		}
	})
}
