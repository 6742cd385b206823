package puzzle

import (
	"strings"
	"testing"
)

func TestReaderNamesTheLineAndWhatWasExpected(t *testing.T) {
	for text, want := range map[string]string{
		"3 1":                      "",
		"\r\n 3\t\r\n\r\n01 \n\n":  "",
		"":                         "line 1: expected a (from 1 to 5), but the input ends",
		"\n3\n\n":                  "line 2: expected b (0 or 1), but the input ends",
		"6 7":                      `line 1: expected a (from 1 to 5), but found "6"`,
		"3\r\n\r\n1.0":             `line 3: expected b (0 or 1), but found "1.0"`,
		"3 1\n9":                   `line 2: expected the end of the input, but found "9"`,
		"\x1b[2J\xff":              `line 1: expected a (from 1 to 5), but found "\x1b[2J\xff"`,
		strings.Repeat("9", 10000): `line 1: expected a (from 1 to 5), but found "999999999999…999999999999"`,
	} {
		r := NewReader(text)
		a, b := r.Int(1, 5, "a"), r.Int(0, 1, "b")
		got := ""
		if err := r.End(); err != nil {
			got = err.Error()
		} else if a != 3 || b != 1 {
			t.Errorf("%q: read %d and %d", text, a, b)
		}
		if got != want {
			t.Errorf("%.30q: got %q, want %q", text, got, want)
		}
	}
}
