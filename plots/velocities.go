package plots

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/numtext"
)

// An Abscissa is what [Velocities] draws the velocities against.
type Abscissa string

// The abscissas.
const (
	AgainstTime      Abscissa = "time"
	AgainstCollision Abscissa = "collision"
)

// Velocities draws each block's velocity in a panel of its own, as steps. Where there
// are too many to draw, it shows the band that the light block's sweeps. Several systems
// are scaled so that they can be compared: a velocity by what that block would have with
// all the energy, a time by the length of the burst, and a collision's number by the
// count. The budget and the progress are as for [Phase].
func Velocities(ctx context.Context, systems []collide.System, against Abscissa, budget collide.Cost, progress collide.Progress) (*Figure, error) {
	if against != AgainstTime && against != AgainstCollision {
		return nil, fmt.Errorf("%w: the velocities are drawn against %q or %q", collide.ErrInvalid, AgainstTime, AgainstCollision)
	}
	most := int64(500)
	if len(systems) > 1 {
		most = 100
	}
	runs, err := newRuns(ctx, systems, most, budget, progress)
	if err != nil {
		return nil, err
	}
	v := velocityPanels{heavy: newPanel("", ""), light: newPanel("", ""), several: len(runs) > 1, against: against}
	subtitle := describe(runs)
	if v.several {
		subtitle += v.scaleSeveral()
	} else if remark, err := v.scaleOne(ctx, runs[0]); err == nil {
		subtitle += remark
	} else {
		return nil, err
	}
	f := &Figure{Title: "The velocities change in steps, at each collision", Subtitle: subtitle, Panels: []*Panel{v.heavy, v.light}, tall: true}
	f.record("system", "collision", "axis", "light_v", "heavy_v")
	for i, r := range runs {
		heavy, light := v.add(i, r)
		for j, at := range r.moments {
			f.record(strconv.Itoa(i+1), scene.CountText(at.Collision), cell(heavy[j].X), cell(light[j].Y), cell(heavy[j].Y))
		}
	}
	heavyName, lightName := scene.Names(runs[0].System)
	v.heavy.Title.Text, v.light.Title.Text = "The "+heavyName, "The "+lightName
	v.light.X, v.heavy.aspect, v.light.aspect = v.heavy.X, 0.36, 0.42
	v.heavy.fit()
	v.light.fit()
	if v.several && allElastic(runs) {
		f.Title = "Once scaled, the velocities follow one curve, whatever the masses"
	}
	return f, nil
}

// velocityPanels are the two panels, and their units.
type velocityPanels struct {
	heavy, light *Panel
	against      Abscissa
	several      bool
	across       func(*run, moment) float64
}

func (v *velocityPanels) scaleSeveral() (remark string) {
	v.heavy.Y.Label.Text, v.light.Y.Label.Text = "velocity 𝑉/𝑉₀", "velocity 𝑣/(𝑁𝑉₀)"
	remark = " With all the energy, the incoming block would have the speed 𝑉₀."
	if v.against == AgainstCollision {
		v.heavy.X.Label.Text = "share of the collisions"
		v.heavy.setX(-0.03, 1.03)
		v.across = func(r *run, at moment) float64 { return scene.Float64(scene.Quotient(at.Collision, plus(r.Shown, 1))) }
		return remark
	}
	v.heavy.X.Label.Text = "(𝑡 − 𝑡*)/τ"
	v.heavy.setX(-burstReach, burstReach)
	v.across = func(r *run, at moment) float64 { return burstReach * share(at.offset, r.reach) }
	return remark + " The burst of collisions is at 𝑡*, and τ measures its length."
}

