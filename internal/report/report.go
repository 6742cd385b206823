// Package report compares the precision of the modes. It shares a budget among
// the experiments of package precision, and turns what they find into a verdict,
// tables, figures and one self-contained HTML page.
//
// Every statement of a result is built from [Findings], so the page, the JSON
// and the CSV cannot disagree. Apart from the timings, a budget gives the same
// findings on every machine.
package report

import (
	"context"
	"fmt"
	"math"
	"time"

	"example.com/galperin/collide"
	"example.com/galperin/internal/precision"
	"example.com/galperin/internal/step"
	"example.com/galperin/plots"
)

// A Report is the findings, and the figures that show them.
type Report struct {
	Findings
	figures map[string]*plots.Figure // by their names in the data
}

// results are what the experiments found. The lists hold each format in turn,
// and within it each recurrence.
type results struct {
	searches []precision.Miscounts
	drifts   []precision.DriftCurves // float32 and float64
	growths  []precision.Growth      // likewise
	bits     precision.Bits
	powers   *precision.Powers
	formulas []Formula
	witness  *precision.Witness // nil if there is no miscount to follow
}

// New makes the experiments that a budget buys. If it buys too few for a
// report, the error is a [*collide.BudgetError].
func New(ctx context.Context, version string, budget collide.Cost, progress collide.Progress) (*Report, error) {
	start := time.Now()
	p, err := newPlan(ctx, budget)
	if err != nil {
		return nil, err
	}
	found, err := p.run(ctx, precision.NewMeter(p.cost(), progress))
	if err != nil {
		return nil, err
	}
	r := &Report{Findings: found.findings()}
	if r.figures, err = found.figures(ctx); err != nil {
		return nil, err
	}
	r.Run = newRun(version, budget, time.Since(start))
	return r, nil
}

// A plan is the experiments of a report.
type plan struct {
	searches []precision.Search
	drifts   []precision.DriftStudy
	growths  []precision.GrowthStudy
	bits     precision.BitsStudy
	powers   *precision.Powers
}

const (
	// reserve pays for the least of every experiment, and for following a miscount.
	reserve collide.Cost = 0.1
	// Past this budget, all the rest goes to stepping every N in float64.
	mostShared collide.Cost = 1000
)

// quadruple has the significand of IEEE binary128.
const quadruple = 113

func newPlan(ctx context.Context, budget collide.Cost) (p plan, err error) {
	hard, err := precision.FindHard(ctx, mostHard)
	if err != nil {
		return p, err
	}
	recs := precision.Recurrences()
	var hardware []precision.Arithmetic
	for _, f := range []step.Format{step.Float32, step.Float64} {
		for _, rec := range recs {
			hardware = append(hardware, precision.Arithmetic{Format: f, Recurrence: rec})
			p.drifts = append(p.drifts, usualDrift(hardware[len(hardware)-1]))
		}
	}
	least := costOf(p.drifts) + reserve
	if err := least.Within(budget); err != nil {
		return p, err
	}
	percent := min(budget-least, mostShared) / 100

	for _, a := range hardware {
		p.growths = append(p.growths, growthWithin(a, 32*a.Independent(), 1.5*percent))
	}
	p.bits = bitsWithin(step.Coefficients, hard, 14*percent)
	if p.powers, err = newPowers(14*percent + reserve/4); err != nil {
		return p, err
	}
	for _, bits := range []uint{8, 11, 16} {
		p.searches = append(p.searches, searchesWithin(step.Big(bits), recs, hard, percent, 0)...)
	}
	p.searches = append(p.searches, searchesWithin(step.Float32, recs, hard, 4*percent, 0)...)
	wide := searchesWithin(step.Big(quadruple), recs, hard, percent, 2*percent)
	forHard := 18 * percent
	forEvery := budget - reserve - p.cost() - costOf(wide) - forHard
	p.searches = append(p.searches, searchesWithin(step.Float64, recs, hard, forEvery, forHard)...)
	p.searches = append(p.searches, wide...)
	return p, nil
}

func newPowers(budget collide.Cost) (*precision.Powers, error) {
	ks := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 20, 100, 1000, 10_000}
	return precision.NewPowers(ks, []collide.Method{
		{Mode: collide.Leap},
		{Mode: collide.Rational},
		{Mode: collide.Bigfloat, Bits: quadruple},
		{Mode: collide.Float64},
		{Mode: collide.Float32},
		{Mode: collide.Float64, Formula: true},
		{Mode: collide.Float32, Formula: true},
	}, budget)
}

func (p plan) cost() collide.Cost {
	return costOf(p.searches) + costOf(p.drifts) + costOf(p.growths) + p.bits.Cost() + p.powers.Cost()
}

func (p plan) run(ctx context.Context, meter *precision.Meter) (r results, err error) {
	r.powers = p.powers // first, while no garbage disturbs the timings
	if err = r.powers.Run(ctx, meter); err != nil {
		return r, err
	}
	if r.drifts, err = runAll(ctx, meter, p.drifts); err != nil {
		return r, err
	}
	if r.growths, err = runAll(ctx, meter, p.growths); err != nil {
		return r, err
	}
	if r.bits, err = p.bits.Run(ctx, meter); err != nil {
		return r, err
	}
	if r.searches, err = runAll(ctx, meter, p.searches); err != nil {
		return r, err
	}
	if r.formulas, err = tryFormulas(ctx, p.bits.Hard); err != nil {
		return r, err
	}
	if err = r.confirm(ctx); err != nil {
		return r, err
	}
	return r, r.follow(ctx)
}

func tryFormulas(ctx context.Context, hard precision.HardN) (formulas []Formula, err error) {
	for _, mode := range []collide.Mode{collide.Float32, collide.Float64} {
		wrong, err := hard.FormulaMiscount(ctx, mode)
		if err != nil {
			return nil, err
		}
		f := Formula{Mode: mode, HardUpTo: mostHard}
		if wrong != nil {
			f.N, f.Count, f.True = &wrong.N, &wrong.Count, &wrong.True
		}
		formulas = append(formulas, f)
	}
	return formulas, nil
}

// confirm counts each search's first miscount again by leaps, which share
// neither π nor arctan with the closed form.
func (r results) confirm(ctx context.Context) error {
	for _, s := range r.searches {
		if len(s.Each) == 0 {
			continue
		}
		first := s.Each[0]
		count, err := precision.Count(ctx, first.N, collide.Method{Mode: collide.Leap})
		if err != nil {
			return err
		}
		if count != first.True {
			return fmt.Errorf("two certified modes disagree at N = %d, which is a fault in galperin: %d and %d", first.N, first.True, count)
		}
	}
	return nil
}

// follow picks the widest arithmetic whose first miscount is by one, and follows that.
func (r *results) follow(ctx context.Context) error {
	var chosen *precision.Miscounts
	for i, s := range r.searches {
		byOne := len(s.Each) > 0 && s.Each[0].Ends && math.Abs(float64(s.Each[0].Count)-float64(s.Each[0].True)) == 1
		if byOne && (chosen == nil || s.Format.Bits > chosen.Format.Bits) {
			chosen = &r.searches[i]
		}
	}
	if chosen == nil {
		return nil
	}
	w, err := precision.Follow(ctx, chosen.Arithmetic, chosen.Each[0])
	r.witness = &w
	return err
}
