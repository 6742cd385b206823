package report

import (
	"bytes"
	"context"
	"errors"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/gomono"

	"example.com/galperin/internal/testenv"
)

func TestPageInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	browser := testenv.Program(t, "chromium")
	if strings.HasPrefix(browser, "/snap/") {
		testenv.Missing(t, errors.New("a snap may not read the test's folder"))
	}
	page := pageOf(t, sharedReport(t))
	if faults := inspect(t, browser, page); faults != "sound" {
		t.Error(faults)
	}
	if testenv.Cases(false, true) { // this tests the inspection itself
		unstyled := strings.Replace(page, "<style>", `<style media="none">`, 1)
		says(t, inspect(t, browser, unstyled), "at 360 px: the page scrolls sideways", "figure 1 shows 2 pictures")
	}
}

// inspect returns what testdata/inspect.html finds wrong with a page, for a
// reader whose one font is a wide one.
func inspect(t *testing.T, browser, page string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string][]byte{
		"report.html": []byte(page),
		"wide.ttf":    gomono.TTF,
		"fonts.conf":  []byte("<fontconfig><dir>" + dir + "</dir><cachedir>" + dir + "</cachedir></fontconfig>"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	// The browser is to resolve no host.
	cmd := exec.CommandContext(ctx, browser, "--headless", "--disable-gpu", "--hide-scrollbars",
		"--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--allow-file-access-from-files", "--user-data-dir="+filepath.Join(dir, "profile"),
		"--virtual-time-budget=60000", "--dump-dom", filepath.Join(dir, "inspect.html"))
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // its sandbox cannot start as root
	}
	cmd.Env = append(os.Environ(), "FONTCONFIG_FILE="+filepath.Join(dir, "fonts.conf"))
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	dom, err := cmd.Output()
	result := regexp.MustCompile(`(?s)<pre id="result">(.*?)</pre>`).FindSubmatch(dom)
	if err != nil || result == nil {
		t.Fatalf("%s gave no result: %v\n%s", browser, err, &stderr)
	}
	return html.UnescapeString(string(result[1]))
}
