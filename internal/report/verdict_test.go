package report

import (
	"strings"
	"testing"
)

// Invented findings show that the verdict claims no more than it is given.
func TestVerdictFollowsTheSearches(t *testing.T) {
	searches := func(firsts ...uint64) (all []Search) {
		for i, n := range firsts {
			s := Search{Subject: subjectOf(threeWays(double)[i]), Searched: "every N ≤ 50"}
			if n > 0 {
				s.N, s.Count, s.True, s.Exhaustive = &n, new(3*n), new(3*n+1), n <= 50
			}
			all = append(all, s)
		}
		return all
	}
	for _, c := range []struct {
		searches    []Search
		says, never string
	}{
		{searches(10, 20, 30), "first miscounts at N = 10 with coefficients (30 collisions for 31), N = 20 with quotient and N = 30 with reflection", "perhaps"},
		{searches(70, 80, 90), "N = 80 with quotient, and perhaps a smaller N: the search covered every N ≤ 50.", "first"},
		{searches(70, 20, 0), "first miscounts at N = 20 with quotient (60 collisions for 61). Every smaller N was stepped, or proved right. It miscounts N = 70", "at N = 70"},
		{searches(0, 0, 0), "float64 made no miscount with coefficients in a search of every N ≤ 50.", "N ="},
	} {
		if got := searchVerdict(c.searches); !strings.Contains(got, c.says) || strings.Contains(got, c.never) {
			t.Errorf("the verdict is %q, which should say %q and never %q", got, c.says, c.never)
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
