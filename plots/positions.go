package plots

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/numtext"
)

const zoomReach = 3 // the zoom is on |t − t*| ≤ zoomReach·τ

// Positions draws both blocks' distances from the wall against time, and marks a
// collapse. Up to 12 collisions are numbered. If more come in a burst, a second
// panel magnifies that, by N in the textbook experiment. Past 4000 in a panel, it
// shows the band that the light block sweeps. The budget and the progress are as for [Phase].
func Positions(ctx context.Context, s collide.System, budget collide.Cost, progress collide.Progress) (*Figure, error) {
	m, err := newMotion(ctx, s, envelopeSteps+8, DrawCost, budget, progress)
	if err != nil {
		return nil, err
	}
	end, remark, err := m.lastTime(ctx)
	if err != nil {
		return nil, err
	}
	whole := timeline{motion: m, end: end}
	if whole.moments, err = m.window(ctx, new(big.Rat), end, true); err != nil {
		return nil, err
	}
	whole.time, whole.distance = scaleFor(3, new(big.Float).Sub(end, whole.moments[0].offset)), scaleFor(3, whole.furthest())
	lines, panels := []timeline{whole}, []*Panel{whole.wholeRun()}

	if m.Sharp() {
		zoom, err := m.burst(ctx)
		if err != nil {
			return nil, err
		}
		panels[0].Title.Text, panels[0].aspect = "The whole run", 0.42
		lines, panels = append(lines, zoom), append(panels, zoom.zoom())
	}
	f := newFigure(m.PositionsCaption(), m.summary()+remark, panels...)
	f.tall = true
	f.record("panel", "collision", "time", "light_x", "heavy_x")
	for i, line := range lines {
		moments := line.moments
		if m.Collapses {
			moments = append(moments, moment{offset: new(big.Float)})
		}
		for _, at := range moments {
			f.recordLater(func() []string {
				t, light, heavy := line.place(at)
				return []string{[]string{"whole", "zoom"}[i], scene.CountText(at.Collision), cell(t), cell(light), cell(heavy)}
			})
		}
	}
	return f, nil
}

// lastTime returns the offset at which the whole run ends, and a sentence on what that leaves out.
func (m *motion) lastTime(ctx context.Context) (end *big.Float, remark string, err error) {
	inUnits := func(x float64) *big.Float { return scene.Times(m.Unit, big.NewFloat(x)) }
	switch {
	case m.Collapses:
		return inUnits(0.5), "", nil
	case m.Stops:
		return inUnits(0.5), " The blocks leave the wall too slowly to see.", nil
	}
	last, err := m.upTo(ctx, m.Shown, 1)
	if err != nil {
		return nil, "", err
	}
	least, latest := 2+max(0, scene.Float64(scene.Over(m.Since(new(big.Rat)), m.Unit))), 4.0
	if !m.System.IsTextbook() && m.atMost(scene.Few) {
		latest = 12
	}
	at := scene.Float64(scene.Over(m.Offset(last[0]), m.Unit))
	switch {
	case at < latest:
		return inUnits(max(least, at+0.5, 1.1*at)), "", nil
	case m.Count == nil:
		return inUnits(latest), " They take for ever, so this is no collapse.", nil
	}
	return inUnits(least), " The last is at " + unbroken("𝑡 ≈ "+numtext.Power(last[0].Time.Log10(), 3)) + ", off the picture.", nil
}

// A timeline is the moments of one panel, and its units.
type timeline struct {
	*motion
	moments        []moment
	end            *big.Float // the offset of the panel's right edge
	time, distance scale
	zoomed         bool // its times are counted from t*
}

func (m *motion) burst(ctx context.Context) (l timeline, err error) {
	reach := scene.Times(m.Burst, big.NewFloat(zoomReach))
	l = timeline{motion: m, end: reach, zoomed: true}
	if m.Stops {
		l.end = scene.Over(reach, big.NewFloat(5))
	}
	if l.moments, err = m.window(ctx, m.TimeAt(new(big.Float).Neg(reach)), l.end, false); err != nil {
		return l, err
	}
	if l.time, l.distance = scaleFor(0, reach), scaleFor(0, l.furthest()); m.System.IsTextbook() {
		l.time, l.distance = scale{m.N, "𝑁"}, scale{m.N, "𝑁"}
	}
	return l, nil
}

func (l timeline) furthest() *big.Float {
	far := slices.MaxFunc(l.moments, func(a, b moment) int { return l.Float(a.HeavyX).Cmp(l.Float(b.HeavyX)) })
	return l.Float(far.HeavyX)
}

// when places an offset on the time axis.
func (l timeline) when(offset *big.Float) float64 {
	if !l.zoomed {
		offset = new(big.Float).Sub(offset, l.Since(new(big.Rat)))
	}
	return l.time.of(offset)
}

func (l timeline) place(at moment) (t, light, heavy float64) {
	return l.when(at.offset), l.distance.of(l.Float(at.LightX)), l.distance.of(l.Float(at.HeavyX))
}

