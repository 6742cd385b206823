package problem

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/internal/puzzle/dice"
	"example.com/galperin/internal/testenv"
)

func parse(t *testing.T, name, input string) Case {
	t.Helper()
	p, err := Named(name)
	if err != nil {
		t.Fatal(err)
	}
	c, err := p.Parse(input)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestKnownCounts(t *testing.T) {
	for n, want := range map[collideCase]string{1: "3\n", 6: "19\n", 7: "22\n", 28: "88\n", 113: "355\n", 120: "376\n", 500: "1570\n"} {
		if got := n.Output(); got != want {
			t.Errorf("N = %d: got %q, want %q", n, got, want)
		}
	}
}

func TestTrialsAreLegalCleanAndRepeatable(t *testing.T) {
	clean := regexp.MustCompile(`^(\d+( \d+)*\n)+$`)
	inputs := func(cases []Case) (all []string) {
		for _, c := range cases {
			all = append(all, c.Input())
		}
		return all
	}
	for _, p := range All() {
		trials := inputs(p.Trials(7))
		for _, input := range trials {
			if c, err := p.Parse(input); err != nil || c.Input() != input || !clean.MatchString(input) {
				t.Fatalf("%s: %q: %v", p.Name, input, err)
			}
		}
		if len(trials) < 250 || !slices.Equal(trials, inputs(p.Trials(7))) {
			t.Errorf("%s: %d trials, or they differ for one seed", p.Name, len(trials))
		}
		if same := slices.Equal(trials, inputs(p.Trials(8))); same != p.Exhaustive {
			t.Errorf("%s: the same trials for another seed: %v", p.Name, same)
		}
		for _, test := range p.Tests(7) {
			if !slices.Contains(trials, test.Case.Input()) {
				t.Errorf("%s: %s is not among the trials", p.Name, test.Name)
			}
		}
	}
}

func TestDiceEdgesUseTheirEdges(t *testing.T) {
	for seed := range testenv.Cases[uint64](10, 50) {
		largest := 0
		for _, test := range diceProblem().Tests(seed) {
			c := test.Case.(diceCase)
			if slices.Max(slices.Concat(c.Board...)) > 9 {
				t.Errorf("seed %d, %s: a cell is above 9", seed, test.Name)
			}
			if n := len(c.Moves); n == dice.MaxMoves && c.withMoves(c.Moves[:n-1]).Output() == c.Output() {
				t.Errorf("seed %d, %s: the last move changes nothing", seed, test.Name)
			}
			if c.rows() == dice.MaxSide && c.cols() == dice.MaxSide && len(c.Moves) == dice.MaxMoves {
				largest++
				if c.cropped().Input() != c.Input() {
					t.Errorf("seed %d, %s: the die misses a side", seed, test.Name)
				}
			}
		}
		if largest == 0 {
			t.Errorf("seed %d: no test is the largest", seed)
		}
	}
}

func TestCheck(t *testing.T) {
	walk := parse(t, "dice", "1 4 0 0 4  0 7 0 0  1 3 1 1") // prints 0 0 7
	stuck := parse(t, "dice", "1 1 0 0 1  0  1")
	board := parse(t, "flip", strings.Repeat("0 ", 362))
	for _, test := range []struct {
		c         Case
		output    string
		message   string
		malformed bool
	}{
		{walk, "0 \r\n\n0\t7", "", false},
		{stuck, "\n", "", false},
		{walk, "0 1 7", "the top face after move 3 (east, onto row 0, column 2): expected 0, found 1", false},
		{walk, "0 0", "the top face after move 4 (east, onto row 0, column 3): expected 7, but the output ends", false},
		{walk, "0 0 7 -7", "expected nothing after the top face after move 4 (east, onto row 0, column 3), found -7", false},
		{stuck, "0", "expected no output, found 0", false},
		{stuck, "done\a", `expected no output, found "done\a", which is not a plain integer`, true},
		{board, strings.Repeat("0 ", 20) + "1", "the stone at row 2, column 2: expected 0, found 1", false},
		{collideCase(7), strings.Repeat("2", 99), "the count for N = 7: expected 22, found 222222222222…222222222222", false},
		{collideCase(7), "22.0", `the count for N = 7: expected 22, found "22.0", which is not a plain integer`, true},
		{collideCase(7), "22\u00a0", `the count for N = 7: expected 22, found "22\u00a0", which is not a plain integer`, true},
		{collideCase(7), "22\n\u3000", `expected nothing after the count for N = 7, found "\u3000", which is not a plain integer`, true},
		{collideCase(7), "022", `the count for N = 7: expected 22, found "022", which is not a plain integer`, true},
		{collideCase(7), "2x2", `the count for N = 7: expected 22, found "2x2", which is not a plain integer`, true},
	} {
		var got Difference
		if d := Check(test.c, test.output); d != nil {
			got = *d
		}
		if got.Message != test.message || got.Malformed != test.malformed {
			t.Errorf("%q: got %+v, want %q", test.output, got, test.message)
		}
	}
}
