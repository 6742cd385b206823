package judge

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/galperin/internal/judge/problem"
	"example.com/galperin/internal/judge/process"
)

// A language says how its source becomes a program. Its commands run in $dir, and
// may name $tool, $helper, $source and $out.
type language struct {
	name, extensions string
	tool, helper     tool
	dynamic          bool // it can take text for a number
	allowance        allowance
	reads            string // what it cannot start without, beside the system and its toolchain

	copyAs  func(*workspace) string // the name that the source needs, if any
	compile func(*workspace) error
	run     string
}

// An allowance is what a language gets beyond a problem's limits: so many times
// each limit again, and a fixed amount. The times of Python, JavaScript and
// Java are Baekjoon's.
type allowance struct {
	timeFactor, seconds int
	memoryFactor, mib   int64
}

// cFlags forbid fusing a·b + c, which Arm would do and the judges' x86 did not.
const cFlags = "-O2 -ffp-contract=off -DONLINE_JUDGE -DBOJ -o $out"

func languages() []language {
	asked := func(names string, question ...string) tool { return tool{names, question} }
	runs := func(args string) func(*workspace) error {
		return func(w *workspace) error { return w.compile(strings.Fields(args)...) }
	}
	// A copy is beyond the reach of a module or a package.json around the source.
	main := func(w *workspace) string { return "Main" + w.values["ext"] }
	java, jvm := asked("java", "-XX:-UsePerfData", "-XshowSettings:properties", "-version"), allowance{1, 1, 1, 16}
	return []language{
		{name: "C", extensions: ".c", tool: asked("gcc cc clang", "--version"), compile: compileC, run: "$out"},
		{name: "C++", extensions: ".cpp .cc .cxx .c++", tool: asked("g++ c++ clang++", "--version"), compile: compileCPlusPlus, run: "$out"},
		{name: "Python", extensions: ".py", dynamic: true, allowance: allowance{2, 2, 1, 32},
			tool:    asked("python3 python py", "-I", "-c", `import sys; print(sys.executable + "\n" + sys.base_prefix)`),
			compile: func(w *workspace) error { return w.compile("$tool", "-I", "-c", checkPython, "$source") }, run: "$tool $source"},
		{name: "Go", extensions: ".go", allowance: allowance{0, 2, 0, 512}, tool: asked("go", "env", "GOROOT"),
			copyAs: main, compile: compileGo, run: "$out"},
		{name: "Java", extensions: ".java", allowance: jvm, tool: asked("javac", "-J-XX:-UsePerfData", "-J-XshowSettings:properties", "-version"), helper: java,
			copyAs: func(w *workspace) string { return publicClass(w.source) + ".java" }, compile: compileJava, run: onJVM + "-cp . $class"},
		{name: "Rust", extensions: ".rs", allowance: allowance{0, 0, 0, 16}, tool: asked("rustc", "--print", "sysroot"), helper: asked("cc", "--version"),
			compile: runs("$tool -O --edition=2021 --crate-name=solution -o $out $source"), run: "$out"},
		{name: "JavaScript", extensions: ".js .mjs .cjs", dynamic: true, allowance: allowance{2, 2, 1, 0}, tool: asked("node nodejs", "-p", "process.execPath"),
			copyAs: main, compile: runs("$tool --check $source"), run: "$tool --stack-size=65536 $source"},
		{name: "Kotlin", extensions: ".kt", allowance: jvm, tool: asked("kotlinc", "-J-XX:-UsePerfData", "-version"), helper: java, copyAs: main,
			compile: runs("$tool " + jvmCompilerFlags + " -nowarn -include-runtime -d main.jar $source"), run: onJVM + "-jar main.jar"},
		{name: "C#", extensions: ".cs", allowance: allowance{0, 5, 1, 16}, tool: asked("mcs", "--version"), helper: asked("mono", "--version"), reads: "/proc",
			compile: runs("$tool -codepage:utf8 -warn:0 -optimize+ -unsafe -define:ONLINE_JUDGE;BOJ -reference:System.Numerics.dll -out:$out $source"), run: "$helper $out"},
		{name: "Ruby", extensions: ".rb", dynamic: true, allowance: allowance{0, 5, 0, 512}, tool: asked("ruby", "-rrbconfig", "-e", "print RbConfig.ruby"),
			compile: runs("$tool -c $source"), run: "$tool $source"},
	}
}

