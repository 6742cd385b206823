package cli

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"os"
	"path/filepath"
	"strings"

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

// readStdin keeps the values as text. A system takes far more room than a short
// line, so only those that were slow to read are kept, and the others are read again.
func readStdin(cmd *cobra.Command, column, mark string, read systemReader, add tally) (systemList, error) {
	c := columnReader{cmd: cmd, name: column, mark: mark, read: read}
	var values strings.Builder
	long := map[string]collide.System{}
	err := c.start()
	for err == nil {
		var value string
		var s collide.System
		if value, s, err = c.next(); err == nil && !add(s, 1) {
			return systemList{cutAt: c.line}, nil
		}
		if values.WriteString(value + "\x00"); len(value) > 1000 { // a quoted value may hold any other byte
			long[value] = s
		}
	}
	if err != io.EOF {
		return systemList{}, err
	} else if values.Len() == 1 {
		say(cmd, "warning: stdin holds no values")
	}
	return systemList{all: func(yield func(string, collide.System) bool) {
		for value := range strings.FieldsFuncSeq(values.String(), func(r rune) bool { return r == 0 }) {
			s, ok := long[value]
			if !ok {
				s, _ = c.system(value)
			}
			if !yield(value, s) {
				return
			}
		}
	}}, nil
}
