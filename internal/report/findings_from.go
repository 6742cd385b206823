package report

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"strconv"
	"time"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/precision"
	"example.com/galperin/internal/step"
)

func (r results) findings() Findings {
	f := Findings{Roundings: []Search{}, Tallies: r.tallies(), Formulas: r.formulas, Witness: r.witness}
	for _, s := range r.searches {
		f.Searches = append(f.Searches, newSearch(s, r.forecast(s.Arithmetic)))
		if rec := (Recurrence{s.Program.Name, s.Program.Text}); !slices.Contains(f.Recurrences, rec) {
			f.Recurrences = append(f.Recurrences, rec)
		}
	}
	for _, s := range r.roundings {
		f.Roundings = append(f.Roundings, newSearch(s, r.forecast(s.Arithmetic)))
	}
	for _, row := range r.powers.Rows {
		for i, c := range row.Cells {
			f.Powers = append(f.Powers, newPower(row, r.powers.Methods[i], c))
		}
	}
	for _, d := range r.drifts {
		f.Drift = slices.Concat(f.Drift, newDriftLaws(d, "angle", d.Angle), newDriftLaws(d, "energy", d.Energy))
	}
	for _, g := range r.growths {
		if f.Bounds = append(f.Bounds, newBound(g)); r.searchOf(g.Arithmetic) != nil {
			f.Growth = append(f.Growth, newGrowthLaw(g))
		}
	}
	for _, b := range r.bits {
		f.Bits = append(f.Bits, newBitsLaw(b, "ordinary", b.Ordinary), newBitsLaw(b, "hard", b.Hardest))
	}
	f.Verdict = f.verdict()
	return f
}

func (r results) searchOf(a precision.Arithmetic) *precision.Miscounts {
	if i := slices.IndexFunc(r.searches, func(s precision.Miscounts) bool { return s.Arithmetic == a }); i >= 0 {
		return &r.searches[i]
	}
	return nil
}

// followsModel reports whether a drift was measured that should be a random
// walk. Directed roundings lean one way.
func followsModel(g precision.Growth) bool {
	return g.Law.Fitted() && (g.Rounding == step.Nearest || g.Rounding == step.Stochastic)
}

// forecast carries to an arithmetic the drift of the widest format that has its
// step and its rounding. It is nil if there is none.
func (r results) forecast(a precision.Arithmetic) *precision.Forecast {
	alike := where(r.growths, func(g precision.Growth) bool { return sameButFormat(g.Arithmetic, a) && followsModel(g) })
	if len(alike) == 0 {
		return nil
	}
	widest := slices.MaxFunc(alike, func(g, h precision.Growth) int { return cmp.Compare(g.Format.Bits, h.Format.Bits) })
	// A format of very many bits would first miscount past float64's range.
	if forecast := (precision.Forecast{Constant: widest.Constant, Bits: a.Format.Bits}); forecast.First(0.95) < 1e300 {
		return &forecast
	}
	return nil
}

func newSearch(found precision.Miscounts, forecast *precision.Forecast) Search {
	s := Search{
		Arithmetic: arithmeticOf(found.Arithmetic), Searched: searched(found.Search), Miscounts: len(found.Each),
		Every: found.Every, HardUpTo: max(found.Every, found.HardUpTo),
		Stepped: found.Stepped, Cleared: found.Cleared, hardStepped: len(found.Beyond()),
	}
	if len(found.Each) > 0 {
		first := found.Each[0]
		s.N, s.True, s.Margin, s.Exhaustive = &first.N, &first.True, &first.Margin, first.N <= found.Every+1
		if first.Ends {
			s.Count = &first.Count
		}
	}
	if forecast != nil {
		s.PredictedFrom, s.PredictedTo = short(forecast.First(0.05)), short(forecast.First(0.95))
	}
	return s
}

// tallies counts the miscounts of the first format that is drawn, to where the
// model should hold, and past that.
func (r results) tallies() []Tally {
	format, tallies := r.drawn[0].Format, []Tally{}
	searches := where(r.searches, func(s precision.Miscounts) bool { return s.Format == format && !s.First })
	every := uint64(maxTallied)
	for _, s := range searches {
		every = min(every, s.Every)
	}
	for _, s := range searches {
		for _, bound := range slices.Compact([]uint64{min(precision.Independent(format), 10_000, every), min(10_000, every), every}) {
			t := Tally{Arithmetic: arithmeticOf(s.Arithmetic), UpTo: bound, Miscounts: len(s.UpTo(bound))}
			if forecast := r.forecast(s.Arithmetic); forecast != nil {
				t.Predicted = short(forecast.Miscounts(bound))
			}
			tallies = append(tallies, t)
		}
	}
	return tallies
}