// panel draws the two blocks' paths, and returns the height of the higher.
func (l timeline) panel(xLabel, yLabel string, lightLine draw.LineStyle) (p *Panel, highest float64) {
	var light, heavy, band Series
	light.Line, heavy.Line, band.Fill = lightLine, solid(theme.Heavy, 1.6), theme.Swept
	for i, at := range l.moments {
		t, lightX, heavyX := l.place(at)
		if at.swept { // in any sliver of time the light block touches both the wall and the heavy block
			if band.Points == nil {
				band.Points = plotter.XYs{{X: heavy.Points[i-1].X}, heavy.Points[i-1]}
			}
			band.Points, light.Points = append(band.Points, plotter.XY{X: t, Y: heavyX}), append(light.Points, gap())
		}
		light.Points, heavy.Points = append(light.Points, plotter.XY{X: t, Y: lightX}), append(heavy.Points, plotter.XY{X: t, Y: heavyX})
		highest = max(highest, heavyX)
	}
	if l.Stops {
		rest := plotter.XYs{{X: l.when(new(big.Float))}, {X: l.when(l.end)}}
		light.Points, heavy.Points = append(light.Points, rest...), append(heavy.Points, rest...)
	}
	p = newPanel(l.time.label(xLabel), l.distance.label(yLabel))
	p.grid.Horizontal.Color = nil
	p.setX(heavy.Points[0].X, l.when(l.end))
	p.setY(-0.04*highest, 1.06*highest)
	heavy.Name, light.Name = scene.Names(l.System)
	if band.Points != nil {
		band.Points = append(band.Points, plotter.XY{X: band.Points[len(band.Points)-1].X})
		if from, to, _, _ := band.DataRange(); to-from > 0.05*(p.X.Max-p.X.Min) {
			band.Name = "swept by the " + light.Name
		}
		p.add(band)
	}
	if slices.ContainsFunc(l.moments[1:], func(at moment) bool { return !at.swept }) {
		p.add(light)
	}
	p.add(heavy)
	return p, highest
}

func (l timeline) wholeRun() *Panel {
	p, highest := l.panel("time 𝑡", "distance 𝑥", solid(theme.Light, vg.Length(max(0.3, min(300/float64(len(l.moments)), 0.7)))))
	focus := plotter.XY{X: l.when(new(big.Float))}
	var text string
	switch {
	case l.Collapses:
		text = "collapse at\n𝑡* ≈ " + numtext.Power(numtext.Log10(l.Since(new(big.Rat))), 4)
		p.add(Series{Points: plotter.XYs{focus}, Marker: dot(ink).hollow(2.4)})
	case l.atMost(scene.Few):
		l.number(p, highest)
		return p
	case !l.Sharp():
		return p
	default:
		text = "burst at 𝑡*"
	}
	top := plotter.XY{X: focus.X, Y: 0.65 * highest}
	p.add(Series{Points: plotter.XYs{focus, top}, Line: dashed(grey, 0.5)})
	p.note(top, above, ink, text)
	return p
}

// number marks and labels each collision, over a strip for the wall.
func (l timeline) number(p *Panel, highest float64) {
	p.aspect = 0.72
	p.setY(-0.15*highest, p.Y.Max)
	p.addBehind(Series{Name: "wall", Points: box(0, p.Y.Min, p.X.Max, -p.Y.Min), Fill: faint})
	hits := Series{Name: "collision", Marker: dot(ink).marker(1.7)}
	for _, at := range l.moments[1 : len(l.moments)-1] {
		t, x, _ := l.place(at)
		hits.Points = append(hits.Points, plotter.XY{X: t, Y: x})
		p.note(plotter.XY{X: t, Y: x}, map[collide.Kind]plotter.XY{collide.Block: above, collide.Wall: below}[at.Kind], ink, ordinal(at.Collision))
	}
	p.addSome(hits)
}

func (l timeline) zoom() *Panel {
	// Lines that run together get paler, towards the band that takes their place.
	n := float64(len(l.moments))
	p, _ := l.panel("(𝑡 − 𝑡*)", "𝑥", solid(theme.Tint(theme.Light, max(0.4, min(500/n, 1))), vg.Length(max(0.25, min(60/n, 0.7)))))
	p.aspect, p.Title.Text = 0.42, "The burst, magnified"
	first, last := l.moments[0], l.moments[len(l.moments)-1]
	inside := new(big.Int).Sub(last.Collision, first.Collision)
	text, at := fmt.Sprintf("%s of the %s collisions", inside, l.Count), plotter.XY{Y: p.Y.Max}
	switch {
	case l.Stops:
		text, at.X = "from collision "+ordinal(plus(first.Collision, 1))+" on", p.X.Max
	case last.swept:
		text = fmt.Sprintf("%.0f%% of the collisions", 100*scene.Float64(scene.Quotient(inside, l.Count)))
	}
	if l.Collapses {
		p.Title.Text = "The last moments, magnified"
		p.add(Series{Points: plotter.XYs{{}}, Marker: dot(ink).hollow(2.4)})
		p.note(plotter.XY{}, aboveRight, ink, "collapse")
	} else if l.System.IsTextbook() {
		p.Title.Text = "The burst, magnified 𝑁 times"
	}
	p.remark(at, below, ink, text)
	return p
}
