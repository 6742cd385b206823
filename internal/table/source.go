package table

import (
	"errors"
	"fmt"
	"io"
	"unicode"

	"example.com/galperin/internal/memory"
)

const (
	maxBytes = 200 << 20
	maxWords = 1 << 20 // bytes in one line that no number is made of
	maxCells = 50_000  // in a row. A spreadsheet has a third as many columns
)

// A Source is stdin on its way to a reader of CSV that keeps one value of each row.
// It ends every line with \n, and fails at the first byte that no list can hold or
// that would not fit the memory, so that the wrong file is not read to its end.
type Source struct {
	r            io.Reader
	lines, total int
	length       int // of the line so far
	words        int // its bytes that no number is made of
	cells        int // since the last row, which may span lines
	afterCR      bool
}

// NewSource reads UTF-8 from r.
func NewSource(r io.Reader) *Source { return &Source{r: r} }

// EndRow says that a whole row has been taken.
func (s *Source) EndRow() { s.cells = 0 }

func (s *Source) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	if err != nil && err != io.EOF {
		return 0, fmt.Errorf("cannot read stdin: %w", err)
	}
	text := p[:0]
	for _, b := range p[:n] {
		wasCR := s.afterCR
		switch s.afterCR = b == '\r'; {
		case b == '\n' && wasCR:
			continue
		case b == '\n' || b == '\r':
			b, s.lines, s.length, s.words = '\n', s.lines+1, 0, 0
		case b < ' ' && !unicode.IsSpace(rune(b)):
			return 0, fmt.Errorf("line %d holds the byte %#02x, so stdin is not text: save the list as CSV in UTF-8", s.lines+1, b)
		case (b < '0' || b > '9') && b != '_' && b != ',':
			s.words++
		}
		if b == ',' || b == ';' || b == '\t' {
			s.cells++
		}
		text, s.length = append(text, b), s.length+1
	}
	switch s.total += n; {
	case s.words > maxWords:
		return 0, fmt.Errorf("line %d is no number, and is too long to be anything else", s.lines+1)
	case s.cells > maxCells:
		return 0, fmt.Errorf("line %d has more than %d cells", s.lines+1, maxCells)
	case s.total > maxBytes:
		return 0, errors.New("stdin is too long: the limit is 200 MiB")
	}
	// The values are kept in a buffer that grows by copying, and a line is copied
	// several times more as it is parsed.
	if tooLarge := memory.Check(5*float64(s.total) + 12*float64(s.length)); tooLarge != nil {
		return 0, tooLarge
	}
	return len(text), err
}
