package cli

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// The colours, and the code that ends them.
const (
	red    = "\x1b[31m"
	green  = "\x1b[32m"
	yellow = "\x1b[33m"
	grey   = "\x1b[90m"
	plain  = "\x1b[0m"
)

func isTerminal(stream any) bool {
	if checked, ok := stream.(*checkedWriter); ok {
		stream = checked.w
	}
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// paint colours text that is bound for w, if w is a terminal that wants colour.
func paint(w io.Writer, colour, text string) string {
	if os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" || !isTerminal(w) {
		return text
	}
	return colour + text + plain
}

// A meter is a progress bar on stderr. It shows only on a terminal, and only
// once the work has taken long enough to wonder about. Calls must not overlap.
type meter struct {
	out   io.Writer // nil if there is no terminal
	label string
	next  time.Time // when to draw again
	bar   *progressbar.ProgressBar

	mu   sync.Mutex  // held while the bar is drawn or cleared
	tick *time.Timer // keeps its clock going through a long step, and is nil while it is cleared
}

func newMeter(cmd *cobra.Command, label string) *meter {
	m := &meter{label: label, next: time.Now().Add(400 * time.Millisecond)}
	if isTerminal(cmd.ErrOrStderr()) {
		m.out = cmd.ErrOrStderr()
	}
	return m
}

// set shows the fraction done, from 0 to 1. It is a collide.Progress.
func (m *meter) set(done float64) {
	const steps = 10_000
	if m.out == nil || time.Now().Before(m.next) {
		return
	}
	m.next = time.Now().Add(100 * time.Millisecond)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.tick == nil {
		m.tick = time.AfterFunc(time.Second, m.redraw)
	}
	if m.bar == nil {
		m.bar = progressbar.NewOptions(steps,
			progressbar.OptionSetWriter(m.out),
			progressbar.OptionSetDescription(m.label),
			progressbar.OptionSetWidth(30),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(true))
	}
	_ = m.bar.Set(min(int(done*steps), steps-1)) // a bar that cannot be drawn is no failure
}

func (m *meter) redraw() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.tick != nil {
		_ = m.bar.RenderBlank() // which draws it as it stands
		m.tick.Reset(time.Second)
	}
}

// clear takes the bar off the screen until the next set. Call it before printing.
func (m *meter) clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.tick != nil {
		m.tick.Stop()
		m.tick = nil
		_ = m.bar.Clear()
	}
}

// silence takes the bar off the screen for good.
func (m *meter) silence() {
	m.clear()
	m.out, m.bar = nil, nil
}
