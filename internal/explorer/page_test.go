package explorer_test

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/galperin/internal/testenv"
)

const phone, desk = 360, 1280

func TestThePageIsUnder3MB(t *testing.T) {
	if info, err := os.Stat(writePage(t)); err != nil || info.Size() >= 3e6 {
		t.Fatal(info.Size(), err)
	}
}

func TestThePageInABrowser(t *testing.T) {
	in, path := startBrowser(t), writePage(t)
	type visit struct {
		name   string
		width  int64
		script string
		run    func(user)
	}
	againAtADesk := testenv.Cases(nil, []visit{{"a lesson at a desk", desk, "", lesson}, {"no action is lost at a desk", desk, "", noActionIsLost}})
	for _, visit := range append(againAtADesk, []visit{
		{"a lesson on a phone", phone, "", lesson},
		{"states are the command line's", desk, "", states},
		{"the keyboard alone", desk, "", keyboard},
		{"bad input", phone, "", badInput},
		{"no action is lost on a phone", phone, "", noActionIsLost},
		{"scrolling", phone, "", scrolling},
		{"picking", desk, "", picking},
		{"refused values", phone, "", refusedValues},
		{"long work", desk, "", longWork},
		{"examples", phone, "", examples},
		{"saving", desk, "", saving},
		{"sound", desk, countClicks, sound},
		{"dark mode and reduced motion", desk, "", preferences},
		{"an experiment to open with", desk, "", opening},
		{"no WebAssembly", desk, "delete globalThis.WebAssembly", noWebAssembly},
		{"an old browser", desk, "delete globalThis.DecompressionStream", oldBrowser},
		{"a clock at 0", desk, "", stoppedClock},
		{"no JavaScript", desk, "", noJavaScript},
	}...) {
		t.Run(visit.name, func(t *testing.T) { visit.run(newUser(t, in, path, visit.width, visit.script)) })
	}
}

func trace(u user, args string) string {
	return galperin(u.T, strings.Fields("trace --format csv --no-header "+args)...)
}

// digits returns how many the table says that its values have.
func (u user) digits() string { return regexp.MustCompile(`\d+`).FindString(u.text("#rows-note")) }

// elides reports whether a row is the whole one, but for digits in the place of its dots.
func elides(row, whole string) bool {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(row), "…", `\d*`) + "$").MatchString(whole)
}

func fits(u user) {
	u.Helper()
	if width := evaluate[int](u, "document.documentElement.scrollWidth"); u.touch && width > phone || width > desk {
		u.Errorf("the page scrolls sideways, to %d px", width)
	}
}

func lesson(u user) {
	u.open("")
	u.sees("#system", "100")
	if evaluate[bool](u, `Boolean(document.querySelector("details[open]")) || document.querySelector("#play").getBoundingClientRect().bottom > innerHeight`) {
		u.Error("the first sight is not plain")
	}
	u.press("#play")
	u.sees("#pace", "time slowed")
	u.press("#play")
	u.sees("#play", "Play")
	u.pressAt("#scrub", 0.999, 0.5)
	u.counts("31")
	u.sees("#outcome", "π = 3.14159")
	u.press("#back") // to the last collision itself
	u.press("#back")
	u.counts("30")
	u.press("#forward")
	u.counts("31")
	u.press("#higher")
	u.counts("314")

	u.press("#pictures summary")
	const halfTheCount = `Math.abs(document.querySelector("#counter").textContent - 157) < 15`
	for _, pick := range []struct {
		picture string
		down    float64
		reaches string
	}{
		{"#phase", 0.15, halfTheCount},
		{"#positions", 0.5, `((scrub) => Math.abs(scrub.value / scrub.max - 0.5) < 0.02)(document.querySelector("#scrub"))`},
		{"#wedge", 0.4, halfTheCount},
	} {
		u.pressAt("#scrub", 0.999, 0.5)
		u.counts("314")
		u.pressAt(pick.picture, 0.5, pick.down)
		u.await("%s", pick.reaches)
	}

	u.unfold()
	u.enter("#system", "1e118")
	u.counts("0")
	u.enter("#collision", "last")
	u.counts(galperin(u.T, "count", "--ratio", "1e118")) // 60 digits
	fits(u)
}

