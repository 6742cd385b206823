package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/settings"
)

// A systemList is one system, a range of them, or the values of stdin. All of it
// is known to be legal, so that a bad line stops the work before it starts.
type systemList struct {
	all    iter.Seq2[string, collide.System] // each value as typed, and its system
	single bool
	cutAt  int // the line of stdin at which the tally stopped the reading, if it did
}

// A tally adds n systems, none larger than s, to the work to be done, and
// reports whether that is still within the budget.
type tally func(s collide.System, n float64) bool

// addList adds --column and --decimal, and returns the reader of a list.
func addList(cmd *cobra.Command) func(text string, read systemReader, add tally) (systemList, error) {
	column := cmd.Flags().String("column", "", "with -, read one column of a table, by its `NAME` or its number")
	var mark string
	addChoice(cmd, &mark, "decimal", "with -, the list's decimal mark, where 2,500 or 2.500 could be read two ways", "point", "comma")
	return func(text string, read systemReader, add tally) (systemList, error) {
		switch {
		case text == "-":
			return readStdin(cmd, strings.TrimSpace(*column), mark, read, add)
		case isFileName(text, read):
			return systemList{}, fmt.Errorf("%q is not a number. To read a list from that file, give - and redirect: %s - < %s", text, cmd.CommandPath(), settings.ShellWord(text))
		case *column != "":
			return systemList{}, errors.New("--column picks from a table on stdin: give - as the system")
		case mark != "":
			return systemList{}, errors.New("--decimal is for a list on stdin: give - as the system")
		case isRange(text):
			return readRange(text, read, add)
		}
		s, err := read(text)
		if err == nil {
			add(s, 1)
		}
		return systemList{all: func(yield func(string, collide.System) bool) { yield(text, s) }, single: true}, err
	}
}

func isFileName(text string, read systemReader) bool {
	info, err := os.Stat(text)
	if err == nil && !info.IsDir() && !isRange(filepath.Base(text)) {
		_, err = read(text)
		return err != nil
	}
	return strings.HasSuffix(text, ".txt") || strings.HasSuffix(text, "sv")
}

func readRange(text string, read systemReader, add tally) (systemList, error) {
	from, to, err := parseRange(text)
	if err != nil {
		return systemList{}, err
	}
	if _, err := read(decimal(from)); err != nil {
		return systemList{}, err
	}
	// The first value is legal, so each later one is.
	at := func(n *big.Int) (string, collide.System) {
		value := decimal(n)
		s, _ := read(value)
		return value, s
	}
	// Cost rises with the value, so a few bands, each taken at its last value,
	// bound a range of any length.
	end := new(big.Int).Set(to)
	for bands := int64(32); bands > 0; bands-- {
		width := new(big.Int).Sub(end, from)
		width.Add(width, big.NewInt(1)).Quo(width, big.NewInt(bands))
		if size, _ := width.Float64(); size > 0 {
			_, s := at(end)
			add(s, size)
			end.Sub(end, width)
		}
	}
	return systemList{all: func(yield func(string, collide.System) bool) {
		for n := new(big.Int).Set(from); n.Cmp(to) <= 0 && yield(at(n)); {
			n.Add(n, big.NewInt(1))
		}
	}}, nil
}

func readStdin(cmd *cobra.Command, name, mark string, read systemReader, add tally) (systemList, error) {
	column, err := newColumnReader(cmd.InOrStdin(), name)
	if err != nil {
		return systemList{}, err
	}
	if column.title != "" {
		say(cmd, "line %d was taken as the header, and the lines above it were left out, from %q", column.above+1, shorten(column.title))
	}
	decimals := decimalMark{named: mark, commas: column.csv.Comma == ';'}
	readCell := func(cell string) (collide.System, error) {
		value, markErr := decimals.withPoint(cell)
		s, err := read(value)
		return s, cmp.Or(markErr, err)
	}
	list, warned := storedList{read: readCell, long: map[string]collide.System{}}, false
	var header error // why the first line is no value, if it is not
	for first := !column.named; cmd.Context().Err() == nil; first = false {
		cell, several, err := column.next()
		if err == io.EOF {
			return list.finish(cmd, header)
		} else if err != nil {
			return systemList{}, err
		}
		if cell == "" {
			if !warned {
				say(cmd, "warning: line %d has nothing in the column %q, so it is left out, as is any other such line", column.line, name)
			}
			warned = true
			continue
		}
		s, err := readCell(cell)
		if several && (mark != "comma" || err != nil) {
			if _, err := read(cell); err != nil { // only a number such as 1,000,000 is one value
				return systemList{}, fmt.Errorf("line %d: %w. If it has several columns, choose one with --column NAME or NUMBER; if its comma is decimal, give --decimal comma", column.line, err)
			}
		}
		if err != nil {
			err = fmt.Errorf("line %d: %w", column.line, err)
		}
		switch {
		case err != nil && first && unicode.IsLetter([]rune(cell)[0]) && !strings.HasPrefix(cell, "sqrt("):
			say(cmd, "line %d, %q, is not a number, so it was taken as a header", column.line, shorten(cell))
			header = err
		case err != nil:
			return systemList{}, err
		case !add(s, 1):
			return systemList{cutAt: column.line}, nil
		default:
			list.add(cell, s)
		}
	}
	return systemList{}, cmd.Context().Err()
}

// A storedList holds the values of stdin. A system takes far more room than a
// short line, so only those that were slow to read are kept, and the others are
// read again.
type storedList struct {
	read  systemReader
	lines strings.Builder
	long  map[string]collide.System
}

func (l *storedList) add(value string, s collide.System) {
	l.lines.WriteString(value)
	l.lines.WriteByte(0) // a quoted value may hold any other byte
	if len(value) > 1000 {
		l.long[value] = s
	}
}

// finish returns the list. A header with nothing below it was a mistake.
func (l *storedList) finish(cmd *cobra.Command, header error) (systemList, error) {
	if l.lines.Len() == 0 && header != nil {
		return systemList{}, header
	} else if l.lines.Len() == 0 {
		say(cmd, "warning: stdin holds no values")
	}
	return systemList{all: func(yield func(string, collide.System) bool) {
		for value := range strings.FieldsFuncSeq(l.lines.String(), func(r rune) bool { return r == 0 }) {
			s, ok := l.long[value]
			if !ok {
				s, _ = l.read(value)
			}
			if !yield(value, s) {
				return
			}
		}
	}}, nil
}
