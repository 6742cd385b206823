package explorer_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/galperin/internal/explorer/engine"
	"example.com/galperin/internal/testenv"
)

// slow makes the page's thread so many times slower, so that gestures overtake its work.
func (u user) slow(times float64) {
	_, err := chromedp.Call(u.tab, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: times})
	u.must(err)
}

// scrollFrom moves a finger up from the middle of an element, after a wobble to the side.
func (u user) scrollFrom(selector string) {
	at := u.place(selector, 0.5, 0.5)
	touch := func(kind string, points ...*input.TouchPoint) {
		_, err := chromedp.Call(u.tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventType(kind), TouchPoints: append([]*input.TouchPoint{}, points...)})
		u.must(err)
	}
	touch("touchStart", &input.TouchPoint{X: at[0], Y: at[1]})
	for _, move := range [][2]float64{{3, 0}, {6, 2}, {9, 20}, {12, 60}, {12, 100}, {12, 100}} {
		touch("touchMove", &input.TouchPoint{X: at[0] + move[0], Y: at[1] - move[1]})
	}
	touch("touchEnd")
}

func noActionIsLost(u user) {
	u.open("")
	u.slow(4)
	u.write("#system", "10000")
	u.press("#play")
	u.sees("#play", "Pause")
	u.await(`location.hash.startsWith("#ratio=10000&t=")`) // the address keeps up with play
	u.press("#play")

	u.write("#system", "1000000")
	u.press("#higher")
	u.await(`location.hash === "#ratio=1e8"`)
	u.enter("#system", "100")
	u.await(`location.hash === "#ratio=100"`) // or the old address would pass for the next
	evaluate[bool](u, `{ for (const _ of "abc") document.querySelector("#higher").click(); true }`)
	u.await(`location.hash === "#ratio=1e8"`)

	u.press("#numbers summary")
	u.write("#collision", "Last")
	u.write("#system", "10⁴")
	u.press("form:has(#collision) button")
	u.counts("314")
	u.enter("#system", "100") // it stays at the last
	u.counts("31")
	u.press("#higher")
	u.counts("314")
	u.press("#play")
	u.await(`document.querySelector("#play").textContent === "Pause" && document.querySelector("#counter").textContent < 314`)

	// The keys go on working after a click.
	u.enter("#collision", "5")
	u.press("#forward")
	u.do(chromedp.KeyEvent(kb.ArrowRight))
	u.counts("7")
	u.do(chromedp.KeyEvent(" "))
	u.sees("#play", "Pause")
}

func scrolling(u user) {
	u.open("#ratio=100&collision=7")
	u.unfold()
	for _, picture := range []string{"#phase", "#positions", "#wedge"} {
		u.place(picture, 0.5, 0.5)
		before := evaluate[float64](u, "scrollY")
		u.scrollFrom(picture)
		u.await("scrollY > %g + 30", before)
		if u.settle(); u.text("#brief") != "7" || !u.inView("#brief") {
			u.Errorf("after scrolling from %s the bar shows %q", picture, u.text("#brief"))
		}
	}
	u.enter("#wall-restitution", "0.99")
	u.sees(".field:has(#wall-restitution) .result", galperin(u.T, "count", "10", "--wall-restitution", "0.99")+" collisions")

	u.do(chromedp.EmulateViewport(740, 300, chromedp.EmulateMobile, chromedp.EmulateTouch))
	if u.open(""); !u.inView("#play") {
		u.Error("in landscape, Play is not on the first screen")
	}
}

func picking(u user) {
	u.open("")
	u.unfold()
	size := evaluate[[2]float64](u, `((c) => [c.clientWidth, c.clientHeight])(document.querySelector("#wedge"))`)
	radius := min(size[0]/2-20, size[1]-60)
	for n := 5; n <= 30; n += 5 {
		sin, cos := math.Sincos(float64(n) * math.Atan(0.1))
		u.pressAt("#wedge", 0.5+0.9*radius*cos/size[0], 0.5+radius*(0.5-0.9*sin)/size[1])
		u.counts(fmt.Sprint(n))
	}
	u.pressAt("#positions", 0.22, 0.6) // a little before the first
	u.await(`location.hash === "#ratio=100&collision=1"`)

	u.enter("#t", "1.93")
	u.counts("9")
	u.press("#back")
	u.await(`location.hash === "#ratio=100&collision=9"`)
}

