package report

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/table"
	"example.com/galperin/internal/testenv"
)

// The smaller testBudget is about the least that reaches every known miscount.
var testBudget = testenv.Cases[collide.Cost](4, 6) + pageCost

func options(budget collide.Cost, methods ...collide.Method) Options {
	return Options{Methods: methods, Budget: budget, Version: "v<1>", Command: "galperin report"}
}

var shared = sync.OnceValues(func() (*Report, error) { return New(context.Background(), options(testBudget)) })

func sharedReport(t *testing.T) *Report {
	t.Helper()
	r, err := shared()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func pageOf(t *testing.T, r *Report) string {
	t.Helper()
	var b strings.Builder
	if err := r.WriteHTML(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// textOf returns what a page says, outside its figures.
func textOf(page string) string {
	page = regexp.MustCompile(`(?s)<svg.*?</svg>|<style.*?</style>|<[^>]*>`).ReplaceAllString(page, "")
	return strings.Join(strings.Fields(html.UnescapeString(page)), " ")
}

func says(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("missing %q from: %.600s", phrase, text)
		}
	}
}

// firstOf gives a search's least miscount, its count, the true count, and whether it is proved the first.
func firstOf(r *Report, name string) string {
	for _, s := range slices.Concat(r.Searches, r.Roundings) {
		if s.Name() == name && s.Count != nil {
			return fmt.Sprint(*s.N, *s.Count, *s.True, s.Exhaustive)
		}
	}
	return "nothing"
}

func TestFindsTheKnownMiscounts(t *testing.T) {
	r := sharedReport(t)
	for name, want := range map[string]string{
		"8-bit bigfloat": "6 18 19 true", "11-bit bigfloat": "63 198 197 true", "16-bit bigfloat": "113 354 355 true",
		"float32": "1695 5324 5325 true", "float32 quotient": "1243 3904 3905 true", "float32 reflection": "1130 3549 3550 true",
		"float16": "63 198 197 true", "float16 zero": "35 110 109 true", "float16 up": "28 87 88 true", "float32 up": "1017 3194 3195 true",
		"float64 reflection": "2089946 6565759 6565758 false",
	} {
		if got := firstOf(r, name); got != want {
			t.Errorf("%s: found %s, want %s", name, got, want)
		}
	}
	if got := fmt.Sprint(datasetOf(r.Loops).rows[2:]); !strings.HasPrefix(got, "[[clamped 0.01 0.5 ") || !strings.HasSuffix(got, "true] [approaching 0.01 0.5 120 <nil> <nil> <nil> <nil>]]") {
		t.Errorf("the loops: %s", got)
	}
	var tallies []int
	for _, tally := range where(r.Tallies, func(t Tally) bool { return t.UpTo == 10_000 }) {
		tallies = append(tallies, tally.Miscounts)
	}
	if !slices.Equal(tallies, []int{58, 77, 121}) {
		t.Errorf("float32 miscounts %v N up to 10000", tallies)
	}
	if w := r.Witness; w.N != 2089946 || w.Comparison != "a > b" || !(w.Drift < -w.Margin) {
		t.Errorf("the witness is %+v", w)
	}
	// The library's arctan may differ by a bit, which moves the formula's first miscount a little.
	if f := r.Formulas[1]; f.N == nil || *f.N < 1e7 || *f.N > 1e9 || *f.Count == *f.True {
		t.Errorf("the formula: %v", datasetOf(r.Formulas))
	}
}

func TestLawsAgreeWithTheModel(t *testing.T) {
	r := sharedReport(t)
	check := func(what string, f Fit, model float64) {
		t.Helper()
		if f.Slope == nil || *f.Error > 0.3 || math.Abs(*f.Slope-model) > 4**f.Error+0.01 {
			t.Errorf("%s: %v, and the model says %g", what, f, model)
		}
	}
	for _, g := range where(r.Growth, func(g GrowthLaw) bool { return g.Mode == collide.Float64 }) {
		check("final drift", g.Fit, 1.5)
	}
	for _, d := range where(r.Drift, func(d DriftLaw) bool { return d.Mode == collide.Float64 && d.Part == "steps" }) {
		check(d.Quantity, d.Fit, map[string]float64{"angle": 1.5, "energy": 0.5}[d.Quantity])
	}
	for _, b := range r.Bounds {
		if b.Proved == nil || *b.Measured > *b.Proved || *b.Constant > 100 {
			t.Errorf("the bound: %v", datasetOf([]Bound{b}))
		}
	}
	check("ordinary bits", r.Bits[0].Fit, 1.5)
	check("hard bits", r.Bits[1].Fit, 2.5)
}

func TestEveryPowerSaysHowItIsKnown(t *testing.T) {
	found := map[string]string{}
	for _, p := range sharedReport(t).Powers {
		found[p.Method+" "+strconv.Itoa(p.K)] = p.How + ": " + p.Outcome()
	}
	for cell, want := range map[string]string{
		"closed 8": "derived: 314159265", "closed 10000": "derived: 3141…5678", "leap 100": "derived: right",
		"rational 3": "stepped: right", "rational 9": "skipped: skipped", "float32 6": "stepped: off by -330",
		"float32 formula 100": "derived: overflows",
	} {
		if found[cell] != want {
			t.Errorf("%s is %q, want %q", cell, found[cell], want)
		}
	}
}

func TestPage(t *testing.T) {
	r := sharedReport(t)
	page := pageOf(t, r)
	if n := strings.Count(page, "<figure>"); n < 4 || strings.Count(page, "<svg ") != 2*n || len(page) > 5e6 {
		t.Errorf("%d figures in %d bytes", n, len(page))
	}
	for _, link := range regexp.MustCompile(`(?:href|src)="([^"]*)"|url\([^d]|@import|<script`).FindAllStringSubmatch(page, -1) {
		target, inPage := strings.CutPrefix(link[1], "#")
		if !(inPage && strings.Contains(page, `id="`+target+`"`) || strings.HasPrefix(target, "data:")) {
			t.Errorf("%.80s leads out of the page", link[0])
		}
	}
	rest := where(r.Searches, func(s Search) bool { return s.Name() == "float64 reflection" })[0]
	says(t, textOf(page),
		"N = 6 in bfloat16, N = 63 in float16, N = 1695 in float32 and N = 2089946 in float64.", "from N = 1017 to 1695", "galperin v<1>,",
		"The distance is the margin.", "That is its drift", "8 in bfloat16, 11 in float16", "log2(4.72·N²/margin) bits", "the proof takes 68 bits",
		"a − b = −1.25×10−7, so no", "a − b = 6.15×10−8, so yes", "doi:10.1070/RD2003v008n04ABEH000252",
		fmt.Sprintf("galperin sweep %d..2089946 --mode float64 --recurrence reflection --sieve --first", rest.Every+1))
}

func TestDataHaveEveryTableAndEveryMiscount(t *testing.T) {
	r := sharedReport(t)
	tables := r.datasets()
	page := pageOf(t, r)
	for name := range tables {
		says(t, page, `download="`+name+`.csv"`)
	}
	wrong := where(tables["margin_float32"].rows, func(row []any) bool { return slices.Contains(row, "wrong") })
	if s := where(r.Searches, func(s Search) bool { return s.Name() == "float32" })[0]; len(wrong) != s.Miscounts || len(wrong) < 58 {
		t.Errorf("the data have %d of float32's %d miscounts", len(wrong), s.Miscounts)
	}
	if header := tables["accuracy"].columns; !slices.Contains(header, table.Column{Name: "k"}) || !slices.Contains(header, table.Column{Name: "N"}) {
		t.Errorf("the accuracy data have %v", header)
	}
}

func TestDataAreTheSameInThePageAndTheFile(t *testing.T) {
	r := sharedReport(t)
	var file bytes.Buffer
	if err := r.WriteCSV(&file); err != nil {
		t.Fatal(err)
	}
	all, err := csv.NewReader(&file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]int{} // some tables share their data
	for _, link := range regexp.MustCompile(`download="(\w+).csv" href="data:text/csv;base64,([^"]*)"`).FindAllStringSubmatch(pageOf(t, r), -1) {
		own, err := csv.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(html.UnescapeString(link[2])))).ReadAll()
		if err != nil || len(own) < 2 {
			t.Fatalf("%s: %d rows, error %v", link[1], len(own), err)
		}
		for i, row := range where(all, func(row []string) bool { return row[0] == link[1] }) {
			for j, column := range own[0] {
				if got := row[slices.Index(all[0], column)]; got != own[1+i][j] {
					t.Fatalf("%s, row %d: %s is %q in the file and %q in the page", link[1], i, column, got, own[1+i][j])
				}
			}
			rows[link[1]] = i + 1
		}
	}
	var total int
	for _, n := range rows {
		total += n
	}
	if total != len(all)-1 {
		t.Errorf("the page has %d rows and the file %d", total, len(all)-1)
	}
}

