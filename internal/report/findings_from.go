package report

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"time"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/step"
)

func (r results) findings() Findings {
	f := r.Findings
	f.Roundings, f.Tallies = []Search{}, r.tallies()
	for _, s := range r.searches {
		f.Searches = append(f.Searches, newSearch(s, r.forecast(s.Method)))
		if rec := (Recurrence{s.Method.Recurrence.Name(), s.Method.Recurrence.Text()}); !slices.Contains(f.Recurrences, rec) {
			f.Recurrences = append(f.Recurrences, rec)
		}
	}
	for _, s := range r.roundings {
		f.Roundings = append(f.Roundings, newSearch(s, r.forecast(s.Method)))
	}
	for _, p := range r.powers {
		f.Powers = append(f.Powers, newPower(p))
	}
	for _, d := range r.drifts {
		f.Drift = slices.Concat(f.Drift, newDriftLaws(d, "angle", d.Angle), newDriftLaws(d, "energy", d.Energy))
	}
	for _, g := range r.growths {
		if f.Bounds = append(f.Bounds, newBound(g)); r.searchOf(g.Method) != nil {
			f.Growth = append(f.Growth, newGrowthLaw(g))
		}
	}
	for _, b := range r.bits {
		f.Bits = append(f.Bits, newBitsLaw(b, "ordinary", b.Ordinary), newBitsLaw(b, "hard", b.Hard))
	}
	f.Verdict = f.verdict()
	return f
}

func (r results) searchOf(m collide.Method) *precision.Miscounts {
	if i := slices.IndexFunc(r.searches, func(s precision.Miscounts) bool { return s.Method == m }); i >= 0 {
		return &r.searches[i]
	}
	return nil
}

// followsModel reports whether a drift was measured that should be a random
// walk. Directed roundings lean one way.
func followsModel(g precision.Growth) bool {
	rounding := subjectOf(g.Method).Rounding
	return g.Drift.Fit.Fitted() && (rounding == collide.Nearest || rounding == collide.Stochastic)
}

// forecast carries to an arithmetic the drift of the widest format that has its
// step and its rounding. It is nil if there is none.
func (r results) forecast(m collide.Method) *precision.Forecast {
	alike := where(r.growths, func(g precision.Growth) bool {
		return subjectOf(g.Method).Way() == subjectOf(m).Way() && followsModel(g)
	})
	if len(alike) == 0 {
		return nil
	}
	widest := slices.MaxFunc(alike, func(g, h precision.Growth) int { return cmp.Compare(g.Drift.UnitBits, h.Drift.UnitBits) })
	// A format of very many bits would first miscount past float64's range.
	if forecast := (precision.Forecast{Constant: widest.Constant, Bits: subjectOf(m).Bits}); forecast.First(0.95) < 1e300 {
		return &forecast
	}
	return nil
}

