package page

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"

	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// WriteSVG writes the page as one svg element. It has no prolog, ids or style
// sheet, so any number of them can stand inline in an HTML page.
//
// Text stays text. It asks for fonts with the widths of those it was laid out
// in, and states its length in case the viewer has none of them.
func (p *Page) WriteSVG(w io.Writer) error {
	var b bytes.Buffer
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]spt" height="%[2]spt" viewBox="0 0 %[1]s %[2]s" `+
		`role="img" font-family="%[3]s" stroke-linejoin="round" xml:space="preserve">`+"\n",
		decimal(p.width), decimal(p.height), sansFamily)
	if p.Title != "" {
		fmt.Fprintf(&b, "<title>%s</title>\n", escape(p.Title))
	}
	for rest := p.marks; len(rest) > 0; {
		paint := rest[0].svgPaint()
		fmt.Fprintf(&b, "<g %s>", paint)
		for ; len(rest) > 0 && rest[0].svgPaint() == paint; rest = rest[1:] {
			if t := rest[0].text; t != nil {
				b.WriteString(t.svg(p.height))
			} else {
				fmt.Fprintf(&b, `<path d="%s"/>`, rest[0].path.svg(p.height))
			}
		}
		b.WriteString("</g>\n")
	}
	b.WriteString("</svg>\n")
	_, err := b.WriteTo(w)
	return err
}

const (
	sansFamily  = "Liberation Sans,Arial,Helvetica,sans-serif"
	serifFamily = "Liberation Serif,Times New Roman,Times,serif"
	monoFamily  = "Liberation Mono,Courier New,monospace"
)

func (p pen) svgPaint() string {
	rgb := fmt.Sprintf("#%02x%02x%02x", p.color.R, p.color.G, p.color.B)
	paint, attributes := "fill", `fill="`+rgb+`"`
	if !p.fills() {
		paint, attributes = "stroke", fmt.Sprintf(`fill="none" stroke="%s" stroke-width="%s"`, rgb, decimal(p.width))
	}
	if p.color.A < 255 {
		attributes += fmt.Sprintf(` %s-opacity="%.3f"`, paint, float64(p.color.A)/255)
	}
	if len(p.dashes) > 0 {
		attributes += fmt.Sprintf(` stroke-dasharray="%s" stroke-dashoffset="%s"`, decimals(p.dashes), decimal(p.offset))
	}
	return attributes
}

// svg spells the path in relative coordinates, which are short. They are
// differences of rounded positions, so rounding does not add up along the way.
func (p path) svg(height vg.Length) string {
	var (
		b           strings.Builder
		here, start vg.Point
	)
	for _, s := range p {
		if s.verb == closeUp {
			b.WriteByte('z')
			here = start
			continue
		}
		b.WriteByte(byte(s.verb))
		from := here
		for i, point := range s.points {
			here = vg.Point{X: round(point.X), Y: round(height - point.Y)}
			if i > 0 {
				b.WriteByte(' ')
			}
			b.WriteString(decimal(here.X-from.X) + " " + decimal(here.Y-from.Y))
		}
		if s.verb == moveTo {
			start = here
		}
	}
	return strings.ReplaceAll(b.String(), " -", "-")
}

func (t *text) svg(height vg.Length) string {
	var b strings.Builder
	zoom := vg.Length(t.toPage.zoom())
	x, y := decimal(t.toPage.shift.X), decimal(height-t.toPage.shift.Y)
	fmt.Fprintf(&b, `<text x="%s" y="%s" font-size="%s"%s`, x, y, decimal(zoom*t.face.Font.Size), svgFont(t.face.Font))
	if degrees := round(vg.Length(math.Atan2(t.toPage.b, t.toPage.a) * 180 / math.Pi)); degrees != 0 {
		fmt.Fprintf(&b, ` transform="rotate(%s %s %s)"`, decimal(-degrees), x, y)
	}
	if t.complete && len(t.letters) > 4 {
		fmt.Fprintf(&b, ` textLength="%s"`, decimal(zoom*t.face.Width(t.letters)))
	}
	fmt.Fprintf(&b, ">%s</text>", escape(t.letters))
	return b.String()
}

func svgFont(f font.Font) (attributes string) {
	switch f.Variant {
	case "Serif":
		attributes = ` font-family="` + serifFamily + `"`
	case "Mono":
		attributes = ` font-family="` + monoFamily + `"`
	}
	if f.Style != stdfont.StyleNormal {
		attributes += ` font-style="italic"`
	}
	if f.Weight > stdfont.WeightNormal {
		attributes += ` font-weight="bold"`
	}
	return attributes
}

// escape makes s safe as XML text, with U+FFFD for what XML cannot hold.
func escape(s string) string {
	var b strings.Builder
	xml.EscapeText(&b, []byte(s)) // a Builder does not fail
	return b.String()
}
