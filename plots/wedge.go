package plots

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/numtext"
)

// maxInFan is the most collisions whose real path can be made out within the fan.
const maxInFan = 6

// Wedge draws the picture that explains π. The two positions are one point,
// which bounces in a wedge of angle θ = arctan(1/N). Mirroring the wedge at each
// bounce makes the path straight, and it crosses each multiple of θ short of a half
// turn. Past 100 collisions, only every 10^j-th wedge is drawn, and a second
// panel has the last few at their true angle.
//
// With losses, or with no collision, there is no such picture, and the error matches
// [collide.ErrInvalid]. The budget and the progress are as for [Phase].
func Wedge(ctx context.Context, s collide.System, budget collide.Cost, progress collide.Progress) (*Figure, error) {
	if !s.Elastic() {
		return nil, meaningless("with losses the mirrored path is not straight, so the wedge explains nothing; the phase and positions figures show losses")
	}
	m, err := newMotion(ctx, s, 1, DrawCost, budget, progress)
	if err != nil {
		return nil, err
	}
	if !m.Unfolds() {
		return nil, meaningless("this start has no collision, so there is nothing to unfold; the positions figure shows it")
	}
	var states []collide.State
	if m.atMost(maxMilestones) {
		states, err = m.all(ctx)
	} else {
		states, err = m.upTo(ctx, m.Count, 1)
	}
	if err != nil {
		return nil, err
	}
	fan := m.newFan()
	whole := fan.panel()
	panels := []*Panel{whole}
	switch {
	case m.atMost(maxInFan):
		whole.add(Series{Name: "real path", Points: fan.realPath(states, fan.unfoldedFirstWedge), Line: dotted(theme.Green, 1)})
	case m.atMost(maxMilestones):
		whole.Title.Text = "The wedge and its mirror images"
		panels = append(panels, fan.realWedge(states))
	default:
		whole.Title.Text = "Only every " + milestoneName(1, fan.power) + "th side is drawn"
		whole.add(Series{Name: "magnified", Points: plotter.XYs{{X: -fan.radius}}, Marker: dot(ink).hollow(3)})
		panels = append(panels, m.lastWedges(states[0]))
	}
	subtitle := fmt.Sprintf("%s The blocks bounce in a wedge of angle %s. Mirrored at each bounce, the path is straight.",
		m.summary(), unbroken("θ = arctan(1/𝑁)")+" "+unbroken("≈ "+numtext.Power(m.logTheta(), 4)))
	if !fan.holds(big.NewInt(1)) || !fan.holds(m.Count) {
		subtitle += " It crosses the flattest sides further out."
	}
	f := newFigure(m.WedgeCaption(), subtitle, panels...)
	f.tall = true
	f.record("collision", "angle")
	for _, n := range fan.rays {
		f.recordLater(func() []string { return []string{bigmul.Decimal(n), cell(m.SideAngle(n))} })
	}
	return f, nil
}

func (m *motion) logTheta() float64 {
	if m.Theta < 1e-9 {
		return -m.System.Log10N()
	}
	return math.Log10(m.Theta)
}

// A fan is the wedge and its mirror images, cut off at a radius. Its unit is the
// straight path's distance from the corner.
type fan struct {
	*motion
	radius float64
	rays   []*big.Int // the collisions whose sides are drawn
	power  int        // they are the multiples of 10^power
}

// newFan takes in every crossing of a short run, unless the others would then be too small to see.
func (m *motion) newFan() fan {
	const usual, most = 3.5, 9
	f := fan{motion: m, radius: usual}
	if f.rays, f.power = m.milestones(); m.atMost(scene.Few) {
		f.radius = 2.5
		for _, n := range f.rays {
			if needed := 1.1 / math.Sin(m.SideAngle(n)); 0 < needed && needed < most {
				f.radius = max(f.radius, needed)
			}
		}
	}
	return f
}

// holds reports whether the path crosses a collision's side within the fan.
func (f fan) holds(n *big.Int) bool { return f.radius*math.Sin(f.SideAngle(n)) >= 1 }

