package plots

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
)

// How much of the phase circle is drawn depends on the count.
const (
	maxNumbered = 40   // collisions that each get a number, if they lie apart
	maxMarked   = 100  // that each get a marker, and need no closer look at the end
	maxChords   = 1000 // that each get a chord
	lastHops    = 6    // collisions in the closer look

	leastEndZone = 0.03 // the least θ at which that is wide enough to see
)

// Phase draws the velocities (√M·V, √m·v) hopping round their circle of
// constant energy, until they reach the region where the collisions end. Past
// 100 collisions, a second panel has the last few. Past 1000, the chords merge
// into a band, on which every 10^j-th is marked. With losses the points spiral
// in, and there is no second panel. If neither block moves, the error matches
// [collide.ErrInvalid].
//
// The work grows with the length of N, not with the count. If it is estimated to
// pass the budget, the error is a [*collide.BudgetError]. A budget of 0 means no
// limit, where [collide.Cost.Within] would take it to allow nothing. Progress may be nil.
func Phase(ctx context.Context, s collide.System, budget collide.Cost, progress collide.Progress) (*Figure, error) {
	m, err := newMotion(ctx, s, maxMilestones/3, DrawCost, budget, progress)
	if err != nil {
		return nil, err
	}
	if m.Speed.Sign() == 0 {
		return nil, meaningless("neither block moves, so their velocities have no circle; the setup figure shows them")
	}
	circle := m.phaseCircle()
	var plotted []collide.State
	if m.atMost(maxChords) {
		plotted, err = m.addChords(ctx, circle)
	} else {
		plotted, err = m.addBand(ctx, circle)
	}
	if err != nil {
		return nil, err
	}
	panels, subtitle := []*Panel{circle}, " 𝐸 is the energy at the start."
	if s.Elastic() {
		subtitle = fmt.Sprintf(" 𝐸 is the energy. Two hops turn the point by 2θ, where %s.", unbroken("θ = arctan(1/𝑁)"))
		if !m.atMost(maxMarked) {
			circle.Title.Text, circle.share = "All the collisions", 1.3
			panels = append(panels, m.phaseEnd(plotted[len(plotted)-lastHops-1:]))
		}
	}
	f := newFigure(m.PhaseCaption(), m.summary()+subtitle, panels...)
	f.record("collision", "kind", "heavy_v", "light_v", "x", "y")
	for _, state := range plotted {
		f.recordLater(func() []string {
			at := m.phasePoint(state)
			return []string{scene.CountText(state.Collision), string(state.Kind), state.HeavyV.String(), state.LightV.String(), cell(at.X), cell(at.Y)}
		})
	}
	return f, nil
}

// A meaningless error says why a system has no such figure.
type meaningless string

func (e meaningless) Error() string { return string(e) }
func (e meaningless) Unwrap() error { return collide.ErrInvalid }

func (m *motion) phasePoint(s collide.State) plotter.XY {
	x, y := m.Phase(s)
	return plotter.XY{X: x, Y: y}
}

// phaseCircle returns the panel without its collisions.
func (m *motion) phaseCircle() *Panel {
	heavy, light := scene.Names(m.System)
	p := newPanel(heavy+": √𝑀·𝑉 / √(2𝐸)", light+": √𝑚·𝑣 / √(2𝐸)")
	p.equal, p.grid.Horizontal.Color = true, nil
	p.setX(-1.32, 1.28)
	p.setY(-1.18, 1.34)
	if m.Theta > leastEndZone {
		p.add(endRegion(sector(1.12, 0, m.Theta)))
	}
	p.add(Series{Points: arc(1, 0, 2*math.Pi), Line: solid(grey, 0.6)})
	return p
}

// endRegion is where 0 ≤ v ≤ V, so that nothing meets again.
func endRegion(outline plotter.XYs) Series {
	return Series{Name: "end zone", Points: outline, Fill: theme.EndZone}
}

