package plots

import (
	"fmt"
	"math"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
)

// lastWedges magnifies the rim of the fan where the half turn ends. Its unit is
// the length of rim that one wedge takes.
func (m *motion) lastWedges(last collide.State) *Panel {
	const length, shown = 30, 3 // of the sides, which meet beyond that
	spare := m.spareWedge(last)
	p := newPanel("", "")
	p.cropped, p.aspect, p.grid.Horizontal.Color = true, 0.36, nil
	p.Title.Text = "The fan’s left corner, magnified, at true angles"
	p.HideAxes()
	p.setX(0, length)
	p.setY(spare-1.9, spare+shown-0.1)

	// A side is named by how many wedges it falls short of the half turn.
	along := func(side, x float64) plotter.XY { return plotter.XY{X: x, Y: side - x*math.Tan(side*m.Theta)} }
	line := func(side float64) plotter.XYs { return plotter.XYs{along(side, 0), along(side, length)} }
	between := func(a, b float64) plotter.XYs { return append(line(a), along(b, length), along(b, 0)) }

	name := "under 0.01 θ to spare"
	if spare >= 0.01 {
		name = fmt.Sprintf("%.2f θ to spare", min(spare, 0.99))
	}
	p.add(Series{Points: between(spare+1, spare+2), Fill: theme.Tint(grey, 0.09)})
	p.add(Series{Name: name, Points: between(0, spare), Fill: theme.EndZone})
	p.add(Series{Name: "half turn, π", Points: line(0), Line: solid(ink, 1.2)})
	lines := m.sides()
	for i := range shown {
		n, side := plus(m.Count, int64(-i)), spare+float64(i)
		lines[n.Bit(0)].stroke(along(side, 0), along(side, length))
		p.remark(along(side, 1.5), plotter.XY{X: 1, Y: 0.7}, ink, "side "+ordinal(n))
	}
	p.add(lines[1])
	p.add(lines[0])
	p.add(Series{Points: line(spare - 1), Line: dotted(grey, 0.7)})
	p.remark(along(spare-1, 1.5), plotter.XY{X: 1, Y: -0.7}, ink, "side "+ordinal(plus(m.Count, 1))+" is never crossed")
	p.add(Series{Points: plotter.XYs{along(spare+1, 0.3), along(spare+2, 0.3)}, Line: solid(ink, 0.6)})
	p.remark(along(spare+1.5, 0.3), rightOf, ink, "θ")
	return p
}

// spareWedge returns how far the last side falls short of the half turn, in
// wedges. The path meets that side at a distance of (t − t*)/τ, and at height 1.
func (m *motion) spareWedge(last collide.State) float64 {
	slope := scene.Over(m.Burst, m.Offset(last))
	if m.Theta < 1e-9 {
		return scene.Float64(scene.Times(slope, m.N))
	}
	return math.Atan(scene.Float64(slope)) / m.Theta
}
