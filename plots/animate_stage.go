package plots

import (
	"cmp"
	"context"
	"image/color"
	"math"
	"math/big"
	"slices"
	"strconv"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/plots/internal/page"
	"example.com/galperin/rational"
)

// The stage is laid out in points, and scaled to the width in pixels.
const (
	stageWidth, stageHeight vg.Length = 480, 204

	stageMargin   vg.Length = 10
	wallX, floorY vg.Length = 20, 40
	floorEnd      vg.Length = 304 // where the floor stops
	unitGap       vg.Length = 58  // a distance of 1, unmagnified

	circleX, circleY, circleRadius vg.Length = 394, 102, 74
)

// A stage draws the frames of one motion.
type stage struct {
	*motion
	shots                []shot
	chords               []collide.State // the state after each collision that is shown, or nil for a band
	lightSide, heavySide vg.Length
}

// A shot is what one frame shows.
type shot struct {
	moment
	logSlowdown float64 // log₁₀ of the seconds of film for a unit of time
	blurred     bool    // the light block is too quick for the frames
}

// newStage finds the frames of a film of so many seconds, or of as many as it needs.
func newStage(ctx context.Context, m *motion, seconds float64, progress collide.Progress) (s *stage, err error) {
	frames := int(math.Round(framesPerSecond * cmp.Or(seconds, m.Seconds())))
	m.meter = schedule.NewMeter(float64(2*(frames+1)), progress) // to find each frame, and to draw it

	shots := make([]shot, frames+1)
	for i := range shots {
		if shots[i].moment, err = m.atTime(ctx, m.Time(float64(i)/float64(frames))); err != nil {
			return nil, err
		}
	}
	for i := range shots {
		elapsed := new(big.Float).Sub(shots[max(i, 1)].offset, shots[max(i, 1)-1].offset)
		shots[i].logSlowdown = -numtext.Log10(elapsed) - math.Log10(framesPerSecond)
		const around = 4 // frames each way, so that the blur does not flicker
		before, after := shots[max(i-around, 0)].Collision, shots[min(i+around, frames)].Collision
		shots[i].blurred = shots[i].Kind != collide.Collapse && (after == nil || after.Cmp(plus(before, around)) > 0)
	}
	light, heavy := scene.Sides(m.System)
	s = &stage{motion: m, shots: shots, lightSide: unitGap * vg.Length(light), heavySide: unitGap * vg.Length(heavy)}
	if m.atMost(maxChords) {
		s.chords, err = m.all(ctx)
	}
	return s, err
}

// layer returns a page with only what paint draws on it.
func layer(paint func(draw.Canvas)) *page.Page {
	p := page.New(stageWidth, stageHeight)
	paint(draw.NewCanvas(p, stageWidth, stageHeight))
	return p
}

func fillBox(c draw.Canvas, fill color.Color, x, y, width, height vg.Length) {
	c.SetColor(fill)
	c.Fill(vg.Rectangle{Min: vg.Point{X: x, Y: y}, Max: vg.Point{X: x + width, Y: y + height}}.Path())
}

// onCircle places points of the phase plane.
func onCircle(points ...plotter.XY) []vg.Point {
	placed := make([]vg.Point, len(points))
	for i, p := range points {
		placed[i] = vg.Point{X: circleX + circleRadius*vg.Length(p.X), Y: circleY + circleRadius*vg.Length(p.Y)}
	}
	return placed
}

// drawBackdrop draws what never moves.
func (s *stage) drawBackdrop(c draw.Canvas) {
	heading := lettering(10, grey)
	write := func(y vg.Length, text string) {
		heading.Font.Size *= min(1, (floorEnd-stageMargin)/heading.Width(text))
		c.FillText(heading, vg.Point{X: stageMargin, Y: y}, text)
	}
	if write(stageHeight-15, masses(s.System)); !s.System.IsTextbook() {
		write(stageHeight-27, typesetNumbers(s.System.Setup().String()))
	}
	c.FillText(lettering(10, grey), vg.Point{X: stageMargin, Y: stageHeight - 44}, "collisions so far")
	fillBox(c, theme.Wall, stageMargin, floorY-3, wallX-stageMargin, 78)
	fillBox(c, theme.Wall, stageMargin, floorY-3, floorEnd-stageMargin, 3)

	c.FillText(centred(lettering(10, grey)), vg.Point{X: circleX, Y: stageHeight - 15}, "velocities (√𝑀·𝑉, √𝑚·𝑣)")
	var key []*Series
	if s.Theta > leastEndZone {
		zone := endRegion(sector(1.1, 0, s.Theta))
		c.FillPolygon(zone.Fill, onCircle(zone.Points...))
		key = append(key, &zone)
	}
	if s.atMost(maxMarked) {
		block, wall := hops(s.chords[:1], s.phasePoint, 1)
		key = append(key, &block, &wall)
	}
	newLegend(key, lettering(8, ink), stageWidth).draw(c, vg.Point{X: circleX - circleRadius - 10, Y: 17})
	c.StrokeLines(solid(theme.Tint(ink, 0.2), 0.5), onCircle(polar(-1.1, 0), polar(1.1, 0)), onCircle(polar(-1.05, math.Pi/2), polar(1.05, math.Pi/2)))
	c.StrokeLines(solid(grey, 0.8), onCircle(arc(1, 0, 2*math.Pi)...))
}

