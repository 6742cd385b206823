package problem

import (
	"fmt"
	"strings"

	"example.com/galperin/internal/puzzle"
)

// A Difference is the first place where an output is not the right one.
type Difference struct {
	Malformed bool   // the token there is not an integer
	Message   string // in the problem's own terms
}

// Check compares output with the right output for c, token by token, so that
// spacing never matters. It returns nil if they are the same.
func Check(c Case, output string) *Difference { return compare(c, c.Output(), output) }

// compare is Check where the answer is already known.
func compare(c Case, answer, output string) *Difference {
	want := strings.Fields(answer)
	i := 0
	for got := range puzzle.TokensSeq(output) {
		if i < len(want) && got == want[i] {
			i++
			continue
		}
		d := &Difference{Malformed: !isInteger(got)}
		found := shownToken(got)
		if d.Malformed {
			found += ", which is not a plain integer"
		}
		switch {
		case i < len(want):
			d.Message = fmt.Sprintf("%s: expected %s, found %s", c.place(i), want[i], found)
		case i > 0:
			d.Message = fmt.Sprintf("expected nothing after %s, found %s", c.place(i-1), found)
		default:
			d.Message = "expected no output, found " + found
		}
		return d
	}
	if i < len(want) {
		return &Difference{Message: fmt.Sprintf("%s: expected %s, but the output ends", c.place(i), want[i])}
	}
	return nil
}

// shownToken returns a token of an output, short, and quoted unless it is an integer.
func shownToken(token string) string {
	if isInteger(token) {
		return strings.ReplaceAll(puzzle.Quote(token), `"`, "")
	}
	return puzzle.Quote(token)
}

// isInteger reports whether token is an integer of any size as judges write one:
// with no plus sign, no leading zero and no minus before zero.
func isInteger(token string) bool {
	digits := strings.TrimPrefix(token, "-")
	return token == "0" || digits != "" && digits[0] != '0' && strings.Trim(digits, "0123456789") == ""
}
