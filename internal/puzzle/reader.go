// Package puzzle reads the input of a judge problem: whole numbers, each in a
// known range, separated by any white space. Its subpackages are the puzzles.
package puzzle

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/galperin/internal/numtext"
)

// A Reader takes numbers from a text one at a time. It keeps its first error
// for End, so that a parser reads like the statement of the format.
type Reader struct {
	rest string
	line int // of the last token read
	err  error
}

// NewReader returns a Reader at the start of text.
func NewReader(text string) *Reader {
	return &Reader{rest: text, line: 1}
}

// Int reads a number from lo to hi, which format and args describe in an error.
// After any error it returns lo, so that sizes and indexes stay in range.
func (r *Reader) Int(lo, hi int, format string, args ...any) int {
	if r.err != nil {
		return lo
	}
	token := r.next()
	if n, err := strconv.Atoi(token); err == nil && lo <= n && n <= hi {
		return n
	}
	allowed := fmt.Sprintf("from %d to %d", lo, hi)
	switch hi - lo {
	case 0:
		allowed = strconv.Itoa(lo)
	case 1:
		allowed = fmt.Sprintf("%d or %d", lo, hi)
	}
	r.fail(fmt.Sprintf(format, args...)+" ("+allowed+")", token)
	return lo
}

// End returns the first error, or an error if any text is left unread.
func (r *Reader) End() error {
	if r.err == nil {
		if token := r.next(); token != "" {
			r.fail("the end of the input", token)
		}
	}
	return r.err
}

// next returns the next token, or "" at the end.
func (r *Reader) next() string {
	text := strings.TrimLeftFunc(r.rest, unicode.IsSpace)
	if text == "" {
		return ""
	}
	r.line += strings.Count(r.rest[:len(r.rest)-len(text)], "\n")
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		end = len(text)
	}
	r.rest = text[end:]
	return text[:end]
}

func (r *Reader) fail(want, token string) {
	found := "the input ends"
	if token != "" {
		found = "found " + Quote(token)
	}
	r.err = fmt.Errorf("line %d: expected %s, but %s", r.line, want, found)
}

// Blanks part the tokens of an output. They are testlib's, so a no-break space is none.
const Blanks = " \t\r\n"

// TokensSeq yields the tokens of an output.
func TokensSeq(output string) iter.Seq[string] {
	return strings.FieldsFuncSeq(output, func(r rune) bool { return r <= ' ' && strings.ContainsRune(Blanks, r) })
}

// Tokens returns them.
func Tokens(output string) []string { return slices.Collect(TokensSeq(output)) }

// Quote returns a token as a message shows it: short, quoted, and with control
// characters escaped.
func Quote(token string) string { return strconv.Quote(numtext.Cut(token, 25)) }

// Line returns the numbers as one line of a clean input or output.
func Line[T ~int](numbers ...T) string {
	line := make([]byte, 0, 2*len(numbers)+1)
	for i, n := range numbers {
		if i > 0 {
			line = append(line, ' ')
		}
		line = append(line, strconv.Itoa(int(n))...)
	}
	return string(append(line, '\n'))
}
