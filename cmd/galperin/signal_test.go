//go:build unix

package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"testing"
)

// startTrace starts a trace that would take hours, and waits for its first line.
func startTrace(t *testing.T) (cmd *exec.Cmd, stdout io.ReadCloser, stderr *bytes.Buffer) {
	cmd, stderr = command(t, "trace", "1e9", "--budget", "none", "--format", "csv"), new(bytes.Buffer)
	cmd.Stderr = stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		_, err = bufio.NewReader(stdout).ReadString('\n')
	}
	if err != nil {
		t.Fatal(err)
	}
	return cmd, stdout, stderr
}

func TestCtrlCStopsACommandWhoseOutputIsBlocked(t *testing.T) {
	cmd, _, stderr := startTrace(t)
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || stderr.String() != "galperin: interrupted\n" {
		t.Errorf("%v: %q", err, stderr)
	}
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	cmd, stdout, stderr := startTrace(t)
	stdout.Close()
	if err := cmd.Wait(); stderr.Len() > 0 {
		t.Errorf("%v: %q", err, stderr)
	}
}
