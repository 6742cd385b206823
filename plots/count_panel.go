package plots

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"example.com/galperin/internal/bigpow"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// A ruler places numbers of any size along an axis.
type ruler struct {
	log        bool
	origin     rational.Number // is taken off first, if the numbers are too alike to tell apart
	originName string
	scale      scale
}

// newRuler labels an axis that will hold from..to.
func newRuler(axis *plot.Axis, quantity string, from, to rational.Number, log bool) ruler {
	r := ruler{log: log && from.Sign() > 0 && to.Log10()-from.Log10() >= 1}
	if axis.Label.Text = quantity; r.log {
		logAxis(axis)
		return r
	}
	width := new(big.Rat).Sub(to.Rat(), from.Rat())
	size := max(from.Log10(), to.Log10())
	if width.Sign() > 0 && rational.FromRat(width).Log10() < size-3 {
		r.origin, r.originName = from, "the least"
		for _, end := range []rational.Number{to, from} {
			if short := end.Round(9); short.Cmp(end) == 0 {
				r.origin, r.originName = end, minus(typesetNumber(short.String()))
			}
		}
		quantity = strings.Replace(fmt.Sprintf("(%s − %s)", quantity, r.originName), "− −", "+ ", 1)
	}
	r.scale = scaleFor(4, r.float(from), r.float(to))
	axis.Label.Text = r.scale.label(quantity)
	return r
}

func (r ruler) float(x rational.Number) *big.Float {
	if r.origin.Sign() == 0 {
		return x.Enclose(64).Mid()
	}
	rest := new(big.Rat).Sub(x.Rat(), r.origin.Rat())
	return scene.Quotient(rest.Num(), rest.Denom())
}

func (r ruler) place(x rational.Number) float64 {
	if r.log {
		return x.Log10()
	}
	return r.scale.of(r.float(x))
}

// spell writes a number to five digits of its distance from the origin.
func (r ruler) spell(x rational.Number) string {
	if r.origin.Sign() == 0 {
		return minus(typesetNumber(x.Round(5).String()))
	}
	rest, sign := r.float(x), " + "
	if rest.Sign() < 0 {
		sign = " − "
	}
	return r.originName + sign + numtext.Power(numtext.Log10(rest), 5)
}

// figure has all but the data.
func (c *counts) figure() *Figure {
	first, last := c.points[0], c.points[len(c.points)-1]
	p, title, fixed := c.panel(), "The count against the "+c.Label, []string{}
	if strings.HasPrefix(c.Label, "𝑁") {
		title = "The count against " + c.Label
	}
	for clause := range strings.SplitSeq(conditions(first.system), ", ") {
		if !c.massesVary() || !strings.Contains(clause, "𝑁") && !strings.Contains(clause, "𝑀") {
			if slices.Contains(strings.Split(conditions(last.system), ", "), clause) {
				fixed = append(fixed, clause)
			}
		}
	}
	subtitle := "A block of mass 𝑀 strikes one of mass 𝑚 beside a wall, with " + unbroken("𝑀/𝑚 = 𝑁²")
	if !c.massesVary() {
		subtitle, fixed = strings.Join(fixed, ", "), nil
	}
	subtitle = strings.Join(append([]string{subtitle}, fixed...), ", ") + "."
	switch {
	case !slices.ContainsFunc(c.points, func(p counted) bool { return !p.endless() }):
		title = "The collisions are endless at every value"
	case c.leaves:
		title = "The count rises without bound where collapse begins"
	case c.rounded():
		wrong := len(slices.DeleteFunc(slices.Clone(c.points), counted.right))
		title = fmt.Sprintf("%s miscounts at %s of the %s values", c.methodName(), numtext.Grouped(wrong), numtext.Grouped(len(c.points)))
	case c.followsPi():
		title = "The count climbs in steps beside π𝑁"
	}
	return newFigure(title, subtitle, p)
}

func (p counted) right() bool { return p.endless() || p.count != nil && p.count.Cmp(p.certified) == 0 }

// methodName leaves out a precision that varies.
func (c *counts) methodName() string {
	m := c.points[0].method
	if last := c.points[len(c.points)-1].method; m.Name() != last.Name() {
		m.Bits, m.ExponentBits = 0, 0
	}
	return m.Name()
}

func (c *counts) massesVary() bool {
	first, last := c.points[0].system, c.points[len(c.points)-1].system
	if first.CheckRational() != nil || last.CheckRational() != nil {
		return first.Log10N() != last.Log10N()
	}
	return rational.FromFraction(first.Ratio()).Cmp(rational.FromFraction(last.Ratio())) != 0
}

// followsPi reports whether πN applies, and can be placed on the axis.
func (c *counts) followsPi() bool {
	return c.massesVary() && c.points[0].system.IsTextbook() && c.up.origin.Sign() == 0
}

