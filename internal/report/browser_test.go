package report

import (
	"bytes"
	"context"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestPageInABrowser(t *testing.T) {
	// A snap is not allowed to read the test's folder.
	browser, err := exec.LookPath("chromium")
	if err != nil || strings.HasPrefix(browser, "/snap/") || testing.Short() {
		t.Skip("needs Debian's chromium on PATH, and no -short")
	}
	page := pageOf(t, sharedReport(t))
	if faults := inspect(t, browser, page); faults != "sound" {
		t.Error(faults)
	}
	unstyled := strings.Replace(page, "<style>", `<style media="none">`, 1)
	says(t, inspect(t, browser, unstyled), "at 360 px: the page scrolls sideways", "figure 1 shows 2 pictures")
}

// inspect returns what testdata/inspect.html finds wrong with a page.
func inspect(t *testing.T, browser, page string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "report.html"), []byte(page), 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	// The browser's own sandbox cannot start as root, which CI is. It is to resolve no host.
	cmd := exec.CommandContext(ctx, browser, "--headless", "--no-sandbox", "--disable-gpu", "--hide-scrollbars",
		"--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--allow-file-access-from-files", "--user-data-dir="+filepath.Join(dir, "profile"),
		"--dump-dom", filepath.Join(dir, "inspect.html"))
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	dom, err := cmd.Output()
	result := regexp.MustCompile(`(?s)<pre id="result">(.*?)</pre>`).FindSubmatch(dom)
	if err != nil || result == nil {
		t.Fatalf("%s gave no result: %v\n%s", browser, err, &stderr)
	}
	return html.UnescapeString(string(result[1]))
}