// hops joins each point to the next, in the style of the collision that leads there.
func hops(states []collide.State, point func(collide.State) plotter.XY, width vg.Length) (block, wall Series) {
	block, wall = Series{Name: "block hit", Line: solid(theme.BlockHit, width)}, Series{Name: "wall hit", Line: dashed(theme.WallHit, width)}
	for i, s := range states[1:] {
		if s.Kind == collide.Block {
			block.stroke(point(states[i]), point(s))
		} else {
			wall.stroke(point(states[i]), point(s))
		}
	}
	return block, wall
}

func dots(states []collide.State, point func(collide.State) plotter.XY, radius vg.Length) Series {
	series := Series{Marker: dot(ink).marker(radius)}
	for _, s := range states {
		series.Points = append(series.Points, point(s))
	}
	return series
}

// addChords draws every collision that is shown.
func (m *motion) addChords(ctx context.Context, p *Panel) ([]collide.State, error) {
	states, err := m.all(ctx)
	if err != nil {
		return nil, err
	}
	count := len(states) - 1
	block, wall := hops(states, m.phasePoint, vg.Length(max(0.25, min(36/float64(count), 1))))
	if count <= scene.Few {
		block.arrows, wall.arrows = midway, midway
	}
	if m.Stops {
		m.addRemainder(p, states[count-1:])
	}
	if count > maxMarked { // hairlines of two colours would blur into grey
		p.add(Series{Name: "one chord for each collision", Points: append(block.Points, wall.Points...), Line: block.Line})
		m.addEnds(p, states[0], states[count])
		return states, nil
	}
	p.addSome(block)
	p.addSome(wall)
	if m.System.Elastic() && count >= 2 {
		m.addTurn(p, states)
	}
	marked := dots(states, m.phasePoint, 1.6)
	if count > scene.Few {
		marked.Marker.Radius, marked.spacing = 1.3, 2
	}
	p.add(marked)
	m.number(p, states)
	return states, nil
}

// addRemainder joins the last two states shown to the origin, between the lines
// that the points after them keep to.
func (m *motion) addRemainder(p *Panel, last []collide.State) {
	outline := plotter.XYs{m.phasePoint(last[0]), {}, m.phasePoint(last[1])}
	if math.Hypot(outline[0].X, outline[0].Y) > 0.05 {
		p.add(Series{Name: "the rest, merged", Points: outline, Fill: theme.Chords, Line: solid(theme.BlockHit, 0.6)})
	}
}

// number labels the start, the end, and as many collisions between as can be told apart.
func (m *motion) number(p *Panel, states []collide.State) {
	count := len(states) - 1
	taken := plotter.XYs{m.phasePoint(states[0])}
	p.note(taken[0], outward(taken[0]), ink, "start")
	order := slices.Concat(states[max(1, count):], states[1:max(1, count)]) // the last matters most
	if m.Stops {
		taken, order = append(taken, m.addRest(p)), states[1:]
	}
	for _, s := range order {
		at, n := m.phasePoint(s), int(s.Collision.Int64())
		crowded := slices.ContainsFunc(taken, func(other plotter.XY) bool { return math.Hypot(at.X-other.X, at.Y-other.Y) < 0.09 })
		if !m.System.Elastic() && count > scene.Few { // inside the circle there is less room
			crowded = crowded || math.Abs(at.Y) < 0.2
		}
		if !m.Stops && (count <= scene.Few || n == count) || !crowded && (count <= maxNumbered || n%10 == 0 || m.Stops && n < 5) {
			p.note(at, outward(at), ink, ordinal(s.Collision))
			taken = append(taken, at)
		}
	}
}

// addTurn marks the arc between two points that are two hops apart, near the top.
func (m *motion) addTurn(p *Panel, states []collide.State) {
	var from, to plotter.XY
	for i := 2; i < len(states); i++ {
		if a, b := m.phasePoint(states[i-2]), m.phasePoint(states[i]); i == 2 || a.Y+b.Y > from.Y+to.Y+1e-9 {
			from, to = a, b
		}
	}
	start := math.Atan2(from.Y, from.X)
	turn := math.Copysign(2*m.Theta, from.X*to.Y-from.Y*to.X)
	p.add(Series{Points: plotter.XYs{from, {}, to}, Line: dotted(ink, 0.6)})
	p.add(Series{Points: arc(1, start, start+turn), Line: solid(ink, 1.8)})
	middle := polar(1, start+turn/2)
	label := note{at: middle, side: outward(middle), color: ink, text: "2θ"}
	if !m.atMost(scene.Few) {
		label.apart = 12
	}
	p.notes = append(p.notes, label)
}