// drawNewChords adds to the backdrop the collisions between two frames, in the styles of [Phase].
func (s *stage) drawNewChords(c draw.Canvas, before, now shot) {
	shown := func(n *big.Int) bool { return n != nil && n.Cmp(s.Shown) <= 0 }
	if s.chords == nil || !shown(before.Collision) {
		s.drawNewBand(c, before, now)
		return
	}
	states := s.chords[before.Collision.Int64():]
	if shown(now.Collision) {
		states = states[:1+now.Collision.Int64()-before.Collision.Int64()]
	} else {
		s.drawNewBand(c, shot{moment: moment{State: states[len(states)-1]}}, now)
	}
	block, wall := hops(states, s.phasePoint, vg.Length(max(0.3, min(30/float64(len(s.chords)), 1.2))))
	if !s.atMost(maxMarked) {
		wall.Line = block.Line
	}
	for _, series := range []Series{block, wall} {
		for hop := range slices.Chunk(series.Points, 3) {
			c.StrokeLines(series.Line, onCircle(hop[:2]...))
		}
	}
}

// drawNewBand fills the part of the circle that the chords between two frames sweep.
func (s *stage) drawNewBand(c draw.Canvas, before, now shot) {
	from, to := s.phasePoint(before.State), s.phasePoint(now.State)
	if from == to {
		return
	}
	edge := plotter.XYs{{X: from.X, Y: math.Abs(from.Y)}, {X: to.X, Y: math.Abs(to.Y)}}
	if s.System.Elastic() {
		edge = arc(1, math.Atan2(edge[0].Y, edge[0].X), math.Atan2(edge[1].Y, edge[1].X))
	}
	mirrored := slices.Clone(edge)
	for i, at := range edge {
		mirrored[len(edge)-1-i] = plotter.XY{X: at.X, Y: -at.Y}
	}
	outline := onCircle(slices.Concat(edge, mirrored)...)
	c.FillPolygon(theme.Chords, outline)
	c.StrokeLines(solid(theme.Chords, 0.8), append(outline, outline[0])) // or a seam would show
	c.StrokeLines(solid(theme.BlockHit, 0.9), onCircle(edge...), onCircle(mirrored...))
}

// drawShot draws what moves.
func (s *stage) drawShot(c draw.Canvas, now shot) {
	counter, text := bold(lettering(26, ink)), "∞, a collapse"
	if now.Collision != nil {
		text = counterText(now.Collision)
	}
	if now.Collision == nil || s.Count != nil && now.Collision.Cmp(s.Count) == 0 {
		counter.Color = theme.Blue
	}
	// The size is that at which the last count fits, so that it does not change.
	longest := max(counter.Width(text), counter.Width(counterText(cmp.Or(s.Count, s.Shown))))
	counter.Font.Size *= min(1, (floorEnd-stageMargin)/longest)
	c.FillText(counter, vg.Point{X: stageMargin, Y: stageHeight - 70}, text)

	light, heavy, logZoom := s.Gaps(now.State)
	s.drawBlocks(c, unitGap*vg.Length(light), unitGap*vg.Length(heavy), now.blurred)
	c.FillText(lettering(10, ink), vg.Point{X: stageMargin, Y: 22}, scene.Pace(now.logSlowdown))
	c.FillText(lettering(10, ink), vg.Point{X: stageMargin, Y: 8}, scene.Zoom(logZoom))
	c.FillText(lettering(10, grey), vg.Point{X: floorEnd - 72, Y: 22}, "𝑡 = "+s.timeText(now.Time))
	c.DrawGlyph(dot(ink).marker(3), onCircle(s.phasePoint(now.State))[0])
}

// drawBlocks takes each block's distance from the wall, not counting their
// widths. A blur is the range that the light block sweeps.
func (s *stage) drawBlocks(c draw.Canvas, light, heavy vg.Length, blurred bool) {
	if blurred {
		fillBox(c, theme.Swept, wallX, floorY, heavy+s.lightSide, s.lightSide)
	}
	block := func(x, side vg.Length, fill color.Color, mass string) {
		fillBox(c, fill, x, floorY, side, side)
		c.FillText(centred(lettering(12, color.White)), vg.Point{X: x + side/2, Y: floorY + side/2 - 4}, mass)
	}
	block(wallX+light, s.lightSide, theme.Light, "𝑚")
	block(wallX+heavy+s.lightSide, s.heavySide, theme.Heavy, "𝑀")
}

// counterText spells a count in full, while that can be read.
func counterText(n *big.Int) string {
	if text := n.String(); len(text) > 24 {
		return shortened(text, 54)
	}
	return grouped(n, 24)
}

func (s *stage) timeText(t rational.Number) string {
	if t.Sign() == 0 || t.Float64() < 1000 && scene.Float64(s.Unit) > 0.01 {
		return strconv.FormatFloat(t.Float64(), 'f', 3, 64)
	}
	return numtext.Power(t.Log10(), 2)
}
