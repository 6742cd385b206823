package plots

import (
	"image/color"
	"math"
	"slices"

	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/plots/internal/typeset"
)

var ink, grey, faint = theme.Ink, theme.Grey, theme.Faint

// greyOf goes halfway from a colour's lightness to its darkest primary, so that
// lines in a light hue stay strong, and tints stay pale.
func greyOf(rgb color.NRGBA) color.NRGBA {
	light := color.GrayModel.Convert(color.NRGBA{rgb.R, rgb.G, rgb.B, 0xff}).(color.Gray).Y
	level := uint8((int(light) + int(min(rgb.R, rgb.G, rgb.B))) / 2)
	return color.NRGBA{level, level, level, rgb.A}
}

// Figures are designed with their smallest text at 8 points, and zoomed as a
// whole to the page's text size.
const (
	textSize  vg.Length = 8
	labelSize vg.Length = 8.5
	titleSize vg.Length = 10.5
)

func lettering(size vg.Length, c color.Color) text.Style {
	return text.Style{Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: typeset.Handler{}}
}

func bold(style text.Style) text.Style {
	style.Font.Weight = stdfont.WeightBold
	return style
}

func centred(style text.Style) text.Style {
	style.XAlign = draw.XCenter
	return style
}

func solid(c color.Color, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width}
}

func dashed(c color.Color, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width, Dashes: []vg.Length{3.5, 2}}
}

func dotted(c color.Color, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width, Dashes: []vg.Length{1, 1.3}}
}

// A look is a colour, a marker and a pattern of dashes. No two series of a panel
// differ by colour alone, so any figure can be printed in grey.
type look struct {
	color  color.NRGBA
	shape  shape
	dashes []vg.Length
}

// dot is the look of a plain point.
func dot(c color.NRGBA) look { return look{color: c, shape: circle} }

// nthLook returns one of 36 looks. The first twelve differ in their markers.
func nthLook(i int) look {
	colors := []color.NRGBA{theme.Blue, theme.Vermilion, theme.Green, theme.Purple, theme.Orange, theme.Sky}
	shapes := []shape{circle, square, triangle, triangleDown, diamond, star}
	l := look{colors[i%6], shapes[(i+i/6)%6], [][]vg.Length{nil, {3.5, 2}, {1, 1.3}}[i/12%3]}
	l.shape.hollow = i/6%2 == 1
	return l
}

// usualModes have the first looks, in this order, in every figure.
var usualModes = []collide.Mode{collide.Rational, collide.Float64, collide.Bigfloat, collide.Float32, collide.Leap}

// looksOf gives each method a different look: the usual one of its mode, unless
// an earlier method has that, and otherwise the first that is free. So no colour
// comes twice until all have come once.
func looksOf(methods []collide.Method) []look {
	chosen := make([]int, len(methods))
	for i, m := range methods {
		if chosen[i] = slices.Index(usualModes, m.Mode); m.Formula || slices.Contains(chosen[:i], chosen[i]) {
			chosen[i] = -1
		}
	}
	looks := make([]look, len(methods))
	for i, m := range methods {
		if m.Mode == collide.Closed {
			looks[i] = dot(ink)
			continue
		}
		for free := 0; chosen[i] < 0; free++ {
			if !slices.Contains(chosen, free) {
				chosen[i] = free
			}
		}
		looks[i] = nthLook(chosen[i])
	}
	return looks
}

func (l look) line(width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: l.color, Width: width, Dashes: l.dashes}
}

// marker returns the look's shape.
func (l look) marker(radius vg.Length) draw.GlyphStyle {
	return draw.GlyphStyle{Color: l.color, Radius: radius, Shape: l.shape}
}

// hollow returns the look's shape in outline.
func (l look) hollow(radius vg.Length) draw.GlyphStyle {
	l.shape.hollow = true
	return l.marker(radius)
}

// cross returns the marker of a wrong result.
func (l look) cross(radius vg.Length) draw.GlyphStyle {
	return draw.GlyphStyle{Color: l.color, Radius: radius, Shape: crossShape{}}
}

// A shape is a regular polygon with a corner at the given angle, or a circle.
// Its reach makes it look as large as a circle of the same radius.
type shape struct {
	corners      int
	angle, reach float64
	pointed      bool // every second corner is drawn in
	hollow       bool
}

var (
	circle       = shape{reach: 1}
	square       = shape{corners: 4, angle: math.Pi / 4, reach: 1.22}
	diamond      = shape{corners: 4, reach: 1.25}
	triangle     = shape{corners: 3, angle: math.Pi / 2, reach: 1.35}
	triangleDown = shape{corners: 3, angle: -math.Pi / 2, reach: 1.35}
	star         = shape{corners: 10, angle: math.Pi / 2, reach: 1.55, pointed: true}
)

func (s shape) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	var outline vg.Path
	radius := style.Radius * vg.Length(s.reach)
	if s.corners == 0 {
		outline.Arc(at, radius, 0, 2*math.Pi)
	}
	for i := range s.corners {
		sin, cos := math.Sincos(s.angle + 2*math.Pi*float64(i)/float64(s.corners))
		corner := vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius)
		if s.pointed && i%2 == 1 {
			corner = corner.Scale(0.45)
		}
		outline.Line(at.Add(corner))
	}
	outline.Close()
	if s.hollow {
		c.SetLineStyle(solid(style.Color, min(0.8, 0.35*style.Radius)))
		c.Stroke(outline)
	} else {
		c.Fill(outline)
	}
}

type crossShape struct{}

func (crossShape) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	line, r := solid(style.Color, min(1.1, style.Radius/2)), style.Radius
	c.StrokeLine2(line, at.X-r, at.Y-r, at.X+r, at.Y+r)
	c.StrokeLine2(line, at.X-r, at.Y+r, at.X+r, at.Y-r)
}
