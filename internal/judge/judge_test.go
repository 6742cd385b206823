//go:build unix

package judge

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/galperin/internal/judge/problem"
	"example.com/galperin/internal/judge/process"
	"example.com/galperin/internal/testenv"
)

// generous limits are passed only on purpose, even on a loaded machine.
var generous = Options{Limits: process.Limits{Time: 30 * time.Second, Memory: 128 << 20, Output: 1 << 20}, Seed: 1, Jobs: 2}

// working holds the extensions whose tool has been seen to run.
var working sync.Map

// edited writes a solution from testdata with each old text replaced by the new
// one after it, under a name that a shell or an option parser would trip over.
func edited(t *testing.T, file string, edits ...string) (problem.Problem, Submission) {
	t.Helper()
	ext := filepath.Ext(file)
	name, _, _ := strings.Cut(file, ".")
	p, err := problem.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	source := string(text)
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(source, edits[i]) {
			t.Fatalf("%s has no %q", file, edits[i])
		}
		source = strings.Replace(source, edits[i], edits[i+1], 1)
	}
	path := filepath.Join(t.TempDir(), `-it's my "best" $(try)_test`+ext)
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	lang, _ := languageOf(path)
	if _, ok := working.Load(ext); !ok { // a version manager's wrapper may have nothing behind it
		if err := exec.Command(strings.Fields(lang.tool.names)[0], lang.tool.question...).Run(); err != nil {
			testenv.Missing(t, err)
		}
		working.Store(ext, true)
	}
	return p, Submission{Source: path}
}

// judged judges a submission, and checks that no file is left.
func judged(t *testing.T, p problem.Problem, sub Submission, opts Options) Report {
	t.Helper()
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	report, err := Judge(t.Context(), p, sub, opts)
	if err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	return report
}

func TestRightSolutionsPass(t *testing.T) {
	for _, file := range []string{"collide.c", "dice.c", "flip.c"} {
		t.Run(file, func(t *testing.T) {
			p, sub := edited(t, file)
			r := judged(t, p, sub, generous)
			if r.Verdict != problem.Accepted || r.Passed != len(p.Trials(1)) || r.Confined != process.CanConfine() || r.Slowest <= 0 || r.Memory <= 0 {
				t.Errorf("%+v", r)
			}
		})
	}
}

// Each language is tried on the first tests alone, since some are slow to start.
func TestEveryLanguage(t *testing.T) {
	if testing.Short() {
		t.Skip("slow compilers")
	}
	quick := []string{"dice.cpp", "flip.py", "collide.go", "dice.js", "collide.cs", "flip.rb"}
	for _, file := range testenv.Cases(quick, append(quick, "flip.java", "flip.rs", "flip.kt")) {
		t.Run(file, func(t *testing.T) {
			p, sub := edited(t, file, "", "\uFEFF")
			opts := generous
			opts.only = 4
			if r := judged(t, p, sub, opts); r.Verdict != problem.Accepted {
				t.Errorf("%+v\n%+v", r, r.Example)
			}

			p, sub = edited(t, file, "(", "(oops((")
			if r := judged(t, p, sub, generous); r.Verdict != problem.CompileError || r.CompilerOutput == "" {
				t.Errorf("with a syntax error: %+v", r)
			}
		})
	}
}

func TestPublicClass(t *testing.T) {
	for source, want := range map[string]string{
		`class A { public class B {} }`:                                          "Main",
		`/* public class A */ class B { char c = '{'; } public final class C {}`: "C",
	} {
		if got := publicClass([]byte(source)); got != want {
			t.Errorf("%s: got %s", source, got)
		}
	}
}

func TestPythonRunsAsItIs(t *testing.T) {
	p, sub := edited(t, "flip.py", "d = ", "'doc'\nfrom __future__ import annotations\nimport sys\n"+
		"assert __doc__ and __name__ == '__main__' and not sys.flags.no_site and sys.argv == [__file__]\nd = ", "    print()\n", "    print()\nexit() or quit(1)\n")
	if r := judged(t, p, sub, briefly()); r.Verdict != problem.Accepted {
		t.Errorf("%+v\n%+v", r, r.Example)
	}
}

