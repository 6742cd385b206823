package report

import (
	"math"
	"strings"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
)

// Invented findings show that the verdict claims no more than it is given.
func TestVerdictFollowsTheSearches(t *testing.T) {
	findings := func(firsts ...uint64) (f Findings) {
		for i, n := range firsts {
			s := Search{Subject: subjectOf(threeWays(double)[i]), Every: 50}
			if n > 0 {
				s.N, s.Count, s.True, s.Exhaustive = &n, new(3*n), new(3*n+1), n <= 50
			}
			f.Searches = append(f.Searches, s)
		}
		return f
	}
	for _, c := range []struct {
		Findings
		says, never string
	}{
		{findings(20, 10, 30), "wrong at N = 20 in float64. Every smaller N was simulated, or proved right.", "--budget"},
		{findings(20, 10, 30), "float64 first fails at anything from N = 10 to 30.", "may"},
		{findings(20, 20), "first fails at the same N", "anything"},
		{findings(20, 70, 30), "N = 20 in float64", "anything"},
		{findings(70, 20, 0), "float64 is right up to 50 and wrong at N = 70, and may first fail between them. A larger --budget", "Every smaller"},
		{findings(0, 0, 0), "float64 is right for every N up to 50.", "N ="},
	} {
		if got := c.whereVerdict(); !strings.Contains(got, c.says) || strings.Contains(got, c.never) {
			t.Errorf("the verdict is %q, which should say %q and never %q", got, c.says, c.never)
		}
	}
}

// The formula that the verdict gives is checked against the bound itself.
func TestFormulaForEnoughBits(t *testing.T) {
	for _, m := range append(threeWays(single), otherRoundings(double)...) {
		c := *newEnough(t.Context(), m, nil).Constant
		for _, n := range []uint64{100, 113, 1695, 2089946, 1e15} {
			margin, _ := collide.Margin(t.Context(), systemOf(n))
			enough, err := precision.BitsEnough(t.Context(), m, n)
			if formula := math.Log2(c * float64(n) * float64(n) / margin.Float64()); err != nil || formula > float64(enough)+0.01 || formula < float64(enough)-1.05 {
				t.Errorf("%s, N = %d: the formula gives %.2f bits, and the bound %d (%v)", m.Name(), n, formula, enough, err)
			}
		}
	}
	for _, step := range []collide.Recurrence{compensated, "s = float32(a - b); b = b + exact(2/(1+R))*s; a = b - s"} {
		if e := newEnough(t.Context(), collide.Method{Mode: collide.Float64, Recurrence: step}, nil); e.Constant != nil {
			t.Errorf("%s is given the constant %g", step, *e.Constant)
		}
	}
}

func TestTypesetting(t *testing.T) {
	typeset := newTypesetter()
	for text, want := range map[string]string{
		"6.1e+05 to 1e+07":  "6.1×10<sup>5</sup> to 10<sup>7</sup>",
		"-1.25e-07":         "−1.25×10<sup>−7</sup>",
		"off by -1e+11":     "off by −10<sup>11</sup>",
		"N^(1.5) at 10^k":   "<i>N</i><sup>1.5</sup> at 10<sup>k</sup>",
		"step-363e30 e5m2":  "step-363e30 e5m2",
		"16-bit <script> &": "16-bit &lt;script&gt; &amp;",
	} {
		if got := string(typeset(text)); got != want {
			t.Errorf("%q is set as %q, want %q", text, got, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	for _, c := range [][2]string{
		{plusMinus(1.4851, 0.0132), "1.485 ± 0.013"}, {plusMinus(1.52, 0.068), "1.52 ± 0.07"},
		{plusMinus(-2.14, 1.13), "-2.1 ± 1.1"}, {plusMinus(1.00001, 0), "1.000"},
		{atMost(0.4924), "0.5"}, {about(7.14), "7.1"}, {about(11_432), "11,000"}, {about(3.04e13), "3.0e+13"},
		{bound(4096), "4096"}, {bound(52_000_000), "5.2e+07"}, {bound(52_746_197), "52,746,197"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
