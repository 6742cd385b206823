package engine

import (
	"strings"
	"testing"
)

func TestTheRowsOfAHugeRatioShowWhereTheyDiffer(t *testing.T) {
	for _, collision := range []string{"5", "1e25", "1e50", "turn", "last"} {
		_, reply := follow(t, "#ratio=1e100&collision="+collision)
		rows := reply.Frame.Rows
		for i := 1; i < len(rows); i++ {
			if rows[i][0] == rows[i-1][0] || rows[i][2] == rows[i-1][2] || len(rows[i][2]) > 30 {
				t.Errorf("at %s, %v follows %v", collision, rows[i], rows[i-1])
			}
		}
	}
}

func TestASavedFileHasTheRowsThatItsButtonSays(t *testing.T) {
	for fragment, want := range map[string]struct {
		saved string
		lines int
	}{"#N=100&collision=200": {"every collision", 316}, "#N=1e6&collision=turn": {"up to 1000 collisions", 1002}} {
		settings, reply := follow(t, fragment)
		csv := ask(t, new(Engine), Question{Op: "rows", Settings: settings, Moment: reply.Frame.Moment}).CSV
		if !strings.HasPrefix(reply.Frame.Saved, want.saved) || strings.Count(csv, "\n") != want.lines {
			t.Errorf("%s: %q has %d lines", fragment, reply.Frame.Saved, strings.Count(csv, "\n"))
		}
	}
}
