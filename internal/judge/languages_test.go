//go:build unix

package judge

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"example.com/galperin/internal/judge/problem"
	"example.com/galperin/internal/judge/process"
	"example.com/galperin/internal/testenv"
)

// briefly are the options for a program that only has to start and be right.
func briefly() Options {
	opts := generous
	opts.only = 2
	return opts
}

// fused is C for a function that is true if the compiler fuses, on any processor that can.
const fused = `
#ifdef __x86_64__
#define CAN __builtin_cpu_supports("fma")
__attribute__((target("fma")))
#else
#define CAN 1
#endif
static double rest(double a) { return a * a - (1 + 0x1p-29); }
static int fused(void) { volatile double a = 1 + 0x1p-30; return CAN && rest(a) != 0; }
`

func TestVerdictsAreThoseOfTheRealJudge(t *testing.T) {
	if testing.Short() {
		t.Skip("slow compilers")
	}
	t.Setenv("LC_ALL", "C")
	for name, test := range map[string]struct {
		file    string
		edits   []string
		refusal string // part of the error's message or the diagnosis, or "" for AC
	}{
		"a keyword of C++20": {"dice.cpp", []string{"struct stat st;", "struct stat st; int requires = 0;"}, ""},
		"a feature of C++20": {"dice.cpp", []string{"int main", "consteval int one() { return 1; }\nint main"}, ""},
		"a file unless BOJ":  {"dice.cpp", []string{"ONLINE_JUDGE", "BOJ"}, ""},
		"40 MiB of stack":    {"flip.c", []string{"int n,", "volatile char big[40 << 20]; for (int i = 0; i < 40 << 20; i += 512) big[i] = 1; int n,"}, ""},
		"Python's own name":  {"flip.py", []string{"d = ", "assert 'for row in d' in open(__file__).read() and __file__.endswith('_test.py')\nd = "}, ""},
		"a comment in CP949": {"flip.py", []string{"d = ", "# \xc7\xd1\xb1\xdb\nd = "}, "SyntaxError"},
		"CP949, declared":    {"flip.py", []string{"d = ", "# coding: cp949\n# \xc7\xd1\xb1\xdb\nd = "}, ""},
		"C++ in a .c file":   {"flip.c", []string{"#include", "#include <iostream>\n#include"}, "rename it"},
		"no fused a·b + c":   {"flip.c", []string{"int main", fused + "int main", "int n,", "if (fused()) return 1; int n,"}, ""},
		"deep JavaScript":    {"dice.js", []string{"const out", "(function down(n) { return n && 1 + down(n - 1); })(2e5);\nconst out"}, ""},
		"deep Java": {"flip.java", []string{"public static void main", "static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }\n" +
			"static { down(4000000); }\npublic static void main"}, ""},
		"a Korean class name": {"flip.java", []string{"final class Stones", "public class 바둑"}, ""},
	} {
		if testenv.Cases(name == "deep Java", false) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			p, sub := edited(t, test.file, test.edits...)
			p.Exhaustive = true // so that nothing is shrunk
			opts := briefly()
			opts.Limits.Memory = 1 << 30
			r := judged(t, p, sub, opts)
			said := r.CompilerOutput + r.Diagnosis
			if r.Example != nil {
				said = r.Example.Stderr
			}
			if (r.Verdict == problem.Accepted) != (test.refusal == "") || !strings.Contains(said, test.refusal) {
				t.Errorf("%+v\n%+v", r, r.Example)
			}
		})
	}
}

func TestUTF16IsNamed(t *testing.T) {
	p, _ := problem.Named("collide")
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
			text, _ := unicode.UTF16(order, mark).NewEncoder().String("print(3)\n")
			source := script(t, "a.py", text)
			if r := judged(t, p, Submission{Source: source}, generous); r.Verdict != problem.CompileError || !strings.Contains(r.Diagnosis, "UTF-16") {
				t.Errorf("%q: %+v", text, r)
			}
		}
	}
}

// script writes a file that may be run, in a folder of its own.
func script(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAToolThatDoesNotRunIsPassedOver(t *testing.T) {
	p, sub := edited(t, "flip.c")
	stub := filepath.Dir(script(t, "gcc", "#!/bin/sh\necho 'get it from the Store' >&2\nexit 9\n"))
	t.Setenv("PATH", stub+":"+os.Getenv("PATH"))
	if r := judged(t, p, sub, briefly()); r.Verdict != problem.Accepted {
		t.Errorf("%+v", r)
	}
	t.Setenv("PATH", stub)
	if _, err := Judge(t.Context(), p, sub, generous); err == nil || !strings.Contains(err.Error(), "does not run") {
		t.Errorf("with nothing but the stub: %v", err)
	}
}

func TestAllowances(t *testing.T) {
	for _, test := range []struct {
		problem, file string
		given, want   time.Duration
	}{
		{"dice", "dice.c", 0, 2 * time.Second},
		{"dice", "flip.py", 0, 8 * time.Second},
		{"dice", "dice.js", 0, 8 * time.Second},
		{"dice", "flip.java", 0, 5 * time.Second},
		{"collide", "flip.java", 0, 3 * time.Second},
		{"dice", "flip.java", time.Second, time.Second},
	} {
		p, _ := problem.Named(test.problem)
		lang, _ := languageOf(filepath.Join("testdata", test.file))
		if got := lang.allowance.limits(p, process.Limits{Time: test.given}); got.Time != test.want || got.Memory < p.Memory {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestARunOutOfTimeGetsASecondTry(t *testing.T) {
	p, _ := problem.Named("collide")
	slowOnce := script(t, "slow-once", "#!/bin/sh\n[ -e \"$0.ran\" ] || { : >\"$0.ran\"; sleep 60; }\necho 3\n")
	opts := generous
	opts.only, opts.Limits.Time = 1, testenv.Cases(time.Second, 3*time.Second)
	if r := judged(t, p, Submission{Command: []string{slowOnce}}, opts); r.Verdict != problem.Accepted || r.Runs != 2 {
		t.Errorf("%+v", r)
	}
}

func TestPastTheStatementPrecisionRunsOut(t *testing.T) {
	for real, want := range map[string]string{"float": "1695\n", "double": "2089946\n"} {
		if testenv.Cases(true, testing.Short()) && real == "double" {
			continue
		}
		t.Run(real, func(t *testing.T) {
			p, sub := edited(t, "collide.coefficients.c", "typedef double", "typedef "+real)
			p, err := p.UpTo(testenv.Cases(30_000, 3_000_000))
			if err != nil {
				t.Fatal(err)
			}
			r := judged(t, p, sub, generous)
			if r.Verdict != problem.WrongAnswer || r.Example.Case.Input() != want || !strings.Contains(r.Diagnosis, "not precise enough") {
				t.Errorf("%+v\n%+v", r, r.Example)
			}
		})
	}
}