func newSearch(found precision.Miscounts, forecast *precision.Forecast) Search {
	s := Search{
		Subject: subjectOf(found.Method), Searched: searched(found.Search), Miscounts: len(found.Each),
		Every: found.Every, HardUpTo: max(found.Every, found.HardUpTo),
		Stepped: found.Stepped, Cleared: found.Every - found.Stepped, HardStepped: len(found.Beyond()),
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
	format, tallies := subjectOf(r.drawn[0]), []Tally{}
	searches := where(r.searches, func(s precision.Miscounts) bool { return subjectOf(s.Method).Format() == format.Format() && !s.First })
	every := uint64(maxTallied)
	for _, s := range searches {
		every = min(every, s.Every)
	}
	for _, s := range searches {
		for _, bound := range slices.Compact([]uint64{min(precision.Independent(format.Bits), 10_000, every), min(10_000, every), every}) {
			t := Tally{Subject: subjectOf(s.Method), UpTo: bound, Miscounts: len(s.UpTo(bound))}
			if forecast := r.forecast(s.Method); forecast != nil {
				t.Predicted = short(forecast.Miscounts(bound))
			}
			tallies = append(tallies, t)
		}
	}
	return tallies
}

func newPower(c precision.Power) Power {
	p := Power{K: c.K, Margin: c.Margin, Method: c.Method.Name(), How: "skipped", Status: c.Status, Cost: c.Cost.String(), method: c.Method}
	if c.Status != collide.Skipped {
		p.How, p.Seconds = map[bool]string{true: "stepped", false: "derived"}[c.Steps()], short(c.Seconds)
	}
	if c.Count != nil {
		p.Count, p.Off, p.Digits = new(bigmul.Decimal(c.Count)), new(bigmul.Decimal(c.Off)), short(c.Digits)
	}
	return p
}

func newDriftLaws(d precision.Drifts, quantity string, parts precision.Parts) (laws []DriftLaw) {
	for i, c := range []precision.Curve{parts.Total, parts.Constants, parts.Steps} {
		law := DriftLaw{Subject: subjectOf(d.Method), N: d.N, Quantity: quantity, Part: []string{"total", "constants", "steps"}[i], Fit: newFit(c.Fit)}
		if len(c.Points) > 0 {
			law.Last = short(c.Points[len(c.Points)-1].Y)
		}
		laws = append(laws, law)
	}
	return laws
}

func newGrowthLaw(g precision.Growth) GrowthLaw {
	law := GrowthLaw{Subject: subjectOf(g.Method), Fit: newFit(g.Drift.Fit)}
	if followsModel(g) {
		law.Constant, law.ConstantError = short(g.Constant), short(g.ConstantError)
	}
	return law
}

func newBound(g precision.Growth) Bound {
	b := Bound{Subject: subjectOf(g.Method), Fit: newFit(g.Drift.Fit)}
	if len(g.Drift.Bound) == 0 {
		b.WhyNot = new("no drift was measured where it is under half a collision")
		if g.NoBound != nil {
			b.WhyNot = new(g.NoBound.Error())
		}
		return b
	}
	u, proved := math.Ldexp(1, -int(g.Drift.UnitBits)), g.Drift.Bound[len(g.Drift.Bound)-1]
	measured := g.Drift.Points[slices.IndexFunc(g.Drift.Points, func(p precision.Point) bool { return p.X == proved.X })]
	b.N, b.Measured = new(math.Round(proved.X)), short(measured.Y*u)
	b.Proved, b.Constant = new(numtext.RoundUp(proved.Y*u, 4)), new(numtext.RoundUp(proved.Y/proved.X/proved.X, 4))
	return b
}

func newBitsLaw(b precision.Bits, kind string, needs precision.Needs) BitsLaw {
	s := subjectOf(b.Method)
	law := BitsLaw{Kind: kind, Recurrence: s.Recurrence, Rounding: s.Rounding, Measured: len(needs.Points), UpTo: b.To, Fit: newFit(needs.Fit)}
	if needs.Fit.Fitted() {
		law.Intercept, law.InterceptError = short(needs.Fit.Intercept), short(needs.Fit.InterceptError)
	}
	return law
}

func newFit(l precision.Fit) Fit {
	if !l.Fitted() {
		return Fit{}
	}
	return Fit{short(l.Slope), short(l.SlopeError), new(math.Round(l.From)), new(math.Round(l.To))}
}

// short rounds a measurement to four digits, past which machines may differ.
func short(x float64) *float64 { return new(numtext.Round(x, 4)) }

func newRun(o Options, took time.Duration) Run {
	return Run{
		Version: o.Version, Go: runtime.Version(), System: runtime.GOOS + "/" + runtime.GOARCH,
		Cores: runtime.GOMAXPROCS(0), Kernel: cmp.Or(step.Of(double).Kernel(), "plain Go"),
		Command: o.Command, Seconds: *short(took.Seconds()),
	}
}
