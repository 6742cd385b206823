package page

import (
	"unicode"

	stdfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A text is a run of letters in one face, whose baseline starts at the origin.
type text struct {
	face     font.Face
	letters  string
	toPage   affine
	complete bool // the face has every letter
}

// outline returns the shapes of the letters. One that the face lacks is drawn
// as the face's empty box, and listed.
func (t *text) outline() (glyphs vg.Path, missing []rune) {
	var (
		f        = t.face.Face
		buf      sfnt.Buffer
		em       = fixed.Int26_6(f.UnitsPerEm()) // at this size, coordinates are the font's own integers
		unit     = t.face.Font.Size / vg.Length(em)
		x        fixed.Int26_6
		previous sfnt.GlyphIndex
	)
	at := func(p fixed.Point26_6) vg.Point {
		return vg.Point{X: vg.Length(x+p.X) * unit, Y: -vg.Length(p.Y) * unit}
	}
	for _, r := range t.letters {
		// Each lookup gives zero if it fails, which is the box, or no kerning.
		glyph, _ := f.GlyphIndex(&buf, r)
		if unicode.IsControl(r) {
			glyph = 0
		}
		if glyph == 0 {
			missing = append(missing, r)
		}
		kern, _ := f.Kern(&buf, previous, glyph, em, stdfont.HintingNone)
		x += kern
		segments, _ := f.LoadGlyph(&buf, glyph, em, nil)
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
		advance, _ := f.GlyphAdvance(&buf, glyph, em, stdfont.HintingNone)
		x, previous = x+advance, glyph
	}
	return glyphs, missing
}
