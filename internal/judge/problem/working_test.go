package problem

import (
	"regexp"
	"strings"
	"testing"
)

// shown returns a working without the spaces that end its lines.
func shown(c Case, output string) string {
	return strings.TrimSuffix(regexp.MustCompile(`(?m) +$`).ReplaceAllString(c.Working(output).Text, ""), "\n")
}

func TestDiceWorkingEndsAtTheFirstDifference(t *testing.T) {
	c := parse(t, "dice", "1 4 0 0 5  0 7 0 0  1 3 1 1 2") // prints 0 0 7 0
	const want = `move  way    at       cell   bottom  east  west  north  south  top  printed
1     east   0, 1     7 → 0  7       0     0     0      0      0    0
2     north  blocked
3     east   0, 2     0 → 0  0       0     7     0      0      0    0
4     east   0, 3     0 → 0  0       0     0     0      0      7    [1]`
	if got := shown(c, "0 0 1 0"); got != want {
		t.Errorf("got\n%s", got)
	}
	for output, end := range map[string]string{"0": "[nothing]", "0 0 7 0 5": "[5]", "\x1b[2J": `["\x1b[2J"]`} {
		if got := shown(c, output); !strings.HasSuffix(got, end) {
			t.Errorf("%q: got\n%s", output, got)
		}
	}
}

func TestFlipWorkingMarksTheWrongStones(t *testing.T) {
	c := parse(t, "flip", strings.Repeat("0 ", 361)+"1 2 3")
	stones := strings.Fields(c.Output())
	stones[19+2] = "1"
	got := shown(c, strings.Join(stones, " "))
	if strings.Count(got, "[") != 1 || !strings.Contains(got, "\n 2  1  1 [1] 1 ") || !strings.HasSuffix(got, "moves: (2, 3)") {
		t.Errorf("got\n%s", got)
	}
	if got := shown(c, "0 0"); got != "" {
		t.Errorf("two stones are shown as %q", got)
	}
}
