package cli

import (
	"context"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/galperin/internal/testenv"
)

func TestInterruptedReportLeavesTheOldPage(t *testing.T) {
	dir := t.TempDir()
	page := filepath.Join(dir, "report.html")
	if err := os.WriteFile(page, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(200*time.Millisecond, cancel)
	var output strings.Builder
	code := Run(ctx, []string{"report", "-o", page, "--data", filepath.Join(dir, "report.csv"), "--budget", "1h"}, nil, &output, &output)

	content, _ := os.ReadFile(page)
	files, _ := os.ReadDir(dir)
	if code != exitInterrupted || string(content) != "old" || len(files) != 1 {
		t.Errorf("exit code %d, page %.20q, files %v, output %q", code, content, files, &output)
	}
}

// A long sweep is not made: it is refused for want of budget, which shows its estimate.
func TestEveryCommandInAReportRuns(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(args ...string) (code int, output string) {
		var b strings.Builder
		return Run(t.Context(), args, nil, &b, &b), b.String()
	}
	if code, output := run("report", "-o", "first.html", "--budget", "2.5s", "--modes", "float64", "--recurrence", "reflection"); code != 0 {
		t.Fatal(output)
	}
	commands := commandsIn(t, "first.html")
	remake := testenv.Cases(false, true)
	for _, command := range commands {
		line, estimate, long := strings.Cut(command, " # ")
		args := strings.Fields(line)[1:]
		if args[0] == "report" && !remake {
			continue
		}
		wantCode, want := 0, map[string]string{"trace": "it ends at collision 6565759", "sweep": "is right for every N", "simulate": "more bits would not help", "report": "Wrote report.html"}[args[0]]
		if long {
			args, wantCode, want = append(args, "--budget", "1ms"), exitUnfinished, "this would take about "+estimate
		}
		if code, output := run(args...); code != wantCode || !strings.Contains(output, want) {
			t.Errorf("%s exits %d, and should say %q:\n%s", command, code, want, output)
		}
	}
	if len(commands) != 5 {
		t.Errorf("the page has %q", commands)
	}
	if !remake {
		return
	}
	if again := commandsIn(t, "report.html"); !slices.Equal(again, commands) {
		t.Errorf("the page has %q, and the one that it says how to make has %q", commands, again)
	}
}

func commandsIn(t *testing.T, path string) (commands []string) {
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, pre := range regexp.MustCompile(`(?s)<pre.*?</pre>`).FindAllString(string(page), -1) {
		if text := html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(pre, "")); strings.HasPrefix(text, "galperin ") {
			commands = append(commands, text)
		}
	}
	return commands
}
