package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/galperin/internal/judge/problem"
	"example.com/galperin/internal/table"
)

// judgeEach judges one program after another, so that none can slow another, and
// keeps nothing of it but its row.
func (f judgeFlags) judgeEach(entries []entry) error {
	show := progress(f.cmd, fmt.Sprintf("judging %d programs", len(entries)))
	add, end, err := f.openRows()
	if err != nil {
		return err
	}
	folder, accepted, unjudged := commonFolder(entries), 0, 0
	for i, e := range entries {
		var j judgement
		done := make(chan struct{})
		go func() {
			defer close(done)
			whole, _ := filepath.Abs(e.Source)
			own, _ := filepath.Rel(folder, whole)
			j, err = f.judge(e, own+".tests", func(string, float64) { show(float64(i) / float64(len(entries))) })
		}()
		select {
		case <-done:
		case <-f.cmd.Context().Done():
		}
		if interrupt := f.cmd.Context().Err(); interrupt != nil {
			defer func() { <-done }() // the rows come first, since tidying up is given little time
			return end(interrupt)
		}
		if err != nil {
			say(f.cmd, "galperin: %q: %v", j.file, err)
			unjudged++
		}
		if j.Verdict == "" {
			j.Diagnosis = "Not judged: " + err.Error() + "."
		} else if j.Verdict == problem.Accepted {
			accepted++
		}
		if err := add(j); err != nil {
			return err
		}
	}
	if err := end(nil); err != nil {
		return err
	}
	say(f.cmd, "%d of %d accepted", accepted, len(entries))
	switch {
	case unjudged > 0:
		return exitError{code: exitUnfinished}
	case accepted < len(entries):
		return exitError{code: exitRejected}
	}
	return nil
}

// openRows starts the table, or in JSON the array of whole objects. Its end
// returns the cause that it is given, if any.
func (f judgeFlags) openRows() (add func(judgement) error, end func(cause error) error, err error) {
	if f.output.Format == table.JSON && f.output.Fields == nil {
		out, before := f.cmd.OutOrStdout(), "["
		add = func(j judgement) error {
			object, _ := json.MarshalIndent(j.object(), "  ", "  ") // it always can be
			_, err := fmt.Fprintf(out, "%s\n  %s", before, object)
			before = ","
			return err
		}
		return add, func(cause error) error {
			_, err := fmt.Fprint(out, strings.TrimSuffix(before, ","), "\n]\n")
			return cmp.Or(cause, err)
		}, nil
	}
	text := func(name string) table.Column {
		return table.Column{Name: name, Typed: true, Left: true, Whole: true, Optional: name == "message" || name == "saved"}
	}
	t, err := f.output.open(text("file"), text("problem"), text("verdict"), table.Column{Name: "passed"}, table.Column{Name: "failed"},
		text("diagnosis"), text("pattern"), text("message"), text("saved"))
	return func(j judgement) error {
		return t.Row(j.file, j.problem.Name, string(j.Verdict), j.Passed, j.Failed, j.Diagnosis, j.Pattern.Sentence, j.message(), j.saved)
	}, func(cause error) error { return t.Close(cause) }, err
}
