package plots

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/drawing/theme"
)

// Timestep marks each run of a simulator's loop by the first thing that goes wrong in it,
// over N and the time step. Where the loop can tunnel, the predicted edge is the step in
// which the light block can cross both widths. Otherwise it is the step in which it can
// cross the narrowest gap, below which every flight takes a frame or more. The loops
// Crossing and Approaching have no edge, since no step is too long for them.
func Timestep(m precision.TimestepMap) *Figure {
	p := newLogPanel("𝑁", "time step, dt")
	p.aspect, p.grid.Horizontal.Width = 0.75, 0
	size := vg.Length(min(2.2, 60/float64(max(len(m.Ns), len(m.Steps), 1))))
	outcomes := []struct {
		fault        precision.Fault
		name, mostly string // in the legend, and in the title if it is the commonest
		marker       draw.GlyphStyle
	}{
		{"", "right", "is right at all of these 𝑁 and time steps", dot(theme.Tint(grey, 0.5)).marker(size / 2.5)},
		{precision.Repeat, "repeats a collision", "goes wrong mostly by repeating a collision", look{color: theme.Vermilion, shape: square}.marker(size)},
		{precision.Tunnel, "tunnels", "goes wrong mostly by tunnelling", look{color: theme.Blue, shape: triangle}.marker(size)},
		{precision.Order, "wrong first collision", "goes wrong mostly in its first collision", look{color: theme.Green, shape: diamond}.marker(size)},
		{precision.Stall, "stalls", "goes wrong mostly by stalling", dot(theme.Purple).hollow(size * 0.8)},
		{precision.Rounding, "miscounts by rounding", "goes wrong mostly by rounding", dot(ink).cross(size)},
	}
	runs := map[precision.Fault]plotter.XYs{}
	for i, column := range m.Columns {
		for _, t := range column.Trials {
			runs[t.Fault] = append(runs[t.Fault], plotter.XY{X: m.Ns[i].Log10(), Y: t.Step.Log10()})
		}
	}
	verdict, most := outcomes[0].mostly, 0
	for _, o := range outcomes {
		p.addSome(Series{Name: o.name, Points: runs[o.fault], Marker: o.marker})
		if o.fault != "" && len(runs[o.fault]) > most {
			verdict, most = o.mostly, len(runs[o.fault])
		}
	}
	p.fit()

	f := &Figure{Panels: []*Panel{p}}
	f.record("N", "dt", "fault", "frame", "predicted_dt")
	tunnels := m.Loop.Name() == string(precision.Overlap) || len(runs[precision.Tunnel]) > 0 && m.LightWidth.Sign()+m.HeavyWidth.Sign() > 0
	predicts := m.Loop.Name() != string(precision.Crossing) && m.Loop.Name() != string(precision.Approaching)
	edge := Series{Name: "predicted: top speed × dt = narrowest gap", Line: dashed(ink, 1.2)}
	if tunnels {
		edge.Name = "predicted: top speed × dt = both widths"
	}
	for i, column := range m.Columns {
		step := column.GapStep
		if tunnels {
			step = column.TunnelStep
		}
		edge.Points = append(edge.Points, plotter.XY{X: m.Ns[i].Log10(), Y: math.Log10(step)})
		for _, t := range column.Trials {
			frame, predicted := "", ""
			if predicts {
				predicted = rounded(step)
			}
			if t.Frame > 0 {
				frame = fmt.Sprint(t.Frame)
			}
			f.record(m.Ns[i].String(), t.Step.String(), string(t.Fault), frame, predicted)
		}
	}
	if predicts {
		p.add(edge)
	}

	f.Title = "The loop " + verdict
	if name := m.Loop.Name(); name != "" {
		f.Title = "The loop “" + name + "” " + verdict
	}
	m.Method.Mode = cmp.Or(m.Method.Mode, collide.Float64)
	f.Subtitle = fmt.Sprintf("%s Each mark is one run in %s", massesOfN, m.Method.Name())
	if m.LightWidth.Sign()+m.HeavyWidth.Sign() > 0 {
		f.Subtitle += fmt.Sprintf(", with widths %v and %v", m.LightWidth.Round(6), m.HeavyWidth.Round(6))
	}
	if !m.System.IsTextbook() {
		f.Subtitle += ", " + m.System.Setup().String()
	}
	f.Subtitle += "."
	return f
}
