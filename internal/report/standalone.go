package report

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/internal/step"
	"example.com/galperin/plots"
)

// An Extent says how far the studies behind one figure go.
type Extent struct {
	// N is the N asked for, as [WholeN] gives it. If it is 0, the figure goes
	// as far as Spend allows, or if that is 0 too, as far as the budget does.
	N     uint64
	Spend collide.Cost
	// Budget is the most that the figure may cost, with its drawing.
	Budget   collide.Cost
	Progress collide.Progress
}

// maxLog10N is far past what any machine could step, and the most that a study takes.
const maxLog10N = 18 + 1e-14

// WholeN returns the whole N nearest to a system's, and at least 2. The
// studies step whole N only. One that is too large to step is an error.
func WholeN(s collide.System, budget collide.Cost) (n uint64, exact bool, err error) {
	if s.Log10N() > maxLog10N {
		if err := (collide.Method{Mode: collide.Float64}).Cost(s).Within(budget); err != nil {
			return 0, false, fmt.Errorf("even one run is %w", err)
		}
		return 0, false, fmt.Errorf("%v has %w", s, step.ErrTooLong)
	}
	if s.Log10N() < 0 {
		return 2, false, nil
	}
	if err := (collide.Method{}).Cost(s).Within(max(budget, 1)); err != nil { // its digits may be many
		return 0, false, err
	}
	// The nearest integer to √R is half of ⌊√(4R)⌋ + 1.
	num, den := s.Ratio()
	root := new(big.Int).Lsh(num, 2)
	n = max(2, (root.Sqrt(root.Quo(root, den)).Uint64()+1)/2)
	root.SetUint64(n)
	return n, root.Mul(root, root).Mul(root, den).Cmp(num) == 0, nil
}

func (e Extent) spend() collide.Cost { return cmp.Or(e.Spend, plots.DrawCost.Left(e.Budget)) }

// draw makes some studies, if they and the drawing fit the budget, and draws what they find.
func draw[R any, S study[R]](ctx context.Context, e Extent, studies []S, figureOf func([]R) *plots.Figure) (*plots.Figure, error) {
	cost := costOf(studies)
	if err := (cost + plots.DrawCost).Within(e.Budget); err != nil {
		return nil, err
	}
	found, err := runAll(ctx, schedule.NewMeter(cost, e.Progress), studies)
	if err != nil {
		return nil, err
	}
	return figureOf(found), nil
}

// Margin searches a method for miscounts and draws them among the margins.
// Given an N, it settles every N up to that.
func Margin(ctx context.Context, m collide.Method, e Extent) (*plots.Figure, error) {
	s := precision.MarginStudy{Search: precision.Search{Method: m, Every: e.N}, GrowthTo: e.N}
	if e.N == 0 { // half for settling every N, and a quarter each for the hard N and the drift
		s.Search, _ = allowance{m, e.spend() / 2, e.spend() / 4, false}.search()
		s.GrowthTo = growthWithin(m, s.Reached(), e.spend()/4).To
	}
	return draw(ctx, e, []precision.MarginStudy{s}, func(m []precision.Margins) *plots.Figure { return marginFigure(m[0]) })
}

// Drift follows the drift of some methods, and draws it.
// Unless given an N, it takes one that suits each precision.
func Drift(ctx context.Context, methods []collide.Method, e Extent) (*plots.Figure, error) {
	var studies []precision.DriftStudy
	for _, m := range methods {
		studies = append(studies, precision.DriftStudy{Method: m, N: cmp.Or(e.N, usualDrift(m).N)})
	}
	return draw(ctx, e, studies, driftFigure)
}

// Bits finds the bits that a step and a rounding need, up to some N, and draws them.
func Bits(ctx context.Context, m collide.Method, e Extent) (*plots.Figure, error) {
	s := precision.BitsStudy{Method: m, To: e.N}
	if e.N == 0 {
		s = bitsWithin(m, e.spend())
	}
	return draw(ctx, e, []precision.BitsStudy{s}, func(b []precision.Bits) *plots.Figure { return bitsFigure(b[0]) })
}

// Accuracy times the counts of the powers of ten that fit, and draws them. It takes no N.
func Accuracy(ctx context.Context, e Extent) (*plots.Figure, error) {
	const least, most collide.Cost = 0.05, 3600
	s := powersWithin(usualTimed, max(least, min(e.spend(), most)))
	return draw(ctx, e, []precision.PowersStudy{s}, func(p [][]precision.Power) *plots.Figure { return plots.Accuracy(p[0]) })
}