func states(u user) {
	links := [][2]string{
		{"N=2&collision=3", "2 --from 3 --to 3"},
		{"N=1e50&collision=last", "1e50 --from last"},
		{"N=1e50&collision=turn", "1e50 --from turn --to turn"},
		{"N=1e50&t=2", "1e50 --at-time 2"},
		{"N=1e150&collision=1e150", "1e150 --from 1e150 --to 1e150"},
		{"masses=7:3&light-v=-3&t=22/7", "--masses 7:3 --light-v -3 --at-time 22/7"},
		{"ratio=1e12&restitution=0.999999&collision=2e6", "--ratio 1e12 --restitution 0.999999 --from 2e6 --to 2e6"},
		{"ratio=100&restitution=0.5&collision=last", "--ratio 100 --restitution 0.5 --from last"},
	}
	for _, link := range testenv.Cases(links[4:6], links) {
		fragment, args := link[0], link[1]
		u.open("#" + fragment)
		if got, want := u.row(), trace(u, args+" --digits "+u.digits()); !elides(got, want) {
			u.Errorf("%s shows\n%s, and trace\n%s", fragment, got, want)
		}
	}

	// A scrubbed moment is as exact, and its link restores it.
	u.open("#N=1e50")
	u.press("#scrub")
	u.await(`location.hash.includes("&t=")`)
	scrubbed, link := u.row(), u.text("#link")
	_, at, _ := strings.Cut(link, "&t=")
	u.open(link[strings.Index(link, "#"):])
	if want := trace(u, "1e50 --digits "+u.digits()+" --at-time "+at); !elides(scrubbed, want) || u.row() != scrubbed {
		u.Errorf("scrubbed to\n%s, restored as\n%s, and trace has\n%s", scrubbed, u.row(), want)
	}
}

func keyboard(u user) {
	u.open("")
	u.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 6) + kb.ArrowLeft))
	u.await(`location.hash === "#ratio=100&collision=5"`)
	u.do(chromedp.KeyEvent(kb.End))
	u.counts("31")
	u.do(chromedp.KeyEvent(kb.Home))
	u.counts("0")
	u.do(chromedp.KeyEvent(" "))
	u.sees("#play", "Pause")
	u.do(chromedp.KeyEvent(" "))
	u.sees("#play", "Play")

	tabTo := func(selector string) {
		for range 40 {
			if u.do(chromedp.KeyEvent(kb.Tab)); evaluate[bool](u, "document.activeElement.matches(%q)", selector) {
				return
			}
		}
		u.Fatalf("the Tab key never reaches %s", selector)
	}
	tabTo("#higher")
	u.do(chromedp.KeyEvent(kb.Enter))
	u.await(`location.hash === "#ratio=10000"`)
	tabTo("#numbers summary")
	u.do(chromedp.KeyEvent(kb.Enter))
	tabTo("#collision")
	u.do(chromedp.KeyEvent("200" + kb.Enter))
	u.counts("200")
}

func badInput(u user) {
	u.open("#ratio=100&collision=7")
	u.unfold()
	for _, bad := range []struct{ field, text, good, args string }{
		{"#system", "12x", "100", "--ratio 12x"},
		{"#light-v", "1/0", "0", "10 --light-v 1/0"},
		{"#restitution", "1.5", "1", "10 --restitution 1.5"},
		{"#collision", "32", "7", "10 --from 32"},
	} {
		u.enter(bad.field, bad.text)
		said := regexp.MustCompile(`^--[\w-]+:? `).ReplaceAllString(trace(u, bad.args), "") // the command line names the flag too
		u.sees(".field:has("+bad.field+") .error", said)
		u.counts("7")
		u.enter(bad.field, bad.good)
		u.await(`!document.querySelector('[aria-invalid="true"]')`)
	}
	for fragment, shown := range map[string]string{
		"#ratio=%3Cimg%20src%3Dx%3E":    "<img src=x>",
		"#ratio=4&collision=99":         "past the last",
		"#" + strings.Repeat("x", 5000): "is not a setting",
	} {
		u.open(fragment)
		u.sees("#alert", shown)
		if u.text("#counter") != "0" || evaluate[bool](u, `document.images.length > 0`) {
			u.Errorf("%.40s does not open a plain start", fragment)
		}
		fits(u)
	}
}

func longWork(u user) {
	u.open("#ratio=100&collision=7")
	u.enter("#system", "1e60000")
	u.sees("#task", "would take about")
	u.press("#task .start")
	u.sees("#task .stop", "Stop")
	u.press("#forward") // the last good experiment goes on
	u.counts("8")
	u.press("#task .stop")
	u.await(`document.querySelector("#task").hidden && document.querySelector("#system").value === "100"`)

	// A change of input cancels the work under way.
	u.open("#N=1e10&mode=float64")
	u.sees("#compare-task", "would take about")
	u.press("#compare-task .stop")
	u.sees("#recount", "float64")
	u.press("#recount")
	u.sees("#compare-task .stop", "Stop")
	u.enter("#system", "100")
	u.sees("#rounded-count", "314")
	u.await(`document.querySelector("#compare-task").hidden`)
}

func examples(u user) {
	u.open("")
	for i := range evaluate[int](u, `document.querySelectorAll(".examples a").length`) {
		u.unfold()
		link := ".examples li:nth-child(" + strconv.Itoa(i+1) + ") a"
		u.press(link)
		u.await(`document.querySelector("#link").value === document.querySelector(%q).href && document.querySelector("#alert").hidden`, link)
		switch u.text(link) {
		case "float32 fails":
			u.sees("#certified", galperin(u.T, "count", "1695"))
			u.sees("#rounded-count", galperin(u.T, "count", "1695", "--mode", "float32"))
			u.sees("#verdict", "1 too")
		case "A collapse":
			u.sees("#outcome", "collapse")
			u.pressAt("#scrub", 0.999, 0.5)
			u.counts("∞")
		}
		fits(u)
	}
}

