package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestABarKeepsItsClockGoingUntilItIsCleared(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		m := &meter{out: &screen}
		m.set("counting", 0.5)
		time.Sleep(3500 * time.Millisecond)
		m.end()
		drawn := screen.String()
		time.Sleep(time.Minute)
		if !strings.Contains(drawn, "[2s]") || !strings.Contains(drawn, "[3s]") || screen.String() != drawn {
			t.Errorf("drew %q, and once cleared %q", drawn, screen.String()[len(drawn):])
		}
	})
}

func TestABarMakesWayForOutputAndNeverWritesOverIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		m := &meter{out: &screen}
		defer m.end()
		out := &stream{w: &screen, terminal: true, meter: m}
		for i, c := range []struct {
			text    string
			returns bool
		}{{"a row\n", true}, {"31415", false}, {"92\n", true}} {
			done := float64(i+1) / 4
			m.set("counting", done)
			out.Write([]byte(c.text))
			if m.set("counting", done+0.1); !strings.HasSuffix(screen.String(), "\r"+c.text) && !strings.HasSuffix(screen.String(), "3141592\n") {
				t.Fatalf("%q does not stand alone on its line: %q", c.text, screen.String())
			}
			time.Sleep(time.Second)
			if m.set("counting", done+0.2); strings.HasSuffix(screen.String(), c.text) == c.returns {
				t.Errorf("a second after %q, the screen has %q", c.text, screen.String())
			}
		}
	})
}
