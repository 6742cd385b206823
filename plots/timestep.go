package plots

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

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
	faults := []precision.Fault{"", precision.Repeat, precision.Tunnel, precision.Order, precision.Stall, precision.Rounding}
	series := map[precision.Fault]*Series{
		"":                 {Name: "right", Marker: dot(theme.Tint(grey, 0.5)).marker(size / 2.5)},
		precision.Repeat:   {Name: "repeats a collision", Marker: look{color: theme.Vermilion, shape: square}.marker(size)},
		precision.Tunnel:   {Name: "tunnels", Marker: look{color: theme.Blue, shape: triangle}.marker(size)},
		precision.Order:    {Name: "wrong first collision", Marker: look{color: theme.Green, shape: diamond}.marker(size)},
		precision.Stall:    {Name: "stalls", Marker: dot(theme.Purple).hollow(size * 0.8)},
		precision.Rounding: {Name: "miscounts by rounding", Marker: dot(ink).cross(size)},
	}
	f := &Figure{Panels: []*Panel{p}}
	f.record("N", "dt", "fault", "frame", "predicted_dt")
	for i, column := range m.Columns {
		for _, t := range column.Trials {
			series[t.Fault].Points = append(series[t.Fault].Points, plotter.XY{X: m.Ns[i].Log10(), Y: t.Step.Log10()})
		}
	}
	var commonest precision.Fault
	for _, fault := range faults {
		if p.addSome(*series[fault]); commonest == "" && len(series[fault].Points) > 0 || len(series[fault].Points) > len(series[commonest].Points) {
			commonest = fault
		}
	}
	p.fit()

	tunnels := m.Loop.Name() == string(precision.Overlap) || len(series[precision.Tunnel].Points) > 0 && m.LightWidth.Sign()+m.HeavyWidth.Sign() > 0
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
				predicted = fmt.Sprintf("%.6g", step)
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

	loop := "The loop"
	if name := m.Loop.Name(); name != "" {
		loop = "The loop “" + name + "”"
	}
	f.Title = loop + map[precision.Fault]string{
		"":                 " is right at all of these 𝑁 and time steps",
		precision.Repeat:   " goes wrong mostly by repeating a collision",
		precision.Tunnel:   " goes wrong mostly by tunnelling",
		precision.Order:    " goes wrong mostly in its first collision",
		precision.Stall:    " goes wrong mostly by stalling",
		precision.Rounding: " goes wrong mostly by rounding",
	}[commonest]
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
