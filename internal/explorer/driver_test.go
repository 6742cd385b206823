package explorer_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/galperin/internal/cli"
	"example.com/galperin/internal/explorer/browser"
	"example.com/galperin/internal/testenv"
)

// galperin runs a command line, and returns its output or its error message.
func galperin(t *testing.T, args ...string) string {
	var stdout, stderr bytes.Buffer
	if cli.Run(t.Context(), args, nil, &stdout, &stderr) != 0 {
		return strings.TrimSpace(strings.TrimPrefix(stderr.String(), "galperin: "))
	}
	return strings.TrimSpace(stdout.String())
}

func writePage(t *testing.T, args ...string) string {
	path := filepath.Join(t.TempDir(), "blocks.html")
	if message := galperin(t, append([]string{"explore", "-o", path}, args...)...); message != "" {
		t.Fatal(message)
	}
	return path
}

func startBrowser(t *testing.T) context.Context {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	program := testenv.Program(t, "chromium")
	if strings.HasPrefix(program, "/snap/") {
		testenv.Missing(t, errors.New("a snap may not read the test's folder"))
	}
	ctx, stop, err := browser.Start(context.Background(), program)
	t.Cleanup(stop)
	if err != nil {
		t.Fatal(err)
	}
	return ctx
}

// A user acts on a page by touch or by mouse, and fails the test on any fault of the page.
type user struct {
	*testing.T
	tab   *browser.Tab
	path  string
	touch bool
}

func newUser(t *testing.T, in context.Context, path string, width int64, script string) user {
	tab, err := browser.NewTab(in, script)
	u := user{t, tab, path, width < 500}
	u.must(err)
	t.Cleanup(func() {
		for _, fault := range tab.Faults() {
			t.Error(fault)
		}
		tab.Close()
	})
	if u.touch {
		u.do(chromedp.EmulateViewport(width, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	} else {
		u.do(chromedp.EmulateViewport(width, 800))
	}
	return u
}

func (u user) must(err error) {
	u.Helper()
	if err != nil {
		shown, _ := browser.Evaluate[string](u.tab, "document.body.innerText")
		u.Fatalf("%v\nThe page shows:\n%s", err, shown)
	}
}

func (u user) do(actions ...chromedp.Action[chromedp.Void]) {
	u.Helper()
	u.must(chromedp.Do(u.tab, actions...))
}

func evaluate[T any](u user, format string, args ...any) T {
	u.Helper()
	value, err := browser.Evaluate[T](u.tab, fmt.Sprintf(format, args...))
	u.must(err)
	return value
}

func (u user) await(format string, args ...any) {
	u.Helper()
	u.must(u.tab.Await(fmt.Sprintf(format, args...)))
}

func (u user) open(fragment string) {
	u.Helper()
	u.must(u.tab.Load(u.path, fragment))
	u.await(`!document.querySelector("main").hidden`)
}

// unfold opens every section.
func (u user) unfold() {
	evaluate[bool](u, `document.querySelectorAll("details").forEach((section) => (section.open = true)), true`)
}

// press touches or clicks the middle of an element.
func (u user) press(selector string) { u.Helper(); u.pressAt(selector, 0.5, 0.5) }

// place brings an element into view, and returns the point at some shares of its width and height.
func (u user) place(selector string, across, down float64) [2]float64 {
	u.Helper()
	return evaluate[[2]float64](u, `{
		const target = document.querySelector(%q);
		target.scrollIntoView({ block: "center" });
		new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => {
			const { x, y, width, height } = target.getBoundingClientRect();
			resolve([x + %g * width, y + %g * height]);
		})));
	}`, selector, across, down)
}

func (u user) inView(selector string) bool {
	return evaluate[bool](u, `((e) => e.checkVisibility() && e.getBoundingClientRect().top >= 0 && e.getBoundingClientRect().bottom <= innerHeight)(document.querySelector(%q))`, selector)
}

// settle waits until every action so far has had its turn.
func (u user) settle() {
	u.Helper()
	evaluate[bool](u, `new Promise((resolve) => setTimeout(resolve, 20, true))`)
	u.await(`document.querySelector("main").ariaBusy === "false"`)
}

func (u user) pressAt(selector string, across, down float64) {
	u.Helper()
	at := u.place(selector, across, down)
	if u.touch {
		u.do(chromedp.TapXY(at[0], at[1]))
	} else {
		u.do(chromedp.MouseClickXY(at[0], at[1]))
	}
}

func (u user) enter(selector, text string) { u.Helper(); u.write(selector, text+kb.Enter) }

// write types over a field's text.
func (u user) write(selector, text string) {
	u.Helper()
	evaluate[bool](u, `{ const field = document.querySelector(%q); field.focus(); field.select(); true }`, selector)
	u.do(chromedp.KeyEvent(text))
}

func (u user) text(selector string) string {
	u.Helper()
	return evaluate[string](u, `{ const e = document.querySelector(%q); (e.matches("input") ? e.value : e.textContent) }`, selector)
}

// sees waits for an element to show a text among others.
func (u user) sees(selector, text string) {
	u.Helper()
	u.await(`((e) => e.checkVisibility() && (e.matches("input") ? e.value : e.textContent).includes(%q))(document.querySelector(%q))`, text, selector)
}

func (u user) counts(want string) {
	u.Helper()
	u.await(`document.querySelector("#counter").textContent === %q && !document.querySelector(".inexact")`, want)
}

// row returns the state of the moment shown, as CSV.
func (u user) row() string {
	u.Helper()
	return evaluate[string](u, `[...document.querySelector("#rows .now").cells].map((cell) => cell.textContent).join()`)
}