func (c *counts) panel() *Panel {
	p := newPanel("", "")
	p.aspect = 0.65
	from, to := c.points[0].value, c.points[len(c.points)-1].value
	across := newRuler(&p.X, c.Label, from, to, c.Log)
	up := newRuler(&p.Y, "collisions", rational.FromInt(c.low), rational.FromInt(c.high), across.log && c.massesVary())
	if !up.log && up.scale.name == "" && (up.origin.Sign() == 0 || up.origin.Cmp(rational.FromInt(c.low)) == 0) {
		wholeAxis(&p.Y)
	}
	if !across.log && across.scale.name == "" && across.origin.Sign() == 0 && from.Sign() >= 0 && !slices.ContainsFunc(c.Values, isFraction) {
		wholeAxis(&p.X)
	}
	c.across, c.up = across, up
	height := func(n *big.Int) float64 { return up.place(rational.FromInt(n)) }
	top, span := 1.1*height(c.high), height(c.high)-height(c.low)
	left, right := across.place(from), across.place(to)

	var (
		stairs  = Series{Name: "certified count", Line: solid(theme.Blue, 1.1)}
		dots    = Series{Marker: dot(theme.Blue).marker(1.6)}
		endless = Series{Name: "endless collisions", Fill: theme.Tint(theme.Vermilion, 0.18)}
		wrong   = Series{Name: c.methodName() + ", where it is wrong", Marker: dot(theme.Vermilion).cross(2.4)}
		unended = Series{Name: c.methodName() + " does not end", Marker: dot(ink).hollow(2.8)}
	)
	points := slices.Concat(c.points, c.edges)
	if c.edges != nil {
		slices.SortStableFunc(points, func(a, b counted) int { return a.value.Cmp(b.value) })
	}
	var before plotter.XY // the last point that was drawn
	for i, point := range points {
		at := plotter.XY{X: across.place(point.value)}
		turns := i > 0 && point.endless() != points[i-1].endless()
		if turns {
			p.add(Series{Points: plotter.XYs{{X: at.X}, {X: at.X, Y: top}}, Line: dashed(theme.Vermilion, 0.9)})
			side := map[bool]plotter.XY{false: rightOf, true: {X: -1}}[point.endless()]
			p.note(plotter.XY{X: at.X, Y: 0.9 * top}, side, ink, "collapse begins at\n"+across.spell(point.value))
		}
		if point.endless() {
			if i == 0 || turns {
				stairs.Points, endless.Points = append(stairs.Points, gap()), append(endless.Points, at, plotter.XY{X: at.X, Y: top})
			}
			if i+1 == len(points) || !points[i+1].endless() {
				endless.Points = append(endless.Points, plotter.XY{X: at.X, Y: top}, at, gap())
			}
			continue
		}
		if at.Y = height(point.certified); len(c.edges) > 0 {
			at.Y = min(at.Y, 2*top)
		}
		switch {
		case point.count == nil:
			unended.Points = append(unended.Points, at)
		case !point.right():
			wrong.Points = append(wrong.Points, plotter.XY{X: at.X, Y: height(point.count)})
		}
		// A step is put halfway between two values. One too small to see is left to the next.
		if i > 0 && !turns {
			if i+1 < len(points) && at.X-before.X < (right-left)/2000 && math.Abs(at.Y-before.Y) < span/2000 {
				continue
			}
			middle := (before.X + at.X) / 2
			stairs.Points = append(stairs.Points, plotter.XY{X: middle, Y: before.Y}, plotter.XY{X: middle, Y: at.Y})
		}
		stairs.Points, before = append(stairs.Points, at), at
	}
	for _, point := range c.points {
		if len(c.points) <= maxDots && !point.endless() {
			dots.Points = append(dots.Points, c.place(point))
		}
	}
	if endless.Points != nil {
		p.setY(0, top)
		p.addBehind(endless)
	} else if plus(c.low, 3).Cmp(c.high) > 0 && !up.log && up.scale.name == "" && !c.followsPi() {
		p.setY(height(plus(c.low, -1)), height(plus(c.high, 1)))
	}
	p.addSome(stairs)
	if c.followsPi() {
		p.add(Series{Name: "π𝑁", Points: c.piN(), Line: dashed(theme.Orange, 0.8)})
	}
	p.addSome(dots)
	p.addSome(wrong)
	p.addSome(unended)
	return p
}

func (c *counts) place(p counted) plotter.XY {
	return plotter.XY{X: c.across.place(p.value), Y: c.up.place(rational.FromInt(p.certified))}
}

// piN returns the curve of πN, at a few hundred of the values at most.
func (c *counts) piN() (curve plotter.XYs) {
	for i, point := range c.points {
		if i%(1+len(c.points)/200) == 0 || i+1 == len(c.points) {
			y := point.system.Log10N() + math.Log10(math.Pi)
			if !c.up.log {
				y = c.up.scale.of(bigpow.Exp10(y))
			}
			curve = append(curve, plotter.XY{X: c.across.place(point.value), Y: y})
		}
	}
	return curve
}

func isFraction(x rational.Number) bool {
	_, whole := x.Int()
	return !whole
}
