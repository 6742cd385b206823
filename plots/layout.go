package plots

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A layout places a figure on a page. Its lengths are those of the design,
// where the smallest text is 8 points; zoom turns them into the page's.
type layout struct {
	zoom   vg.Length
	size   vg.Point
	header header
	frames []frame
	inRow  bool // the frames stand side by side

	legendsAbove bool // even of a panel that would have its own inside
}

const (
	pageMargin vg.Length = 6
	panelGap   vg.Length = 10
	leastWidth vg.Length = 215 // of a page that every figure fits across
	rowWidth   vg.Length = 380 // of a page that holds two panels side by side
	leastAxis  vg.Length = 55
	leastAside vg.Length = 150
	asideZoom  vg.Length = 1.5 // its text is larger, as it has room
)

// layOut zooms out from the page's text size until the axes have room.
func (f *Figure) layOut(on Page) (*layout, error) {
	if len(f.Panels) == 0 {
		return nil, errors.New("the figure has no panels")
	}
	if i := slices.IndexFunc(f.Panels, func(p *Panel) bool { return p == nil || p.Plot == nil }); i >= 0 {
		return nil, fmt.Errorf("panel %d of the figure is empty", i)
	}
	first := min(on.TextSize/textSize, on.Width/leastWidth)
	for zoom := first; zoom > first/8; zoom *= 0.95 {
		for _, above := range []bool{false, true} {
			l := &layout{zoom: zoom, size: vg.Point{X: on.Width / zoom, Y: on.Height / zoom}, legendsAbove: above}
			if !(l.arrangeAside(f) || l.arrange(f)) || l.size.Y*zoom > maxSide {
				break
			}
			if !slices.ContainsFunc(l.frames, func(fr frame) bool { return fr.keyCovers() }) {
				return l, nil
			}
		}
	}
	return nil, errors.New("the figure does not fit on the page: shorten the title or enlarge the page")
}

// arrangeAside gives a lone panel of fixed shape the page's whole height, if
// that leaves room on its left for an aside: a column for the header.
func (l *layout) arrangeAside(f *Figure) bool {
	p := f.Panels[0]
	if len(f.Panels) > 1 || !p.equal || l.size.Y == 0 || f.Title == "" {
		return false
	}
	fr := newFrame(p, "", nil, false, l.size.X/2)
	height := l.size.Y - 2*pageMargin - fr.top - fr.bottom
	fr.width = fr.left + height/fr.shape() + fr.right
	const inset = 2 * pageMargin
	column := l.size.X - fr.width - 3*inset
	if column < leastAside || height < leastAxis {
		return false
	}
	l.header = newHeader(f, column, asideZoom)
	l.header.legend = newLegend(f.entries(0), p.Legend.TextStyle, 0)
	spare := l.size.Y - asideZoom*(l.header.height()+panelGap+l.header.legend.height())
	if spare < 2*pageMargin {
		return false
	}
	l.header.corner = vg.Point{X: inset, Y: l.size.Y - spare/2}
	fr.place(vg.Point{X: column + 2*inset, Y: l.size.Y - pageMargin}, height)
	l.frames = []frame{fr}
	return true
}

// arrange places the header over the frames, and finds the height if that is
// zero. It reports whether every panel has room.
func (l *layout) arrange(f *Figure) bool {
	width := l.size.X - 2*pageMargin
	l.header = newHeader(f, width, 1)
	top := pageMargin + l.header.height() + 3

	n := vg.Length(len(f.Panels))
	l.inRow = width >= n*rowWidth/2 && !f.tall
	if l.size.Y > 0 {
		l.inRow = l.size.X > 1.45*l.size.Y || l.inRow && l.size.X > l.size.Y
	}
	var shares float64
	for _, p := range f.Panels {
		shares += p.share
	}
	for i, p := range f.Panels {
		own, letter := width, ""
		if l.inRow {
			own = (width - (n-1)*panelGap) * vg.Length(p.share/shares)
		}
		if f.Lettered && n > 1 {
			letter = fmt.Sprintf("(%c)", 'a'+i)
		}
		if p.stretches && l.size.Y > 0 && l.inRow {
			p = p.stretched()
		}
		l.frames = append(l.frames, newFrame(p, letter, f.entries(i), p.legendInside && !l.legendsAbove, own))
	}
	// The ticks depend on the size of the axes, and the margins on the ticks.
	height := l.size.Y
	if !l.place(top, height) {
		return false
	}
	for i := range l.frames {
		l.frames[i].widenMargin()
	}
	return l.place(top, height)
}

// place shares out the page below top among the frames.
func (l *layout) place(top, height vg.Length) bool {
	l.align()
	trim, axes := l.heights()
	trim += top + pageMargin
	l.size.Y = cmp.Or(height, trim+axes)
	l.header.corner = vg.Point{X: pageMargin, Y: l.size.Y - pageMargin}
	corner := vg.Point{X: pageMargin, Y: l.size.Y - top}
	for i := range l.frames {
		fr := &l.frames[i]
		if l.inRow {
			fr.place(corner, l.size.Y-top-pageMargin-fr.top-fr.bottom)
			corner.X += fr.width + panelGap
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
			trim, axes = max(trim, fr.top+fr.bottom), max(axes, fr.wanted(), fr.leastInRow())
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
	l.header.draw(c)
	for _, fr := range l.frames {
		fr.draw(c)
	}
}
