package problem

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/internal/judge/process"
	"example.com/galperin/internal/puzzle"
	"example.com/galperin/internal/puzzle/dice"
	"example.com/galperin/internal/puzzle/flip"
	"example.com/galperin/internal/testenv"
)

// A program is a solution that runs inside the test.
type program func(Case) *Run

func printed(c Case, output string) *Run { return Assess(c, c.Input(), process.Result{Stdout: output}) }
func crashing(c Case) *Run               { return Assess(c, c.Input(), process.Result{Crash: "signal"}) }

// printing makes a program of a model. Where that is not known, it crashes.
func printing(m model) program {
	return func(c Case) *Run {
		output, known := m(c)
		if !known {
			return crashing(c)
		}
		return printed(c, puzzle.Line(output...))
	}
}

// investigate does as the judge does, but seeks no pattern. The example is nil if
// the program passes.
func investigate(p Problem, seed uint64, run program) (example Case, diagnosis string) {
	var seen, failures []*Run
	record := func(c Case) *Run {
		seen = append(seen, run(c))
		return seen[len(seen)-1]
	}
	for _, c := range p.Trials(seed) {
		if r := record(c); r.Failed() {
			failures = append(failures, r)
		}
	}
	if failures == nil {
		return nil, ""
	}
	smallest, _ := p.Shrink(failures, 1, record)
	return smallest.Case, p.Diagnose(Evidence{Example: smallest, Runs: seen, Source: []byte("int(3.1416 / atan(x) - 0.01)")})
}

// someMembers returns the members of a family, or about n spread over it.
func someMembers(f fault, n int) (some []model) {
	all := f.members
	for i := 0; i < len(all); i += (len(all) + n - 1) / n {
		some = append(some, all[i])
	}
	return some
}

func smallEnough(c Case) bool {
	if c, ok := c.(flipCase); ok {
		return len(c.Moves) <= 2
	}
	return sizeOf(c.Input()).tokens <= 32
}

func TestKnownFaultsAreShrunkAndNamed(t *testing.T) {
	t.Parallel()
	members := testenv.Cases(1, 3)
	if testing.Short() {
		members = 1
	}
	for _, p := range All() {
		for _, f := range p.faults(false) {
			for i, m := range someMembers(f, members) {
				example, diagnosis := investigate(p, uint64(i), printing(m))
				if example == nil {
					continue // such as integers from a speed so high that they do no harm
				}
				if strings.Contains(diagnosis, "prints 3 on every test") && printing(m)(collideCase(maxN)).Stdout == "3\n" {
					continue // integers from speed 1
				}
				if diagnosis == "" && p.Exhaustive && f.spelling == "" &&
					len(slices.DeleteFunc(p.Trials(0), func(c Case) bool { return !printing(m)(c).Failed() })) < beyondChance {
					continue // too few failures to tell
				}
				if !smallEnough(example) || !strings.Contains(diagnosis, f.mistake) {
					t.Errorf("%s, member %d: %q for\n%s", f.mistake, i, diagnosis, example.Input())
				}
			}
		}
	}
}

func TestGeneratedTestsCatchEveryKnownFault(t *testing.T) {
	t.Parallel()
	caught := func(m model, cases []Case) bool {
		return slices.ContainsFunc(cases, func(c Case) bool {
			o := printing(m)(c)
			return o.Verdict == WrongAnswer
		})
	}
	for _, p := range All() {
		// Thousands of collide's integer simulations are right, and slow to clear.
		trials, seeds := p.Trials(0), testenv.Cases[uint64](1, 3)
		if p.Exhaustive {
			seeds = 1
		}
		for seed := range seeds {
			var tests []Case
			for _, test := range p.Tests(seed) {
				tests = append(tests, test.Case)
			}
			for _, f := range p.faults(false) {
				wrong := 0
				for i, m := range someMembers(f, testenv.Cases(100, len(f.members))) {
					if caught(m, tests) {
						wrong++
					} else if !testing.Short() && caught(m, trials) {
						t.Errorf("seed %d misses member %d of %q", seed, i, f.mistake)
					}
				}
				if wrong == 0 {
					t.Errorf("seed %d catches no member of %q", seed, f.mistake)
				}
			}
		}
	}
}

func TestModelsWithoutFaultsAreRight(t *testing.T) {
	t.Parallel()
	for p, m := range map[string]model{
		"dice":    diceProgram{}.predict,
		"flip":    flipProgram{}.predict,
		"collide": inIntegers(1e9, truncating, dividingSums).predict,
	} {
		problem, _ := Named(p)
		if example, _ := investigate(problem, 1, printing(m)); example != nil {
			t.Errorf("%s fails on\n%s", p, example.Input())
		}
	}
}

// solving returns the program that answers a changed dice game.
func solving(change func(g *dice.Game)) program {
	return printing(func(c Case) ([]int, bool) {
		g := c.(diceCase).Clone()
		change(&g)
		return g.Solve(), true
	})
}

// trading returns the dice program with its own rule for a cell and the faces.
func trading(trade func(die *dice.Die, cell *int) (printed int)) program {
	return printing(func(c Case) (tops []int, known bool) {
		g, die := c.(diceCase).Clone(), dice.Die{}
		for i, at := range g.Path() {
			die = die.Roll(g.Moves[i])
			tops = append(tops, trade(&die, &g.Board[at.Row][at.Col]))
		}
		return tops, true
	})
}

func rightTrade(die *dice.Die, cell *int) int {
	diceProgram{}.trade(&die[dice.Bottom], cell)
	return die[dice.Top]
}

