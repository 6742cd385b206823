//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFullFileEndsOnAWholeRowFromWhichASweepResumes(t *testing.T) {
	sweep := strings.Fields("sweep 1..1500 --mode float16 --format csv")
	whole, err := command(t, sweep...).Output()
	if err != nil {
		t.Fatal(err)
	}
	cmd := commandAfter(t, "ulimit -f 20 && exec >w.csv", sweep...)
	stderr, _ := cmd.CombinedOutput()
	kept, _ := os.ReadFile(filepath.Join(cmd.Dir, "w.csv"))
	_, resume, _ := strings.Cut(string(stderr), "resume with: galperin ")
	resume, _, _ = strings.Cut(resume, "\n")
	rest, _ := command(t, strings.Fields(resume)...).Output()
	if cmd.ProcessState.ExitCode() != 3 || len(kept) == 0 || string(kept)+string(rest) != string(whole) {
		t.Errorf("%d + %d bytes of %d, after\n%s", len(kept), len(rest), len(whole), stderr)
	}
}

func TestAReportToStderrIsAddedToItsLog(t *testing.T) {
	cmd := commandAfter(t, "echo 1 >in && echo 3 >out && echo before >log && exec 2>>log", "verify", "collide", "in", "out", "out", "/dev/stderr")
	err := cmd.Run()
	if log, _ := os.ReadFile(filepath.Join(cmd.Dir, "log")); err != nil || string(log) != "before\naccepted\n" {
		t.Errorf("the log holds %q: %v", log, err)
	}
}