// Languages returns the name of every language that a source may be in.
func Languages() (names []string) {
	for _, lang := range languages() {
		names = append(names, lang.name)
	}
	return names
}

// CheckName refuses a file whose extension is no language's.
func CheckName(path string) error {
	_, err := languageOf(path)
	return err
}

func languageOf(path string) (language, error) {
	var known []string
	for _, lang := range languages() {
		if slices.Contains(strings.Fields(lang.extensions), strings.ToLower(filepath.Ext(path))) {
			return lang, nil
		}
		known = append(known, lang.extensions)
	}
	return language{}, fmt.Errorf("cannot tell the language of %q: use one of %s, or give the command that runs it after --", path, strings.Join(known, " "))
}

// limits returns the given limits, with the problem's and the allowance in place
// of any that is 0.
func (a allowance) limits(p problem.Problem, given process.Limits) process.Limits {
	if p.NoExtraTime {
		a.timeFactor, a.seconds = 0, 0
	}
	given.Time = cmp.Or(given.Time, p.Time*time.Duration(1+a.timeFactor)+time.Duration(a.seconds)*time.Second)
	given.Memory = cmp.Or(given.Memory, p.Memory*(1+a.memoryFactor)+a.mib<<20)
	return given
}

const checkPython = `import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")`

func compileC(w *workspace) error {
	err := w.compile(strings.Fields("$tool " + cFlags + " -x c $source -lm")...)
	if r, refused := err.(refusal); refused && regexp.MustCompile(`#\s*include\s*<(\w+|bits/stdc\+\+\.h)>|using\s+namespace\s|std::`).Match(w.source) {
		r.diagnosis = "The source has C++ in it, and a .c file is built as C: rename it to end in .cpp."
		return r
	}
	return err
}

// compileCPlusPlus tries C++17, and then C++20, which has more keywords. If both
// refuse the source, the one with less to say is nearer to what was meant.
func compileCPlusPlus(w *workspace) error {
	var refusals []refusal
	for _, standard := range []string{"17", "2a"} {
		err := w.compile(strings.Fields("$tool " + cFlags + " -std=gnu++" + standard + " -x c++ $source")...)
		r, refused := err.(refusal)
		if refusals = append(refusals, r); !refused || r.stopped {
			return err
		}
	}
	return slices.MinFunc(refusals, func(a, b refusal) int { return len(a.output) - len(b.output) })
}

// compileGo does without go build, which must write to the user's cache or else
// compile the standard library anew. The go command is shown only the names of the
// standard packages that the source imports, and says where their archives are.
func compileGo(w *workspace) error {
	said, err := w.ask(os.Environ(), w.values["tool"], "env", "GOROOT", "GOTOOLDIR", "GOCACHE")
	places := strings.Split(said, "\n")
	if err != nil || len(places) < 3 {
		return fmt.Errorf("go env failed: %v", err)
	}
	list := []string{w.values["tool"], "list", "-e", "-export", "-deps", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}", "runtime"}
	file, _ := parser.ParseFile(token.NewFileSet(), "", w.source, parser.ImportsOnly) // the compiler has more to say
	for _, spec := range file.Imports {
		name := strings.Trim(spec.Path.Value, "\"`")
		if _, err := os.Stat(filepath.Join(places[0], "src", name)); err == nil && regexp.MustCompile(`^\w[\w/]*$`).MatchString(name) && !strings.HasPrefix(name, "cmd") {
			list = append(list, name)
		}
	}
	archives, err := w.ask(append(w.env(), "GOCACHE="+places[2], "GOENV=off", "GO111MODULE=off", "GOFLAGS=", "GOOS=", "GOARCH="), list...)
	if err = cmp.Or(err, os.WriteFile(filepath.Join(w.dir, "importcfg"), []byte(archives), 0o600)); err != nil {
		return fmt.Errorf("go list failed: %w", err)
	}
	for line := range strings.Lines(archives) {
		_, archive, _ := strings.Cut(strings.TrimSpace(line), "=")
		w.readable = append(w.readable, archive)
	}
	w.values["tools"] = places[1]
	if err := w.compile("$tools/compile", "-p", "main", "-complete", "-importcfg", "importcfg", "-o", "main.a", "$source"); err != nil {
		return err
	}
	return w.compile("$tools/link", "-w", "-importcfg", "importcfg", "-o", "$out", "main.a")
}
