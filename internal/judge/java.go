package judge

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// buildJava compiles a copy named after the public class, as javac demands.
func buildJava(w workshop, javac, source string) (program, error) {
	java, err := exec.LookPath(filepath.Join(filepath.Dir(javac), "java"))
	if err != nil {
		if java, err = (language{name: "Java", tools: []string{"java"}}).tool(); err != nil {
			return program{}, err
		}
	}
	text, err := os.ReadFile(source)
	if err != nil {
		return program{}, SubmissionError{err}
	}
	name := publicClass(text)
	if err := w.copy(source, name+".java"); err != nil {
		return program{}, err
	}
	// Without these the virtual machine leaves a file in /tmp, and lets garbage
	// grow with the size of the computer instead of the program's needs.
	const noFile, smallHeap = "-XX:-UsePerfData", "-Xms32m"
	if _, err := w.compile(nil, javac, "-J"+noFile, "-encoding", "UTF-8", "-d", w.dir, w.path(name+".java")); err != nil {
		return program{}, err
	}
	class := mainClass(os.DirFS(w.dir), name)
	if class == "" {
		return program{}, compileFailure("no class has a main method")
	}
	return program{Args: []string{java, noFile, smallHeap, "-Xmn16m", "-Xss64m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
		"-DONLINE_JUDGE=true", "-cp", ".", class}}, nil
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
// the name "main". It prefers one that also has main's usual signature, and then
// the class called public.
func mainClass(classes fs.FS, public string) (found string) {
	best := -1
	fs.WalkDir(classes, ".", func(path string, _ fs.DirEntry, _ error) error {
		name, isClass := strings.CutSuffix(path, ".class")
		code, _ := fs.ReadFile(classes, path)
		if !isClass || !bytes.Contains(code, []byte("\x01\x00\x04main")) {
			return nil
		}
		rank := 0
		if bytes.Contains(code, []byte("([Ljava/lang/String;)V")) {
			rank += 2
		}
		if filepath.Base(name) == public {
			rank++
		}
		if rank > best {
			best, found = rank, strings.ReplaceAll(name, "/", ".")
		}
		return nil
	})
	return found
}
