package judge

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"example.com/galperin/internal/judge/process"
)

// A program is a command that is ready to be run on any input.
type program = process.Command

// A language says how its source becomes a program.
type language struct {
	name       string
	extensions []string
	tools      []string // any one will do

	// build is given the tool's path and the source's.
	build func(w workshop, tool, source string) (program, error)
}

func languages() []language {
	return []language{
		{"C", []string{".c"}, []string{"gcc", "cc", "clang"}, buildC},
		{"C++", []string{".cpp", ".cc", ".cxx", ".c++"}, []string{"g++", "c++", "clang++"}, buildCPlusPlus},
		{"Python", []string{".py"}, []string{"python3", "python"}, buildPython},
		{"Go", []string{".go"}, []string{"go"}, buildGo},
		{"Java", []string{".java"}, []string{"javac"}, buildJava},
		{"Rust", []string{".rs"}, []string{"rustc"}, buildRust},
		{"JavaScript", []string{".js", ".mjs", ".cjs"}, []string{"node", "nodejs"}, buildJavaScript},
	}
}

// executable is the name of a compiled program. Only Windows needs the suffix.
const executable = "solution.exe"

func (w workshop) native() program { return program{Args: []string{w.path(executable)}} }

func buildC(w workshop, cc, source string) (program, error) {
	_, err := w.compile(nil, cc, "-O2", "-DONLINE_JUDGE", "-o", w.path(executable), source, "-lm")
	return w.native(), err
}

func buildCPlusPlus(w workshop, cxx, source string) (program, error) {
	_, err := w.compile(nil, cxx, "-O2", "-DONLINE_JUDGE", "-std=gnu++2a", "-o", w.path(executable), "-x", "c++", source)
	return w.native(), err
}

func buildRust(w workshop, rustc, source string) (program, error) {
	_, err := w.compile(nil, rustc, "-O", "--edition=2021", "--crate-name=solution", "-o", w.path(executable), source)
	return w.native(), err
}

// buildGo builds a copy, which no module around the source and no suffix such as
// _test in its name can affect.
func buildGo(w workshop, goTool, source string) (program, error) {
	if err := w.copy(source, "main.go"); err != nil {
		return program{}, err
	}
	_, err := w.compile([]string{"GO111MODULE=off", "GOFLAGS=", "GOOS=", "GOARCH="},
		goTool, "build", "-C", w.dir, "-buildmode=exe", "-o", executable, "main.go")
	return w.native(), err
}

// buildJavaScript runs a copy, so that no package.json around the source can
// change what kind of module it is.
func buildJavaScript(w workshop, node, source string) (program, error) {
	name := "main" + strings.ToLower(filepath.Ext(source))
	if err := w.copy(source, name); err != nil {
		return program{}, err
	}
	_, err := w.compile(nil, node, "--check", w.path(name))
	return program{Args: []string{node, w.path(name)}}, err
}

// copy puts a source in the workshop, without the byte-order mark that javac
// would refuse.
func (w workshop) copy(source, name string) error {
	text, err := os.ReadFile(source)
	if err != nil {
		return SubmissionError{err}
	}
	if text, err = unicode.UTF8BOM.NewDecoder().Bytes(text); err != nil {
		return err
	}
	return os.WriteFile(w.path(name), text, 0o600)
}
