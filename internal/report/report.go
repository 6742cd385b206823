// Package report compares the precision of some arithmetics. It shares a budget
// among the studies of package precision, and turns what they find into a
// verdict, tables, figures and one self-contained HTML page.
//
// Every statement of a result is built from [Findings], so the page, the JSON
// and the CSV cannot disagree. Apart from the timings, a budget gives the same
// findings on every machine.
package report

import (
	"context"
	"time"

	"example.com/galperin/collide"
	"example.com/galperin/internal/schedule"
)

// Options say what a report compares, and how it was asked for.
type Options struct {
	Methods  []collide.Method // rounded, with their bits chosen; nil for the usual comparison
	Budget   collide.Cost
	Progress collide.Progress

	Version, Command string
}

// A Report is the findings, and the figures that show them.
type Report struct {
	Findings
	figures []figure
}

// New makes the studies that fit the budget. If too few fit for a report,
// the error is a [*collide.BudgetError].
func New(ctx context.Context, o Options) (*Report, error) {
	start := time.Now()
	p, err := newPlan(o.Methods, o.Budget)
	if err != nil {
		return nil, err
	}
	found, err := p.run(ctx, schedule.NewMeter(p.cost(), o.Progress))
	if err != nil {
		return nil, err
	}
	r := &Report{found.findings(), found.figures()}
	r.Run = newRun(o, time.Since(start))
	return r, nil
}
