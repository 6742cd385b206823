package step

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

const (
	difference  = "s = a - b; b = b + exact(2/(1+R))*s; a = b - s"
	compensated = "s = a - b; y = exact(2/(1+R))*s - c; h = b + y; c = (h - b) - y; b = h; a = b - s"
	mixed       = "s = e4m3(a - b); b += e4m3(exact(2/(1+R)))*s; a = b - s"
	fixedPoint  = "s = a - b; b += round(exact(2/(1+R))*s*16)/16; a = b - s"
)

func TestNamedStepsAreElastic(t *testing.T) {
	for _, r := range recurrences {
		c, err := compile(r.text)
		if err == nil {
			err = c.check()
		}
		if err != nil || MustParse(r.name) != MustParse(r.text) {
			t.Errorf("%s: %v", r.name, err)
		}
	}
}

func TestSpellingsOfOneStep(t *testing.T) {
	want := MustParse(difference)
	for _, text := range []string{
		"\uFEFFs = a-b\r\n\r\n\tb = b + exact(2/(1+R))*s // the heavy block\r\na = b - s\r\n",
		"gap := a - b; b += exact(2.0/(1+R))*gap;; a = (b - gap);",
	} {
		if p, err := Parse(text); err != nil || p.Name != want.Name {
			t.Errorf("%q is %v, %v; want %v", text, p, err, want)
		}
	}
	if p := MustParse(compensated); p.Name == want.Name || len(p.Name) != len("step-123456") || fmt.Sprint(p.Vars) != "[a b c]" {
		t.Errorf("the compensated step is %v, and carries %v", p, p.Vars)
	}
}

func TestLabelsAndCastsNameAStep(t *testing.T) {
	for _, text := range []string{"kahan_2: " + compensated, "// a comment\nkahan_2:\r\n" + compensated} {
		if p := MustParse(text); p.Name != "kahan_2" || !p.Equal(MustParse(compensated)) {
			t.Errorf("%q is %v", text, p)
		}
	}
	if p, q := MustParse(mixed), MustParse(strings.ReplaceAll(mixed, "e4m3", "e4m3fn")); p.Name == q.Name || p.Equal(q) {
		t.Errorf("steps that cast to two formats are both %v", p)
	}
	if p := MustParse("round = round(a - b); b += exact(2/(1+R))*round; a = b - round"); len(p.Vars) != 2 {
		t.Errorf("a function's name is carried: %v", p.Vars)
	}
}

var badSteps = map[string]string{
	"fast":                              `unknown recurrence "fast"`,
	"a = b +":                           "column 8 of the step, at its end: expected operand, found the end",
	"a = b\nb = )":                      "line 2, column 5",
	"a = x":                             `column 5 of the step, at "x": unknown name "x"`,
	"a = sqrt(b)":                       `unknown function "sqrt"`,
	"a = exact(2*b)":                    `column 13 of the step, at "b)": exact takes only R and numbers`,
	"a = exact(fma(1, 2, 3))":           "exact takes only",
	"a = fma(a, b)":                     "three arguments",
	"a = round(a, b)":                   "round takes one argument",
	"a = float32()":                     "float32 takes one argument",
	"a = half(b)":                       `unknown function "half"; the nearest is float16`,
	"a = e1m3(b)":                       "from 2 to 30",
	"a = bigfloat(b)":                   "no one precision",
	"a = exact(float32(R))":             "exact takes only",
	"a = b; x: b = a":                   "one label, at its start",
	"x: y: a = b":                       "one label, at its start",
	"fused: " + difference:              "choose another label",
	"up: " + difference:                 "choose another label",
	"my step: " + difference:            "column 4",
	strings.Repeat("x", 25) + ": a = b": "24 characters",
	"a = 2(b)":                          "expected an operator",
	"a = b^2":                           "unknown operator ^",
	"a = b**2":                          "for a power",
	"a = +b":                            "the only sign",
	"a = 0x10":                          "decimal number",
	`a = "1"`:                           "decimal number",
	"a = 1e999999999999999999999":       "a number may have",
	"a, b = b":                          "differ in length",
	"a, b += b, a":                      "expected =",
	"R = 1":                             "cannot be assigned",
	"a++":                               "expected an assignment",
	"a = b }; func() { a = b":           "round brackets",
	"a = exact(1/(R-R))":                "column 5 of the step, at \"exact(1/(R-R))\": division by an exact zero",
	"a = b/(a-a)":                       "column 6 of the step, at \"/(a-a)\": division by an exact zero",
	"a, b = b, a":                       "at ratio 4, from a = 0 and b = -1, it gives a = -1 and b = 0, and should give a = -8/5 and b = -3/5",
	"u = (a+4*b)/5; a,b=2*u-a,2*u-b":    "not the elastic collision",

	difference + "; a += z; z = y; y = x; x = 1":         "not the elastic collision",
	"a = b" + strings.Repeat("+b", 201):                  "200 operations",
	"a = " + strings.Repeat("-(", 3000):                  "nested",
	"a = " + strings.Repeat("- ", 3000) + "b":            "200 operations",
	"a = " + strings.Repeat("9", 5000):                   "a number may have",
	"a = " + strings.Repeat("x", 5000):                   "unknown name",
	"a = " + strings.Repeat(" ", 1e6):                    "longer than",
	"x = 3" + strings.Repeat("; x = x*x", 150) + "; a=x": "too long to check",
}

func TestBadSteps(t *testing.T) {
	for text, want := range badSteps {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 400 {
			t.Errorf("%.50q: got %.500v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range badSteps {
		f.Add(text[:min(len(text), 500)])
	}
	for _, r := range recurrences {
		f.Add(r.text)
	}
	f.Add("x: " + mixed)
	f.Add(compensated)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(text)
		if err != nil {
			if message := err.Error(); utf8.RuneCountInString(message) > 600 || strings.Contains(message, "\n") {
				t.Errorf("the message is not one short line: %s", message)
			}
			return
		}
		for i, op := range p.Ops {
			if op.Kind >= Neg && max(op.X, op.Y, op.Z) >= i {
				t.Errorf("op %d of %v reads a later one", i, p.Ops)
			}
		}
	})
}