func newPower(row precision.PowerRow, m collide.Method, c precision.PowerCell) Power {
	p := Power{K: row.K, Margin: row.Margin, Method: m.Name(), How: "skipped", Status: collide.Skipped, Cost: c.Cost.String(), method: m}
	if !c.Scheduled {
		return p
	}
	p.How, p.Status, p.Seconds = "stepped", collide.DoesNotEnd, short(c.Seconds)
	if m.Formula || m.Mode == collide.Closed || m.Mode == collide.Leap {
		p.How = "derived"
	}
	if c.Count != nil {
		p.Status, p.Count, p.Off, p.Digits = collide.Differs, new(bigmul.Decimal(c.Count)), new(bigmul.Decimal(c.Off)), short(c.Digits())
	}
	if c.Right() {
		p.Status = collide.Agrees
	}
	return p
}

func newDriftLaws(d precision.DriftCurves, quantity string, split precision.SplitCurves) (laws []DriftLaw) {
	for i, c := range []precision.Curve{split.Total, split.Constants, split.Steps} {
		law := DriftLaw{Arithmetic: arithmeticOf(d.Arithmetic), N: d.N, Quantity: quantity, Part: []string{"total", "constants", "steps"}[i], Fit: newFit(c.Law)}
		if len(c.RMS) > 0 {
			law.Last = short(c.RMS[len(c.RMS)-1])
		}
		laws = append(laws, law)
	}
	return laws
}

func newGrowthLaw(g precision.Growth) GrowthLaw {
	law := GrowthLaw{Arithmetic: arithmeticOf(g.Arithmetic), Fit: newFit(g.Law)}
	if followsModel(g) {
		law.Constant, law.ConstantError = short(g.Constant), short(g.ConstantError)
	}
	return law
}

func newBound(g precision.Growth) Bound {
	b := Bound{Arithmetic: arithmeticOf(g.Arithmetic), Fit: newFit(g.Law)}
	u := math.Ldexp(1, -int(g.Format.Bits))
	for i, proved := range slices.Backward(g.Proved) {
		if proved > 0 {
			b.N, b.Measured, b.Proved, b.Constant = new(math.Round(g.N[i])), short(g.RMS[i]*u), short(proved*u), short(proved/g.N[i]/g.N[i])
			return b
		}
	}
	b.WhyNot = new("no drift was measured where it is under half a collision")
	if _, err := precision.NewBound(g.Arithmetic).InRoundoffs(precision.Range{From: 10, To: 11}); err != nil {
		b.WhyNot = new(err.Error())
	}
	return b
}

func newBitsLaw(b precision.Bits, kind string, needs precision.Needs) BitsLaw {
	law := BitsLaw{Kind: kind, Recurrence: collide.Recurrence(b.Program.Name), Rounding: collide.Rounding(b.Rounding.String()),
		Measured: len(needs.Each), UpTo: b.To, Fit: newFit(needs.Law)}
	if needs.Law.Fitted() {
		law.Intercept, law.InterceptError = short(needs.Law.Intercept), short(needs.Law.InterceptError)
	}
	return law
}

func newWitness(from precision.Witness) *Witness {
	w := &Witness{
		Arithmetic: arithmeticOf(from.Arithmetic), N: from.N, Count: from.Count, True: from.True, Margin: from.Margin,
		Disputed: from.Disputed, Comparison: []string{"a < 0", "a > b"}[from.Disputed%2], Drift: *short(from.Ahead.Total()),
	}
	for _, m := range from.Moments {
		w.Moments = append(w.Moments, Moment{m.Collision, m.Rounded.Light, m.Rounded.Heavy, m.Due.Light, m.Due.Heavy})
	}
	return w
}

func newFit(l precision.Law) Fit {
	if !l.Fitted() {
		return Fit{}
	}
	return Fit{short(l.Slope), short(l.SlopeError), new(math.Round(l.From)), new(math.Round(l.To))}
}

// short rounds a measurement to four digits, past which machines may differ.
func short(x float64) *float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)
	return &x
}

func newRun(o Options, took time.Duration) Run {
	return Run{
		Version: o.Version, Go: runtime.Version(), System: runtime.GOOS + "/" + runtime.GOARCH,
		Cores: runtime.GOMAXPROCS(0), Kernel: cmp.Or(threeWays(step.Float64)[0].Kernel(), "plain Go"),
		Command: o.Command, Seconds: *short(took.Seconds()),
	}
}
