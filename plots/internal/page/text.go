package page

import (
	"slices"
	"unicode"

	"git.sr.ht/~sbinet/gg"
	stdfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A text is letters in one face, whose baseline starts at the origin. It is not kerned.
type text struct {
	face    font.Face
	letters []letter
	toPage  gg.Matrix
}

// A letter is drawn as one rune and copied as another: a raised 6 means ⁶.
type letter struct{ shown, meant rune }

func (p *Page) FillString(face font.Face, at vg.Point, s string) { p.FillMeaning(face, at, s, s) }

// FillMeaning draws one string, which a reader who copies or searches finds as
// the other. They have the same number of runes.
func (p *Page) FillMeaning(face font.Face, at vg.Point, shown, meant string) {
	t := &text{face: face, toPage: p.state.toPage.Translate(at.X.Points(), at.Y.Points())}
	meanings := []rune(meant)
	for i, r := range []rune(shown) {
		t.letters = append(t.letters, letter{r, meanings[i]})
		if glyphOf(face.Face, r) == 0 && !slices.Contains(p.Missing, r) {
			p.Missing = append(p.Missing, r)
		}
	}
	m := mark{pen: pen{color: p.state.color}, path: trace(t.outline(), t.toPage)}
	// A caller's own font stays an outline: it may forbid embedding, or not be TrueType.
	if face.Font.Typeface == "Liberation" {
		m.text = t
	}
	p.add(m)
}

// glyphOf is 0, the empty box, for a letter that the font lacks.
func glyphOf(f *sfnt.Font, r rune) sfnt.GlyphIndex {
	if unicode.IsControl(r) {
		return 0
	}
	glyph, _ := f.GlyphIndex(nil, r)
	return glyph
}

// em is the size at which a font's coordinates are its own integers.
func em(f *sfnt.Font) fixed.Int26_6 { return fixed.Int26_6(f.UnitsPerEm()) }

func advance(f *sfnt.Font, glyph sfnt.GlyphIndex) fixed.Int26_6 {
	width, _ := f.GlyphAdvance(nil, glyph, em(f), stdfont.HintingNone)
	return width
}

// outline returns the shapes of the letters.
func (t *text) outline() (glyphs vg.Path) {
	var (
		f    = t.face.Face
		buf  sfnt.Buffer
		unit = t.face.Font.Size / vg.Length(em(f))
		x    fixed.Int26_6
	)
	at := func(p fixed.Point26_6) vg.Point {
		return vg.Point{X: vg.Length(x+p.X) * unit, Y: -vg.Length(p.Y) * unit}
	}
	for _, l := range t.letters {
		glyph := glyphOf(f, l.shown)
		segments, _ := f.LoadGlyph(&buf, glyph, em(f), nil)
		for _, s := range segments {
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				glyphs.Move(at(s.Args[0]))
			case sfnt.SegmentOpLineTo:
				glyphs.Line(at(s.Args[0]))
			case sfnt.SegmentOpQuadTo:
				glyphs.QuadTo(at(s.Args[0]), at(s.Args[1]))
			case sfnt.SegmentOpCubeTo:
				glyphs.CubeTo(at(s.Args[0]), at(s.Args[1]), at(s.Args[2]))
			}
		}
		x += advance(f, glyph)
	}
	return glyphs
}

// shown returns the runes that are drawn for some letters.
func shown(letters []letter) string {
	runes := make([]rune, len(letters))
	for i, l := range letters {
		runes[i] = l.shown
	}
	return string(runes)
}