func saving(u user) {
	folder := u.TempDir()
	_, err := chromedp.CallBrowser(u.tab, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	u.must(err)
	saved := func(button, name string) (content []byte) {
		u.press(button)
		for start := time.Now(); len(content) == 0 && time.Since(start) < time.Minute; time.Sleep(20 * time.Millisecond) {
			content, _ = os.ReadFile(filepath.Join(folder, name))
		}
		return content
	}
	u.open("#ratio=4*5^2&light-v=-3&collision=10")
	u.unfold()
	want := galperin(u.T, strings.Fields("trace 10 --light-v -3 --from 0 --format csv")...) + "\n"
	if got := saved("#save-rows", "blocks.csv"); string(got) != want {
		u.Errorf("the rows are\n%s\nand trace's\n%s", got, want)
	}
	picture, err := png.Decode(bytes.NewReader(saved("#save-picture", "blocks.png")))
	u.must(err)
	colours := map[any]bool{}
	for x := range picture.Bounds().Dx() {
		colours[picture.At(x, picture.Bounds().Dy()*2/3)] = true
	}
	if len(colours) < 10 {
		u.Errorf("a line across the picture has %d colours", len(colours))
	}

	u.press("#copy-link")
	u.await(`document.querySelector("#copy-link").textContent !== "Copy"`)
	evaluate[int](u, `document.querySelector("#figure").selectedIndex = 2`)
	u.press("#forward")
	u.await(`document.querySelector("#copy-link").textContent === "Copy"`) // the link has changed
	u.enter("#heavy-at", "3")
	u.sees("#command", "plot wedge --ratio '4*5^2' --light-v -3 --heavy-at 3")

	u.Chdir(folder)
	for _, command := range evaluate[[]string](u, `[...document.querySelector("#figure").options].map((option) => option.value)`) {
		if !strings.Contains(command, ` --ratio '4*5^2' --light-v -3 `) {
			u.Errorf("%s is not this experiment", command)
		}
		if message := galperin(u.T, strings.Fields(strings.ReplaceAll(command, "'", ""))[1:]...); message != "" {
			u.Errorf("%s: %s", command, message)
		}
	}
}

const countClicks = `var clicks = 0; OscillatorNode = class extends OscillatorNode { start(at) { clicks++; super.start(at); } }`

func sound(u user) {
	u.open("#ratio=1")
	u.press("#forward")
	u.counts("1")
	u.press("#sound")
	u.press("#play")
	u.sees("#play", "Replay")
	if clicks := evaluate[int](u, "clicks"); clicks != 2 {
		u.Errorf("%d clicks for the last two collisions of three", clicks)
	}
}

func preferences(u user) {
	_, err := chromedp.Call(u.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: "dark"}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
	u.must(err)
	u.open("")
	u.await(`getComputedStyle(document.body).backgroundColor.match(/\d+/g).every((level) => level < 50)`)
	u.press("#play")
	changes := evaluate[int](u, `new Promise((resolve) => {
		let changes = 0;
		new MutationObserver(() => changes++).observe(document.querySelector("#time"), { childList: true });
		setTimeout(() => resolve(changes), 2000);
	})`)
	if u.await(`document.querySelector("#scrub").value > 0`); changes > 4 {
		u.Errorf("the picture moved %d times in two seconds", changes)
	}
}

func opening(u user) {
	u.path = writePage(u.T, "--masses", "200:2", "--restitution", "0.7")
	u.open("#collision=last")
	u.counts("68")
	u.sees("#system", "200:2")
	u.sees("#restitution", "0.7")
	u.open("#ratio=100&collision=last") // a link with masses owes nothing to the page
	u.counts("31")
}

func noWebAssembly(u user) {
	u.must(u.tab.Load(u.path, ""))
	u.sees("#notice", "no WebAssembly")
}

func oldBrowser(u user) {
	u.must(u.tab.Load(u.path, ""))
	u.sees("#notice", "Safari 16.4")
}

// stoppedClock gives the workers a clock that reads 0, as a coarse one can at first.
func stoppedClock(u user) {
	page, err := os.ReadFile(u.path)
	u.must(err)
	u.path = filepath.Join(u.TempDir(), "stopped.html")
	u.must(os.WriteFile(u.path, bytes.Replace(page, []byte(`id="worker">`), []byte(`id="worker">performance.now = () => 0;`), 1), 0o666))
	u.open("#collision=last")
	u.counts("31")
}

func noJavaScript(u user) {
	_, err := chromedp.Call(u.tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	u.must(err)
	u.must(u.tab.Load(u.path, ""))
	u.sees("noscript p", "needs JavaScript")
}