// soundText returns what a report's page says, and checks that nothing in it is garbled.
func soundText(t *testing.T, r *Report) string {
	t.Helper()
	text := textOf(pageOf(t, r))
	if bad := regexp.MustCompile(`.{0,40}(NaN|Inf\b|<nil>|%!|0x[0-9a-f]{6})`).FindString(text); bad != "" {
		t.Errorf("the page says %q", bad)
	}
	if _, err := json.Marshal(r.Findings); err != nil {
		t.Error(err)
	}
	return text
}

// The least budget leaves most laws unfitted and most miscounts unfound.
func TestLeastReport(t *testing.T) {
	_, err := New(t.Context(), options(0.001))
	short, ok := errors.AsType[*collide.BudgetError](err)
	if !ok {
		t.Fatalf("a budget of 1 ms gives %v", err)
	}
	var reports [2]*Report
	for i := range reports {
		if reports[i], err = New(t.Context(), options(short.Cost)); err != nil {
			t.Fatal(err)
		}
	}
	text := soundText(t, reports[0])
	says(t, text, "float64 is right for every N up to", "not fitted")
	if short.Cost > 0.5+pageCost || strings.Contains(text, "2089946") {
		t.Errorf("the least report costs %v, or tells of a miscount that it cannot have found", short.Cost)
	}
	if a, b := reports[0], reports[1]; !reflect.DeepEqual(a.Searches, b.Searches) || !reflect.DeepEqual(a.Drift, b.Drift) {
		t.Error("one budget gives two sets of findings")
	}
}

