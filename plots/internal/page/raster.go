package page

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/vg"
)

// Pixels is the number of pixels in a length.
func Pixels(l vg.Length, dpi float64) int { return max(1, int(math.Round(l.Dots(dpi)))) }

// Image returns the page as pixels, over white.
func (p *Page) Image(dpi float64) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, Pixels(p.width, dpi), Pixels(p.height, dpi)))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	p.Paint(img, dpi)
	return img
}

// Paint draws the page over an image of its size.
func (p *Page) Paint(img *image.RGBA, dpi float64) {
	c := gg.NewContextForRGBA(img)
	c.SetLineCapButt()
	at := func(point vg.Point) (x, y float64) { return point.X.Dots(dpi), (p.height - point.Y).Dots(dpi) }
	for _, m := range p.marks {
		dashes := make([]float64, len(m.dashes))
		for i, dash := range m.dashes {
			dashes[i] = dash.Dots(dpi)
		}
		c.SetColor(m.color)
		c.SetLineWidth(m.width.Dots(dpi))
		c.SetDash(dashes...)
		c.SetDashOffset(m.offset.Dots(dpi))
		m.rasterize(c, at)
	}
}

// piece is the number of segments stroked at once. The rasterizer's time is
// quadratic in how often an outline crosses a row of pixels, so a long zigzag
// must be cut up.
const piece = 16

func (m mark) rasterize(c *gg.Context, at func(vg.Point) (x, y float64)) {
	closed := slices.ContainsFunc(m.path, func(s segment) bool { return s.verb == closeUp })
	divisible := !m.fills() && !closed && len(m.dashes) == 0
	for i, s := range m.path {
		switch s.verb {
		case moveTo:
			c.MoveTo(at(s.points[0]))
		case lineTo:
			c.LineTo(at(s.points[0]))
			if divisible && i%piece == 0 {
				c.Stroke()
				c.MoveTo(at(s.points[0]))
			}
		case curveTo:
			x1, y1 := at(s.points[0])
			x2, y2 := at(s.points[1])
			x3, y3 := at(s.points[2])
			c.CubicTo(x1, y1, x2, y2, x3, y3)
		case closeUp:
			c.ClosePath()
		}
	}
	if m.fills() {
		c.Fill()
	} else {
		c.Stroke()
	}
}

// WritePNG writes the page as a PNG that states its resolution, so that a
// word processor or LaTeX places it at its true size.
func (p *Page) WritePNG(w io.Writer, dpi float64) error {
	var b bytes.Buffer
	if err := png.Encode(&b, p.Image(dpi)); err != nil {
		return err
	}
	const afterHeader = 8 + 25 // the signature and the IHDR chunk
	_, err := w.Write(slices.Insert(b.Bytes(), afterHeader, resolutionChunk(dpi)...))
	return err
}

func resolutionChunk(dpi float64) []byte {
	perMetre := uint32(math.Round(dpi / 0.0254))
	chunk := []byte("\x00\x00\x00\x09pHYs")
	chunk = binary.BigEndian.AppendUint32(chunk, perMetre)
	chunk = binary.BigEndian.AppendUint32(chunk, perMetre)
	chunk = append(chunk, 1) // the unit is the metre
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}
