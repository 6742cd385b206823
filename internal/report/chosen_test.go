package report

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/internal/testenv"
)

const compensated = "s = a - b; y = exact(2/(1+R))*s - c; h = b + y; c = (h - b) - y; b = h; a = b - s /* <script> */"

func TestChosenArithmetics(t *testing.T) {
	var methods []collide.Method
	for _, mode := range []collide.Mode{collide.Bfloat16, collide.Float32} {
		for _, rounding := range []collide.Rounding{collide.Nearest, collide.Up} {
			for _, step := range []collide.Recurrence{collide.Fused, compensated} {
				methods = append(methods, collide.Method{Mode: mode, Rounding: rounding, Recurrence: step})
			}
		}
	}
	r, err := New(t.Context(), options(1+pageCost, methods...))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range map[int]string{0: "19 60 59 true", 1: "21 65 66 true", 4: "1243 3904 3905 true", 7: "904 2839 2840 true"} {
		if got := firstOf(r, methods[i].Name()); got != want {
			t.Errorf("%s: found %s, want %s", methods[i].Name(), got, want)
		}
	}
	text := soundText(t, r)
	says(t, text, "wrong at N = 19 in bfloat16 and N = 1243 in float32", "the step called “fused”", "/* <script> */", "The figures show the first 4")
	if len(r.Searches) != len(methods) || strings.Contains(strings.Join(r.Verdict, ""), "float64") || strings.Contains(pageOf(t, r), "<script>") {
		t.Errorf("%d searches, and the verdict %q", len(r.Searches), r.Verdict)
	}
	if b := r.Bounds[5]; b.Proved != nil || b.WhyNot == nil || r.Searches[5].Cleared != 0 || r.Searches[4].Cleared == 0 {
		t.Errorf("only the step that carries no state has a bound: %v", datasetOf(r.Bounds))
	}
}

// These leave some experiments with nothing to measure.
func TestExtremeArithmetics(t *testing.T) {
	methods := []collide.Method{
		{Mode: collide.Bigfloat, Bits: 2},
		{Mode: collide.Bigfloat, Bits: 4, ExponentBits: 2, Rounding: collide.Down, Recurrence: collide.Quotient},
		{Mode: collide.Float16, Recurrence: collide.Quotient},
		{Mode: collide.Float128, Rounding: collide.Stochastic},
		{Mode: collide.Bigfloat, Bits: 3000},
	}
	for _, m := range testenv.Cases(methods[:1], methods) {
		_, err := New(t.Context(), options(0.001, m))
		least, ok := errors.AsType[*collide.BudgetError](err)
		if !ok {
			t.Fatalf("%s: a budget of 1 ms gives %v", m.Name(), err)
		}
		r, err := New(t.Context(), options(least.Cost+0.2, m))
		if err != nil {
			t.Fatalf("%s: %v", m.Name(), err)
		}
		says(t, soundText(t, r), r.Searches[0].Format())
	}
}

func TestGridHasEachFindingUnderItsNames(t *testing.T) {
	r := sharedReport(t)
	for _, c := range []struct {
		grid[Search]
		row, column    heading
		name, inCommon string
	}{
		{r.SearchGrid(), heading{"bigfloat", 16}, heading{"quotient", 0}, "16-bit bigfloat quotient", ", rounded to nearest"},
		{page{r}.RoundingGrid(), heading{"up", 0}, heading{"float32", 24}, "float32 up", ", with coefficients"},
	} {
		row := c.Rows[slices.IndexFunc(c.Rows, func(row gridRow[Search]) bool { return row.heading == c.row })]
		if got := row.Cells[slices.Index(c.Columns, c.column)].Name(); got != c.name || c.Common != c.inCommon {
			t.Errorf("%v and %v meet at %s%s", c.row, c.column, got, c.Common)
		}
	}
}

func TestPredictionsCountEachPrecisionOnce(t *testing.T) {
	// 8, 11, 16 and 24 bits, in three ways each. Of float64 the budget settles only the first.
	if got := (page{sharedReport(t)}).Predictions(); got.Of != 13 {
		t.Errorf("the score is %+v", got)
	}
}
