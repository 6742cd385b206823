package rational

import (
	"errors"
	"flag"
	"math"
	"math/big"
	"os"
	"strings"
	"testing"

	"example.com/galperin/internal/testenv"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.checks", testenv.Cases("200", "1000"))
	flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

var grammar = map[string]string{
	"113": "113", "2.5": "5/2", "22/7": "22/7", "1e6": "1000000", "1E+6": "1000000",
	"1.5e-3": "3/2000", "10^6": "1000000", "10**6": "1000000", "100^5": "10000000000",
	"1_000": "1000", "1,000,000": "1000000", "1,034.5": "2069/2", "2,089,946": "2089946", " \t7\r\n": "7",
	"010": "10", "007/08": "7/8", ".5": "1/2", "5.": "5", "+3": "3", "-2^2": "-4",
	"2^3^2": "512", "2^-2": "1/4", "10^1e1": "10000000000", "1.5^2": "9/4", "10^3/10^5": "1/100",
	"0": "0", "0e999999999999": "0", "0^5": "0", "1^1e18": "1", "6/-4": "-3/2", "2^2.0": "4",
	"16*100^2": "160000", "2*10**2*3": "600", "1/2*3": "3/2", "3*5/2": "15/2", "-2*-3": "6", "7*0": "0",
	"100^7-1": "99999999999999", "1-1e-3": "999/1000", "1 - 1e-3": "999/1000", "1 -.5": "1/2", "1--1": "2", "-1+-1": "-2", "1e+1+1": "11",
	"1/2-1/3": "1/6", "1+2*3^2": "19", "(1+2)*3": "9", "(-2)^3": "-8", "-(1-3)^2": "-4", "2^(1+2)": "8", "2^-1+1": "3/2", "1/2*3/4": "3/8",
	"(1/2)/3": "1/6", "3-2-1": "0", "0+5": "5", "5-0": "5", "1e30000+1-1e30000": "1", "1e1000000000-1e1000000000": "0",
	"10⁴": "10000", "2.5×10⁻³": "1/400", "10¹²-1": "999999999999", "-2²": "-4", "(1+1)³": "8",
	"sqrt(4)": "2", "SQRT( 0.25 )": "1/2", "sqrt(2)*sqrt(8)": "4", "-sqrt(3)^2": "-3", "sqrt(12)/-sqrt(3)": "-2", "0*pi": "0", "e^0": "1", "0*e-1": "-1",
}

func TestParse(t *testing.T) {
	for text, want := range grammar {
		x, err := Parse(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := x.Rat().RatString(); got != want || x.String() != strings.TrimSpace(text) {
			t.Errorf("%q = %s, written %q; want %s", text, got, x, want)
		}
	}
}

var refused = map[string]string{
	"": "empty", "abc": "'a' does not belong", "1,5": "comma", "10,100": `write "10100" for one`, "100,200,300": "several", "1,234.5": "several",
	"0,123": "comma", "1,0000": "comma", "1,0_0": "comma",
	"0x10": "hexadecimal", "NaN": "NaN", "-Inf": "infinity", "1/0": "divides by zero", "0^-1": "divides by zero",
	"1/2/3": "more than one /", "1 000": "space", "1e": "missing", ".": "missing", "2^": "missing",
	"2^0.5": "must be an integer", "0^0": "no value", "_1": "underscore", "1__0": "underscore",
	"1.2.3": "'.' does not belong", "1O0": "'O' does not belong", "--1": "two signs", "٣": "does not belong",
	"2*": "missing", "*2": "missing", "2***3": "missing", "sqrt(3)": "irrational", strings.Repeat("2*", 1000) + "2": "factors",
	"pi": "try 355/113", "-e": "try -2721/1001", "pi*1e1000000000": "try 3.1415926535897932e+1000000000", "2pi": "2*pi", "2(3)": "operator", "(1": "not closed", "1)": "not opened", "()": "missing", "1+": "missing",
	"sqrt(-1)": "root of a negative", "sqrt(3-pi)": "root of a negative", "sqrt(pi-pi)": "may be 0", "1/(phi^2-phi-1)": "divides by something that may be 0",
	"(e-e)^-1": "may be 0", "pi-pi": "may be 0", "1/(1-1)": "divides by zero", "2^pi": "must be an integer", "sqrt 2": "brackets", "²": "missing", "2⁻": "missing",
	strings.Repeat("(", 51) + "1" + strings.Repeat(")", 51): "over 50 deep", strings.Repeat("pi+", 100) + "pi": "constants",
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for text, want := range refused {
		if _, err := Parse(text); !errors.Is(err, ErrSyntax) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a syntax error with %q", text, err, want)
		}
	}
}

func TestTheLimitIsCheckedBeforeBuilding(t *testing.T) {
	for _, text := range []string{"1e9999999999", "9^9^9^9", "1e-99999999999", "1e2100000000", "10^21e8", "2^1e400", "1e1500000000/1e-1500000000", "1e1500000000*1e1500000000",
		"1e1500000000+1e-1500000000", "pi^1e10", "1e1000000000+1-1e1000000000"} {
		if _, err := Parse(text); !errors.Is(err, ErrTooLong) {
			t.Errorf("%q: got %v", text, err)
		}
	}
	for text, want := range map[string]float64{"1e2099999999": 2099999999, "100^1e9": 2e9, "1e-2099999999": -2099999999, "1e1000000000+1": 1e9} {
		if x, err := Parse(text); err != nil || math.Abs(x.Log10()-want) > 1e-6 {
			t.Errorf("%q: size %g, error %v", text, x.Log10(), err)
		}
	}
}

func TestIntAndFloat64(t *testing.T) {
	for text, want := range map[string]string{"2.50e1": "25", "-6/3": "-2", "0": "0", "5/2": "<nil>", "1e-100000000": "<nil>"} {
		if n, ok := MustParse(text).Int(); n.String() != want || ok != (n != nil) {
			t.Errorf("%s: got %v, %v", text, n, ok)
		}
	}
	for text, want := range map[string]float64{"0.1": 0.1, "-22/7": -22.0 / 7, "1e-100000000": 0, "0": 0} {
		if got := MustParse(text).Float64(); got != want {
			t.Errorf("%s: got %g", text, got)
		}
	}
}

// FuzzParse checks that any text is read or refused by name, and that what
// math/big also reads in decimal has the same value.
func FuzzParse(f *testing.F) {
	for _, texts := range []map[string]string{grammar, refused} {
		for text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		x, err := Parse(text)
		if err != nil {
			if errors.Is(err, ErrSyntax) == errors.Is(err, ErrTooLong) {
				t.Fatalf("%q: %v is of no one kind", text, err)
			}
			return
		}
		if num, den := x.Size(); num+den > 2000 || strings.Count(text, "(") >= maxDepth {
			return
		}
		if back, err := Parse(x.Neg().String()); err != nil || back.Rat().Cmp(x.Neg().Rat()) != 0 {
			t.Fatalf("the negative of %q is written %q", text, x.Neg())
		}
		if x.Sign() == 0 || strings.Contains(text, "/") { // math/big reads 010/8 as octal
			return
		}
		if want, ok := new(big.Rat).SetString(text); ok && want.Cmp(x.Rat()) != 0 {
			t.Fatalf("%q = %v, and math/big reads %v", text, x.Rat(), want)
		}
	})
}
