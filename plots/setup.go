package plots

import (
	"image/color"
	"math"
	"math/big"
	"strings"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// Setup draws the wall and the two blocks at the start, with their masses,
// places and velocities, and any restitution below 1. It is not to scale. The
// error is that of a system that is not valid.
func Setup(s collide.System) (*Figure, error) {
	if _, err := s.With(s.Setup()); err != nil {
		return nil, err
	}
	if err := memory.Check(s.Memory(shownDigits)); err != nil {
		return nil, err
	}
	const floorEnd, wallTop, thickness = 7.4, 2.3, 0.16
	p := newPanel("", "")
	p.equal, p.grid.Horizontal.Color = true, nil
	p.HideAxes()
	p.setX(-thickness, floorEnd)
	p.setY(-0.65, wallTop+0.1)
	p.add(Series{Points: box(-thickness, -thickness, thickness, wallTop+thickness), Fill: theme.Wall})
	p.add(Series{Points: box(-thickness, -thickness, floorEnd+thickness, thickness), Fill: theme.Wall})

	start := s.Setup()
	lightSide, heavySide := scene.Sides(s)
	ratio := rational.FromFraction(s.Ratio())
	addBlock(p, 1.9, 1.6*lightSide, theme.Light, "𝑚", "𝑣", "𝑥", rational.FromInt64(1), start.LightV, start.LightAt)
	addBlock(p, 5.4, 1.6*heavySide, theme.Heavy, "𝑀", "𝑉", "𝑋", ratio, start.HeavyV, start.HeavyAt)
	atWall := restitutionText("𝑤", start.WallRestitution)
	p.remark(plotter.XY{Y: wallTop - 0.15}, rightOf, ink, strings.TrimSuffix("wall, "+atWall, ", "))
	subtitle := masses(s) + ". The floor has no friction."
	if s.Elastic() {
		subtitle += " No collision loses energy."
	}
	if text := restitutionText("𝑒", start.Restitution); text != "" {
		p.remark(plotter.XY{X: 3.65, Y: -0.4}, plotter.XY{}, ink, text)
		subtitle += " " + meaningOfE
	}
	if atWall != "" {
		subtitle += " A block leaves the wall at 𝑤 times its speed."
	}

	f := newFigure("Two blocks and a wall", subtitle, p)
	f.record("block", "mass", "position", "velocity")
	f.record("light", "1", start.LightAt.String(), start.LightV.String())
	f.recordLater(func() []string {
		return []string{"heavy", rational.FromRat(ratio.Rat()).String(), start.HeavyAt.String(), start.HeavyV.String()}
	})
	return f, nil
}

// addBlock stands a block on the floor, and labels it with the symbols and values
// of its mass, velocity and place.
func addBlock(p *Panel, centre, side float64, c color.NRGBA, m, v, x string, mass, velocity, place rational.Number) {
	p.add(Series{Points: box(centre-side/2, 0, side, side), Fill: theme.Tint(c, 0.3), Line: solid(c, 1)})
	p.remark(plotter.XY{X: centre, Y: side / 2}, plotter.XY{}, ink, m)
	p.remark(plotter.XY{X: centre, Y: side}, above, ink, m+equals(mass)+"\n"+v+equals(velocity))
	p.remark(plotter.XY{X: centre, Y: -0.4}, plotter.XY{}, ink, x+equals(place))
	if way := float64(velocity.Sign()); way != 0 {
		from := plotter.XY{X: centre + way*side/2, Y: side / 2}
		p.add(Series{Points: plotter.XYs{from, {X: from.X + 0.85*way, Y: from.Y}}, Line: solid(ink, 1.1), arrows: atTip})
	}
}

// equals spells " = x", or " ≈ x" if that is too long to give exactly.
func equals(x rational.Number) string {
	const most = 9
	if num, den := x.Size(); num+den < most && den-num < 4 && len(x.String()) <= most {
		if num, den := x.Fraction(); new(big.Int).Mod(num, den).Sign() == 0 {
			return " = " + minus(typesetNumber(num.Quo(num, den).String()))
		}
		return " = " + minus(typesetNumber(x.String()))
	}
	sign, text := "", numtext.Power(x.Log10(), 3)
	if x.Sign() < 0 {
		sign, x = "−", x.Neg()
	}
	if power, err := rational.FromInt64(10).Pow(int64(math.Round(x.Log10()))); err == nil && power.Cmp(x) == 0 {
		return " = " + sign + text
	}
	return " ≈ " + sign + text
}

// restitutionText spells a restitution below 1, by its loss if that is small.
func restitutionText(symbol string, e rational.Number) string {
	num, den := e.Fraction()
	loss := rational.FromFraction(num.Sub(den, num), den)
	switch {
	case loss.Sign() == 0:
		return ""
	case loss.Log10() < -3.1:
		return "1 − " + symbol + equals(loss)
	}
	return symbol + equals(e)
}
