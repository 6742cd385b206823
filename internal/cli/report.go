package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/report"
	"example.com/galperin/internal/table"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report -o FILE.html",
		Short: "Compare the precision of arithmetics, in one HTML page",
		Long: `Find the N that each arithmetic first miscounts, why, and how many bits are
enough. The page holds its figures and data, and loads nothing.

Given --modes, --bits, --rounding or --recurrence, it compares every combination
of what they name, up to ` + strconv.Itoa(report.MaxCompared) + `.

Everything is computed on the spot. A larger --budget searches further, and the
page says exactly what was searched. The verdict is printed too; --format json
prints all the findings, markdown and latex the verdict's table, and csv, or --fields,
a row for each search.`,
		Example: `  galperin report -o report.html
  galperin report -o report.html --budget 10m --data report.csv
  galperin report -o half.html --modes float16,bfloat16 --rounding nearest,stochastic
  galperin report --format json`,
		Args: exactly(0, "report takes no arguments: name the page with -o FILE.html"),
	}
	files := []*reportFile{
		{flag: "data", extensions: []string{".csv"}, write: (*report.Report).WriteCSV},
		{flag: "output", extensions: []string{".html", ".htm"}, write: (*report.Report).WriteHTML},
	}
	cmd.Flags().StringVar(&files[0].path, "data", "", "write the data behind every table and figure to `FILE`, as CSV")
	cmd.Flags().StringVarP(&files[1].path, "output", "o", "", "write the page to `FILE`")
	budget, output := addBudget(cmd, report.DefaultBudget), addTable(cmd)
	readMethods := addComparison(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		files := slices.DeleteFunc(files, func(f *reportFile) bool { return !cmd.Flags().Changed(f.flag) })
		if len(files) == 0 && !cmd.Flags().Changed("format") && len(output.Fields) == 0 {
			return errors.New("no page to write: add -o report.html, or --format json for the findings alone")
		}
		for _, f := range files {
			if err := checkNamed(f.flag, f.path, f.extensions...); err != nil {
				return err
			}
		}
		t, err := output.open(report.SearchColumns()...)
		if err != nil {
			return err
		}
		o := report.Options{Budget: *budget, Version: version(), Command: reportLine(cmd, *budget)}
		if len(givenLists(cmd)) > 0 {
			if o.Methods, err = readMethods(); err != nil {
				return err
			}
		}
		o.Progress = progress(cmd, "comparing")
		r, err := report.New(cmd.Context(), o)
		if err != nil {
			return overBudget(err, "that is the least that a report needs")
		}
		// The files come first, so that a closed pipe does not lose them.
		if err := writeReport(cmd, r, files); err != nil {
			return err
		}
		if err := printReport(cmd, r, t, output.Options); err != nil {
			return err
		}
		for _, f := range slices.Backward(files) {
			say(cmd, "Wrote %s.", f.path)
		}
		return nil
	}
	return cmd
}

// reportLine writes the command that makes the same report.
func reportLine(cmd *cobra.Command, budget collide.Cost) string {
	line := "galperin report -o report.html --budget " + strconv.FormatFloat(float64(budget), 'f', -1, 64) + "s"
	return strings.Replace(line, "+Infs", "none", 1) + givenFlags(cmd)
}

// A reportFile is a file that a flag asks for.
type reportFile struct {
	flag, path string
	extensions []string
	write      func(*report.Report, io.Writer) error
}

// writeReport makes every file's content before it touches any.
func writeReport(cmd *cobra.Command, r *report.Report, files []*reportFile) error {
	var made []file
	for _, f := range files {
		var content bytes.Buffer
		if err := cmp.Or(unfinished(f.write(r, &content)), cmd.Context().Err()); err != nil {
			return err
		}
		made = append(made, fileOf(f.path, content.Bytes()))
	}
	return writeFiles(made...)
}

func printReport(cmd *cobra.Command, r *report.Report, t *table.Writer, o table.Options) (err error) {
	rows := r.SearchRows()
	switch {
	case len(o.Fields) > 0:
	case o.Format == table.JSON:
		return printJSON(cmd, r.Findings)
	case o.Format == table.Text:
		_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(r.Verdict, "\n\n"))
		return err
	case o.Format != table.CSV:
		caption, columns, verdict := r.VerdictTable()
		if t, err = table.New(cmd.OutOrStdout(), o, columns...); err != nil {
			return err
		}
		t.Caption, rows = caption, verdict
	}
	for _, row := range rows {
		_ = t.Row(row...) // Close returns the error
	}
	return t.Close(nil)
}
