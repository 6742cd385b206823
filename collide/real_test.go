package collide

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/galperin/rational"
)

func realRatio(text string) System { return must(FromRealRatio(must(rational.ParseReal(text)))) }

// At the ratio 1/tan²(π/n), the count changes from n − 1 to n.
func TestRealRatiosBesideATie(t *testing.T) {
	for tie, n := range map[string]int64{"5+2*sqrt(5)": 10, "3+2*sqrt(2)": 8, "7+4*sqrt(3)": 12, "1+2/sqrt(5)": 5, "phi^2-phi": 4} {
		for _, mode := range []Mode{Closed, Leap, Rational} {
			for nudge, want := range map[string]int64{"-1e-300": n - 1, "+1e-300": n, "+1e-3": n} {
				s := realRatio(tie + nudge)
				stepped := must(Count(t.Context(), must(FromRatio(s.irrational.value.Near(320))), Method{Mode: Rational}, nil))
				if got := must(Count(t.Context(), s, Method{Mode: mode}, nil)); got.Int64() != want || got.Cmp(stepped) != 0 {
					t.Errorf("%s in %s: got %v, and a fraction near it gives %v; want %d", tie+nudge, mode, got, stepped, want)
				}
			}
			_, err := Count(t.Context(), realRatio(tie), Method{Mode: mode}, nil)
			if !errors.Is(err, ErrUndecided) || !strings.Contains(err.Error(), fmt.Sprintf("%d just below that value and %d just above", n-1, n)) {
				t.Errorf("%s in %s: got %v", tie, mode, err)
			}
		}
	}
}

func TestWhatNeedsAFractionRefusesAnIrrationalRatio(t *testing.T) {
	s, moving := realRatio("pi"), Textbook()
	moving.LightV = rational.FromInt64(1)
	_, withErr := s.With(moving)
	_, startErr := Start(t.Context(), s, nil)
	_, marginErr := Margin(t.Context(), s)
	_, _, collapseErr := CollapseTime(t.Context(), s, 5)
	for _, err := range []error{withErr, startErr, marginErr, collapseErr} {
		if !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), "355/113") {
			t.Errorf("got %v", err)
		}
	}
}

func TestRealBases(t *testing.T) {
	for base, want := range map[string]string{
		"e": "[3 8 23 63 171 466 1267]", "phi": "[3 5 8 13 21 34 56]", "2.5": "[3 8 19 49 122 306 766]", "pi": "[3 10 31 97 306 961 3020]",
	} {
		options := DigitsOptions{K: 6, RealBase: must(rational.ParseReal(base)), Methods: []Method{{Mode: Leap}, {Mode: Rational}, {Mode: Float64}}}
		var counts []string
		for _, row := range must(Digits(t.Context(), options, nil)).Rows {
			counts = append(counts, row.Count.String())
			if exception := row.K == 1 && (base == "2.5" || base == "pi"); exception == (row.Count.Cmp(row.Pi) == 0) {
				t.Errorf("base %s, k = %d: the count is %v, and ⌊πN⌋ is %v", base, row.K, row.Count, row.Pi)
			}
			for _, cell := range row.Cells {
				if cell.Status != Agrees {
					t.Errorf("base %s, k = %d: %s %s", base, row.K, cell.Method.Mode, cell.Status)
				}
			}
		}
		if got := fmt.Sprint(counts); got != want {
			t.Errorf("base %s: got %s, want %s", base, got, want)
		}
	}
	for _, base := range []string{"1", "1/phi", "-pi", "phi^2-phi", "sqrt(1-1e-40)"} {
		if _, err := Digits(t.Context(), DigitsOptions{K: 2, RealBase: must(rational.ParseReal(base))}, nil); !errors.Is(err, ErrInvalid) {
			t.Errorf("base %s: got %v", base, err)
		}
	}
}

// The two fractions round N are of any length, and must not set the precision.
func TestAnIrrationalRatioRunsAtThePrecisionThatIsNamedAndCosted(t *testing.T) {
	// Only about 600 bits tell this from the tie, which the default lacks.
	s, m := realRatio("5+2*sqrt(5)+1e-180"), Method{Mode: Bigfloat}
	named := Method{Mode: Bigfloat, Bits: DefaultBits(s)}
	if !strings.Contains(m.Describe(s), fmt.Sprint(named.Bits, " bits")) || named.Bits <= leastDefaultBits || m.Cost(s) != named.Cost(s) {
		t.Errorf("%s costs %v, and %d bits %v", m.Describe(s), m.Cost(s), named.Bits, named.Cost(s))
	}
	for _, nudge := range []string{"+1e-180", "-1e-180"} {
		s := realRatio("5+2*sqrt(5)" + nudge)
		if got, want := must(Count(t.Context(), s, m, nil)), must(Count(t.Context(), s, named, nil)); got.Cmp(want) != 0 {
			t.Errorf("%s: the default counts %v, and its %d bits %v", nudge, got, named.Bits, want)
		}
	}
}
