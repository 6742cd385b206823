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
	"time"

	"example.com/galperin/collide"
	"example.com/galperin/internal/precision"
	"example.com/galperin/plots"
)

// A Report is the findings, and the figures that show them.
type Report struct {
	Findings
	figures map[string]*plots.Figure // by their names in the data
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
