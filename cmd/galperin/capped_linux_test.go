package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestACappedProcessStartsAgainWithOneArena(t *testing.T) {
	if _, set := os.LookupEnv("MALLOC_ARENA_MAX"); set || testing.Short() {
		t.Skip("the race detector needs more addresses, and a user's own setting is kept")
	}
	cmd := command(t, "trace", "1e9", "--budget", "none", "--format", "csv")
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -v 4000000 && exec "$@"`, "sh"}, cmd.Args...)
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer cmd.Wait()
	defer stdout.Close()
	header, _ := bufio.NewReader(stdout).ReadString('\n')
	environment, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", cmd.Process.Pid))
	if !strings.HasPrefix(header, "collision,") || !strings.Contains(string(environment), "MALLOC_ARENA_MAX=1") {
		t.Errorf("header %q, %v", header, err)
	}
}
