package plots

import (
	"context"
	"math"
	"math/big"
	"strconv"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
)

// Portrait draws the heavy block's velocity V against the inverse of its position X, for
// one system or several. The budget and the progress are as for [Phase].
//
// Without losses, L = |x·V − X·v| never changes, so at the wall the light block has the
// speed L/X. The energy then puts every system on one circle, (V/V₀)² + (X₀/X)² = 1.
// Here V₀ is the speed that the heavy block would have with all the energy, and X₀ = L/(N·V₀).
func Portrait(ctx context.Context, systems []collide.System, budget collide.Cost, progress collide.Progress) (*Figure, error) {
	runs, err := newRuns(ctx, systems, 500, budget, progress)
	if err != nil {
		return nil, err
	}
	p := newPanel("inverse position 𝑋₀/𝑋", "velocity 𝑉/𝑉₀")
	p.aspect, p.grid.Horizontal.Color = 0.7, nil
	p.add(Series{Name: "constant energy", Points: arc(1, -math.Pi/2, math.Pi/2), Line: solid(theme.Tint(ink, 0.25), 2.6)})
	f := &Figure{Title: "With losses, the heavy block's path leaves the circle", Panels: []*Panel{p}}
	f.Subtitle = describe(runs) + " With all the energy, that block would have the speed 𝑉₀. Without losses, it turns back at about 𝑋₀ from the wall."
	f.record("system", "collision", "inverse_x", "heavy_v")

	widest := 1.0
	for i, r := range runs {
		if r.Shown.Sign() == 0 {
			return nil, meaningless("nothing collides, so there is no portrait; plot positions shows this start")
		}
		invariant, err := r.Motion.Invariant(ctx, new(big.Int), shownDigits)
		if err != nil {
			return nil, err
		}
		nearest := scene.Over(scene.Quotient(invariant.Fraction()), r.lightUnit)
		var points plotter.XYs
		for _, at := range r.moments {
			point := plotter.XY{X: share(nearest, r.Float(at.HeavyX)), Y: share(r.Float(at.HeavyV), r.heavyUnit)}
			points, widest = append(points, point), max(widest, point.X)
			f.record(strconv.Itoa(i+1), scene.CountText(at.Collision), cell(point.X), cell(point.Y))
		}
		last := points[len(points)-1]
		if !r.sampled {
			points = stepped(points, last.X)
		}
		if last.Y > 0 { // it leaves for good
			points = append(points, plotter.XY{Y: last.Y})
		}
		p.add(Series{Name: r.name, Points: points, Line: lineOf(i, 0.9)})
	}
	p.setY(-1.08, 1.08)
	if p.setX(0, 1.05*min(widest, 20)); allElastic(runs) {
		f.Title, p.equal, p.legendInside = "The heavy block's velocity and inverse position lie near a circle", true, true
		p.setX(0, max(p.X.Max, 2.4))
	}
	return f, nil
}
