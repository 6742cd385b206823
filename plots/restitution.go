package plots

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/numtext"
)

const meaningOfE = "The blocks part at 𝑒 times the speed at which they meet."

// Restitution draws the count against the restitution of the blocks, with the
// system's masses, start and wall restitution. It marks the value at which the
// collisions become endless, and shades what lies below. Every point is a certified
// count. The budget and the progress are as for [Phase].
func Restitution(ctx context.Context, s collide.System, budget collide.Cost, progress collide.Progress) (*Figure, error) {
	if err := (DrawCost + 30*scene.BuildCost(s) + 8*lossSteps*collide.Method{}.Cost(s)).Within(budget); err != nil {
		return nil, err
	}
	c, err := newLossCurve(ctx, s, progress)
	if err != nil {
		return nil, err
	}
	title, subtitle := "The count against the restitution", meaningOfE
	switch edge := slices.IndexFunc(c.samples, lossSample.endless); {
	case edge == 0:
		title = "The collisions are endless even at a restitution of 1"
	case edge > 0 && c.rises(edge):
		title = "Losses add collisions, without bound where collapse begins"
	case edge < 0:
		subtitle += " They never collapse."
	}
	elastic, err := withLoss(s, new(big.Rat))
	if err != nil {
		return nil, err
	}
	f := newFigure(title, conditions(elastic)+". "+subtitle, c.panel())
	f.record("restitution", "loss", "count")
	for _, sample := range slices.Backward(c.samples) {
		f.recordLater(func() []string {
			loss, count := c.loss(sample.share), "inf"
			if !sample.endless() {
				count = bigmul.Decimal(sample.count)
			}
			return []string{decimal(new(big.Rat).Sub(big.NewRat(1, 1), loss)), decimal(loss), count}
		})
	}
	return f, nil
}

// decimal spells a terminating decimal in full.
func decimal(x *big.Rat) string {
	places, _ := x.FloatPrec()
	return x.FloatString(places)
}

func (c *lossCurve) panel() *Panel {
	widest := scene.Quotient(c.widest.Num(), c.widest.Denom())
	across, up := scaleFor(widest, 3), scaleFor(c.top, 4)
	p, origin := newPanel("restitution 𝑒", up.label("collisions")), 1.0
	if across.name != "" {
		p.X.Label.Text, origin = across.label("(restitution 𝑒 − 1)"), 0
	}
	x := func(share float64) float64 { return origin - share*across.of(widest) }
	top := 1.1 * up.of(c.top)
	if p.aspect = 0.65; up.name == "" {
		wholeAxis(&p.Y)
	}
	p.setX(x(1), x(-0.02))
	p.setY(0, top)

	line := Series{Line: solid(theme.Blue, 1.2)}
	endless := Series{Name: "endless collisions", Fill: theme.Tint(theme.Vermilion, 0.18)}
	for i := 0; i < len(c.samples); i++ {
		if s := c.samples[i]; !s.endless() {
			line.Points = append(line.Points, plotter.XY{X: x(s.share), Y: c.height(s) * up.of(c.top)})
			continue
		}
		from := c.samples[i].share
		for i+1 < len(c.samples) && c.samples[i+1].endless() {
			i++
		}
		left := x(c.samples[i].share)
		line.Points, endless.Points = append(line.Points, gap()), append(append(endless.Points, box(left, 0, x(from)-left, top)...), gap())
		if from > 0 {
			p.add(Series{Points: plotter.XYs{{X: x(from)}, {X: x(from), Y: top}}, Line: dashed(theme.Vermilion, 0.9)})
			p.note(plotter.XY{X: x(from), Y: 0.9 * top}, rightOf, ink, "collapse begins at\n"+c.restitutionAt(from))
		}
	}
	if endless.Points != nil {
		p.addBehind(endless)
	}
	p.add(line)
	if first := c.samples[0]; !first.endless() {
		p.add(Series{Points: line.Points[:1], Marker: dot(ink).marker(1.8)})
		p.note(line.Points[0], plotter.XY{X: -1, Y: 1}, ink, grouped(first.count, 10)+" at 𝑒 = 1")
	}
	return p
}

// restitutionAt spells a restitution to five digits of its loss.
func (c *lossCurve) restitutionAt(share float64) string {
	loss := c.loss(share)
	size := scene.Quotient(loss.Num(), loss.Denom())
	log := numtext.Log10(size)
	if log < -4 {
		return "𝑒 ≈ 1 − " + fromLog(log, 5)
	}
	return fmt.Sprintf("𝑒 ≈ %.*f", 4-int(math.Floor(log)), 1-scene.Float64(size))
}