// Each has the outputs of a known mistake, and does not make it.
func TestNoCauseIsClaimedFromOutputsAlone(t *testing.T) {
	for want, test := range map[string]struct {
		file  string
		edits []string
	}{
		"": {"collide.c", []string{"simulate(n))", "simulate(n) - (n == 28 && 1 - 0.01 > 0)) /* int(pi / theta - 0.01) */"}},
		"The program prints 100000 on every test.": {"collide.c", []string{"simulate(n))", "100000)"}},
		"Its outputs are those of a program that never copies the bottom face to the cell.": {"dice.c",
			[]string{"else die[5] = board[x][y],", "if (board[x][y]) die[5] = board[x][y],"}},
	} {
		p, sub := edited(t, test.file, test.edits...)
		opts := generous
		opts.only = 100
		if r := judged(t, p, sub, opts); r.Verdict != problem.WrongAnswer || r.Diagnosis != want {
			t.Errorf("got %s, %q, want %q", r.Verdict, r.Diagnosis, want)
		}
	}
}

func TestTheFirstFailureDecidesAndACrashIsKept(t *testing.T) {
	for condition, want := range map[string]problem.Verdict{"k > 1": problem.RuntimeError, "k == 1": problem.WrongAnswer} {
		p, sub := edited(t, "dice.c", "while (k--)", "if ("+condition+`) fputs("why", stderr), __builtin_trap(); while (0)`)
		opts := generous
		opts.only = 5
		r := judged(t, p, sub, opts)
		if crash := cmp.Or(r.Crash, r.Example); r.Verdict != want || r.Example.Verdict != want || crash.Stderr != "why" ||
			r.Failures[problem.WrongAnswer] == 0 || r.Failures[problem.RuntimeError] == 0 {
			t.Errorf("%s: %+v", condition, r)
		}
	}
}

