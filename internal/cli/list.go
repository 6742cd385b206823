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

// addList adds --column and --decimal.
func addList(cmd *cobra.Command) *columnReader {
	c := &columnReader{cmd: cmd}
	cmd.Flags().StringVar(&c.name, "column", "", "with -, read one column of a table, by its `NAME` or its number")
	addChoice(cmd, &c.mark, "decimal", "with -, the list's decimal mark, where 2,500 or 2.500 could be read two ways", "point", "comma")
	return c
}

// checkUnused refuses the signs that a list was meant, where the masses are not -.
func (c *columnReader) checkUnused(masses string) error {
	switch {
	case isFileName(masses):
		return fmt.Errorf("%q is not a number. To read a list from that file, give - and redirect: %s - < %s", masses, c.cmd.CommandPath(), settings.ShellWord(masses))
	case c.name != "":
		return errors.New("--column picks from a table on stdin: give - as the system")
	case c.mark != "":
		return errors.New("--decimal is for a list on stdin: give - as the system")
	}
	return nil
}

func isFileName(text string) bool {
	info, err := os.Stat(text)
	if err == nil && !info.IsDir() && !settings.IsRange(text) && !strings.Contains(text, ":") {
		_, err = settings.Texts{settings.N: text}.System()
		return err != nil
	}
	return strings.HasSuffix(text, ".txt") || strings.HasSuffix(text, "sv")
}

// readAll reads all of stdin, so that a bad line stops the work before it starts. It keeps
// the values as text. A system takes far more room than a short line, so only those
// that were slow to read are kept, and the others are read again.
func (c *columnReader) readAll(one pointList, accept func(point) error) (pointList, error) {
	c.name, c.read = strings.TrimSpace(c.name), one.read
	list := pointList{Range: settings.Range{Setting: settings.N}}
	var values strings.Builder
	long := map[string]point{}
	err := c.start()
	for ; err == nil; list.Len++ {
		var p point
		if p, err = c.next(); err != nil {
			break
		} else if err := accept(p); err != nil {
			return list, err
		}
		if values.WriteString(p.value + "\x00"); len(p.value) > 1000 { // a quoted value may hold any other byte
			long[p.value] = p
		}
	}
	if err != io.EOF {
		return list, err
	} else if list.Len == 0 {
		say(c.cmd, "warning: stdin holds no values")
	}
	list.values = strings.FieldsFuncSeq(values.String(), func(r rune) bool { return r == 0 })
	list.read = func(value string) (point, error) {
		p, ok := long[value]
		if own := *c; !ok { // since reading takes note of decimal marks
			p, _ = own.point(value)
		}
		return p, nil
	}
	return list, nil
}
