//go:build unix

package problem_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/galperin/internal/judge"
	"example.com/galperin/internal/judge/problem"
	"example.com/galperin/internal/judge/process"
	"example.com/galperin/internal/puzzle"
	"example.com/galperin/internal/testenv"
)

var (
	mutantsEach = flag.Int("mutants", testenv.Cases(3, 16), "the most mutants of each problem's solution")
	furtherEach = flag.Int("further", testenv.Cases(300, 1000), "the inputs on which a sentence about a mutant is checked")
)

// A mutant is a source with one change.
type mutant struct{ change, source string }

// mutants returns every change of one operator, constant or name in main, and
// every loss of one statement, in a random order.
func mutants(source string) (all []mutant) {
	others := map[string]string{
		"<": "<= >", "<=": "< >=", ">": ">= <", ">=": "> <=", "==": "!=", "||": "&&", "&&": "||", "+": "-", "-": "+", "*": "+", "/": "*",
		"x": "y", "y": "x", "nx": "ny", "ny": "nx", "i": "j", "j": "i", "n": "m", "m": "n", "a": "b", "b": "a",
	}
	token := regexp.MustCompile(`"[^"]*"|\w+|\+\+|[-+<>=!]=|&&|\|\||\S`)
	lines := strings.SplitAfter(source, "\n")
	for i := slices.Index(lines, "int main(void) {\n") + 1; i < len(lines); i++ {
		line := lines[i]
		add := func(changed string) {
			change := fmt.Sprintf("line %d becomes %q", i+1, strings.TrimSpace(changed))
			all = append(all, mutant{change, strings.Join(slices.Concat(lines[:i], []string{changed}, lines[i+1:]), "")})
		}
		if strings.HasSuffix(line, ";\n") {
			add(";\n")
		}
		for _, at := range token.FindAllStringIndex(line, -1) {
			replacements := strings.Fields(others[line[at[0]:at[1]]])
			if n, err := strconv.Atoi(line[at[0]:at[1]]); err == nil {
				replacements = []string{fmt.Sprintf("(%d)", n-1), strconv.Itoa(n + 1)}
			}
			for _, r := range replacements {
				add(line[:at[0]] + r + line[at[1]:])
			}
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// furtherInput returns an input that owes nothing to the judge's tests or probes.
// It favours what random ones lack: few kinds of move or of number, and boards
// that are full or nearly empty.
func furtherInput(name string, rng *rand.Rand) string {
	draw := func(n, lo, hi int) (values []int) {
		pool := make([]int, 1<<rng.IntN(6))
		for i := range pool {
			pool[i] = lo + rng.IntN(hi-lo+1)
		}
		for range n {
			values = append(values, pool[rng.IntN(len(pool))])
		}
		return values
	}
	board := func(cells, most int) []int {
		values, zeros := draw(cells, 1, most), []int{0, 0, 20, 50, 90, 100}[rng.IntN(6)]
		for i := range values {
			if rng.IntN(100) < zeros {
				values[i] = 0
			}
		}
		return values
	}
	upTo := func(bounds ...int) int { return 1 + rng.IntN(bounds[rng.IntN(len(bounds))]) }
	switch name {
	case "dice":
		n, m, k := upTo(3, 6, 20), upTo(3, 6, 20), upTo(8, 16, 40, 200, 1000)
		x, y, cells := rng.IntN(n), rng.IntN(m), board(n*m, 9)
		cells[x*m+y] = 0
		return puzzle.Line(slices.Concat([]int{n, m, x, y, k}, cells, draw(k, 1, 4))...)
	case "flip":
		n := upTo(3, 11) - 1
		return puzzle.Line(slices.Concat(board(361, 1), []int{n}, draw(2*n, 1, 19))...)
	}
	return puzzle.Line(upTo(10, 500))
}

// nearInput returns a legal input that is at most a few numbers away from c's.
func nearInput(p problem.Problem, c problem.Case, rng *rand.Rand) string {
	for {
		tokens := strings.Fields(c.Input())
		for range 1 + rng.IntN(3) {
			tokens[rng.IntN(len(tokens))] = strconv.Itoa(rng.IntN(5))
		}
		if near, err := p.Parse(strings.Join(tokens, " ")); err == nil {
			return near.Input()
		}
	}
}

// runBatch returns the runs of a program that is linked to batch.c.
func runBatch(t *testing.T, program string, cases []problem.Case) (seen []*problem.Run) {
	cmd := exec.Command(program)
	cmd.Dir = filepath.Dir(program)
	for i := range cases {
		cmd.Args = append(cmd.Args, strconv.Itoa(i))
	}
	printed, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	parts := strings.Split(string(printed), "|")
	for i, c := range cases {
		result := process.Result{Stdout: parts[2*i]}
		if status, _ := strconv.Atoi(parts[2*i+1]); status&0x7f != 0 {
			result.Crash = "signal"
		} else if status != 0 {
			result.Crash = "exit status"
		}
		seen = append(seen, problem.Assess(c, c.Input(), result))
	}
	return seen
}

// Each mutant is judged in full. Then it is run on further inputs, a quarter of
// them near its example. None may refute its pattern or change its diagnosis. With
// -v, every sentence is shown.
func TestMutantsGetHelpAndNoneThatIsFalse(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	cc := testenv.Program(t, "cc")
	var made, failing, diagnosed, helped int
	for _, p := range problem.All() {
		t.Run(p.Name, func(t *testing.T) {
			dir, rng := t.TempDir(), rand.New(rand.NewPCG(2, 2))
			source, program, batch := filepath.Join(dir, "mutant.c"), filepath.Join(dir, "mutant"), filepath.Join(dir, "batch")
			further := make([]problem.Case, *furtherEach+1) // the first is the judge's example
			setInput := func(i int, input string) {
				var err error
				if further[i], err = p.Parse(input); err != nil {
					t.Fatal(err)
				}
				write(t, filepath.Join(dir, strconv.Itoa(i)), input)
			}
			for i := range further {
				setInput(i, furtherInput(p.Name, rng))
			}
			right, err := os.ReadFile(filepath.Join("testdata", p.Name+".c"))
			if err != nil {
				t.Fatal(err)
			}
			left := *mutantsEach
			for _, m := range mutants(string(right)) {
				if write(t, source, m.source); left == 0 || exec.Command(cc, "-o", program, source).Run() != nil {
					continue
				}
				made, left = made+1, left-1
				r, err := judge.Judge(t.Context(), p, judge.Submission{Command: []string{program}},
					judge.Options{Limits: process.Limits{Time: 3 * time.Second, Output: 1 << 20}, Seed: 1, Jobs: 2})
				if err != nil {
					t.Fatal(err)
				}
				t.Logf("%s: %s\n%s\n%s", m.change, r.Verdict, r.Pattern.Sentence, r.Diagnosis)
				if r.Verdict != problem.Accepted {
					failing++
				}
				if r.Diagnosis+r.Pattern.Sentence == "" {
					continue
				}
				helped++
				if said, err := exec.Command(cc, "-Dmain=solution", "-o", batch, source, "testdata/batch.c").CombinedOutput(); err != nil {
					t.Fatalf("%s", said)
				}
				setInput(0, r.Example.Case.Input())
				for i := 1; i < len(further)/4 && !p.Exhaustive; i++ {
					setInput(i, nearInput(p, r.Example.Case, rng))
				}
				seen := runBatch(t, batch, further)
				if i := slices.IndexFunc(seen, r.Pattern.RefutedBy); i >= 0 {
					t.Errorf("%s: %q is refuted by\n%s", m.change, r.Pattern.Sentence, further[i].Input())
				}
				if r.Diagnosis != "" {
					diagnosed++
					if again := p.Diagnose(problem.Evidence{Example: seen[0], Runs: seen}); again != r.Diagnosis {
						t.Errorf("%s: %q becomes %q", m.change, r.Diagnosis, again)
					}
				}
			}
		})
	}
	t.Logf("%d mutants, %d fail, %d get a diagnosis, %d a diagnosis or a pattern", made, failing, diagnosed, helped)
	if 10*helped < 7*failing {
		t.Error("fewer than 70% get help")
	}
}

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