func (m *motion) addEnds(p *Panel, first, last collide.State) {
	start, end := m.phasePoint(first), m.phasePoint(last)
	p.add(Series{Points: plotter.XYs{start}, Marker: dot(ink).marker(1.6)})
	if p.note(start, outward(start), ink, "start"); m.Stops {
		m.addRest(p)
		return
	}
	p.add(Series{Points: plotter.XYs{end}, Marker: dot(ink).marker(1.6)})
	p.note(end, rightOf, ink, "end")
}

// addRest marks the origin, where a run that stops is seen to end.
func (m *motion) addRest(p *Panel) (origin plotter.XY) {
	text := "end"
	if m.Collapses {
		text = "collapse"
	}
	p.add(Series{Points: plotter.XYs{origin}, Marker: dot(ink).hollow(2.4)})
	p.note(origin, plotter.XY{X: 1, Y: -1}, ink, text)
	return origin
}

// addBand fills what the chords would, and marks the milestones' chords.
func (m *motion) addBand(ctx context.Context, p *Panel) ([]collide.State, error) {
	states, err := m.upTo(ctx, new(big.Int), 1)
	if err != nil {
		return nil, err
	}
	end, err := m.upTo(ctx, m.Shown, lastHops+1)
	if err != nil {
		return nil, err
	}
	outline, err := m.bandOutline(ctx, states[0])
	if err != nil {
		return nil, err
	}
	p.add(Series{Name: "chords, merged", Points: outline, Fill: theme.Chords, Line: solid(theme.BlockHit, 0.6)})

	milestones, power := m.milestones()
	marks := Series{Name: "every " + milestoneName(1, power) + "th", Line: solid(grey, 0.4)}
	labelled := Series{Marker: dot(ink).marker(1.3)}
	every := 10 * (1 + len(milestones)/50)
	for i, n := range milestones {
		if n.Cmp(end[0].Collision) >= 0 {
			break
		}
		hop, err := m.upTo(ctx, n, 2)
		if err != nil {
			return nil, err
		}
		at := m.phasePoint(hop[1])
		marks.stroke(m.phasePoint(hop[0]), at)
		if (i+1)%every == 0 && math.Abs(at.Y) > 0.3 {
			p.note(at, outward(at), ink, milestoneName(i+1, power))
			labelled.Points = append(labelled.Points, at)
		}
		states = append(states, hop[1])
	}
	p.add(marks)
	p.add(labelled)
	m.addEnds(p, states[0], end[lastHops])
	return append(states, end...), nil
}

// bandOutline goes round the ends of all the chords. With losses it follows a
// sample of them, which is denser at the start, where the light block gathers speed.
func (m *motion) bandOutline(ctx context.Context, start collide.State) (plotter.XYs, error) {
	if first := m.phasePoint(start); m.System.Elastic() {
		angle := math.Atan2(math.Abs(first.Y), first.X)
		return append(arc(1, -angle, angle), polar(1, -angle)), nil
	}
	const samples = 60
	var upper, lower plotter.XYs
	for i := int64(0); i <= samples; i++ {
		n := new(big.Int).Mul(plus(m.Shown, -1), big.NewInt(i*i))
		hop, err := m.upTo(ctx, plus(n.Quo(n, big.NewInt(samples*samples)), 1), 2)
		if err != nil {
			return nil, err
		}
		a, b := m.phasePoint(hop[0]), m.phasePoint(hop[1])
		if a.Y < b.Y {
			a, b = b, a
		}
		upper, lower = append(upper, a), append(lower, b)
	}
	if m.Stops {
		upper = append(upper, plotter.XY{})
	}
	slices.Reverse(lower)
	return slices.Concat(upper, lower, upper[:1]), nil
}