func flipping(change func(g *flip.Game)) program {
	return func(c Case) *Run {
		g := flip.Game{Board: c.(flipCase).Board, Moves: slices.Clone(c.(flipCase).Moves)}
		change(&g)
		return printed(c, g.Solve().String())
	}
}

func counting(f formula) program {
	return printing(f.predict)
}

func TestUnknownFaultsAreShrunkAndNotNamed(t *testing.T) {
	t.Parallel()
	d, f, c := diceProblem(), flipProblem(), collideProblem()
	for name, test := range map[string]struct {
		p      Problem
		tokens int
		run    program
	}{
		"always swaps": {d, 32, trading(func(die *dice.Die, cell *int) int {
			die[dice.Bottom], *cell = *cell, die[dice.Bottom]
			return die[dice.Top]
		})},
		"keeps the larger": {d, 32, trading(func(die *dice.Die, cell *int) int {
			if 0 < *cell && *cell < die[dice.Bottom] {
				*cell = die[dice.Bottom]
			}
			return rightTrade(die, cell)
		})},
		"does not copy a 7": {d, 32, trading(func(die *dice.Die, cell *int) int {
			if *cell == 0 && die[dice.Bottom] == 7 {
				return die[dice.Top]
			}
			return rightTrade(die, cell)
		})},
		"prints 9 as 0":        {d, 16, trading(func(die *dice.Die, cell *int) int { return rightTrade(die, cell) % 9 })},
		"drops the last move":  {d, 8, solving(func(g *dice.Game) { g.Moves = g.Moves[:len(g.Moves)-1] })},
		"starts in the corner": {d, 8, solving(func(g *dice.Game) { g.Start = dice.Cell{} })},
		"holds 100 moves":      {d, 112, solving(func(g *dice.Game) { g.Moves = g.Moves[:min(len(g.Moves), 100)] })},
		"holds 999 moves":      {d, 1012, solving(func(g *dice.Game) { g.Moves = g.Moves[:min(len(g.Moves), 999)] })},
		"holds 19 rows": {d, 26, solving(func(g *dice.Game) {
			g.Board, g.Start.Row = g.Board[:min(len(g.Board), 19)], min(g.Start.Row, 18)
		})},
		"holds 9 flips":     {f, 382, flipping(func(g *flip.Game) { g.Moves = g.Moves[:min(len(g.Moves), 9)] })},
		"flips only once":   {f, 366, flipping(func(g *flip.Game) { g.Moves = g.Moves[:min(len(g.Moves), 1)] })},
		"forgets one stone": {f, 362, flipping(func(g *flip.Game) { g.Board[18][3] = 0 })},
		"flips the diagonal": {f, 364, flipping(func(g *flip.Game) {
			for i, m := range g.Moves {
				g.Moves[i].Col = m.Row
			}
		})},
		"counts one more":   {c, 1, counting(func(n collideCase) float64 { return float64(n.count() + 1) })},
		"rounds the angle":  {c, 1, counting(func(n collideCase) float64 { return math.Pi / math.Asin(1/float64(n)) })},
		"fails only at 317": {c, 1, counting(func(n collideCase) float64 { return float64(n.count() - map[collideCase]int{317: 1}[n]) })},
		"prints a float":    {c, 1, func(c Case) *Run { return printed(c, strings.TrimSpace(c.Output())+".0") }},
		"prints a negative": {c, 1, func(c Case) *Run { return printed(c, "-"+c.Output()) }},
		"prints a list":     {c, 1, func(c Case) *Run { return printed(c, fmt.Sprint(strings.Fields(c.Output()))) }},
		"prints junk": {d, 8, func(c Case) *Run {
			return printed(c, strings.Repeat("0 1 2 3 4 5 6 7 8 9\n", 1000+len(c.Input())%2))
		}},
		"always crashes": {d, 8, crashing},
	} {
		example, diagnosis := investigate(test.p, 1, test.run)
		if example == nil {
			t.Fatalf("%s passes", name)
		}
		if sizeOf(example.Input()).tokens > test.tokens || diagnosis != "" {
			t.Errorf("%s: %q for\n%s", name, diagnosis, example.Input())
		}
	}
}

func TestFailingOnlyLargeNPointsToSimulators(t *testing.T) {
	for name, c := range map[string]struct {
		fails    func(n collideCase) bool
		exceeded error
		points   bool
	}{
		"tunnels":       {func(n collideCase) bool { return n > 110 }, nil, true},
		"runs away":     {func(n collideCase) bool { return n > 15 }, process.ErrTime, true},
		"fails all":     {func(n collideCase) bool { return n > 1 }, nil, false},
		"fails a few":   {func(n collideCase) bool { return n > 497 }, nil, false},
		"fails the odd": {func(n collideCase) bool { return n%2 == 1 }, nil, false},
	} {
		var e Evidence
		for n := collideCase(maxN); n >= 1; n-- {
			o := printed(n, n.Output())
			if c.fails(n) {
				o = Assess(n, n.Input(), process.Result{Stdout: puzzle.Line(int(n) * int(n) % 97), Exceeded: c.exceeded})
				e.Example = o
			}
			e.Runs = append(e.Runs, o)
		}
		if got := collideProblem().Diagnose(e); strings.Contains(got, "docs/simulators.md") != c.points {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestExtraOutputIsRecognised(t *testing.T) {
	t.Parallel()
	for _, p := range All() {
		for _, format := range []string{"Enter the input: %s", "answer=%s", "%sDone.", "0 1 2\n%s"} {
			_, diagnosis := investigate(p, 1, func(c Case) *Run {
				return printed(c, fmt.Sprintf(format, c.Output()))
			})
			if !strings.Contains(diagnosis, "debug output") {
				t.Errorf("%s, %q: %q", p.Name, format, diagnosis)
			}
		}
	}
}
