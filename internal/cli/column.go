package cli

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/galperin/internal/memory"
)

// A columnReader reads the values of stdin: a plain list, or one column of a
// table as a spreadsheet saves it. It refuses whatever has two readings.
type columnReader struct {
	csv   *csv.Reader
	index int    // of the column
	width int    // the cells in a row, which is 1 in a plain list
	above int    // the lines that csv did not see
	line  int    // of the last row
	named bool   // its header has been read
	title string // the first line, if it stands above that header
}

// newColumnReader finds the column, which is given by its name, by its number, or
// not at all. A title may stand above a header that has the name.
func newColumnReader(stdin io.Reader, column string) (*columnReader, error) {
	input := bufio.NewReader(&textReader{r: decodeText(stdin)})
	number, notNumber := strconv.Atoi(cmp.Or(column, "1"))
	c, first := &columnReader{index: number - 1, width: 1, named: notNumber != nil}, ""
	for tried := 0; tried < 20; c.above++ {
		line, err := input.ReadString('\n')
		if err != nil && err != io.EOF {
			return nil, err
		} else if err == nil && strings.TrimSpace(line) == "" {
			continue
		}
		tried, first = tried+1, cmp.Or(first, strings.TrimSpace(line))
		c.csv = newCSV(io.MultiReader(strings.NewReader(line), input), line)
		cells, _ := newCSV(strings.NewReader(line), line).Read()
		isName := func(cell string) bool { return strings.TrimSpace(cell) == column }
		if !slices.ContainsFunc(cells, isName) {
			isName = func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), column) }
		}
		if c.named {
			c.index = slices.IndexFunc(cells, isName)
		}
		switch {
		case column == "":
			return c, nil
		case c.index < 0 || c.index >= len(cells):
			if c.named {
				continue
			}
			return nil, fmt.Errorf("line %d, %q, has no column %s: they count from 1", c.above+1, shorten(first), column)
		case c.named && slices.ContainsFunc(cells[c.index+1:], isName):
			return nil, fmt.Errorf("line %d: two columns are named %q", c.above+1, column)
		case c.named:
			_, _ = c.csv.Read() // as it was just read
		}
		if tried > 1 {
			c.title = first
		}
		c.width = len(cells)
		return c, nil
	}
	return nil, fmt.Errorf("stdin has no column named %q: it starts %q", column, shorten(first))
}

// newCSV takes the separator from a line. Commas may be part of a number, so any
// other comes first.
func newCSV(r io.Reader, line string) *csv.Reader {
	reader := csv.NewReader(r)
	if match := otherSeparator.FindStringSubmatch(line[:min(len(line), 4096)]); match != nil {
		reader.Comma = rune(match[1][0])
	}
	reader.FieldsPerRecord, reader.TrimLeadingSpace, reader.ReuseRecord = -1, reader.Comma != '\t', true
	return reader
}

var otherSeparator = regexp.MustCompile(`^(?:[^"]|"[^"]*")*?([\t;])`)

// next returns the column's cell in the next row that is not blank, or [io.EOF]. In
// a plain list that is the whole row, and several tells if it has separators.
func (c *columnReader) next() (cell string, several bool, err error) {
	var cells []string
	for len(cells) == 0 {
		if cells, err = c.csv.Read(); err != nil {
			if bad, ok := errors.AsType[*csv.ParseError](err); ok {
				err = fmt.Errorf("line %d: %w", c.above+bad.StartLine, bad.Err)
			}
			return "", false, err
		}
		for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
			cells = cells[:len(cells)-1]
		}
	}
	line, _ := c.csv.FieldPos(0)
	switch c.line = c.above + line; {
	case c.width == 1:
		// A spreadsheet saves the empty cells to the left too.
		for strings.TrimSpace(cells[0]) == "" && c.csv.Comma != ',' {
			cells = cells[1:]
		}
		cell, several = strings.Join(cells, string(c.csv.Comma)), len(cells) > 1
	case len(cells) > c.width:
		err = fmt.Errorf("line %d has %d cells, and the table has %d: put a value that holds %q in quotes", c.line, len(cells), c.width, c.csv.Comma)
	case len(cells) > c.index:
		cell = cells[c.index]
	}
	return strings.TrimSpace(cell), several, err
}

var (
	marked     = regexp.MustCompile(`\d*[.,][\d.,]*`)
	pointStyle = regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?$`)
	commaStyle = regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$`)
)

// A decimalMark is what is known of how a list writes its numbers.
type decimalMark struct {
	named  string // "point" or "comma", if the user has said
	commas bool   // there is a sign of decimal commas, which puts 2.500 in doubt
	doubt  error  // of the first such number, before there was that sign
}

// withPoint writes the numbers of a cell with a decimal point and no groups.
func (m *decimalMark) withPoint(cell string) (text string, err error) {
	if !strings.ContainsAny(cell, ".,") {
		return cell, nil
	}
	text = marked.ReplaceAllStringFunc(cell, func(number string) string {
		byPoint, byComma := strings.ReplaceAll(number, ",", ""), strings.ReplaceAll(strings.ReplaceAll(number, ".", ""), ",", ".")
		switch point, comma := m.named != "comma" && pointStyle.MatchString(number), m.named != "point" && commaStyle.MatchString(number); {
		case point && comma:
			doubt := fmt.Errorf("%q is %s with --decimal point, and %s with --decimal comma: give one of them", number, byPoint, byComma)
			if m.doubt = cmp.Or(m.doubt, doubt); m.commas || number != byPoint {
				err = doubt
			}
		case comma:
			m.commas, err = true, cmp.Or(err, m.doubt)
			return byComma
		case !point:
			err = fmt.Errorf("%q is not a number with a decimal %s", shorten(number), cmp.Or(m.named, "point or comma"))
		}
		return byPoint
	})
	return text, err
}

// listLimit is the most that stdin may hold, and wordLimit the most bytes in
// one line that no number is made of.
const listLimit, wordLimit = 200 << 20, 1 << 20

// A textReader ends every line with \n, and fails at the first byte that no
// list can hold, so that the wrong file is not read to its end.
type textReader struct {
	r            io.Reader
	lines, total int
	length       int // of the line so far
	words        int // its bytes that no number is made of
	afterCR      bool
}

func (t *textReader) Read(p []byte) (int, error) {
	n, err := t.r.Read(p)
	if err != nil && err != io.EOF {
		return 0, fmt.Errorf("cannot read stdin: %w", err)
	}
	text := p[:0]
	for _, b := range p[:n] {
		wasCR := t.afterCR
		switch t.afterCR = b == '\r'; {
		case b == '\n' && wasCR:
			continue
		case b == '\n' || b == '\r':
			b, t.lines, t.length, t.words = '\n', t.lines+1, 0, 0
		case b < ' ' && !unicode.IsSpace(rune(b)):
			return 0, fmt.Errorf("line %d holds the byte %#02x, so stdin is not text: save the list as CSV in UTF-8", t.lines+1, b)
		case (b < '0' || b > '9') && b != '_' && b != ',':
			t.words++
		}
		text, t.length = append(text, b), t.length+1
	}
	switch t.total += n; {
	case t.words > wordLimit:
		return 0, fmt.Errorf("line %d is no number, and is too long to be anything else", t.lines+1)
	case t.total > listLimit:
		return 0, errors.New("stdin is too long: the limit is 200 MiB")
	}
	// The values are kept in a buffer that grows by copying, and a line is copied
	// several times more as it is parsed.
	if tooLarge := memory.Check(5*float64(t.total) + 12*float64(t.length)); tooLarge != nil {
		return 0, tooLarge
	}
	return len(text), err
}
