package plots

import (
	"cmp"
	"errors"
	"image/color"
	"math"

	"example.com/galperin/plots/internal/typeset"
	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A layout places a figure on a page. Its lengths are those of the design,
// where the smallest text is 8 points; zoom turns them into the page's.
type layout struct {
	zoom     vg.Length
	size     vg.Point
	headings []heading
	frames   []frame
	inRow    bool // the frames stand side by side
}

const (
	pageMargin vg.Length = 6
	panelGap   vg.Length = 10
	leastWidth vg.Length = 215 // of a page that every figure fits across
	rowWidth   vg.Length = 380 // of a page that holds two panels side by side
	leastAxis  vg.Length = 55
)

// layOut zooms out from the page's text size until the axes have room.
func (f *Figure) layOut(on Page) (*layout, error) {
	if len(f.Panels) == 0 {
		return nil, errors.New("the figure has no panels")
	}
	first := min(on.TextSize/textSize, on.Width/leastWidth)
	for zoom := first; zoom > first/8; zoom *= 0.95 {
		l := &layout{zoom: zoom, size: vg.Point{X: on.Width / zoom, Y: on.Height / zoom}}
		if l.arrange(f) && l.size.Y*zoom <= maxSide {
			return l, nil
		}
	}
	return nil, errors.New("the figure does not fit on the page: shorten the title or enlarge the page")
}

// arrange places the headings and the frames, and finds the height if that is
// zero. It reports whether every panel has room.
func (l *layout) arrange(f *Figure) bool {
	width := l.size.X - 2*pageMargin
	title := lettering(titleSize, ink)
	title.Font.Weight = stdfont.WeightBold
	l.headings = []heading{newHeading(f.Title, title, width), newHeading(f.Subtitle, lettering(textSize, grey), width)}
	top := pageMargin + l.headings[0].height() + l.headings[1].height() + 3

	n := vg.Length(len(f.Panels))
	l.inRow = width >= n*rowWidth/2 && !f.tall
	if l.size.Y > 0 {
		l.inRow = l.size.X > 1.45*l.size.Y || l.inRow && l.size.X > l.size.Y
	}
	if l.inRow {
		width = (width - (n-1)*panelGap) / n
	}
	for _, p := range f.Panels {
		l.frames = append(l.frames, newFrame(p, width))
	}
	l.align()

	trim, axes := l.heights()
	trim += top + pageMargin
	l.size.Y = cmp.Or(l.size.Y, trim+axes)
	corner := vg.Point{X: pageMargin, Y: l.size.Y - top}
	for i := range l.frames {
		fr := &l.frames[i]
		if l.inRow {
			fr.place(corner, l.size.Y-trim)
			corner.X += width + panelGap
		} else {
			fr.place(corner, (l.size.Y-trim)*fr.wanted()/axes)
			corner.Y = fr.axes.Min.Y - fr.bottom - panelGap/2
		}
		if size := fr.axes.Size(); size.X < leastAxis || size.Y < min(leastAxis, 0.99*fr.wanted()) {
			return false
		}
	}
	return true
}

// align gives the frames the same margins, so that their axes line up.
func (l *layout) align() {
	for i := range l.frames {
		for _, other := range l.frames {
			if fr := &l.frames[i]; l.inRow {
				fr.top = max(fr.top, other.top)
			} else if !fr.panel.equal && !other.panel.equal {
				fr.left, fr.right = max(fr.left, other.left), max(fr.right, other.right)
			}
		}
	}
}

// heights returns the height that the frames need round their axes, and the
// height that they would like for the axes.
func (l *layout) heights() (trim, axes vg.Length) {
	for _, fr := range l.frames {
		if l.inRow {
			trim, axes = max(trim, fr.top+fr.bottom), max(axes, fr.wanted())
		} else {
			trim, axes = trim+fr.top+fr.bottom, axes+fr.wanted()
		}
	}
	if !l.inRow {
		trim += vg.Length(len(l.frames)-1) * panelGap / 2
	}
	return trim, axes
}

func (l *layout) draw(on vg.Canvas) {
	on.Scale(float64(l.zoom), float64(l.zoom))
	c := draw.NewCanvas(on, l.size.X, l.size.Y)
	c.SetColor(color.White)
	c.Fill(c.Rectangle.Path())
	at := vg.Point{X: pageMargin, Y: l.size.Y - pageMargin}
	for _, h := range l.headings {
		h.draw(c, at)
		at.Y -= h.height()
	}
	for _, fr := range l.frames {
		fr.draw(c)
	}
}

// A heading is wrapped text, set flush left.
type heading struct {
	text  string
	style text.Style
}

func newHeading(s string, style text.Style, width vg.Length) heading {
	style.XAlign, style.YAlign = draw.XLeft, draw.YTop
	return heading{typeset.Wrap(s, style, width), style}
}

func (h heading) height() vg.Length {
	if h.text == "" {
		return 0
	}
	return h.style.Height(h.text) + 2
}

func (h heading) draw(c draw.Canvas, topLeft vg.Point) {
	c.FillText(h.style, topLeft.Add(vg.Point{Y: h.style.FontExtents().Descent}), h.text)
}

// A frame is a panel with its place on the page.
type frame struct {
	panel  *Panel
	plot   plot.Plot // a copy, since gonum changes a plot as it draws it
	title  heading
	legend legend

	width                    vg.Length
	left, right, top, bottom vg.Length // the margins round the axes
	corner                   vg.Point  // the top left of the frame
	axes                     vg.Rectangle
}

func newFrame(p *Panel, width vg.Length) frame {
	fr := frame{panel: p, plot: *p.Plot, width: width, legend: p.legend(width)}
	fr.title = newHeading(p.Title.Text, p.Title.TextStyle, width)
	fr.plot.Title.Text = ""
	fr.axes.Max = vg.Point{X: 0.85 * width, Y: 0.85 * width * vg.Length(p.aspect)} // a first guess
	outer := fr.outline()
	fr.left, fr.right, fr.bottom = -outer.Min.X, max(2, outer.Max.X-fr.axes.Max.X), -outer.Min.Y
	fr.top = fr.title.height() + fr.legend.height() + 4
	return fr
}

// shape is the height of the axes over their width, if they are equal.
func (fr *frame) shape() vg.Length {
	return vg.Length((fr.plot.Y.Max - fr.plot.Y.Min) / (fr.plot.X.Max - fr.plot.X.Min))
}

// wanted is the height that the axes would like.
func (fr *frame) wanted() vg.Length {
	width := fr.width - fr.left - fr.right
	if fr.panel.equal {
		return width * fr.shape()
	}
	// On a wide page, a panel grows more across than down.
	return vg.Length(fr.panel.aspect * math.Sqrt(float64(width*min(width, 200))))
}

func (fr *frame) place(corner vg.Point, height vg.Length) {
	room := fr.width - fr.left - fr.right
	size := vg.Point{X: room, Y: height}
	if fr.panel.equal {
		size.X = min(room, height/fr.shape())
		size.Y = size.X * fr.shape()
	}
	fr.corner = corner
	fr.axes.Min = corner.Add(vg.Point{X: fr.left + (room-size.X)/2, Y: -fr.top - (height+size.Y)/2})
	fr.axes.Max = fr.axes.Min.Add(size)
}

// outline fits the ticks to the axes, and returns the rectangle in which gonum
// must draw the plot for its data to fill fr.axes.
func (fr *frame) outline() vg.Rectangle {
	x, y := &fr.plot.X, &fr.plot.Y
	if t, ok := x.Tick.Marker.(ticks); ok {
		t.length, t.room = fr.axes.Size().X, func(s string) vg.Length { return x.Tick.Label.Width(s) + 1.5*x.Tick.Label.Font.Size }
		x.Tick.Marker = t
	}
	if t, ok := y.Tick.Marker.(ticks); ok {
		t.length, t.room = fr.axes.Size().Y, func(string) vg.Length { return 1.9 * y.Tick.Label.Font.Size }
		y.Tick.Marker = t
	}
	// gonum pads by how far the labels overhang, which depends a little on
	// the rectangle, so close in on it.
	outer := fr.axes
	for range 4 {
		inner := fr.plot.DataCanvas(draw.Canvas{Rectangle: outer})
		outer.Min = outer.Min.Add(fr.axes.Min.Sub(inner.Min))
		outer.Max = outer.Max.Add(fr.axes.Max.Sub(inner.Max))
	}
	return outer
}

func (fr frame) draw(c draw.Canvas) {
	fr.title.draw(c, fr.corner)
	fr.legend.draw(c, fr.corner.Sub(vg.Point{Y: fr.title.height()}))
	c.Rectangle = fr.outline()
	fr.plot.Draw(c)
}
