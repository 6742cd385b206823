package page

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"example.com/galperin/internal/drawing/fonts"
)

// WriteSVG writes the page as one svg element. It has no prolog or ids, and
// its embedded fonts are named after their letters, so any number of them can
// stand inline in an HTML page. It asks for exact widths of letters, since a browser
// would round them to pixels, and one run of text would then reach the next.
func (p *Page) WriteSVG(w io.Writer) error {
	var b bytes.Buffer
	used := p.subsets(math.MaxInt)
	prefix := tag(used...)
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]spt" height="%[2]spt" viewBox="0 0 %[1]s %[2]s" `+
		`role="img" font-family="%[3]s" stroke-linejoin="round" text-rendering="geometricPrecision" xml:space="preserve">`+"\n",
		decimal(p.width), decimal(p.height), families(prefix, "Sans"))
	if p.Title != "" {
		fmt.Fprintf(&b, "<title>%s</title>\n", escape(p.Title))
	}
	b.WriteString("<style>\n")
	for _, s := range used {
		b.WriteString(fonts.Rule(prefix+string(s.face.Font.Variant), s.face, shown(s.letters)))
	}
	b.WriteString("</style>\n")
	for rest := p.marks; len(rest) > 0; {
		paint := rest[0].svgPaint()
		fmt.Fprintf(&b, "<g %s>", paint)
		for ; len(rest) > 0 && rest[0].svgPaint() == paint; rest = rest[1:] {
			if t := rest[0].text; t != nil {
				b.WriteString(t.svg(p.height, prefix))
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

// lookalikes have the widths of the embedded fonts, for editors that ignore those.
var lookalikes = map[font.Variant]string{
	"":      "Liberation Serif,Times New Roman,Times,serif",
	"Serif": "Liberation Serif,Times New Roman,Times,serif",
	"Sans":  "Liberation Sans,Arial,Helvetica,sans-serif",
	"Mono":  "Liberation Mono,Courier New,monospace",
}

func families(prefix string, v font.Variant) string { return prefix + string(v) + "," + lookalikes[v] }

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

func (t *text) svg(height vg.Length, prefix string) string {
	var b strings.Builder
	zoom := vg.Length(zoomOf(t.toPage))
	x, y := decimal(vg.Length(t.toPage.X0)), decimal(height-vg.Length(t.toPage.Y0))
	fmt.Fprintf(&b, `<text x="%s" y="%s" font-size="%s"%s`, x, y, decimal(zoom*t.face.Font.Size), svgFont(t.face.Font, prefix))
	if degrees := round(vg.Length(math.Atan2(t.toPage.YX, t.toPage.XX) * 180 / math.Pi)); degrees != 0 {
		fmt.Fprintf(&b, ` transform="rotate(%s %s %s)"`, decimal(-degrees), x, y)
	}
	fmt.Fprintf(&b, ">%s</text>", escape(shown(t.letters)))
	return b.String()
}

func svgFont(f font.Font, prefix string) (attributes string) {
	if f.Variant != "Sans" {
		attributes = ` font-family="` + families(prefix, f.Variant) + `"`
	}
	if style, weight := fonts.Style(f); style != "normal" || weight != "normal" {
		attributes += fmt.Sprintf(` font-style="%s" font-weight="%s"`, style, weight)
	}
	return attributes
}

// escape makes s safe as XML text, with U+FFFD for what XML cannot hold.
func escape(s string) string {
	var b strings.Builder
	xml.EscapeText(&b, []byte(s)) // a Builder does not fail
	return b.String()
}
