package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
)

// phaseEnd shows the last hops of an elastic run. There the circle is too flat to
// see, so it is stretched across by N, which makes it a parabola of the same size at every N.
func (m *motion) phaseEnd(states []collide.State) *Panel {
	// In units of the speed that the heavy block would have with all the energy,
	// N²(V − 1) = −v²/(1 + V), which has no cancellation.
	n, unit := scene.Float64(m.N), scene.Over(m.Speed, m.N)
	onCircle := func(v float64) plotter.XY { return plotter.XY{X: -v * v / (1 + math.Sqrt(1-v/n*v/n)), Y: v} }
	point := func(s collide.State) plotter.XY { return onCircle(scene.Float64(scene.Over(m.Float(s.LightV), unit))) }

	p := newPanel("𝑁² × (√𝑀·𝑉 / √(2𝐸) − 1)", "𝑁 × √𝑚·𝑣 / √(2𝐸)")
	p.Title.Text, p.aspect, p.grid.Horizontal.Color = "The last six, at the circle’s right edge", 0.62, nil
	reach := math.Abs(point(states[0]).Y) + 1
	left := onCircle(reach).X
	right := -0.06 * left * float64(2+len([]rune(ordinal(m.Count))))
	p.setX(left, right)
	p.setY(-reach-0.5, reach+0.5)
	p.add(endRegion(plotter.XYs{{X: left}, {X: right}, {X: right, Y: 1 + right/n/n}, {X: left, Y: 1 + left/n/n}}))
	rim := func(from, to float64) (points plotter.XYs) {
		for i := range 101 {
			points = append(points, onCircle(from+(to-from)*float64(i)/100))
		}
		return points
	}
	p.add(Series{Points: rim(-reach, reach), Line: solid(grey, 0.6)})
	block, wall := hops(states, point, 0.9)
	block.arrows, wall.arrows = midway, midway
	p.add(block)
	p.add(wall)
	turn := rim(point(states[0]).Y, point(states[2]).Y)
	p.add(Series{Points: turn, Line: solid(ink, 1.8)})
	p.add(dots(states, point, 1.6))
	p.note(turn[50], plotter.XY{X: 0.3, Y: math.Copysign(1, turn[50].Y)}, ink, "2θ")
	for _, s := range slices.Backward(states) {
		at := point(s)
		p.note(at, plotter.XY{X: 1, Y: math.Copysign(0.6, at.Y)}, ink, ordinal(s.Collision))
	}
	return p
}
