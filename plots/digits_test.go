package plots

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/internal/testenv"
	"example.com/galperin/rational"
)

func drawDigits(t *testing.T, k int, base string, methods ...collide.Method) *Figure {
	t.Helper()
	table, err := collide.Digits(t.Context(), collide.DigitsOptions{K: k, Base: rational.MustParse(base), Methods: methods}, nil)
	if err != nil {
		t.Fatal(err)
	}
	f, err := Digits(t.Context(), table)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestDigitsErrorsPassFloat64sRange(t *testing.T) {
	errs := pointsOf(t, drawDigits(t, 1000, "10").Panels[1], "closed form")
	if len(errs) != 1001 || !within(errs[2].Y, math.Log10(math.Pi-3.14), 1e-12) {
		t.Fatalf("%d errors, starting %v", len(errs), errs[:3])
	}
	// After its thousandth decimal, π goes on 380952572.
	if want := math.Log10(0.380952572) - 1000; !within(errs[1000].Y, want, 1e-8) {
		t.Errorf("the last error is 10^%v, want 10^%v", errs[1000].Y, want)
	}
}

func TestDigitsSpellPiInTheirBase(t *testing.T) {
	for base, want := range map[string]string{"10": "3. 1 4 1 5", "2": "11. 0 0 1 0", "16": "3. 2 4 3 f", "60": "3. 08 29 44 00"} {
		all := texts(t, render(t, drawDigits(t, 4, base), SVG, Page{}))
		var spelled []string
		for i := slices.Index(all, strings.Fields(want)[0]); i >= 0 && len(spelled) < 5; i += 2 { // each is followed by its count
			spelled = append(spelled, all[i])
		}
		if got := strings.Join(spelled, " "); got != want {
			t.Errorf("base %s: got %q, want %q", base, got, want)
		}
	}
}

func TestDigitsMarkMiscountsAtTheirOwnError(t *testing.T) {
	f := drawDigits(t, 6, "10", collide.Method{Mode: collide.Leap}, collide.Method{Mode: collide.Float32})
	wrong, right := pointsOf(t, f.Panels[1], "float32 miscounts"), pointsOf(t, f.Panels[1], "closed form")
	if len(wrong) != 1 || wrong[0].X != 6 || wrong[0].Y <= right[6].Y {
		t.Errorf("the miscounts are at %v", wrong)
	}
	if row := dataRows(t, f)[6]; row["count"] != "3141592" || row["leap"] != "agrees" || row["float32"] != "differs" {
		t.Errorf("the last row is %v", row)
	}
}

func TestDigitsOfAnySizeDraw(t *testing.T) {
	for _, table := range []struct {
		k    int
		base string
	}{{0, "10"}, {1, "2"}, {2, "2"}, {20, "3"}, {21, "10"}, {3, "113"}, {5, "1e100"}} {
		f := drawDigits(t, table.k, table.base)
		for _, on := range testenv.Cases([]Page{Paper()}, []Page{Screen(), Paper(), Slides()}) {
			if svg := string(render(t, f, SVG, on)); strings.Contains(svg, "NaN") {
				t.Errorf("%+v: NaN in the SVG", table)
			}
		}
	}
	if _, err := Digits(t.Context(), collide.Table{}); err == nil {
		t.Error("an empty table was drawn")
	}
}

func TestDigitsSayWhereTheCountIsNotPis(t *testing.T) {
	if got := drawDigits(t, 1, "113").Subtitle; !strings.Contains(got, "one too high") {
		t.Errorf("355 is not ⌊113π⌋, but the subtitle is %q", got)
	}
}

func TestAnIncompleteTableIsAnError(t *testing.T) {
	for cause, spoil := range map[string]func(*collide.Table){
		"empty": func(t *collide.Table) { t.Rows = nil },
		"base":  func(t *collide.Table) { t.Base = rational.Real{} },
		"row 0": func(t *collide.Table) { t.Rows[0] = collide.Row{} },
		"row 1": func(t *collide.Table) { t.Rows[1].Cells = nil },
		"row 2": func(t *collide.Table) { t.Rows[2].Cells[0] = collide.Cell{Status: collide.Differs} },
		"row 3": func(t *collide.Table) { t.Rows[3].Pi = nil },
	} {
		table, err := collide.Digits(t.Context(), collide.DigitsOptions{K: 3, Methods: []collide.Method{{Mode: collide.Leap}}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		spoil(&table)
		if _, err := Digits(t.Context(), table); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: error %v", cause, err)
		}
	}
}
