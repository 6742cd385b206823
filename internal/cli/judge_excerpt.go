package cli

// What a judged program prints can be of any length and hold any bytes. It
// reaches the terminal only through this file, shortened and escaped.

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/galperin/internal/puzzle"
	"example.com/galperin/internal/table"
)

const (
	excerptWidth = 160 // letters in a line of a message
	outputWidth  = 60  // letters in a line of output
	outputLines  = 20  // enough for a board
)

// excerptOfEnds returns the first and the last lines of a text.
func excerptOfEnds(text string, first, last int) []string {
	lines := splitLines(text)
	if hidden := len(lines) - first - last; hidden > 1 {
		lines = slices.Replace(lines, first, first+hidden, "…")
	}
	for i, line := range lines {
		lines[i] = escapedLine(line, excerptWidth)
	}
	return lines
}

// sideBySide returns two outputs as columns, around the first token in which
// they differ. The line that holds it is marked, and on a terminal every token
// that differs is coloured.
func sideBySide(w io.Writer, expected, actual string) (rows []string) {
	want, got := puzzle.Tokens(expected), puzzle.Tokens(actual)
	differs := func(i int) bool { return i >= len(want) || i >= len(got) || want[i] != got[i] }
	first := 0
	for !differs(first) {
		first++
	}
	left, _ := outputColumn(w, "expected", expected, first, differs, green)
	right, mark := outputColumn(w, "actual", actual, first, differs, red)
	if mark > 0 {
		right[mark] += paint(w, red, " ←")
	}

	width := 0
	for _, cell := range left {
		width = max(width, table.Width(cell))
	}
	for i := range max(len(left), len(right)) {
		left, right = append(left, ""), append(right, "")
		rows = append(rows, strings.TrimRight(left[i]+strings.Repeat(" ", width+3-table.Width(left[i]))+right[i], " "))
	}
	return rows
}

// outputColumn returns a title and the lines around the token at index first,
// and which cell holds that token, or 0 if the text ends before it.
func outputColumn(w io.Writer, title, text string, first int, differs func(int) bool, colour string) (cells []string, mark int) {
	cells = []string{paint(w, grey, title)}
	lines := splitLines(text)
	if len(lines) == 0 {
		return append(cells, paint(w, grey, "(nothing)")), 0
	}
	before, at := []int{0}, 0 // the tokens before each line, and the line of the first
	for i, line := range lines {
		if before = append(before, before[i]+len(puzzle.Tokens(line))); before[i+1] <= first {
			at = i + 1
		}
	}
	from := 0
	if at >= outputLines {
		from = at - outputLines/2
		cells = append(cells, paint(w, grey, fmt.Sprintf("… %d lines", from)))
	}
	for i := from; i < min(len(lines), from+outputLines); i++ {
		if i == at {
			mark = len(cells)
		}
		words, token := strings.Split(escapedLine(lines[i], outputWidth), " "), before[i]
		for k, word := range words {
			if word != "" {
				if differs(token) {
					words[k] = paint(w, colour, word)
				}
				token++
			}
		}
		cells = append(cells, strings.Join(words, " "))
	}
	if len(lines) > from+outputLines {
		cells = append(cells, paint(w, grey, "…"))
	}
	return cells, mark
}

// splitLines returns the lines of a text, less the white space that ends it and them.
func splitLines(text string) (lines []string) {
	for line := range strings.Lines(strings.TrimRight(text, puzzle.Blanks)) {
		lines = append(lines, strings.TrimRight(line, puzzle.Blanks))
	}
	return lines
}

// escapedLine escapes what is not printable. It keeps only the start of a long line, about
// width letters, so that its tokens are still counted from there.
func escapedLine(line string, width int) string {
	var b strings.Builder
	for shown := 0; line != ""; {
		if shown >= width {
			return b.String() + "…"
		}
		r, size := utf8.DecodeRuneInString(line)
		letter := line[:size]
		if line = line[size:]; r == '\t' {
			letter = "    "
		} else if !unicode.IsPrint(r) || !utf8.ValidString(letter) {
			letter = strings.Trim(strconv.Quote(letter), `"`)
		}
		b.WriteString(letter)
		shown += utf8.RuneCountInString(letter)
	}
	return b.String()
}
