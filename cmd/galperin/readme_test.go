package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/internal/testenv"
)

const root = "../.."

// TestMain lets the test binary stand in for galperin.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_GALPERIN") != "" {
		main()
	}
	os.Exit(m.Run())
}

func command(t *testing.T, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "RUN_AS_GALPERIN=1")
	return cmd
}

// A comment after a command in the README is its output, or "exits 1".
func TestTheReadmesCommandsWork(t *testing.T) {
	if testing.Short() {
		t.Skip("the report takes a while")
	}
	readme, err := os.ReadFile(filepath.Join(root, "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	shown := regexp.MustCompile(`(?m)^(?:go run \./cmd/)?galperin ([^#\r\n]+)(?:# ([^\r\n]*))?`).FindAllStringSubmatch(string(readme), -1)
	if len(shown) < 4 {
		t.Fatalf("found only %d commands", len(shown))
	}
	for _, match := range shown {
		args, comment := strings.Fields(match[1]), match[2]
		t.Run(args[0], func(t *testing.T) {
			if args[0] == "judge" {
				if testenv.Program(t, "python3"); testenv.Cases(true, false) {
					t.Skip("it starts Python over a thousand times, so it is left to GALPERIN_TEST_ALL")
				}
			}
			if budget, spends := map[string]string{"report": "1.5s", "digits": "0.5s"}[args[0]]; spends {
				args = testenv.Cases(append(args, "--budget", budget), args)
			}
			cmd, stderr := command(t, args...), new(bytes.Buffer)
			if err := os.CopyFS(filepath.Join(cmd.Dir, "examples"), os.DirFS(filepath.Join(root, "examples"))); err != nil {
				t.Fatal(err)
			}
			cmd.Stderr = stderr
			stdout, err := cmd.Output()
			switch {
			case comment == "exits 1":
				if cmd.ProcessState.ExitCode() != 1 || len(stdout) == 0 {
					t.Errorf("%v: %v\n%s", args, err, stderr)
				}
			case err != nil, comment != "" && string(stdout) != comment+"\n":
				t.Errorf("%v: %v\n%s%s", args, err, stdout, stderr)
			}
			if i := max(slices.Index(args, "-o"), slices.Index(args, "--plot")); i > 0 {
				if info, err := os.Stat(filepath.Join(cmd.Dir, args[i+1])); err != nil || info.Size() < 1000 {
					t.Errorf("%v wrote no file: %v", args, err)
				}
			}
		})
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	link := regexp.MustCompile(`(?:\]\(|src=")([^)"#:]+)[)"#]`)
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range link.FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s links to %s, which is missing", filepath.Base(page), match[1])
			}
		}
	}
}
