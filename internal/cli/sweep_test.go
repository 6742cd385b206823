package cli

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// An interrupter presses Ctrl-C whenever something is written to it.
type interrupter struct {
	strings.Builder
	cancel func()
}

func (w *interrupter) Write(p []byte) (int, error) {
	w.cancel()
	return w.Builder.Write(p)
}

func TestInterruptedSweepResumes(t *testing.T) {
	sweep := func(line string, interrupt bool, want int) (rows, stderr string) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		stdout, messages := &interrupter{cancel: func() {}}, new(strings.Builder)
		if interrupt {
			stdout.cancel = cancel
		}
		if code := Run(ctx, strings.Fields(line), nil, stdout, messages); code != want {
			t.Fatalf("%s: exit code %d, want %d\n%s", line, code, want, messages)
		}
		return stdout.String(), messages.String()
	}
	for _, line := range []string{
		"sweep 1..9000 --mode float32 --recurrence quotient --shard 1/2 --format csv",
		"sweep 1..400 --mode bigfloat --bits 9 --format json",
		"sweep 1..9000 --mode float32 --rounding down --sieve --format csv",
	} {
		whole, _ := sweep(line, false, exitDone)
		kept, stderr := sweep(line, true, exitInterrupted)
		_, advice, _ := strings.Cut(stderr, "resume with: galperin ")
		resume, _, _ := strings.Cut(advice, "\n")
		rest, _ := sweep(resume, false, exitDone)
		if kept == "" || rest == "" || kept+rest != whole {
			t.Errorf("%s kept\n%s\nand %q found\n%s\nbut the whole is\n%s", line, kept, resume, rest, whole)
		}
	}
}

// A disk takes whole writes until it is full.
type disk struct {
	strings.Builder
	size int
}

func (d *disk) Write(p []byte) (int, error) {
	if d.Len()+len(p) > d.size {
		return 0, errors.New("no space left")
	}
	return d.Builder.Write(p)
}

func TestASweepResumesWhereItsOutputFailed(t *testing.T) {
	// A resumed table in LaTeX has the same rows on other pages.
	latexRows := regexp.MustCompile(`(?m)^\d+ &.*`)
	for _, flags := range []string{
		"1..700 --mode float16", "1..700 --mode float16 --format csv --fields true,N", "1..700 --mode float16 --format markdown",
		"1..700 --mode float16 --format latex", "1..700 --mode float16 --format json", "1..1900 --mode float32 --format json",
		"1..9 --mode float32 --format json", "1..700 --mode float16 --first --format json",
	} {
		_, whole, _ := runWith(t, "sweep "+flags, nil)
		for _, size := range []int{0, len(whole) / 3, len(whole) * 3 / 4, len(whole) - 1} {
			file, stderr := &disk{size: size}, new(strings.Builder)
			code := Run(t.Context(), strings.Fields("sweep "+flags), nil, file, stderr)
			_, advice, _ := strings.Cut(stderr.String(), "resume with: galperin ")
			resume, _, _ := strings.Cut(advice, "\n")
			_, rest, _ := runWith(t, resume, nil)
			got := file.String() + rest
			if code != exitUnfinished || got != whole && !(strings.HasSuffix(flags, "latex") && slices.Equal(latexRows.FindAllString(got, -1), latexRows.FindAllString(whole, -1))) {
				t.Errorf("%s in %d bytes: exit %d, and %d + %d bytes of %d after\n%s", flags, size, code, file.Len(), len(rest), len(whole), stderr)
			}
		}
	}
}
