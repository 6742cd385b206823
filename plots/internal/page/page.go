// Package page records what is drawn on a gonum canvas, and writes it as PNG,
// SVG, PDF or EPS.
//
// gonum's own writers garble every letter outside ASCII in PDF and EPS, and
// stamp their files with the time. Here a drawing is first reduced to outlines
// and text in page coordinates, which each format then spells in its own way,
// so that all four show the same thing and repeat byte for byte.
package page

import (
	"errors"
	"image"
	"image/color"
	"slices"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/vg"
)

// A Page is a [vg.Canvas] that remembers its marks. Its origin is at the
// bottom left.
type Page struct {
	// Title names the drawing in the formats that have a place for that.
	Title string

	Missing []rune // the letters drawn that their font lacks, in order of appearance
	Err     error  // says that something was drawn which a page cannot hold

	width, height vg.Length
	marks         []mark
	state         state
	saved         []state
}

// A mark is an outline or a run of text, and the pen that paints it.
type mark struct {
	pen
	path path
	text *text // if set, path holds its glyphs
}

// A pen strokes an outline, or fills it if it has no width.
type pen struct {
	color  color.NRGBA
	width  vg.Length
	dashes []vg.Length
	offset vg.Length
}

func (p pen) fills() bool { return p.width == 0 }

type state struct {
	pen
	toPage gg.Matrix
}

// New returns an empty page of the given size.
func New(width, height vg.Length) *Page {
	p := &Page{width: width, height: height}
	p.state.toPage = gg.Identity()
	vg.Initialize(p)
	return p
}

// Recolor changes the colour of everything drawn so far.
func (p *Page) Recolor(change func(color.NRGBA) color.NRGBA) {
	for i, m := range p.marks {
		p.marks[i].color = change(m.color)
	}
}

func (p *Page) SetLineWidth(w vg.Length) { p.state.width = w }

func (p *Page) SetLineDash(pattern []vg.Length, offset vg.Length) {
	p.state.dashes, p.state.offset = slices.Clone(pattern), offset
}

func (p *Page) SetColor(c color.Color) {
	if c == nil {
		c = color.Black
	}
	p.state.color = color.NRGBAModel.Convert(c).(color.NRGBA)
}

func (p *Page) Rotate(angle float64)  { p.transform(gg.Rotate(angle)) }
func (p *Page) Translate(by vg.Point) { p.transform(gg.Translate(by.X.Points(), by.Y.Points())) }
func (p *Page) Scale(x, y float64)    { p.transform(gg.Scale(x, y)) }
func (p *Page) transform(t gg.Matrix) { p.state.toPage = t.Multiply(p.state.toPage) }
func (p *Page) Push()                 { p.saved = append(p.saved, p.state) }

func (p *Page) Pop() {
	last := len(p.saved) - 1
	p.state, p.saved = p.saved[last], p.saved[:last]
}

func (p *Page) Stroke(outline vg.Path) {
	if p.state.width <= 0 {
		return
	}
	zoom := vg.Length(zoomOf(p.state.toPage))
	pen := pen{color: p.state.color, width: zoom * p.state.width, offset: zoom * p.state.offset}
	for _, dash := range p.state.dashes {
		pen.dashes = append(pen.dashes, zoom*dash)
	}
	p.add(mark{pen: pen, path: trace(outline, p.state.toPage)})
}

func (p *Page) Fill(outline vg.Path) {
	p.add(mark{pen: pen{color: p.state.color}, path: trace(outline, p.state.toPage)})
}

func (p *Page) DrawImage(vg.Rectangle, image.Image) {
	p.Err = errors.New("a figure cannot hold a raster image")
}

// add keeps a mark, unless it is invisible or strays so far from the page
// that no format could hold its coordinates.
func (p *Page) add(m mark) {
	if len(m.path) > 0 && m.color.A > 0 && m.path.within(1e5) {
		p.marks = append(p.marks, m)
	}
}
