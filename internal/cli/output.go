package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"os"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/table"
)

// A checkedWriter keeps its first error, so that output which is lost fails the
// command even where nothing looks at the result, as in the help.
type checkedWriter struct {
	w   io.Writer
	err error
}

func (c *checkedWriter) Write(p []byte) (n int, err error) {
	if c.err == nil {
		if n, c.err = c.w.Write(p); c.err != nil && takeBack(c.w, int64(n)) {
			n = 0
		}
	}
	return n, c.err
}

// takeBack cuts the n bytes just written off the end of a file. A full disk takes
// part of a write, which would leave part of a row.
func takeBack(w io.Writer, n int64) bool {
	f, ok := w.(*os.File)
	if !ok {
		return false
	}
	end, seekErr := f.Seek(0, io.SeekCurrent)
	info, err := f.Stat()
	if seekErr != nil || err != nil || info.Size() != end || f.Truncate(end-n) != nil {
		return false
	}
	_, err = f.Seek(end-n, io.SeekStart) // the shell may go on writing here
	return err == nil
}

// WriteString spares a copy of a number that may fill much of the memory.
func (c *checkedWriter) WriteString(s string) (n int, err error) {
	if c.err == nil {
		n, c.err = io.WriteString(c.w, s)
	}
	return n, c.err
}

func cannotPrint(err error) error {
	if err == nil {
		return nil
	}
	return unfinished(fmt.Errorf("cannot write the output: %w", err))
}

// A resultWriter is stdout, for results. It ends the progress bar, if there is one,
// when they reach its terminal.
type resultWriter struct {
	stdout io.Writer
	meter  *meter
}

func (w resultWriter) Write(p []byte) (int, error) {
	if w.meter != nil && isTerminal(w.stdout) {
		w.meter.silence()
	}
	n, err := w.stdout.Write(p)
	return n, cannotPrint(err)
}

// addFormat adds --format, with the given choices.
func addFormat(cmd *cobra.Command, choices ...table.Format) *table.Format {
	f := table.Text
	addChoice(cmd, &f, "format", "output", choices...)
	return &f
}

// tableFlags say how a command's table is written.
type tableFlags struct {
	table.Options
	cmd *cobra.Command
}

// addTable adds --format, --fields and --no-header.
func addTable(cmd *cobra.Command) *tableFlags {
	f := &tableFlags{table.Options{Format: table.Text}, cmd}
	addChoice(cmd, &f.Format, "format", "output", table.Formats()...)
	cmd.Flags().StringSliceVar(&f.Fields, "fields", nil, "the columns to print, in order, as in `A,B`; an unknown name lists them")
	cmd.Flags().BoolVar(&f.NoHeader, "no-header", false, "leave out all that comes before the rows, to add them to a table with >>")
	return f
}

// open starts the table on stdout. It refuses an unknown field, so call it before
// the long work. The meter may be nil.
func (f *tableFlags) open(m *meter, columns ...table.Column) (*table.Writer, error) {
	t, err := table.New(resultWriter{f.cmd.OutOrStdout(), m}, f.Options, columns...)
	if err != nil {
		return nil, fmt.Errorf("--fields: %w", err)
	}
	return t, nil
}

// printJSON prints one object.
func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return cannotPrint(encoder.Encode(value))
}

var shorten = numtext.Shorten

// decimal writes n in full, and nil as nothing.
func decimal(n *big.Int) string {
	if n == nil {
		return ""
	}
	return bigmul.Decimal(n)
}
