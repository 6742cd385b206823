package problem

import (
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/internal/puzzle/flip"
)

// patternOf returns the pattern of a program that has a wrong answer, of no kind
// in particular, just where it is told to, and the runs that it added.
func patternOf(p Problem, fails func(Case) bool) (sentence string, probes int) {
	run := func(cases []Case) (seen []*Run) {
		for _, c := range cases {
			output := c.Output()
			if fails(c) {
				output = either(chance(c)/4%2 == 0, output+" 1", "x")
			}
			seen = append(seen, printed(c, output))
		}
		return seen
	}
	pattern := p.FindPattern(1, run(p.Trials(1)), func(cases []Case) []*Run {
		probes += len(cases)
		return run(cases)
	})
	return pattern.Sentence, probes
}

func chance(c Case) uint32 { return crc32.ChecksumIEEE([]byte(c.Input())) }

func TestPatterns(t *testing.T) {
	t.Parallel()
	d, f, c := diceProblem(), flipProblem(), collideProblem()
	for _, test := range []struct {
		p     Problem
		want  string
		fails func(Case) bool
	}{
		{d, "fails just when the board has 20 columns.", func(c Case) bool { return c.(diceCase).cols() == 20 }},
		{d, "fails just when the board has 20 rows or the board has 20 columns.", func(c Case) bool {
			return max(c.(diceCase).rows(), c.(diceCase).cols()) == 20
		}},
		{d, "fails just when N > M.", func(c Case) bool { return c.(diceCase).rows() > c.(diceCase).cols() }},
		{f, "fails just when n is 10.", func(c Case) bool { return len(c.(flipCase).Moves) == 10 }},
		{f, "fails just when a move names row 19.", func(c Case) bool {
			return slices.ContainsFunc(c.(flipCase).Moves, func(m flip.Move) bool { return m.Row == 19 })
		}},
		{c, "fails just when the right count is even.", func(c Case) bool { return c.(collideCase).count()%2 == 0 }},
		{c, "fails just when N is at least 216.", func(c Case) bool { return c.(collideCase) > 215 }},

		{d, "", func(c Case) bool { return chance(c)%4 == 0 }},
		{f, "", func(c Case) bool { return chance(c)%4 == 0 }},
		{c, "", func(c Case) bool { return chance(c)%4 == 0 }},
	} {
		got, probes := patternOf(test.p, test.fails)
		if !strings.HasSuffix(got, test.want) || test.want == "" && got != "" || probes > MaxProbes {
			t.Errorf("%s: got %q after %d probes, want %q", test.p.Name, got, probes, test.want)
		}
	}
}

// The program fails on just the trials that have 20 columns, but not for that reason.
func TestACoincidenceIsRefuted(t *testing.T) {
	t.Parallel()
	p, isTrial := diceProblem(), map[string]bool{}
	for _, c := range p.Trials(1) {
		isTrial[c.Input()] = true
	}
	got, probes := patternOf(p, func(c Case) bool { return c.(diceCase).cols() == 20 && isTrial[c.Input()] })
	if strings.Contains(got, "just when") || probes == 0 || probes > MaxProbes {
		t.Errorf("got %q after %d probes", got, probes)
	}
}
