package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/internal/settings"
)

// A tally adds a point to the work to be done, and reports whether that is still
// within the budget.
type tally func(point) bool

// listFlags say how to read the values of stdin.
type listFlags struct {
	cmd          *cobra.Command
	column, mark string
}

// addList adds --column and --decimal.
func addList(cmd *cobra.Command) *listFlags {
	f := &listFlags{cmd: cmd}
	cmd.Flags().StringVar(&f.column, "column", "", "with -, read one column of a table, by its `NAME` or its number")
	addChoice(cmd, &f.mark, "decimal", "with -, the list's decimal mark, where 2,500 or 2.500 could be read two ways", "point", "comma")
	return f
}

// wanted reports whether the text of the masses asks for the values of stdin.
func (f *listFlags) wanted(text string) (bool, error) {
	switch {
	case text == "-":
		return true, nil
	case isFileName(text):
		return false, fmt.Errorf("%q is not a number. To read a list from that file, give - and redirect: %s - < %s", text, f.cmd.CommandPath(), settings.ShellWord(text))
	case f.column != "":
		return false, errors.New("--column picks from a table on stdin: give - as the system")
	case f.mark != "":
		return false, errors.New("--decimal is for a list on stdin: give - as the system")
	}
	return false, nil
}

func isFileName(text string) bool {
	info, err := os.Stat(text)
	if err == nil && !info.IsDir() && !settings.IsRange(text) && !strings.Contains(text, ":") {
		_, err = settings.Texts{settings.N: text}.System()
		return err != nil
	}
	return strings.HasSuffix(text, ".txt") || strings.HasSuffix(text, "sv")
}

// read reads all of stdin, so that a bad line stops the work before it starts. It keeps
// the values as text. A system takes far more room than a short line, so only those
// that were slow to read are kept, and the others are read again.
func (f *listFlags) read(one pointList, add tally) (pointList, error) {
	c := columnReader{cmd: f.cmd, name: strings.TrimSpace(f.column), mark: f.mark, read: one.read}
	list := pointList{Range: settings.Range{Setting: settings.N}}
	var values strings.Builder
	long := map[string]point{}
	err := c.start()
	for ; err == nil; list.Len++ {
		var p point
		if p, err = c.next(); err != nil {
			break
		} else if !add(p) {
			return pointList{cutAt: c.line}, nil
		}
		if values.WriteString(p.value + "\x00"); len(p.value) > 1000 { // a quoted value may hold any other byte
			long[p.value] = p
		}
	}
	if err != io.EOF {
		return list, err
	} else if list.Len == 0 {
		say(f.cmd, "warning: stdin holds no values")
	}
	list.values = strings.FieldsFuncSeq(values.String(), func(r rune) bool { return r == 0 })
	list.read = func(value string) (point, error) {
		p, ok := long[value]
		if own := c; !ok { // since reading takes note of decimal marks
			p, _ = own.point(value)
		}
		return p, nil
	}
	return list, nil
}
