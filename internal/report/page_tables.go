package report

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/settings"
)

// The findings, arranged as the page's tables show them.

// RoundingGrid has the searches of Roundings, and for each format its search to nearest.
func (p page) RoundingGrid() grid[Search] {
	var all []Search
	for _, others := range groupsOf(p.Roundings, Search.Format) {
		nearest := where(p.Searches, func(s Search) bool { return s.Format() == others[0].Format() && s.Recurrence == others[0].Recurrence })
		all = slices.Concat(all, nearest, others)
	}
	return gridOf("roundings", all, nil)
}

func (p page) TallyGrid() grid[Tally] {
	return gridOf("tallies", p.Tallies, func(t Tally) string { return "N ≤ " + grouped(t.UpTo) })
}

// PowerRows has a row for each method.
func (p page) PowerRows() [][]Power {
	return groupsOf(p.Powers, func(c Power) string { return c.Method })
}

// DriftRows has a row for each arithmetic, with the parts of its errors.
func (p page) DriftRows() [][]DriftLaw {
	return groupsOf(where(p.Drift, func(d DriftLaw) bool { return d.Part != "total" }), DriftLaw.Name)
}

// A score is how many of some checks came out well.
type score struct{ Good, Of int }

func scoreOf[T any](checks []T, good func(T) bool) score {
	return score{len(where(checks, good)), len(checks)}
}

// CrossChecks scores the other certified modes against the closed form.
func (p page) CrossChecks() score {
	counts := slices.Concat(p.powersOf(string(collide.Leap)), p.powersOf(string(collide.Rational)))
	return scoreOf(counts, func(c Power) bool { return c.Status == collide.Agrees })
}

// Predicted returns the searches for which the model gives an interval.
func (p page) Predicted() []Search {
	return where(p.Searches, func(s Search) bool { return s.PredictedTo != nil })
}

// Predictions scores the model against the first miscounts that are proved. Formats of one
// precision have one prediction, and mostly make the same runs, so only the first of them counts.
func (p page) Predictions() score {
	proved := where(p.Predicted(), func(s Search) bool { return s.Exhaustive })
	return scoreOf(groupsOf(proved, func(s Search) heading { return heading{s.Way(), s.Bits} }), func(alike []Search) bool { return alike[0].AsPredicted() })
}

// Exponents scores the growth laws against the model, to three standard errors.
func (p page) Exponents() score {
	modelled := where(p.Growth, func(g GrowthLaw) bool { return g.Constant != nil })
	return scoreOf(modelled, func(g GrowthLaw) bool { return math.Abs(*g.Slope-precision.DriftExponent) <= 3**g.Error })
}

// LeastMargin is the least margin of the powers of ten from 10 up.
func (p page) LeastMargin() float64 {
	least := 0.5
	for _, c := range where(p.Powers, func(c Power) bool { return c.K > 0 }) {
		least = min(least, c.Margin)
	}
	return least
}

// Unproved returns the searches that found a miscount, but perhaps not the first.
func (p page) Unproved() []Search {
	return where(slices.Concat(p.Searches, p.Roundings), Search.unproved)
}

func (s Search) unproved() bool { return s.N != nil && !s.Exhaustive }

// powersOf returns the counts that a method of that name made, in order of k.
func (p page) powersOf(method string) []Power {
	return where(p.Powers, func(c Power) bool { return c.Method == method && c.Status != collide.Skipped })
}

// Streak says how far the naive formula is right at N = 10^k, if it was right and then wrong.
func (p page) Streak(f Formula) string {
	counts := p.powersOf(collide.Method{Mode: f.Mode, Formula: true}.Name())
	if wrong := slices.IndexFunc(counts, func(c Power) bool { return c.Status != collide.Agrees }); wrong > 0 {
		return fmt.Sprintf("is right at 10^%d and wrong at 10^%d", counts[wrong-1].K, counts[wrong].K)
	}
	return ""
}

// Sweep is the command that lists the miscounts behind a search.
func (s Search) Sweep() string {
	return fmt.Sprintf("galperin sweep 1..%d %s --sieve", s.Every, settings.MethodFlags(s.method))
}

// SweepRest is the command that settles the N which might yet be the first miscount, with its estimate.
func (s Search) SweepRest() string {
	costs := precision.Search{Method: s.method, Every: *s.N}.EveryCosts()
	return fmt.Sprintf("galperin sweep %d..%d %s --sieve --first # %v", s.Every+1, *s.N, settings.MethodFlags(s.method), costs(*s.N)-costs(s.Every))
}

// Trace is the command that shows the end of the witness's run.
func (w Witness) Trace() string {
	const withinAnyDefault collide.Cost = 10
	line := fmt.Sprintf("galperin trace %d %s --from %d --digits 13", w.N, settings.MethodFlags(w.method), w.Moments[0].Collision)
	if w.method.Cost(systemOf(w.N)) > withinAnyDefault {
		line += " --budget none"
	}
	return line
}

// BitsLaws returns the laws that the i-th figure of bits shows.
func (p page) BitsLaws(i int) []BitsLaw { return p.Bits[2*i : 2*i+2] }

// Lines cuts a step into its assignments.
func (r Recurrence) Lines() []string {
	return strings.FieldsFunc(r.Text, func(c rune) bool { return c == ';' || c == '\n' })
}

// AsPredicted reports whether a miscount that was found lies where the model puts the first.
func (s Search) AsPredicted() bool {
	return *s.PredictedFrom <= float64(*s.N) && float64(*s.N) <= *s.PredictedTo
}

// Outcome is a cell's count if it is the closed form's, and otherwise how it compares.
func (p Power) Outcome() string {
	switch {
	case p.Status == collide.DoesNotEnd && p.method.Formula:
		return "overflows"
	case p.Count == nil:
		return string(p.Status)
	case p.method.Mode == collide.Closed && len(*p.Count) > 10:
		return numtext.Cut(*p.Count, 9)
	case p.method.Mode == collide.Closed:
		return *p.Count
	case p.Status == collide.Agrees:
		return "right"
	}
	off, _ := new(big.Float).SetString(*p.Off)
	if len(strings.TrimPrefix(*p.Off, "-")) > 4 {
		return "off by " + off.Text('e', 0)
	}
	return "off by " + *p.Off
}

// Test says how the disputed comparison came out, in truth or in the run.
func (w Witness) Test(truth bool) string {
	last := w.Moments[len(w.Moments)-1]
	a, b := last.Light, last.Heavy
	if truth {
		a, b = last.TrueLight, last.TrueHeavy
	}
	answer := map[bool]string{true: "yes", false: "no"}
	if w.Disputed%2 == 0 {
		return fmt.Sprintf("a = %.3g, so %s", a, answer[a < 0])
	}
	return fmt.Sprintf("a − b = %.3g, so %s", a-b, answer[a > b])
}
