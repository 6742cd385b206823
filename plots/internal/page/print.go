package page

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"image/color"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"gonum.org/v1/plot/vg"
)

// PDF and PostScript paint alike, so both files hold the same stream of PDF
// operators, which the EPS prolog defines. Letters are outlines: there is no
// font to embed and no encoding to go wrong.

// WritePDF writes the page as a one-page PDF.
func (p *Page) WritePDF(w io.Writer) error {
	opacities := map[uint8]bool{}
	operators := p.operators(func(c color.NRGBA) string {
		opacities[c.A] = true
		return fmt.Sprintf("/A%d gs %s rg %[2]s RG", c.A, components(c, 1))
	})
	var states strings.Builder
	for _, a := range slices.Sorted(maps.Keys(opacities)) {
		fmt.Fprintf(&states, "/A%d<</ca %.3f/CA %.3[2]f>>", a, float64(a)/255)
	}
	var stream bytes.Buffer
	z := zlib.NewWriter(&stream)
	z.Write(operators) // a Buffer does not fail
	z.Close()

	objects := []string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Kids[3 0 R]/Count 1>>",
		fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 %s %s]/Contents 4 0 R/Resources<</ExtGState<<%s>>>>>>",
			decimal(p.width), decimal(p.height), &states),
		fmt.Sprintf("<</Length %d/Filter/FlateDecode>>\nstream\n%s\nendstream", stream.Len(), &stream),
		fmt.Sprintf("<</Title%s/Producer(galperin)>>", pdfString(p.Title)),
	}
	var b, index bytes.Buffer
	b.WriteString("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")
	fmt.Fprintf(&index, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		fmt.Fprintf(&index, "%010d 00000 n \n", b.Len())
		fmt.Fprintf(&b, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(&b, "%strailer\n<</Size %d/Root 1 0 R/Info 5 0 R>>\nstartxref\n%d\n%%%%EOF\n", &index, len(objects)+1, b.Len())
	_, err := b.WriteTo(w)
	return err
}

// pdfString spells s as UTF-16 in hexadecimal, which needs no escapes.
func pdfString(s string) string {
	var b strings.Builder
	for _, unit := range utf16.Encode([]rune(s)) {
		fmt.Fprintf(&b, "%04X", unit)
	}
	return "<FEFF" + b.String() + ">"
}

const epsProlog = `%%Creator: galperin
%%LanguageLevel: 2
%%Pages: 1
%%EndComments
%%Page: 1 1
save 16 dict begin
/m/moveto load def /l/lineto load def /c/curveto load def /h/closepath load def
/f/fill load def /S/stroke load def /rg/setrgbcolor load def
/w/setlinewidth load def /d/setdash load def /j/setlinejoin load def
`

// WriteEPS writes the page as Encapsulated PostScript. That has no
// transparency, so a translucent colour becomes the one it shows over white.
func (p *Page) WriteEPS(w io.Writer) error {
	var b bytes.Buffer
	b.WriteString("%!PS-Adobe-3.0 EPSF-3.0\n")
	fmt.Fprintf(&b, "%%%%BoundingBox: 0 0 %.0f %.0f\n", math.Ceil(float64(round(p.width))), math.Ceil(float64(round(p.height))))
	fmt.Fprintf(&b, "%%%%HiResBoundingBox: 0 0 %s %s\n", decimal(p.width), decimal(p.height))
	b.WriteString(epsProlog)
	b.Write(p.operators(func(c color.NRGBA) string { return components(c, float64(c.A)/255) + " rg" }))
	b.WriteString("end restore\nshowpage\n%%EOF\n")
	_, err := b.WriteTo(w)
	return err
}

// operators spells the marks, changing colour by the given means.
func (p *Page) operators(setColor func(color.NRGBA) string) []byte {
	var (
		b       bytes.Buffer
		current string
	)
	b.WriteString("1 j\n")
	for _, m := range p.marks {
		settings, paint := setColor(m.color), "f\n"
		if !m.fills() {
			settings += fmt.Sprintf(" %s w [%s] %s d", decimal(m.width), decimals(m.dashes), decimal(m.offset))
			paint = "S\n"
		}
		if settings != current {
			b.WriteString(settings + "\n")
			current = settings
		}
		for _, s := range m.path {
			for _, point := range s.points {
				b.WriteString(decimal(point.X) + " " + decimal(point.Y) + " ")
			}
			b.Write([]byte{byte(s.verb), '\n'})
		}
		b.WriteString(paint)
	}
	return b.Bytes()
}

// components spells the colour that c shows over white at the given opacity.
func components(c color.NRGBA, opacity float64) string {
	over := func(v uint8) float64 { return 1 - opacity*(1-float64(v)/255) }
	return fmt.Sprintf("%.3f %.3f %.3f", over(c.R), over(c.G), over(c.B))
}

func decimals(lengths []vg.Length) string {
	words := make([]string, len(lengths))
	for i, l := range lengths {
		words[i] = decimal(l)
	}
	return strings.Join(words, " ")
}
