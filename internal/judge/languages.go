package judge

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// A language says how its source becomes a command.
type language struct {
	name       string
	extensions []string
	tools      []string // any one will do

	// build is given the tool's path and the source's, and returns the command.
	build func(w workshop, tool, source string) ([]string, error)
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

func buildC(w workshop, cc, source string) ([]string, error) {
	_, err := w.compile(nil, cc, "-O2", "-DONLINE_JUDGE", "-o", w.path(executable), source, "-lm")
	return []string{w.path(executable)}, err
}

func buildCPlusPlus(w workshop, cxx, source string) ([]string, error) {
	_, err := w.compile(nil, cxx, "-O2", "-DONLINE_JUDGE", "-std=gnu++2a", "-o", w.path(executable), "-x", "c++", source)
	return []string{w.path(executable)}, err
}

func buildRust(w workshop, rustc, source string) ([]string, error) {
	_, err := w.compile(nil, rustc, "-O", "--edition=2021", "--crate-name=solution", "-o", w.path(executable), source)
	return []string{w.path(executable)}, err
}

// buildGo builds a copy, which no module around the source and no suffix such as
// _test in its name can affect.
func buildGo(w workshop, goTool, source string) ([]string, error) {
	if err := w.copy(source, "main.go"); err != nil {
		return nil, err
	}
	_, err := w.compile([]string{"GO111MODULE=off", "GOFLAGS=", "GOOS=", "GOARCH="},
		goTool, "build", "-C", w.dir, "-buildmode=exe", "-o", executable, "main.go")
	return []string{w.path(executable)}, err
}

// buildPython checks the syntax, and asks where the interpreter really is: a
// version manager's wrapper takes longer to start than a test takes to run.
func buildPython(w workshop, python, source string) ([]string, error) {
	const check = `import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
sys.stdout.buffer.write(sys.executable.encode())`
	interpreter, err := w.compile(nil, python, "-c", check, source)
	return []string{interpreter, source}, err
}

// buildJavaScript runs a copy, so that no package.json around the source can
// change what kind of module it is.
func buildJavaScript(w workshop, node, source string) ([]string, error) {
	name := "main" + strings.ToLower(filepath.Ext(source))
	if err := w.copy(source, name); err != nil {
		return nil, err
	}
	_, err := w.compile(nil, node, "--check", w.path(name))
	return []string{node, w.path(name)}, err
}

// buildJava compiles a copy named after the public class, as javac demands.
func buildJava(w workshop, javac, source string) ([]string, error) {
	java, err := exec.LookPath(filepath.Join(filepath.Dir(javac), "java"))
	if err != nil {
		if java, err = (language{name: "Java", tools: []string{"java"}}).tool(); err != nil {
			return nil, err
		}
	}
	text, err := os.ReadFile(source)
	if err != nil {
		return nil, SubmissionError{err}
	}
	name := publicClass(text)
	if err := w.copy(source, name+".java"); err != nil {
		return nil, err
	}
	// Without these the virtual machine leaves a file in /tmp, and lets garbage
	// grow with the size of the computer instead of the program's needs.
	const noFile, smallHeap = "-XX:-UsePerfData", "-Xms32m"
	if _, err := w.compile(nil, javac, "-J"+noFile, "-encoding", "UTF-8", "-d", w.dir, w.path(name+".java")); err != nil {
		return nil, err
	}
	class := mainClass(os.DirFS(w.dir), name)
	if class == "" {
		return nil, compileFailure("no class has a main method")
	}
	return []string{java, noFile, smallHeap, "-Xmn16m", "-Xss64m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
		"-DONLINE_JUDGE=true", "-cp", ".", class}, nil
}

// publicClass returns the name of the public class that is inside no other, or Main.
func publicClass(source []byte) string {
	commentOrLiteral := regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'`)
	declaration := regexp.MustCompile(`\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\pL\pN_$]+)`)
	source = commentOrLiteral.ReplaceAll(source, []byte(" "))
	for _, at := range declaration.FindAllSubmatchIndex(source, -1) {
		if before := source[:at[0]]; bytes.Count(before, []byte("{")) == bytes.Count(before, []byte("}")) {
			return string(source[at[2]:at[3]])
		}
	}
	return "Main"
}

// mainClass returns the full name of a compiled class whose constants include
// the name "main", by preference the class called public.
func mainClass(classes fs.FS, public string) (found string) {
	fs.WalkDir(classes, ".", func(path string, _ fs.DirEntry, _ error) error {
		name, isClass := strings.CutSuffix(path, ".class")
		code, _ := fs.ReadFile(classes, path)
		if isClass && bytes.Contains(code, []byte("\x01\x00\x04main")) && (found == "" || filepath.Base(name) == public) {
			found = strings.ReplaceAll(name, "/", ".")
		}
		return nil
	})
	return found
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
