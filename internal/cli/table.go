package cli

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/bigmul"
)

// A format is the value of --format.
type format string

const (
	formatText format = "text"
	formatCSV  format = "csv"
	formatJSON format = "json"
)

// addFormat adds --format, with the given choices or else all three.
func addFormat(cmd *cobra.Command, choices ...format) *format {
	if len(choices) == 0 {
		choices = []format{formatText, formatCSV, formatJSON}
	}
	f := formatText
	addChoice(cmd, &f, "format", "output", choices...)
	return &f
}

// A column is one field of a table.
type column struct {
	name   string
	number bool // a number in JSON: only for what always fits a float64 exactly
	left   bool // aligned left in text
	whole  bool // never shortened in text
	width  int  // least width in text, for a table that is flushed as it goes
}

// A table streams rows to stdout in constant memory. CSV has one header row.
// JSON is an array with an object for each row, where an empty cell is null.
// Text is aligned, and shortens long cells in the middle.
type table struct {
	format  format
	columns []column
	stdout  io.Writer
	out     *bufio.Writer
	csv     *csv.Writer
	rows    int
	held    [][]string // text rows that wait until the widths are known
	meter   *meter     // if set, it ends when the table does, or when rows reach its terminal
}

// heldRows is how many rows of text are measured before any is printed.
const heldRows = 2048

func newTable(cmd *cobra.Command, f format, columns ...column) *table {
	t := &table{format: f, columns: columns, stdout: cmd.OutOrStdout()}
	t.out = bufio.NewWriterSize(t, 1<<16)
	header := make([]string, len(columns))
	for i, c := range columns {
		header[i] = c.name
	}
	switch f {
	case formatCSV:
		t.csv = csv.NewWriter(t.out)
		_ = t.csv.Write(header) // out keeps any error for the next write
	case formatJSON:
		t.out.WriteString("[")
	default:
		t.held = [][]string{header}
	}
	return t
}

// Write keeps the rows and the progress bar apart where they share a terminal.
func (t *table) Write(p []byte) (int, error) {
	if t.meter != nil && isTerminal(t.stdout) {
		t.meter.silence()
	}
	return t.stdout.Write(p)
}

// row adds one row, with a cell for each column.
func (t *table) row(cells ...string) error {
	t.rows++
	switch t.format {
	case formatCSV:
		return cannotPrint(t.csv.Write(cells))
	case formatJSON:
		return cannotPrint(t.jsonRow(cells))
	}
	shown := make([]string, len(cells))
	for i, cell := range cells {
		if shown[i] = cell; !t.columns[i].whole {
			shown[i] = shorten(cell)
		}
	}
	if t.held = append(t.held, shown); len(t.held) >= heldRows {
		return t.flush()
	}
	return nil
}

func (t *table) jsonRow(cells []string) error {
	if t.rows > 1 {
		t.out.WriteString(",")
	}
	separator := "\n  {"
	for i, cell := range cells {
		value := []byte(cell)
		if cell == "" {
			value = []byte("null")
		} else if !t.columns[i].number {
			value, _ = json.Marshal(cell) // a string always can be
		}
		fmt.Fprintf(t.out, `%s"%s": %s`, separator, t.columns[i].name, value)
		separator = ", "
	}
	return t.out.WriteByte('}')
}

// flush prints the rows so far.
func (t *table) flush() error {
	for _, cells := range t.held {
		for i, cell := range cells {
			t.columns[i].width = max(t.columns[i].width, visibleWidth(cell))
		}
	}
	for _, cells := range t.held {
		for i, cell := range cells {
			padding := strings.Repeat(" ", t.columns[i].width-visibleWidth(cell))
			if cells[i] = padding + cell; t.columns[i].left {
				cells[i] = cell + padding
			}
		}
		t.out.WriteString(strings.TrimRight(strings.Join(cells, "  "), " ") + "\n")
	}
	t.held = t.held[:0]
	if t.csv != nil {
		t.csv.Flush()
	}
	return cannotPrint(t.out.Flush())
}

// close ends the table, and returns cause if that is not nil. A table that was
// cut short by an error is thus still well formed.
func (t *table) close(cause error) error {
	if t.meter != nil {
		t.meter.silence()
	}
	if t.format == formatJSON {
		t.out.WriteString("\n]\n")
	}
	if err := t.flush(); cause == nil {
		return err
	}
	return cause
}

func cannotPrint(err error) error {
	if err == nil {
		return nil
	}
	return unfinished(fmt.Errorf("cannot write the output: %w", err))
}

// printJSON prints one object.
func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return cannotPrint(encoder.Encode(value))
}

// shorten cuts the middle out of a very long number.
func shorten(text string) string {
	const kept = 16
	if len(text) <= 3*kept || strings.Contains(text, " ") && len(text) < 200 {
		return text
	}
	return strings.ToValidUTF8(text[:kept]+"…"+text[len(text)-kept:], "")
}

// visibleWidth counts the letters of a cell, leaving out what paint added.
func visibleWidth(cell string) int {
	return utf8.RuneCountInString(cell) - strings.Count(cell, plain)*len(red+plain)
}

// decimal writes n in full, and nil as an empty cell.
func decimal(n *big.Int) string {
	if n == nil {
		return ""
	}
	return bigmul.Decimal(n)
}

// printHeading starts a text table. If it cannot be written, neither can the
// table, which reports that.
func printHeading(cmd *cobra.Command, heading string) {
	fmt.Fprintf(cmd.OutOrStdout(), "%s\n\n", heading)
}
