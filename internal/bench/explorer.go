package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/chromedp/chromedp"

	"example.com/galperin/internal/explorer/browser"
)

// explorerJobs are timed by the page's own clock, each in a new Chromium.
func explorerJobs() []job {
	jobs := []job{
		{seconds: 1.5, ours: inPage("the first frame", "ratio=100", firstFrame)},
		{seconds: 1.5, ours: inPage("the first frame", "N=1e50", firstFrame)},
		{seconds: 3, ours: inPage("the first frame", "ratio=1e2000", firstFrame)},
		{seconds: 0.1, ours: inPage("the slowest of 20 jumps", "N=1e50", slowestJump)},
	}
	for _, fragment := range []string{"ratio=100", "ratio=1e12", "ratio=1e100", "ratio=1e2000", "ratio=1e60&restitution=1-1e-30", "ratio=100&restitution=0.5"} {
		jobs = append(jobs, job{seconds: 0.016, ours: inPage("a frame of play, 99th percentile", fragment, frameWork)})
	}
	for _, fragment := range []string{"ratio=1e60", "ratio=1e1000"} { // with an exact state in each frame, and without
		jobs = append(jobs, job{long: true, ours: inPage("ten minutes of play without growing", fragment, tenMinutes)})
	}
	return jobs
}

// probe notes when the page is first drawn, and the time from each question to the
// engine until its answer is drawn. The page's own listener comes before the one added here.
const probe = `
var $ = (selector) => document.querySelector(selector), firstFrame = 0, answered = () => {};
new MutationObserver((_, watcher) => {
	if ($("main")?.hidden !== false) return;
	watcher.disconnect();
	requestAnimationFrame(() => setTimeout(() => (firstFrame = performance.now())));
}).observe(document, { subtree: true, attributeFilter: ["hidden"] });
Worker = class extends Worker {
	postMessage(question) {
		const start = performance.now();
		this.addEventListener("message", () => answered(document.body.offsetHeight && performance.now() - start), { once: true });
		super.postMessage(question);
	}
};`

// inPage opens the explorer at a fragment, and then takes a measurement.
func inPage(name, fragment string, measure func(*browser.Tab) (result, error)) contender {
	write := galperin("explore -o blocks.html")
	return contender{fmt.Sprintf("explore #%s: %s", fragment, name), func(l *lab) (result, error) {
		program, err := exec.LookPath("chromium")
		if err != nil {
			return result{}, errors.New("the explorer needs a browser: install chromium")
		}
		if _, err := write.run(l); err != nil {
			return result{}, err
		}
		ctx, cancel := context.WithTimeout(context.Background(), 12*time.Minute) // chromedp would wait for ever
		defer cancel()
		ctx, stop, err := browser.Start(ctx, program)
		defer stop()
		if err != nil {
			return result{}, err
		}
		tab, err := browser.NewTab(ctx, probe)
		if err != nil {
			return result{}, err
		}
		if err := errors.Join(chromedp.Do(tab, chromedp.EmulateViewport(1280, 900)), tab.Load(filepath.Join(l.dir, "blocks.html"), "#"+fragment)); err != nil {
			return result{}, err
		}
		// An experiment that is long work is offered first.
		if err := tab.Await(fmt.Sprintf(`firstFrame && ($("#link").value.endsWith(%q) || $("#task .start").checkVisibility() && $("#task .start").click())`, fragment)); err != nil {
			return result{}, err
		}
		return measure(tab)
	}}
}

func milliseconds(tab *browser.Tab, script string) (result, error) {
	ms, err := browser.Evaluate[float64](tab, script)
	return result{seconds: ms / 1000}, err
}

func firstFrame(tab *browser.Tab) (result, error) { return milliseconds(tab, "firstFrame") }

func slowestJump(tab *browser.Tab) (result, error) {
	return milliseconds(tab, `(async () => {
		$("#pictures").open = $("#numbers").open = true;
		let slowest = 0;
		for (const collision of ["last", "turn", ...Array.from({ length: 18 }, (_, i) => String(3n ** 103n * BigInt(i + 1) + 1n))]) {
			await new Promise((resolve) => setTimeout(resolve, 50));
			$("#collision").value = collision;
			$("#collision").form.requestSubmit();
			slowest = Math.max(slowest, await new Promise((resolve) => (answered = resolve)));
			if (!$("#link").value.endsWith(collision)) throw new Error("the page did not reach " + collision);
		}
		return slowest;
	})()`)
}

// frameWork plays the whole experiment, at twice the speed and with every picture unfolded.
func frameWork(tab *browser.Tab) (result, error) {
	work, err := browser.Evaluate[[]float64](tab, `new Promise((resolve) => {
		const work = [];
		answered = (ms) => ($("#play").textContent === "Pause" ? work.push(ms) : resolve(work));
		$("#pictures").open = true;
		$("#speed").value = "2";
		setTimeout(() => $("#play").click(), 300);
	})`)
	if err != nil || len(work) == 0 {
		return result{}, errors.Join(err, errors.New("no frame was played"))
	}
	slices.Sort(work)
	return result{seconds: work[len(work)*99/100] / 1000}, nil
}
