package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"example.com/galperin/internal/explorer/browser"
)

// playMinute plays over and over with every picture unfolded, and counts the frames
// and clicks. It then pauses until the last click has sounded.
const playMinute = `(async () => {
	const played = { frames: 0, clicks: 0 }, Uncounted = OscillatorNode;
	const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms)), playing = () => $("#play").textContent === "Pause";
	answered = () => played.frames++;
	OscillatorNode = class extends Uncounted { start(at) { played.clicks++; super.start(at); } };
	$("#pictures").open = true;
	for (const end = performance.now() + 60000; performance.now() < end; await wait(100)) playing() || $("#play").click();
	if (playing()) $("#play").click();
	await wait(500);
	OscillatorNode = Uncounted;
	return played;
})()`

// tenMinutes fails if the page ever holds more than after the first minute, or stops playing or sounding.
func tenMinutes(tab *browser.Tab) (result, error) {
	const noise = 1 // MiB
	start := time.Now()
	if err := chromedp.Do(tab, chromedp.Click(chromedp.CSS("#sound"))); err != nil { // a script's click would leave it silent
		return result{}, err
	}
	workers, err := workersOf(tab)
	if err != nil {
		return result{}, err
	}
	var held []float64
	for minute := 1; minute <= 10; minute++ {
		played, err := browser.Evaluate[struct{ Frames, Clicks int }](tab, playMinute)
		mib, failed := heldMiB(tab, workers)
		held = append(held, mib)
		switch err := errors.Join(err, failed); {
		case err != nil:
			return result{}, err
		case played.Frames < 600 || played.Clicks < 600:
			return result{}, fmt.Errorf("minute %d had only %d frames and %d clicks", minute, played.Frames, played.Clicks)
		case mib > held[0]+noise:
			return result{}, fmt.Errorf("memory grew, minute by minute: %.1f MiB", held)
		}
	}
	return result{seconds: time.Since(start).Seconds(), mib: held[len(held)-1]}, nil
}

func workersOf(tab context.Context) (workers []context.Context, _ error) {
	targets, err := chromedp.Targets(tab)
	for _, target := range targets {
		if target.Type == "worker" {
			worker, _ := chromedp.NewContext(tab, chromedp.WithTargetID(target.TargetID))
			workers = append(workers, worker)
		}
	}
	if err != nil || len(workers) == 0 {
		return nil, errors.Join(err, errors.New("found no worker"))
	}
	return workers, nil
}

// heldMiB adds the page's live objects, its elements among them, to each engine's memory.
func heldMiB(tab context.Context, workers []context.Context) (float64, error) {
	if _, err := chromedp.Call(tab, heapprofiler.CollectGarbage, cdp.Empty{}); err != nil {
		return 0, err
	}
	heap, err := chromedp.Call(tab, runtime.GetHeapUsage, cdp.Empty{})
	total := heap.UsedSize + heap.EmbedderHeapUsedSize
	for _, worker := range workers {
		size, failed := browser.Evaluate[float64](worker, "engine.memory.buffer.byteLength")
		total, err = total+size, errors.Join(err, failed)
	}
	return total / (1 << 20), err
}
