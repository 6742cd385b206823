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

	"github.com/spf13/cobra"

	"example.com/galperin/internal/table"
)

// A columnReader reads the values of stdin: a plain list, or one column of a
// table as a spreadsheet saves it. It refuses whatever has two readings.
type columnReader struct {
	cmd  *cobra.Command
	name string // of the column, or its number, or empty for a plain list
	mark string // "point" or "comma", if the user has named the decimal mark
	read func(value string) (point, error)

	source       *table.Source
	csv          *csv.Reader
	index, width int   // of the column, and of a row, which is 1 in a plain list
	above, line  int   // the lines that csv did not see, and that of the last row
	first        bool  // the next value may be a header
	header       error // why it was no value, until one follows
	skipped      bool  // a row had nothing in the column
	commas       bool  // there is a sign of decimal commas, which puts 2.500 in doubt
	doubt        error // of the first such number, before there was that sign
}

// start finds the column. A title may stand above a header that has its name.
func (c *columnReader) start() error {
	c.source = table.NewSource(decodeText(c.cmd.InOrStdin()))
	input, title := bufio.NewReader(c.source), ""
	number, notNumber := strconv.Atoi(cmp.Or(c.name, "1"))
	for tried := 0; tried < 20; c.above++ {
		line, err := input.ReadString('\n')
		if err != nil && err != io.EOF {
			return err
		} else if err == nil && strings.TrimSpace(line) == "" {
			continue
		}
		tried, title = tried+1, cmp.Or(title, shorten(strings.TrimSpace(line)))
		c.csv, c.width, c.first = newCSV(io.MultiReader(strings.NewReader(line), input), line), 1, notNumber == nil
		if c.commas = c.csv.Comma == ';'; c.name == "" {
			return nil
		}
		cells, _ := newCSV(strings.NewReader(line), line).Read()
		if c.index, c.width = number-1, len(cells); c.first && (number < 1 || number > c.width) {
			return fmt.Errorf("line %d, %q, has no column %d: they count from 1", c.above+1, title, number)
		} else if c.first {
			return nil
		}
		isName := func(cell string) bool { return strings.TrimSpace(cell) == c.name }
		if !slices.ContainsFunc(cells, isName) {
			isName = func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), c.name) }
		}
		switch c.index = slices.IndexFunc(cells, isName); {
		case c.index < 0:
			continue
		case slices.ContainsFunc(cells[c.index+1:], isName):
			return fmt.Errorf("line %d: two columns are named %q", c.above+1, c.name)
		case tried > 1:
			say(c.cmd, "line %d was taken as the header, and the lines above it were left out, from %q", c.above+1, title)
		}
		_, err = c.csv.Read()
		return err
	}
	return fmt.Errorf("stdin has no column named %q: it starts %q", c.name, title)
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

// next returns the point of the next value, or [io.EOF].
func (c *columnReader) next() (p point, err error) {
	for c.cmd.Context().Err() == nil {
		cells, err := c.csv.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return p, fmt.Errorf("line %d: %w", c.above+bad.StartLine, bad.Err)
		} else if err == io.EOF {
			return p, cmp.Or(c.header, err) // a header with nothing below it was a mistake
		} else if err != nil {
			return p, err
		}
		c.source.EndRow()
		line, _ := c.csv.FieldPos(0)
		c.line = c.above + line
		value, err := c.pick(cells)
		if value == "" && err == nil {
			continue
		} else if err == nil {
			p, err = c.point(value)
		}
		mayBeHeader := c.first && startsWithLetter.MatchString(value) && !strings.HasPrefix(value, "sqrt(")
		if c.first = false; err == nil {
			c.header = nil
			return p, nil
		}
		if err = fmt.Errorf("line %d: %w", c.line, err); c.header != nil {
			return p, fmt.Errorf("%w. If the header is below a title, name it with --column", err)
		} else if !mayBeHeader {
			return p, err
		}
		c.header = err
		say(c.cmd, "line %d, %q, is not a number, so it was taken as a header", c.line, shorten(value))
	}
	return p, c.cmd.Context().Err()
}

// pick returns the value of a row, or nothing if it has none.
func (c *columnReader) pick(cells []string) (string, error) {
	// A spreadsheet saves the empty cells around a table too.
	filled := func(cell string) bool { return strings.TrimSpace(cell) != "" }
	switch start := slices.IndexFunc(cells, filled); {
	case start < 0:
		return "", nil
	case c.width == 1 && !slices.ContainsFunc(cells[start+1:], filled) && (start == 0 || c.csv.Comma != ','):
		return strings.TrimSpace(cells[start]), nil
	case c.width == 1: // several cells are one value only as in 1,000,000
		row := strings.TrimRight(strings.Join(cells, string(c.csv.Comma)), ", ")
		if _, err := c.read(row); err != nil && (c.mark != "comma" || startsWithLetter.MatchString(row)) {
			return "", fmt.Errorf("%w. If it has several columns, choose with --column NAME or NUMBER; if its comma is decimal, give --decimal comma", err)
		}
		return row, nil
	case len(cells) > c.width && slices.ContainsFunc(cells[c.width:], filled):
		return "", fmt.Errorf("it has %d cells, and the table has %d: put a value that holds %q in quotes", len(cells), c.width, c.csv.Comma)
	case len(cells) > c.index && filled(cells[c.index]):
		return strings.TrimSpace(cells[c.index]), nil
	case !c.skipped:
		c.skipped = true
		say(c.cmd, "warning: line %d has nothing in the column %q, so it is left out, as is any other such line", c.line, c.name)
	}
	return "", nil
}

var (
	otherSeparator   = regexp.MustCompile(`^(?:[^"]|"[^"]*")*?([\t;])`)
	startsWithLetter = regexp.MustCompile(`^\pL`)
	noSum            = regexp.MustCompile(`^\d+-\d+-\d+$|^\d{4}-[01]\d$|^[^(]*\s[-+−]\S`)
	marked           = regexp.MustCompile(`\d*[.,][\d.,]*`)
	pointStyle       = regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?$`)
	commaStyle       = regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$`)
)

// point reads a value, once its numbers have a decimal point and no groups.
func (c *columnReader) point(value string) (p point, err error) {
	if strings.ContainsAny(value, "-+−") && noSum.MatchString(value) {
		return p, fmt.Errorf("%q may be a date or several values: if it is a sum, put it in brackets", shorten(value))
	} else if !strings.ContainsAny(value, ".,") {
		return c.read(value)
	}
	p, readErr := c.read(marked.ReplaceAllStringFunc(value, func(number string) string {
		byPoint, byComma := strings.ReplaceAll(number, ",", ""), strings.ReplaceAll(strings.ReplaceAll(number, ".", ""), ",", ".")
		switch point, comma := c.mark != "comma" && pointStyle.MatchString(number), c.mark != "point" && commaStyle.MatchString(number); {
		case point && comma:
			doubt := fmt.Errorf("%q is %s with --decimal point, and %s with --decimal comma: give one of them", number, byPoint, byComma)
			if c.doubt = cmp.Or(c.doubt, doubt); c.commas || number != byPoint {
				err = doubt
			}
		case comma:
			c.commas, err = true, cmp.Or(err, c.doubt)
			return byComma
		case !point:
			err = fmt.Errorf("%q is not a number with a decimal %s", shorten(number), cmp.Or(c.mark, "point or comma"))
		}
		return byPoint
	}))
	p.value = value
	return p, cmp.Or(err, readErr)
}
