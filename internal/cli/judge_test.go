package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/galperin/internal/judge/process"
	"example.com/galperin/internal/testenv"
)

// runOn runs a command line, and returns its exit code and all that it printed.
func runOn(t *testing.T, stdin io.Reader, args ...string) (int, string) {
	var out strings.Builder
	return Run(t.Context(), args, stdin, &out, &out), out.String()
}

func TestTestsAreReadAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return text
		}
	}
	for name, save := range map[string]func(string) string{
		"CRLF":           strings.NewReplacer("\n", "\r\n").Replace,
		"loose":          strings.NewReplacer("\n", " \n\n", " ", "\t").Replace,
		"no last break":  strings.TrimSpace,
		"UTF-8 and mark": func(text string) string { return "\uFEFF" + text },
		"UTF-16LE":       utf16(unicode.LittleEndian),
		"UTF-16BE":       utf16(unicode.BigEndian),
	} {
		input := filepath.Join(t.TempDir(), "case.in")
		if err := os.WriteFile(input, []byte(save("1 4 0 0 4\n0 7 0 0\n1 3 1 1\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		if code, out := runOn(t, nil, "solve", "dice", input); code != 0 || out != "0\n0\n7\n" {
			t.Errorf("%s: solve exits %d with %q", name, code, out)
		}
		if code, out := runOn(t, strings.NewReader(save("0\n0\n7\n")), "verify", "dice", input, "-"); code != 0 {
			t.Errorf("%s: verify exits %d with %q", name, code, out)
		}
	}
}

type endlessSpaces struct{}

func (endlessSpaces) Read(p []byte) (int, error) { return copy(p, strings.Repeat(" ", len(p))), nil }

func TestAnEndlessInputIsRefused(t *testing.T) {
	if code, out := runOn(t, endlessSpaces{}, "solve", "collide"); code != exitBadInput || !strings.Contains(out, "too large") {
		t.Errorf("exits %d with %q", code, out)
	}
}

func TestAMissingCompilerIsNamed(t *testing.T) {
	source := filepath.Join(t.TempDir(), "main.rs")
	if err := os.WriteFile(source, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", t.TempDir())
	if code, out := runOn(t, nil, "judge", "flip", source); code != exitUnfinished || !strings.Contains(out, "Rust needs rustc") {
		t.Errorf("exits %d with %q", code, out)
	}
}

func TestOutputsAreShownShortAndEscaped(t *testing.T) {
	for _, test := range []struct {
		expected, actual string
		rows             []string
	}{
		{"1\n2\n", "1 \r\n3\r\n", []string{"expected   actual", "1          1", "2          3 ←"}},
		{"", "\x1b[2J\xff\u202e\"", []string{"expected    actual", `(nothing)   \x1b[2J\xff\u202e" ←`}},
		{"1\n", "", []string{"expected   actual", "1          (nothing)"}},
		{"1\n", strings.Repeat("9", 1e5), []string{"expected   actual", "1          " + strings.Repeat("9", outputWidth) + "… ←"}},
	} {
		if rows := sideBySide(io.Discard, test.expected, test.actual); !slices.Equal(rows, test.rows) {
			t.Errorf("%.20q: got\n%s", test.actual, strings.Join(rows, "\n"))
		}
	}

	same := strings.Repeat("0\n", 500)
	rows := sideBySide(io.Discard, same+"1\n"+same, same+"2\n"+same)
	if len(rows) > outputLines+3 || !slices.Contains(rows, "1             2 ←") {
		t.Errorf("a late difference is shown as\n%s", strings.Join(rows, "\n"))
	}
}

// folderOf returns a new folder with so many empty sources.
func folderOf(t *testing.T, sources int) string {
	dir := t.TempDir()
	for i := range sources {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("s0%05d.c", i)), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestTooManySourcesAreRefused(t *testing.T) {
	if code, out := runOn(t, nil, "judge", "dice", folderOf(t, maxSources+1), "--unconfined"); code != exitBadInput || !strings.Contains(out, "more than 10000") {
		t.Errorf("exits %d with %.200q", code, out)
	}
}

func TestAClassIsRefusedWhereNothingConfines(t *testing.T) {
	testenv.Program(t, "cc")
	canConfine = func() bool { return false }
	defer func() { canConfine = process.CanConfine }()
	dir := folderOf(t, 1)
	source := filepath.Join(dir, "s000000.c")
	for want, lines := range map[int][][]string{exitBadInput: {{dir}, {source, source}}, exitRejected: {{source}, {dir, "--unconfined"}}} {
		for _, args := range lines {
			code, out := runOn(t, nil, append([]string{"judge", "dice"}, args...)...)
			if code != want || strings.Contains(out, "cannot confine") != (want == exitBadInput) {
				t.Errorf("%v: exits %d with %q", args, code, out)
			}
		}
	}
}

// An interruptingWriter interrupts the command at its first write.
type interruptingWriter struct {
	text      []byte
	interrupt func()
}

func (w *interruptingWriter) Write(p []byte) (int, error) {
	w.interrupt()
	w.text = append(w.text, p...)
	return len(p), nil
}

func TestAnInterruptKeepsTheRowsThatAreDone(t *testing.T) {
	testenv.Program(t, "cc")
	ctx, cancel := context.WithCancel(t.Context())
	out := &interruptingWriter{interrupt: cancel}
	code := Run(ctx, []string{"judge", "dice", folderOf(t, 3), "--unconfined", "--format", "json"}, nil, out, io.Discard)
	var rows []struct{ Verdict string }
	if err := json.Unmarshal(out.text, &rows); code != exitInterrupted || err != nil || len(rows) != 1 || rows[0].Verdict != "CE" {
		t.Errorf("exits %d with %s", code, out.text)
	}
}
