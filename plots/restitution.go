package plots

import (
	"context"
	"math/big"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/rational"
)

const meaningOfE = "The blocks part at 𝑒 times the speed at which they meet."

// Restitution is [Count] against the restitution of the blocks, with the system's masses,
// start and wall restitution. It goes from a little below the collapse, or else from 0, to 1.
func Restitution(ctx context.Context, s collide.System, budget collide.Cost, progress collide.Progress) (*Figure, error) {
	const steps = 250
	if err := s.CheckRational(); err != nil {
		return nil, err
	}
	if err := (DrawCost + 30*scene.BuildCost(s) + steps*collide.Method{}.Cost(s)).Within(budget); err != nil {
		return nil, err
	}
	v := Variation{Label: "restitution 𝑒", At: func(e rational.Number) (collide.System, collide.Method, error) {
		setup := s.Setup()
		setup.Restitution = e
		with, err := s.With(setup)
		return with, collide.Method{}, err
	}}
	_, critical, err := collide.CriticalRestitution(ctx, s, shownDigits, collide.Block)
	if err != nil {
		return nil, err
	}
	fromOne := func(x *big.Rat) *big.Rat { return new(big.Rat).Sub(big.NewRat(1, 1), x) }
	widest := big.NewRat(1, 1)
	if critical.Sign() > 0 && critical.Float64() < 0.5 {
		loss := rational.FromRat(new(big.Rat).Mul(critical.Rat(), big.NewRat(135, 100))).Round(2).Rat()
		if first, err := v.count(ctx, rational.FromRat(fromOne(loss))); err == nil && first.endless() { // some starts need more
			widest = loss
		}
	}
	for i := int64(steps); i >= 0; i-- {
		v.Values = append(v.Values, rational.FromRat(fromOne(new(big.Rat).Mul(widest, big.NewRat(i, steps)))))
	}
	c, err := newCounts(ctx, v, budget, progress)
	if err != nil {
		return nil, err
	}
	f := c.figure()
	if f.Subtitle += " " + meaningOfE; c.leaves {
		f.Title = "Losses add collisions, without bound where collapse begins"
	}
	if last := c.points[steps]; !last.endless() {
		p, at := f.Panels[0], c.place(last)
		p.add(Series{Points: plotter.XYs{at}, Marker: dot(ink).marker(1.8)})
		p.note(at, plotter.XY{X: -1, Y: 1}, ink, grouped(last.certified, 10)+" at 𝑒 = 1")
	}
	f.record("restitution", "loss", "count")
	for _, p := range c.points {
		f.recordLater(func() []string {
			return []string{decimal(p.value.Rat()), decimal(fromOne(p.value.Rat())), scene.CountText(p.certified)}
		})
	}
	return f, nil
}

// decimal spells a terminating decimal in full.
func decimal(x *big.Rat) string {
	places, _ := x.FloatPrec()
	return x.FloatString(places)
}
