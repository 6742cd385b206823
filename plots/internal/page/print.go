package page

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
)

// PDF and PostScript paint alike, so both files hold the same stream of PDF
// operators, which the EPS prolog defines.

// operators spells the marks, changing colour by the given means.
func (p *Page) operators(used subsets, codeBytes int, setColor func(color.NRGBA) string) []byte {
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
		if m.text != nil {
			m.text.operators(&b, used, codeBytes)
			continue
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

// operators spells a text, changing font wherever a letter is in another subset.
func (t *text) operators(b *bytes.Buffer, used subsets, codeBytes int) {
	m, zoom := t.toPage, zoomOf(t.toPage)
	unit := func(x float64) float64 { return math.Round(1e4*x/zoom)/1e4 + 0 }
	fmt.Fprintf(b, "BT %g %g %g %g %s %s Tm", unit(m.XX), unit(m.YX), unit(m.XY), unit(m.YY), decimal(vg.Length(m.X0)), decimal(vg.Length(m.Y0)))
	current := -1
	for i, l := range t.letters {
		index, code := used.find(t.face, l)
		if index != current {
			if i > 0 {
				b.WriteString(">Tj")
			}
			fmt.Fprintf(b, " /F%d %s Tf<", index, decimal(vg.Length(zoom)*t.face.Font.Size))
			current = index
		}
		if i%32 == 31 {
			b.WriteByte('\n') // a line of EPS has at most 255 characters
		}
		fmt.Fprintf(b, "%0*X", 2*codeBytes, code+1)
	}
	b.WriteString(">Tj ET\n")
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