// sides returns empty series for the two sides of the wedge and their mirror
// images. Collision n is on the one at index n mod 2.
func (m *motion) sides() [2]Series {
	wall, blocks := Series{Name: "wall", Line: dashed(theme.WallHit, 0.6)}, Series{Name: "blocks touch", Line: solid(theme.BlockHit, 0.6)}
	if m.System.First() == collide.Wall {
		return [2]Series{blocks, wall}
	}
	return [2]Series{wall, blocks}
}

// unit is the fan's unit of length.
func (f fan) unit() *big.Float { return scene.Times(f.Burst, f.Speed) }

// positionLabels name the axes of the real wedge.
func (f fan) positionLabels() (x, y string) {
	heavy, light := scene.Names(f.System)
	x, y = "𝑁 × "+heavy+"’s position", light+"’s position"
	if unit := numtext.Power(numtext.Log10(f.unit()), 3); unit != "1" {
		return x + " / " + unit, y + " / " + unit
	}
	return x, y
}

func (f fan) panel() *Panel {
	p := newPanel("along the straight path", "across it")
	if f.Parallel() {
		p.X.Label.Text, p.Y.Label.Text = f.positionLabels()
	}
	p.equal, p.share, p.grid.Horizontal.Color = true, 2.1, nil
	first := f.SideAngle(new(big.Int))
	p.setX(-1.32*f.radius, 1.22*f.radius)
	p.setY(f.radius*(math.Sin(max(-math.Pi/2, min(0, first)))-0.05), 1.17*f.radius)

	var (
		mirrored  = Series{Fill: theme.Tint(grey, 0.09)}
		lines     = f.sides()
		crossings = Series{Name: "collision", Marker: dot(ink).marker(1.5)}
		previous  = first
		pathWidth = vg.Length(1.2)
	)
	if f.power > 0 {
		lines[0], crossings.Name = Series{Line: solid(grey, 0.4)}, "every "+milestoneName(1, f.power)+"th collision"
	}
	if len(f.rays) > scene.Few {
		crossings.Marker.Radius, pathWidth = 1.1, 0.95
	}
	lines[0].stroke(plotter.XY{}, polar(f.radius, first))
	for i, n := range f.rays {
		angle := f.SideAngle(n)
		if i%2 == 0 {
			mirrored.Points = append(append(mirrored.Points, sector(f.radius, previous, angle)...), gap())
		}
		lines[n.Bit(0)].stroke(plotter.XY{}, polar(f.radius, angle))
		if f.holds(n) {
			crossings.Points = append(crossings.Points, plotter.XY{X: 1 / math.Tan(angle), Y: 1})
		}
		previous = angle
	}
	p.add(mirrored)
	if f.power == 0 {
		p.add(Series{Name: "real wedge", Points: sector(f.radius, first, first+f.Theta), Fill: theme.RealWedge})
		p.add(lines[1])
		f.markAngle(p)
	}
	p.add(lines[0])
	p.add(Series{Points: append(arc(f.radius, first, math.Pi), plotter.XY{}), Line: solid(grey, 0.4)})
	start, tip := plotter.XY{X: max(p.X.Min, min(f.Along(new(big.Rat)), p.X.Max)), Y: 1}, plotter.XY{X: p.X.Min, Y: 1}
	p.add(Series{Name: "straight path", Points: plotter.XYs{start, tip}, Line: solid(ink, pathWidth)})
	p.add(Series{Points: plotter.XYs{{X: min(start.X, -f.radius), Y: 1}, tip}, Line: solid(ink, pathWidth), arrows: midway})
	p.addSome(crossings)
	f.nameSides(p)
	return p
}

// markAngle shows θ in the wedge that is nearest to upright, where no path runs.
func (f fan) markAngle(p *Panel) {
	if f.Theta < 0.15 {
		return
	}
	first := f.SideAngle(new(big.Int))
	from := first + f.Theta*max(0, min(math.Floor((math.Pi/2-first)/f.Theta), float64(len(f.rays)-1)))
	p.add(Series{Points: arc(0.92*f.radius, from, from+f.Theta), Line: solid(ink, 0.8)})
	middle := from + f.Theta/2
	p.note(polar(0.92*f.radius, middle), polar(-1, middle), ink, "θ")
}

