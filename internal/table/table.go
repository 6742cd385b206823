// Package table writes rows of values as text, CSV, JSON, Markdown or LaTeX. It is
// the one writer of the commands' tables, and of the data of figures, the report
// and the explorer. A [Source] guards the reading of a user's table.
//
// Rows are streamed in constant memory, and every write ends on a whole row, so a
// table that is cut short can be continued.
package table

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// A Column is one field of a table.
type Column struct {
	Name     string
	Optional bool // absent unless [Options.Fields] names it
	Typed    bool // the user's own text, which no format may take for mathematics or a formula
	Left     bool // aligned left
	Whole    bool // never shortened in text
	Width    int  // least width in text, for a table that is flushed as it goes
}

// Named returns columns that have nothing but their names.
func Named(names ...string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i].Name = name
	}
	return columns
}

// Options are the user's choices for a table.
type Options struct {
	Format   Format
	Fields   []string // the columns to write, in order; by default all but the optional ones
	NoHeader bool     // the rows continue a table that already has some
}

// A Writer writes one table. Nothing is written before its first row or its end,
// so make it before the long work, and ask it which columns are wanted.
type Writer struct {
	Heading string // stands above the table in text
	Caption string // stands above it in Markdown and LaTeX

	out     io.Writer
	syntax  syntax
	columns []Column // those that are written
	sources []int    // where each of them is in a row
	begun   bool     // the header is out, or in the buffer

	held      [][]string // rows that wait to be measured
	heldBytes int
	buffer    []byte
	buffered  int // rows
	written   int // rows
	err       error
}

// New starts a table. It fails if the options name an unknown format or field.
func New(out io.Writer, o Options, columns ...Column) (*Writer, error) {
	syntax, ok := syntaxes[o.Format]
	if !ok {
		return nil, fmt.Errorf("unknown format %q", o.Format)
	}
	w := &Writer{out: out, syntax: syntax, begun: o.NoHeader}
	var names []string
	for i, c := range columns {
		if names = append(names, c.Name); len(o.Fields) == 0 && !c.Optional {
			w.sources = append(w.sources, i)
		}
	}
	for _, field := range o.Fields {
		switch i := slices.Index(names, strings.TrimSpace(field)); {
		case i < 0:
			return nil, fmt.Errorf("unknown field %q; choose from %s", field, strings.Join(names, ", "))
		case slices.Contains(w.sources, i):
			return nil, fmt.Errorf("the field %q is named twice", field)
		default:
			w.sources = append(w.sources, i)
		}
	}
	for _, i := range w.sources {
		w.columns = append(w.columns, columns[i])
	}
	return w, nil
}

// Wants reports whether any of the named columns is written.
func (w *Writer) Wants(names ...string) bool {
	return slices.ContainsFunc(w.columns, func(c Column) bool { return slices.Contains(names, c.Name) })
}

// Row adds a row, with a value for each column that was given to [New]. Only the
// wanted ones are spelled, and those at the end may be left off.
//
//	nil, "", a nil *big.Int   an empty cell, which is null in JSON
//	bool, int, float64        themselves in JSON
//	anything else             a string in JSON, since it may not fit a float64
func (w *Writer) Row(values ...any) error {
	cells := make([]string, len(w.sources))
	for i, source := range w.sources {
		var value any
		if source < len(values) {
			value = values[source]
		}
		cells[i] = w.syntax.cell(w.columns[i], value)
		w.heldBytes += len(cells[i])
	}
	if w.held = append(w.held, cells); len(w.held) >= w.syntax.measured || w.heldBytes > 1<<20 {
		w.release()
	}
	return w.err
}

// Values returns cells that are already spelled as the values of a row.
func Values(cells []string) []any {
	values := make([]any, len(cells))
	for i, text := range cells {
		values[i] = text
	}
	return values
}

// Flush writes the rows so far. In LaTeX they wait until they fill a page.
func (w *Writer) Flush() error {
	if w.syntax.page == nil {
		w.release()
	}
	return w.write()
}

// Suspend writes the rows so far and no end, so that a table with
// [Options.NoHeader] can continue them.
func (w *Writer) Suspend() error {
	w.release()
	return w.write()
}

// Close ends the table, and returns cause if that is not nil. A table that was
// cut short by an error is thus still well formed.
func (w *Writer) Close(cause error) error {
	if w.release(); !w.begun {
		w.add(nil)
	}
	w.buffer = append(w.buffer, w.syntax.end...)
	return cmp.Or(cause, w.write())
}

// Written returns the number of rows in the writes that succeeded. The header
// comes in the same write as the first row.
func (w *Writer) Written() int { return w.written }

// release moves the held rows to the buffer.
func (w *Writer) release() {
	if len(w.held) == 0 {
		return
	}
	if w.syntax.page != nil {
		w.add(w.held)
	} else {
		if w.syntax.measured > 0 {
			widen(w.columns, w.held)
		}
		for rows := range slices.Chunk(w.held, 1) {
			w.add(rows)
		}
	}
	w.held, w.heldBytes = w.held[:0], 0
}

// maxWrite leaves room for the table's end in the 4096 bytes that a pipe on Linux
// takes whole or not at all.
const maxWrite = 4090

// add puts rows in the buffer, which is never written in part.
func (w *Writer) add(rows [][]string) {
	text := w.syntax.between
	if !w.begun {
		text, w.begun = w.syntax.start(w), true
	}
	if w.syntax.page != nil {
		text += w.syntax.page(w.columns, rows)
	} else if len(rows) > 0 {
		text += w.syntax.row(w.columns, rows[0])
	}
	if len(w.buffer)+len(text) > maxWrite {
		_ = w.write() // the error is kept
	}
	w.buffer, w.buffered = append(w.buffer, text...), w.buffered+len(rows)
}

func (w *Writer) write() error {
	if w.err == nil && len(w.buffer) > 0 {
		if _, w.err = w.out.Write(w.buffer); w.err == nil {
			w.written += w.buffered
		}
	}
	w.buffer, w.buffered = w.buffer[:0], 0
	return w.err
}

// WriteCSV writes rows of which the first is the header.
func WriteCSV(out io.Writer, rows iter.Seq[[]string]) (err error) {
	var w *Writer
	for row := range rows {
		if w == nil {
			w, err = New(out, Options{Format: CSV}, Named(row...)...)
		} else {
			err = w.Row(Values(row)...)
		}
		if err != nil {
			break
		}
	}
	if w == nil {
		return err
	}
	return w.Close(err)
}