func refusedValues(u user) {
	u.open("#ratio=100&restitution=0.67")
	u.enter("#restitution", "0,66")
	u.sees("#refused", "Restitution")
	u.press("#forward")
	u.counts("1")
	u.sees(".field:has(#restitution) .error", "0,66")
	u.enter("#system", "4") // which the refused value does not block
	u.await(`location.hash === "#ratio=4&restitution=0.67"`)
	if !u.inView("#refused") {
		u.Error("the refusal is out of sight")
	}
	u.enter("#restitution", "0.66")
	u.await(`location.hash === "#ratio=4&restitution=0.66" && document.querySelector("#refused").hidden`)

	const typo = "#ratio=100&light-v=-3&restitution=o.9"
	u.open(typo)
	u.sees("#alert", "o.9")
	u.press("#forward")
	u.counts("1")
	if u.settle(); u.text("#light-v") != "-3" || u.text("#restitution") != "o.9" || !u.inView("#alert") || evaluate[string](u, "location.hash") != typo {
		u.Error("the link with a typo is not kept")
	}
	u.enter("#restitution", "0.9")
	u.await(`location.hash === "#ratio=100&light-v=-3&restitution=0.9" && document.querySelector("#alert").hidden`)
}

// gesture makes one at random, and does not wait for what comes of it.
func (u user) gesture(random *rand.Rand) string {
	pick := func(of ...string) string { return of[random.IntN(len(of))] }
	switch random.IntN(6) {
	case 0, 1:
		button := pick("#play", "#play", "#back", "#forward", "#higher", "#lower", "#reset", "#scrub", "#phase", "#positions", "#wedge", "#copy-link")
		u.pressAt(button, 0.15+0.7*random.Float64(), 0.15+0.7*random.Float64())
		return "press " + button
	case 2:
		key := pick(" ", kb.ArrowLeft, kb.ArrowRight, kb.Home, kb.End)
		u.press("h1")
		u.do(chromedp.KeyEvent(key))
		return fmt.Sprintf("key %+q", key)
	case 3:
		mode := pick("", "float16", "bigfloat")
		evaluate[bool](u, `((list) => ((list.value = %q), list.dispatchEvent(new Event("change"))))(document.querySelector(%q))`, mode, "#mode")
		return "choose " + mode
	}
	field, text, _ := strings.Cut(pick("#system=4", "#system=1e4", "#system=1e12", "#system=0", "#light-v=-3", "#light-v=0", "#light-v=x",
		"#restitution=0.9", "#restitution=0.5", "#restitution=1", "#light-at=3", "#heavy-at=5", "#collision=3", "#collision=last", "#collision=1e9", "#t=2"), "=")
	if u.write(field, text); random.IntN(2) == 0 {
		u.do(chromedp.KeyEvent(kb.Enter))
	}
	return "type " + field + " " + text
}

// disagreement holds the boxes, the counter, the pictures and the address to what the
// engine makes of the link, outside the page.
func (u user) disagreement() string {
	u.press("h1") // which leaves any box
	if u.settle(); u.text("#play") == "Pause" {
		u.press("#play")
		u.settle()
	}
	shown := evaluate[struct {
		Link, Counter, Title string
		Boxes                engine.Settings
		Stale                bool
	}](u, `{
		const $ = (s) => document.querySelector(s), pixels = () => [...document.querySelectorAll("canvas")].map((c) => c.toDataURL()).join();
		const Boxes = { [$("#system-kind").value]: $("#system").value }, before = pixels();
		for (const box of document.querySelectorAll("[data-default]")) if (box.value !== box.dataset.default) Boxes[box.id] = box.value;
		$("#stretch").dispatchEvent(new Event("change"));
		({ Link: new URL($("#link").value).hash, Counter: $("#counter").textContent, Title: document.title, Boxes, Stale: before !== pixels() });
	}`)
	var e engine.Engine
	ask := func(q engine.Question) engine.Reply { return e.Answer(u.Context(), q, func(float64) {}) }
	link := ask(engine.Question{Op: "read", Link: shown.Link}).Link
	experiment, frame := ask(engine.Question{Op: "open", Settings: link.Settings}).Experiment, ask(engine.Question{Op: "go", Settings: link.Settings, Moment: link.Moment}).Frame
	u.await(`location.hash === %q`, shown.Link)
	switch boxes, _ := shown.Boxes.Heeded(); {
	case frame.Counter != shown.Counter || !strings.HasSuffix(shown.Title, experiment.Summary) || shown.Stale:
		return fmt.Sprintf("%+v is not %s after %s", shown, experiment.Summary, frame.Counter)
	case !maps.Equal(boxes, link.Settings) && !u.inView("#refused"):
		return fmt.Sprintf("the boxes hold %v beside %s", boxes, shown.Link)
	}
	return ""
}

func TestRandomGesturesLeaveOneExperimentAndMoment(t *testing.T) {
	in, path := startBrowser(t), writePage(t)
	for seed := range testenv.Cases(1, 6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			u, random := newUser(t, in, path, []int64{phone, desk}[seed%2], ""), rand.New(rand.NewPCG(uint64(seed), 28))
			u.open("#ratio=100")
			u.unfold()
			u.slow(3)
			var made []string
			for range testenv.Cases(2, 6) {
				for range 1 + random.IntN(5) {
					made = append(made, u.gesture(random))
				}
				if fault := u.disagreement(); fault != "" {
					t.Fatalf("after %q\n%s", made, fault)
				}
			}
		})
	}
}
