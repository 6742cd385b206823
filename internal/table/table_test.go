package table

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func written(t *testing.T, o Options, columns []Column, rows ...[]any) string {
	t.Helper()
	var b strings.Builder
	w, err := New(&b, o, columns...)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		_ = w.Row(row...)
	}
	if err := w.Close(nil); err != nil || w.Written() != len(rows) {
		t.Fatalf("%d of %d rows were written: %v", w.Written(), len(rows), err)
	}
	return b.String()
}

func TestTextStaysText(t *testing.T) {
	columns := []Column{{Name: "a_b", Left: true, Typed: true}, {Name: "x"}}
	for _, c := range []struct {
		format     Format
		text, cell string
		want       string
	}{
		{Text, "a\n\x1b[2J", "1", "a  [2J  1"},
		{CSV, "=1+1", "-2/3", "'=1+1,-2/3"},
		{CSV, "-A1", "@x", "'-A1,'@x"},
		{CSV, " +1+1", "-Inf", "' +1+1,-Inf"},
		{CSV, "-1.5e-3", "a;=1", `-1.5e-3,"a;=1"`},
		{Markdown, "2**3*1_0^2", "-1.5e-07", `| 2\*\*3\*1\_0\^2 | -1.5e-07 |`},
		{Markdown, "a|b\n<i>&[`$\\", "", "| a\\|b \\<i\\>\\&\\[\\`\\$\\\\ |  |"},
		{LaTeX, "1e-3", "-1.50e-07", `1e-3 & $-1.50 \times 10^{-7}$ \\`},
		{LaTeX, "[1_0^2", "-2/3", `{[}1\_0\textasciicircum{}2 & $-2/3$ \\`},
		{LaTeX, `\end{x}&%#$`, "1.0e+00", `\textbackslash{}end\{x\}\&\%\#\$ & $1.0 \times 10^{0}$ \\`},
		{LaTeX, "--\n\n3 µs", "does not end", `-{}-{}  3 $\mu$s & does not end \\`},
	} {
		if got := written(t, Options{Format: c.format}, columns, []any{c.text, c.cell}); !strings.Contains(got, "\n"+c.want+"\n") {
			t.Errorf("got\n%swant %s", got, c.want)
		}
	}
}

func TestCSVReadsBack(t *testing.T) {
	for _, rows := range [][][]string{{{"a", "b"}, {`"x", y`, "two\nlines"}, {"", " "}}, {{"alone"}, {""}, {" "}, {"1"}}, {{"empty"}}} {
		var b strings.Builder
		if err := WriteCSV(&b, slices.Values(rows)); err != nil {
			t.Fatal(err)
		}
		if got, err := csv.NewReader(strings.NewReader(b.String())).ReadAll(); err != nil || !reflect.DeepEqual(got, rows) {
			t.Errorf("%q reads back as %q, %v", rows, got, err)
		}
	}
}

func TestAValueKeepsItsTypeInJSON(t *testing.T) {
	columns := Named(strings.Split("abcdefghij", "")...)
	text := written(t, Options{Format: JSON}, columns, []any{7, true, 0.5, math.Inf(1), uint64(7), big.NewInt(7), (*big.Int)(nil), "", CSV})
	want := []map[string]any{{"a": 7.0, "b": true, "c": 0.5, "d": "+Inf", "e": "7", "f": "7", "g": nil, "h": nil, "i": "csv", "j": nil}}
	var got []map[string]any
	if err := json.Unmarshal([]byte(text), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s%v", text, err)
	}
}

func TestFieldsChooseTheColumns(t *testing.T) {
	columns := []Column{{Name: "a"}, {Name: "b"}, {Name: "c", Optional: true}}
	for fields, want := range map[string]string{"": "a,b\n1,2\n", "c a": "c,a\n3,1\n"} {
		o := Options{Format: CSV, Fields: strings.Fields(fields)}
		w, _ := New(nil, o, columns...)
		if got := written(t, o, columns, []any{1, 2, 3}); got != want || w.Wants("c") == w.Wants("b") || w.Wants("c") != (fields != "") {
			t.Errorf("%q gives %q", fields, got)
		}
	}
}