// The searches are not run: each is taken to stop at its known first miscount.
func TestBudgetsThatSettleFloat64(t *testing.T) {
	firsts := []uint64{2089946, 3450066, 2089946}
	for budget, want := range map[collide.Cost]int{0.5 + pageCost: 0, DefaultBudget: 1, 120: 3, collide.Unlimited: 3} {
		p, err := newPlan(nil, budget)
		if err != nil {
			t.Fatal(err)
		}
		var unspent collide.Cost
		for i, a := range where(p.searches, func(a allowance) bool { return a.method.Mode == collide.Float64 })[:want] {
			a.forEvery += unspent
			search, costs := a.search()
			if search.Every < firsts[i] {
				t.Fatalf("a budget of %v settles %v only to %d", budget, a.method.Name(), search.Every)
			}
			unspent = a.forEvery - costs(firsts[i])
		}
		if cost := p.cost(); (cost+pageCost).Within(budget) != nil || cost < min(pageCost.Left(budget), maxBudget)/2 {
			t.Errorf("a budget of %v plans %v of work", budget, cost)
		}
	}
}

func TestWitness(t *testing.T) {
	near := func(what string, got, want, tolerance float64) {
		if !(math.Abs(got-want) <= tolerance) {
			t.Errorf("%s = %g, want %g", what, got, want)
		}
	}
	extra := precision.Miscount{N: 2089946, Count: 6565759, True: 6565758, Ends: true, Margin: 1.24916e-7}
	w, err := newWitness(t.Context(), double, extra)
	if err != nil {
		t.Fatal(err)
	}
	last := w.Moments[len(w.Moments)-1]
	if w.Disputed != 6565759 || last.Collision != 6565758 || !(last.Light > last.Heavy) || last.TrueLight > last.TrueHeavy {
		t.Errorf("a > b should hold in float64 alone: %+v", w)
	}
	near("the true b − a", last.TrueHeavy-last.TrueLight, extra.Margin, 1e-11)
	near("the drift", w.Drift, last.Heavy-last.Light-extra.Margin, 1e-10)

	lost := precision.Miscount{N: 1130, Count: 3549, True: 3550, Ends: true, Margin: 6.2528e-4}
	if w, err = newWitness(t.Context(), collide.Method{Mode: collide.Float32, Recurrence: collide.Reflection}, lost); err != nil {
		t.Fatal(err)
	}
	last = w.Moments[len(w.Moments)-1]
	if w.Disputed != 3550 || last.Light < 0 || !(last.TrueLight < 0) || w.Drift < lost.Margin {
		t.Errorf("a < 0 should hold in truth alone: %+v", w)
	}
}

func TestReach(t *testing.T) {
	linear := func(size uint64) collide.Cost { return collide.Cost(size) }
	for spend, want := range map[collide.Cost]uint64{0: 5, 7: 7, 99: 99, 12345: 12000, 54321: 54321, 1e9: 54321} {
		if got := reach(spend, 5, 54321, linear); got != want {
			t.Errorf("spending %g reaches %d, want %d", float64(spend), got, want)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := New(ctx, Options{Budget: 3600, Progress: func(float64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
