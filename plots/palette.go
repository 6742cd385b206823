package plots

import (
	"image/color"
	"math"

	"example.com/galperin/plots/internal/typeset"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The colours are Okabe and Ito's, which colour-blind readers can tell apart,
// and three greys.
var (
	blue      = color.NRGBA{0x00, 0x72, 0xb2, 0xff}
	vermilion = color.NRGBA{0xd5, 0x5e, 0x00, 0xff}
	green     = color.NRGBA{0x00, 0x9e, 0x73, 0xff}
	purple    = color.NRGBA{0xcc, 0x79, 0xa7, 0xff}
	orange    = color.NRGBA{0xe6, 0x9f, 0x00, 0xff}
	sky       = color.NRGBA{0x56, 0xb4, 0xe9, 0xff}

	ink   = color.NRGBA{0x1a, 0x1a, 0x1a, 0xff}
	grey  = color.NRGBA{0x66, 0x66, 0x66, 0xff}
	faint = color.NRGBA{0xe6, 0xe6, 0xe6, 0xff}
)

// tint mixes a share of c with white. It is opaque, since EPS has no transparency.
func tint(c color.NRGBA, share float64) color.NRGBA {
	mix := func(v uint8) uint8 { return uint8(math.Round(255 - share*(255-float64(v)))) }
	return color.NRGBA{mix(c.R), mix(c.G), mix(c.B), 0xff}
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

func solid(c color.Color, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width}
}

func dashed(c color.Color, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width, Dashes: []vg.Length{3.5, 2}}
}

// A look is a colour and a marker shape, so that a series can be told from the
// others in black and white too.
type look struct {
	color color.NRGBA
	shape shape
}

// nthLook returns one of six looks, for series that are not modes.
func nthLook(i int) look {
	looks := []look{{blue, circle}, {vermilion, square}, {green, triangle}, {purple, wedgeDown}, {orange, diamond}, {sky, pentagon}}
	return looks[i%len(looks)]
}

// modeLook returns the look that a mode has in every figure.
func modeLook(mode string) look {
	for i, name := range []string{"rational", "float64", "bigfloat", "float32", "leap"} {
		if name == mode {
			return nthLook(i)
		}
	}
	return look{ink, circle}
}

// marker returns the look's shape, filled.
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
	hollow       bool
}

var (
	circle    = shape{reach: 1}
	square    = shape{corners: 4, angle: math.Pi / 4, reach: 1.22}
	diamond   = shape{corners: 4, reach: 1.25}
	triangle  = shape{corners: 3, angle: math.Pi / 2, reach: 1.35}
	wedgeDown = shape{corners: 3, angle: -math.Pi / 2, reach: 1.35}
	pentagon  = shape{corners: 5, angle: math.Pi / 2, reach: 1.15}
)

func (s shape) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	var outline vg.Path
	radius := style.Radius * vg.Length(s.reach)
	if s.corners == 0 {
		outline.Arc(at, radius, 0, 2*math.Pi)
	}
	for i := range s.corners {
		sin, cos := math.Sincos(s.angle + 2*math.Pi*float64(i)/float64(s.corners))
		outline.Line(at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius)))
	}
	outline.Close()
	if s.hollow {
		c.SetLineStyle(solid(style.Color, 0.8))
		c.Stroke(outline)
	} else {
		c.Fill(outline)
	}
}

type crossShape struct{}

func (crossShape) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	line, r := solid(style.Color, 1.1), style.Radius
	c.StrokeLine2(line, at.X-r, at.Y-r, at.X+r, at.Y+r)
	c.StrokeLine2(line, at.X-r, at.Y+r, at.X+r, at.Y-r)
}