// nameSides labels the rim. A side has the number of its collision if every
// crossing is in the picture, and otherwise its angle or its own number.
func (f fan) nameSides(p *Panel) {
	numbered := f.atMost(scene.Few) && f.holds(big.NewInt(1)) && f.holds(f.Count)
	every, last := 1, len(f.rays)
	for _, stride := range []int{1, 2, 5, 10, 20, 50} {
		gap := f.SideAngle(f.rays[min(stride, last-1)]) - f.SideAngle(f.rays[0])
		if every = stride; f.atMost(scene.Few) || gap > 0.4 && (f.Parallel() && f.power < 3 || gap > 0.75) {
			break
		}
	}
	for i := last; i > 0; i-- {
		rim, name := polar(f.radius, f.SideAngle(f.rays[i-1])), milestoneName(i, f.power)
		switch {
		case f.power == 0 && i == last:
		case i%every != 0, f.power == 0 && last-i < every/2, f.power > 0 && rim.Y < 0.45*f.radius:
			continue
		}
		switch {
		case numbered:
		case !f.Parallel():
			name = "side " + name
		case name == "1":
			name = "θ"
		default:
			name += " θ"
		}
		p.note(rim, outward(rim), ink, name)
	}
}

// realPath returns the bouncing path within the fan, placed by a function of its
// distance from the corner and its angle from the wall.
func (f fan) realPath(states []collide.State, place func(radius, angle float64) plotter.XY) (path plotter.XYs) {
	unit := f.unit()
	for i, s := range states {
		// Each flight is part of a line at a distance of 1 from the corner, and
		// is measured along that line from its nearest point.
		from, to := -f.Along(s.Time.Rat()), math.Inf(1)
		if i+1 < len(states) {
			to = -f.Along(states[i+1].Time.Rat())
		}
		reach := math.Sqrt(f.radius*f.radius - 1)
		if from, to = max(from, -reach), min(to, reach); from >= to {
			continue
		}
		heading := f.phasePoint(s)
		turning := new(big.Float).Sub(scene.Times(scene.Times(f.N, f.Float(s.HeavyX)), big.NewFloat(heading.Y)), scene.Times(f.Float(s.LightX), big.NewFloat(heading.X)))
		side := math.Copysign(1, scene.Float64(scene.Over(turning, unit)))
		for _, along := range []float64{from, to} {
			x, y := side*heading.Y+along*heading.X, -side*heading.X+along*heading.Y
			path = append(path, place(math.Hypot(x, y), math.Atan2(y, x)))
		}
	}
	return path
}

// unfoldedFirstWedge places a point of the real wedge in the fan.
func (f fan) unfoldedFirstWedge(radius, angle float64) plotter.XY {
	if f.System.First() == collide.Wall {
		angle = f.Theta - angle
	}
	return polar(radius, f.SideAngle(new(big.Int))+angle)
}

// realWedge is the first wedge alone, larger, with the path that bounces in it.
func (f fan) realWedge(states []collide.State) *Panel {
	x, _ := f.positionLabels()
	p := newPanel(x, "light")
	p.Title.Text, p.equal, p.stretches, p.grid.Horizontal.Color = "The real wedge", true, true, nil
	corner := polar(f.radius, f.Theta)
	top := max(0.3, math.Ceil(10*corner.Y)/10)
	p.Y.Tick.Marker = plot.ConstantTicks{{Label: "0"}, {Value: top, Label: cell(top)}}
	p.setX(0, f.radius)
	p.setY(-0.04*top, top)
	p.add(Series{Points: sector(f.radius, 0, f.Theta), Fill: theme.RealWedge})
	for _, side := range f.sides() {
		if side.Points = (plotter.XYs{{}, corner}); side.Name == "wall" {
			side.Points[1] = plotter.XY{X: f.radius}
		}
		p.add(side)
	}
	p.add(Series{Name: "real path", Points: f.realPath(states, polar), Line: solid(ink, 0.35)})
	return p
}
