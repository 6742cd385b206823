package cli

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/galperin/internal/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"galperin": func() { os.Exit(Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

// TestScripts plays the transcripts. Beside testscript's own commands they have
// "exits CODE PROGRAM ARGS…", which runs a program and checks its exit code,
// and "needs PROGRAM", which is [testenv.Program]. The condition [all] holds
// where [testenv.Cases] takes every case.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "needs": needs},
		Condition: func(name string) (bool, error) {
			if name != "all" {
				return false, errors.New("unknown condition " + name)
			}
			return testenv.Cases(false, true), nil
		},
		Setup: func(env *testscript.Env) error {
			env.Values["test"] = env.T()
			return nil
		},
	})
}

func needs(ts *testscript.TestScript, _ bool, args []string) {
	testenv.Program(ts.Value("test").(testing.TB), args[0])
}

func exits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGS…")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
