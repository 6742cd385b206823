package page

import (
	"hash/crc32"
	"math"
	"slices"

	stdfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"

	"example.com/galperin/internal/drawing/fonts"
)

// A subset is letters of one face, which a file embeds as a font. The code of a
// letter in PDF and EPS is its place in the list, from 1.
type subset struct {
	face    font.Face
	letters []letter
}

// maxPrintLetters keeps a code in one byte, and a font file within the 65,535
// bytes of a PostScript string.
const maxPrintLetters = 96

type subsets []subset

// subsets shares the page's letters among subsets of at most the given size.
func (p *Page) subsets(size int) (all subsets) {
	for _, m := range p.marks {
		if m.text == nil {
			continue
		}
		for _, l := range m.text.letters {
			if i, _ := all.find(m.text.face, l); i >= 0 {
				continue
			}
			i := slices.IndexFunc(all, func(s subset) bool { return s.face.Face == m.text.face.Face && len(s.letters) < size })
			if i < 0 {
				i, all = len(all), append(all, subset{face: m.text.face})
			}
			all[i].letters = append(all[i].letters, l)
		}
	}
	return all
}

// find returns the index of the subset that has a letter, or −1, and the letter's code.
func (all subsets) find(face font.Face, l letter) (index, code int) {
	for i, s := range all {
		if code := slices.Index(s.letters, l); code >= 0 && s.face.Face == face.Face {
			return i, code
		}
	}
	return -1, 0
}

// An embedded font is a subset that has been cut.
type embedded struct {
	name   string // such as KQZRBA+LiberationSans
	file   []byte
	glyphs []sfnt.GlyphIndex // in the file, by code
	box    [4]float64        // round every glyph: left, bottom, right and top, in thousandths of the size
}

func (s subset) embed() (embedded, error) {
	e := embedded{file: fonts.Subset(s.face, shown(s.letters))}
	cut, err := sfnt.Parse(e.file)
	if err != nil {
		return e, err
	}
	for _, l := range s.letters {
		e.glyphs = append(e.glyphs, glyphOf(cut, l.shown))
	}
	box, _ := cut.Bounds(nil, em(cut), stdfont.HintingNone) // it only scales four numbers
	e.box = [4]float64{s.thousandths(box.Min.X), -s.thousandths(box.Max.Y), s.thousandths(box.Max.X), -s.thousandths(box.Min.Y)}
	e.name, err = cut.Name(nil, sfnt.NameIDPostScript)
	e.name = tag(s) + "+" + e.name
	return e, err
}

// thousandths converts the font's own units to those of a PDF font.
func (s subset) thousandths(units fixed.Int26_6) float64 {
	return math.Round(1e5*float64(units)/float64(s.face.Face.UnitsPerEm())) / 100
}

// tag returns six capitals that tell these subsets from those of another figure
// in the same document.
func tag(all ...subset) string {
	sum := crc32.NewIEEE()
	for _, s := range all {
		sum.Write([]byte(s.face.Name()))
		for _, l := range s.letters {
			sum.Write([]byte(string([]rune{l.shown, l.meant})))
		}
	}
	capitals := make([]byte, 6)
	for i, rest := 0, sum.Sum32(); i < len(capitals); i, rest = i+1, rest/26 {
		capitals[i] = 'A' + byte(rest%26)
	}
	return string(capitals)
}
