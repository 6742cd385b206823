package plots

import (
	"example.com/galperin/plots/internal/typeset"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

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

// A header is a title over its subtitle. Beside a lone panel, it has the legend too.
type header struct {
	title, subtitle heading
	legend          legend
	corner          vg.Point // top left
	zoom            vg.Length
}

func newHeader(f *Figure, width, zoom vg.Length) header {
	return header{
		title:    newHeading(f.Title, bold(lettering(titleSize, ink)), width/zoom),
		subtitle: newHeading(f.Subtitle, lettering(textSize, grey), width/zoom),
		zoom:     zoom,
	}
}

// height is that of the title and the subtitle, before the zoom.
func (h header) height() vg.Length { return h.title.height() + h.subtitle.height() }

func (h header) draw(c draw.Canvas) {
	c.Push()
	defer c.Pop()
	c.Scale(float64(h.zoom), float64(h.zoom))
	at := h.corner.Scale(1 / h.zoom)
	h.title.draw(c, at)
	h.subtitle.draw(c, at.Sub(vg.Point{Y: h.title.height()}))
	h.legend.draw(c, at.Sub(vg.Point{Y: h.height() + panelGap}))
}
