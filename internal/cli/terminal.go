package cli

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/galperin/collide"
)

// The colours, and the code that ends them.
const (
	red    = "\x1b[31m"
	green  = "\x1b[32m"
	yellow = "\x1b[33m"
	grey   = "\x1b[90m"
	plain  = "\x1b[0m"
)

func isTerminal(w any) bool {
	if s, ok := w.(*stream); ok {
		return s.terminal
	}
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// paint colours text that is bound for w, if w is a terminal that wants colour.
func paint(w io.Writer, colour, text string) string {
	if os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" || !isTerminal(w) {
		return text
	}
	return colour + text + plain
}

// A meter is the command's one progress bar, on stderr. It shows only on a terminal, and
// only once nothing has been printed there for long enough to wonder about.
type meter struct {
	out io.Writer // nil if there is no terminal

	mu    sync.Mutex // held while anything is written to the terminal
	next  time.Time  // when to draw again
	label string
	bar   *progressbar.ProgressBar
	tick  *time.Timer // keeps its clock going through a long step, and is nil while it is cleared
}

const barDelay, never = 400 * time.Millisecond, 1 << 60

// progress returns what moves the bar, from any goroutine.
func progress(cmd *cobra.Command, label string) collide.Progress {
	m := cmd.ErrOrStderr().(*stream).meter
	return func(done float64) { m.set(label, done) }
}

func (m *meter) set(label string, done float64) {
	const steps = 10_000
	if m.out == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Now().Before(m.next) {
		return
	}
	if label != m.label {
		m.clear(0)
		m.label, m.bar = label, progressbar.NewOptions(steps,
			progressbar.OptionSetWriter(m.out),
			progressbar.OptionSetDescription(label),
			progressbar.OptionSetWidth(30),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(true))
	}
	if m.next = time.Now().Add(100 * time.Millisecond); m.tick == nil {
		m.tick = time.AfterFunc(time.Second, m.redraw)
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

// clear takes the bar off the screen, and keeps it off for a time. The lock must be held.
func (m *meter) clear(pause time.Duration) {
	if m.next = time.Now().Add(pause); m.tick != nil {
		m.tick.Stop()
		m.tick = nil
		_ = m.bar.Clear()
	}
}

// end clears the bar for good.
func (m *meter) end() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.clear(never)
}
