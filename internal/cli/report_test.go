package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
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
