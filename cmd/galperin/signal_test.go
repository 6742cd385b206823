//go:build unix

package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// commandAfter is a command that the shell starts after running setup.
func commandAfter(t *testing.T, setup string, args ...string) *exec.Cmd {
	cmd := command(t, args...)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", setup + ` && exec "$@"`, "sh"}, cmd.Args...)
	return cmd
}

// startTrace starts a trace that would take hours, and waits for its first line.
func startTrace(t *testing.T, setup string) (cmd *exec.Cmd, stdout io.ReadCloser, stderr *bytes.Buffer) {
	cmd, stderr = commandAfter(t, setup, "trace", "1e9", "--budget", "none", "--format", "csv"), new(bytes.Buffer)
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

func TestASignalStopsACommandWhoseOutputIsBlockedOnAWholeRow(t *testing.T) {
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGQUIT} {
		t.Run(s.String(), func(t *testing.T) {
			if signal.Ignored(s) {
				t.Skip("the tests were started with this signal ignored")
			}
			t.Parallel()
			cmd, stdout, stderr := startTrace(t, "true")
			time.Sleep(200 * time.Millisecond) // for the pipe to fill
			if err := cmd.Process.Signal(s); err != nil {
				t.Fatal(err)
			}
			time.Sleep(grace + 200*time.Millisecond)
			rest, _ := io.ReadAll(stdout)
			want := map[os.Signal]string{os.Interrupt: "signal: interrupt", syscall.SIGQUIT: "exit status 130"}[s]
			if err := cmd.Wait(); cmd.ProcessState.String() != want || stderr.String() != "galperin: interrupted\n" {
				t.Errorf("%v: %q", err, stderr)
			}
			if runtime.GOOS == "linux" && len(rest) > 0 && !bytes.HasSuffix(rest, []byte("\n")) {
				t.Error("the last row is cut")
			}
		})
	}
}

func TestAnIgnoredHangupStaysIgnored(t *testing.T) {
	cmd, stdout, stderr := startTrace(t, "trap '' HUP")
	if err := cmd.Process.Signal(syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	_, err := io.CopyN(io.Discard, stdout, 1<<20)
	stdout.Close()
	if _ = cmd.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("%v: %q", err, stderr)
	}
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	cmd, stdout, stderr := startTrace(t, "true")
	stdout.Close()
	if err := cmd.Wait(); stderr.Len() > 0 {
		t.Errorf("%v: %q", err, stderr)
	}
}