// The first few dozen tests are evidence enough here.
func TestWrongSolutionsAreShrunkAndNamed(t *testing.T) {
	const blocked = "ny >= m) continue;"
	formula := func(old, new string) []string { return []string{`"%d", simulate`, `"%d", formula`, old, new} }
	for i, test := range []struct {
		file    string
		edits   []string
		says    string // part of the diagnosis, or if there is to be none, a pattern's "just when" or ""
		smallIs int    // the N for collide, or else the most tokens
	}{
		{"collide.c", formula("if (n == 1) return 3;", ""), "no case for N = 1", 1},
		{"collide.c", formula("M_PI / atan(1.0 / n)", "M_PI * n"), "rounds πN down", 6},
		{"collide.c", formula("M_PI / atan(1.0 / n)", "M_PI * n + 0.5"), "rounds πN to the nearest", 4},
		{"collide.c", formula("M_PI", "3.14"), "short π, such as 3.14, and its source shows one: take", 21},
		{"collide.c", formula("/ n))", "/ n) - 0.01)"), "epsilon before rounding down, and its source shows one: up to", 28},
		{"collide.c", []string{"double m = (double)", "long m = ", "double next", "long next"}, "integers", 13},
		{"collide.c", []string{"(double)n * n", "n"}, "mass N instead", 2},
		{"collide.c", []string{"0 <= a && a <= b", "b > 0"}, "heavy block turns", 2},
		{"collide.c", []string{"a = -a; count++;", "a = -a;"}, "hits on the wall", 1},
		{"collide.c", []string{"0 <= a &&", "0 < a &&"}, "light block at rest", 1},
		{"collide.c", []string{`"%d", sim`, `"count=%d", sim`}, "debug output", 1},
		{"collide.c", []string{"simulate(n))", "simulate(n) - (n == 21))"}, "", 21},
		{"collide.c", []string{"simulate(n))", "simulate(7))"}, "prints 22 on every test", 1},
		{"collide.c", []string{"#include", "#include <signal.h>\n#include", "simulate(n))", "n == 1 ? raise(SIGFPE) : simulate(n))"}, "crashes just when N is 1.", 1},
		{"collide.c", []string{"!= 1)", "!= 1 || n == 1)"}, "crashes just when N is 1.", 1},
		{"collide.c", []string{"simulate(n))", "simulate(n) + (n > 30))"}, "fails every N tried above 30", 31},

		{"dice.c", []string{"&x, &y", "&y, &x"}, "swaps x and y", 32},
		{"dice.c", []string{", board[x][y] = 0", ""}, "does not clear", 32},
		{"dice.c", []string{"board[x][y] = die[5];", ";"}, "never copies", 32},
		{"dice.c", []string{"die[6] = {0}", "die[6] = {1, 2, 3, 4, 5, 6}"}, "1 to 6", 32},
		{"dice.c", []string{"{4, 0, 2, 3, 5, 1}", "{4, 0, 2, 2, 5, 1}"}, "roll to the north", 32},
		{"dice.c", []string{"old[from[d][i]]", "old[5 - i]"}, "only the top and bottom", 32},
		{"dice.c", []string{blocked, "ny >= m) { roll(d); continue; }"}, "rolls the die on a blocked", 32},
		{"dice.c", []string{blocked, "ny >= m) { printf(\"%d\\n\", die[0]); continue; }"}, "prints on a blocked", 32},
		{"dice.c", []string{blocked, "ny >= m) { puts(\"-1\"); continue; }"}, "just when a move is blocked, and then it prints too many", 32},
		{"dice.c", []string{blocked, "ny >= m) break;"}, "stops at the first blocked", 32},
		{"dice.c", []string{"0, -1, 1}", "0, 1, -1}"}, "north and south", 32},
		{"dice.c", []string{"nx >= n || ny >= m", "nx >= m || ny >= n"}, "N and M", 32},
		{"dice.c", []string{"return 0;", "if (n * m == 1) __builtin_trap();"}, "crashes just when the board has 1 row and the board has 1 column", 32},
		{"dice.c", []string{"roll(d);", `roll(d); printf("at %d %d\n", x, y);`}, "debug output", 32},
		{"dice.c", []string{"{0, 1, -1, 0, 0}", "{0, -1, 1, 0, 0}"}, "east and west", 32},
		{"dice.c", []string{"die[0]);", "die[5]);"}, "prints the bottom face", 32},
		{"dice.c", []string{blocked, "ny >= m) { x = nx, y = ny; continue; }"}, "does not undo a blocked move", 32},
		{"dice.c", []string{"nx < 0", "nx <= 0"}, "just when the die lands in row 0", 32},
		{"dice.c", []string{"ny < 0", "ny <= 0"}, "just when the die lands in column 0", 32},
		{"dice.c", []string{"nx >= n", "nx > n"}, "just when a move to the south is blocked", 32},
		{"dice.c", []string{"ny >= m", "ny > m"}, "just when a move to the east is blocked", 32},
		{"dice.c", []string{"nx < 0 || ny < 0 || nx >= n || ny >= m", "nx < 1 || ny < 1 || nx > n || ny > m"}, "out of row 0 and column 0", 32},
		{"dice.c", []string{"return 0;", "return 1;"}, "return 0 in main", 32},
		{"dice.c", []string{"return 0;", `fputs("oops", stderr); return 1;`}, "", 32},
		{"dice.c", []string{"while (k--)", "if (k) return 1; while (k--)"}, "", 32},
		{"dice.c", []string{"ny >= m", "ny >= n"}, "", 32},
		{"dice.c", []string{"board[x][y] = die[5];", "board[x][y] = die[0];"}, "", 32},

		{"flip.c", []string{"&r, &c", "&c, &r"}, "swaps the row and the column", 366},
		{"flip.c", []string{"a[i][c] = !a[i][c]", "a[i][c] ^= i != r"}, "cross", 366},
		{"flip.c", []string{"&r, &c);", "&r, &c); r++, c++;"}, "from 0", 366},
		{"flip.c", []string{"&r, &c);", "&r, &c); if (seen[r][c]++) continue;"}, "repeated move", 366},
		{"flip.c", []string{"&n);", "&n); if (!n) return 1;"}, "may never ask that", 366},
		{"flip.py", []string{"list(map(int, input().split()))", "input().split()"}, "as text", 366},
		{"flip.c", []string{"j <= 19; j++) a[r]", "j < 19; j++) a[r]"}, "the last stone of a row", 366},
		{"flip.c", []string{`printf("%d "`, `printf("%d"`}, "no spaces", 366},
		{"flip.c", []string{"i = 1; i <= 19; i++, puts", "i = 0; i <= 19; i++, puts", "1; j <= 19; j++) printf", "0; j <= 19; j++) printf"}, "a 20 × 20 board", 366},
		{"flip.c", []string{"while (n--)", "while (0)"}, "never applies the moves, or undoes each.", 366},
		{"flip.py", []string{"for j in range(19)", "for j in range(1, 20)"}, "index 19 is out of range", 366},
		{"flip.c", []string{"a[r][j] = !a[r][j]", "a[r][j] = !a[c][j]"}, "", 366},
	} {
		if testenv.Cases(true, testing.Short()) && i%7 != 2 {
			continue
		}
		t.Run(test.file+"/"+test.says, func(t *testing.T) {
			p, sub := edited(t, test.file, test.edits...)
			opts := generous
			opts.only = map[string]int{"collide": 40, "dice": 100, "flip": 25}[p.Name]
			r := judged(t, p, sub, opts)
			if r.Verdict != problem.WrongAnswer && r.Verdict != problem.RuntimeError {
				t.Fatalf("%+v", r)
			}
			said, unnamed := r.Diagnosis, test.says == "" || strings.Contains(test.says, "just when")
			if unnamed {
				said = r.Pattern.Sentence
			}
			if !strings.Contains(said, test.says) || unnamed && r.Diagnosis != "" {
				t.Errorf("diagnosed %q, with the pattern %q", r.Diagnosis, r.Pattern.Sentence)
			}
			input := r.Example.Case.Input()
			if _, err := p.Parse(input); err != nil || len(strings.Fields(input)) > test.smallIs ||
				p.Exhaustive && input != p.Trials(1)[test.smallIs-1].Input() {
				t.Errorf("shrunk to %q (%v)", input, err)
			}
		})
	}
}

func TestTheFirstLimitEndsTheRun(t *testing.T) {
	for want, misdeed := range map[problem.Verdict]string{
		problem.TimeLimit:   "sleep(60);",
		problem.OutputLimit: `for (int i = 0; i < 1 << 22; i++) puts("0");`,
		problem.MemoryLimit: "static volatile char big[1 << 28]; for (int i = 0; i < 1 << 28; i += 512) big[i] = 1;",
	} {
		p, sub := edited(t, "dice.c", "#include", "#include <unistd.h>\n#include", "while (k--)", misdeed+"while (k--)")
		opts := generous
		if want == problem.TimeLimit {
			opts.Limits.Time = 200 * time.Millisecond
		}
		r := judged(t, p, sub, opts)
		if r.Verdict != want || r.Runs > opts.Jobs+1 || r.Diagnosis != "" || r.Example.Case.Input() != p.Trials(1)[0].Input() {
			t.Errorf("want %s at once, got %+v", want, r)
		}
	}
}

func TestInterruptLeavesNoFile(t *testing.T) {
	p, sub := edited(t, "dice.c")
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts := generous
	opts.Progress = func(string, float64) { cancel() }
	if _, err := Judge(ctx, p, sub, opts); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
