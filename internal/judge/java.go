package judge

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// The virtual machine is kept from leaving files in /tmp. A program starts with a
// small heap, or garbage would grow with the size of the computer instead of its needs.
const (
	jvmCompilerFlags = "-J-XX:-UsePerfData -J-Djava.io.tmpdir=. -J-XX:TieredStopAtLevel=1"
	onJVM            = "$helper -XX:-UsePerfData -Djava.io.tmpdir=. -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms32m -Xmn16m -Xss512m -DONLINE_JUDGE=true -DBOJ=1 "
)

// compileJava compiles a copy named after the public class, as javac demands.
func compileJava(w *workspace) error {
	if err := w.compile(strings.Fields("$tool " + jvmCompilerFlags + " -encoding UTF-8 -d . $source")...); err != nil {
		return err
	}
	if w.values["class"] = mainClass(os.DirFS(w.dir), publicClass(w.source)); w.values["class"] == "" {
		return refusal{output: "no class has a main method"}
	}
	return nil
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
