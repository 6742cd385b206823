package cli

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

func TestEveryCommandHasHelpWithExamples(t *testing.T) {
	for _, cmd := range rootCommand().Commands() {
		if cmd.Short == "" || cmd.Long == "" || !strings.Contains(cmd.Example, "galperin "+cmd.Name()) {
			t.Errorf("%s lacks a summary, a description or an example", cmd.Name())
		}
	}
}

// A cancellingWriter stands for Ctrl-C at the first output.
type cancellingWriter context.CancelFunc

func (cancel cancellingWriter) Write(p []byte) (int, error) {
	cancel()
	return len(p), nil
}

func TestAnInterruptedCommandExits130(t *testing.T) {
	for _, line := range []string{"count 1..1e7", "trace 1e9", "hard --up-to 1e20000"} {
		ctx, cancel := context.WithCancel(t.Context())
		var stderr strings.Builder
		if code := Run(ctx, strings.Fields(line+" --budget none"), nil, cancellingWriter(cancel), &stderr); code != 130 {
			t.Errorf("%s: exit %d, %s", line, code, &stderr)
		}
		cancel()
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestOutputThatCannotBeWrittenExits3(t *testing.T) {
	for _, line := range []string{"count 1", "count 1..9 --format csv", "check 1", "digits 1", "prove 1", "trace 1", "hard --up-to 9", "--help", "--version", "help count", "completion bash"} {
		if code := Run(t.Context(), strings.Fields(line), nil, fullDisk{}, io.Discard); code != 3 {
			t.Errorf("%s: exit %d", line, code)
		}
	}
}
