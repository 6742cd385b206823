package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"os"
	"time"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/table"
)

// A stream is stdout or stderr. On a terminal it first clears the bar, which never
// returns to a line that is unfinished. It keeps its first error, so that output which
// is lost fails the command even where nothing looks at the result, as in the help.
type stream struct {
	w        io.Writer
	terminal bool
	meter    *meter
	err      error
}

func newStreams(stdout, stderr io.Writer) (out, log *stream) {
	m := &meter{next: time.Now().Add(barDelay)}
	if isTerminal(stderr) {
		m.out = stderr
	}
	return &stream{w: stdout, terminal: isTerminal(stdout), meter: m}, &stream{w: stderr, terminal: m.out != nil, meter: m}
}

func (s *stream) Write(p []byte) (int, error) {
	if s.err != nil || len(p) == 0 {
		return 0, s.err
	}
	if s.terminal {
		s.meter.mu.Lock()
		defer s.meter.mu.Unlock()
		if s.meter.clear(barDelay); p[len(p)-1] != '\n' {
			s.meter.clear(never)
		}
	}
	n, err := s.w.Write(p)
	if err != nil {
		if s.err = unfinished(fmt.Errorf("cannot write the output: %w", err)); takeBack(s.w, int64(n)) {
			n = 0
		}
	}
	return n, s.err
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
// the long work.
func (f *tableFlags) open(columns ...table.Column) (*table.Writer, error) {
	t, err := table.New(f.cmd.OutOrStdout(), f.Options, columns...)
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
	return encoder.Encode(value)
}

var shorten = numtext.Shorten

// decimal writes n in full, and nil as nothing.
func decimal(n *big.Int) string {
	if n == nil {
		return ""
	}
	return bigmul.Decimal(n)
}