func (v *velocityPanels) scaleOne(ctx context.Context, r *run) (remark string, err error) {
	var heavyVs, lightVs []*big.Float
	for _, at := range r.moments {
		heavyVs, lightVs = append(heavyVs, r.Float(at.HeavyV)), append(lightVs, r.Float(at.LightV))
	}
	heavy, light := scaleFor(3, heavyVs...), scaleFor(3, lightVs...)
	v.heavy.Y.Label.Text, v.light.Y.Label.Text = heavy.label("velocity 𝑉"), light.label("velocity 𝑣")
	r.heavyUnit, r.lightUnit = heavy.unit(), light.unit()

	var x scale
	origin, end := new(big.Float), r.reach
	switch {
	case v.against == AgainstCollision:
		last := new(big.Float).SetInt(plus(r.Shown, 1))
		if x = scaleFor(4, last); x.name == "" {
			wholeAxis(&v.heavy.X)
		}
		v.heavy.X.Label.Text = x.label("collisions so far")
		v.heavy.setX(-0.02*x.of(last), 1.02*x.of(last))
		v.across = func(_ *run, at moment) float64 { return x.of(new(big.Float).SetInt(at.Collision)) }
		if r.Count == nil || r.Stops {
			remark = " Only the first are shown."
		}
		return remark, nil
	case r.Sharp():
		x, remark = scaleFor(3, end), " The picture is of the burst, which is at "+unbroken("𝑡* ≈ "+numtext.Power(numtext.Log10(r.Since(new(big.Rat))), 4))+"."
		v.heavy.X.Label.Text = x.label("time (𝑡 − 𝑡*)")
		if v.heavy.setX(-x.of(end), x.of(end)); r.Stops {
			v.heavy.X.Max /= 5
		}
	default:
		if end, remark, err = r.lastTime(ctx); err != nil {
			return "", err
		}
		origin = r.Since(new(big.Rat))
		x = scaleFor(3, end.Sub(end, origin))
		v.heavy.X.Label.Text = x.label("time 𝑡")
		v.heavy.setX(0, x.of(end))
	}
	v.across = func(_ *run, at moment) float64 {
		return x.of(end) * share(new(big.Float).Sub(at.offset, origin), end)
	}
	return remark, nil
}

// unit returns the quantity that an axis shows as 1.
func (s scale) unit() *big.Float { return scene.Over(big.NewFloat(1), s.factor) }

// add draws run i, and returns the place of each of its moments in the two panels.
func (v *velocityPanels) add(i int, r *run) (heavy, light plotter.XYs) {
	for _, at := range r.moments {
		x := v.across(r, at)
		heavy = append(heavy, plotter.XY{X: x, Y: share(r.Float(at.HeavyV), r.heavyUnit)})
		light = append(light, plotter.XY{X: x, Y: share(r.Float(at.LightV), r.lightUnit)})
	}
	thin := vg.Length(max(0.4, min(30/float64(len(light)), 0.9)))
	above, below := Series{Line: solid(theme.Heavy, 1.3)}, Series{Line: solid(theme.Light, thin)}
	if v.several {
		above, below = Series{Name: r.name, Line: lineOf(i, 1)}, Series{Line: lineOf(i, max(thin, 0.6))}
	}
	end := v.heavy.X.Max
	if r.Count == nil && !r.Stops { // there is more to come
		end = heavy[len(heavy)-1].X
	}
	if !r.sampled {
		above.Points, below.Points = stepped(heavy, end), stepped(light, end)
		v.heavy.add(above)
		v.light.add(below)
		return heavy, light
	}
	// Of each pair, one velocity is towards the wall and the other away.
	var upper, lower plotter.XYs
	for j := 1; j+1 < len(light); j += 2 {
		upper = append(upper, plotter.XY{X: light[j+1].X, Y: max(light[j].Y, light[j+1].Y)})
		lower = append(lower, plotter.XY{X: light[j+1].X, Y: min(light[j].Y, light[j+1].Y)})
	}
	above.Points = append(slices.Clip(heavy), plotter.XY{X: max(end, heavy[len(heavy)-1].X), Y: heavy[len(heavy)-1].Y})
	below.Points = slices.Concat(upper, plotter.XYs{gap()}, lower)
	if below.Line.Width = above.Line.Width; !v.several {
		slices.Reverse(lower)
		v.light.add(Series{Name: "swept by steps too many to draw", Points: slices.Concat(upper, lower), Fill: theme.Swept})
		below.Line.Width = 0.7
	}
	v.heavy.add(above)
	v.light.add(below)
	return heavy, light
}

// stepped holds each point's height until the next point, and the last one's until end.
func stepped(points plotter.XYs, end float64) (line plotter.XYs) {
	for i, at := range points {
		next := max(end, at.X)
		if i+1 < len(points) {
			next = points[i+1].X
		}
		line = append(line, at, plotter.XY{X: next, Y: at.Y})
	}
	return line
}
