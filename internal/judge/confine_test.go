//go:build unix

package judge

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/internal/judge/problem"
	"example.com/galperin/internal/judge/process"
	"example.com/galperin/internal/testenv"
)

func needsConfinement(t *testing.T) {
	if !process.CanConfine() {
		testenv.Missing(t, errors.New("this system cannot confine"))
	}
}

// Each source is right only if it gets at something of the user's.
func TestASourceAndItsCompilerAreConfined(t *testing.T) {
	needsConfinement(t)
	t.Setenv("TOKEN", "secret")
	mine := script(t, "mine.h", "/* secret */\n")
	for name, test := range map[string]struct {
		file    string
		edits   []string
		verdict problem.Verdict
	}{
		"the compiler reads": {"flip.c", []string{"#include", fmt.Sprintf("#include %q\n#include", mine)}, problem.CompileError},
		"it writes":          {"flip.c", []string{"int n,", fmt.Sprintf(`if (!fopen(%q, "a")) return 1; int n,`, mine)}, problem.RuntimeError},
		"it reads":           {"flip.py", []string{"d = ", fmt.Sprintf("open(%q)\nd = ", mine)}, problem.RuntimeError},
		"the environment":    {"flip.py", []string{"d = ", "import os\nos.environ['TOKEN']\nd = "}, problem.RuntimeError},
		"a neighbour":        {"flip.py", []string{"d = ", "import neighbour\nd = "}, problem.RuntimeError},
	} {
		t.Run(name, func(t *testing.T) {
			p, sub := edited(t, test.file, test.edits...)
			if err := os.WriteFile(filepath.Join(filepath.Dir(sub.Source), "neighbour.py"), nil, 0o600); err != nil {
				t.Fatal(err)
			}
			p.Exhaustive = true // so that nothing is shrunk
			opts := briefly()
			if r := judged(t, p, sub, opts); r.Verdict != test.verdict || !r.Confined {
				t.Errorf("%+v", r)
			}
			opts.Unconfined = true
			if r := judged(t, p, sub, opts); r.Verdict != problem.Accepted || r.Confined {
				t.Errorf("unconfined: %+v\n%+v", r, r.Example)
			}
		})
	}
}

// The compiler here is a wrapper in ~/bin, which needs a file of ~/lib.
func TestAToolchainAtHomeRunsAndOpensNothingElse(t *testing.T) {
	needsConfinement(t)
	gcc, home := testenv.Program(t, "gcc"), t.TempDir()
	p, right := edited(t, "flip.c")
	_, prying := edited(t, "flip.c", "#include", fmt.Sprintf("#include %q\n#include", filepath.Join(home, "notes.h")))
	install := func(file, text string) {
		path := filepath.Join(home, file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700)); err != nil {
			t.Fatal(err)
		}
	}
	install("notes.h", "")
	install("lib/empty.h", "")
	install("bin/gcc", fmt.Sprintf("#!/bin/sh\nexec %q -include %q \"$@\"\n", gcc, filepath.Join(home, "lib/empty.h")))
	t.Setenv("PATH", filepath.Join(home, "bin")+":"+os.Getenv("PATH"))
	if r := judged(t, p, right, briefly()); r.Verdict != problem.Accepted {
		t.Errorf("%+v", r)
	}
	if r := judged(t, p, prying, briefly()); !strings.Contains(r.CompilerOutput, "denied") {
		t.Errorf("%+v", r)
	}

	// A compiler that needs more is not taken for a source's compile error.
	install("bin/gcc", fmt.Sprintf("#!/bin/sh\n. %q\nexec %q \"$@\"\n", filepath.Join(home, "notes.h"), gcc))
	if _, err := Judge(t.Context(), p, right, briefly()); err == nil || !strings.Contains(err.Error(), "--unconfined") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyWhatAnyoneMayReadIsPublic(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	for name, mode := range map[string]os.FileMode{"open/a": 0o644, "open/b": 0o644, "mixed/key": 0o600, "mixed/config": 0o644, "shadow": 0o640} {
		folder := filepath.Dir(at(name))
		if err := errors.Join(os.MkdirAll(folder, 0o755), os.Chmod(folder, 0o755), os.WriteFile(at(name), nil, mode), os.Chmod(at(name), mode)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(at("shadow"), at("link")); err != nil {
		t.Skip(err)
	}
	if paths, whole := public(dir); whole || !slices.Equal(paths, []string{at("mixed/config"), at("open")}) {
		t.Errorf("got %q", paths)
	}
}
