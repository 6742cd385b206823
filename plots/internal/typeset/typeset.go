// Package typeset sets the text of figures. There is no markup, so whatever a
// user types appears as typed. Mathematics is written in Unicode instead: the
// fonts lack most superscripts, subscripts and mathematical italics, and this
// package builds them from ordinary letters, so that 10⁻¹⁰⁰⁰ and 𝑁 just work.
package typeset

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	stdfont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The scripts, each above the letters that it stands for.
const (
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱʲᵏⁿᵖ˙ᐟ"
	raised       = "0123456789+−()𝑖𝑗𝑘𝑛𝑝./"
	subscripts   = "₀₁₂₃₄₅₆₇₈₉ₖ"
	lowered      = "0123456789𝑘"
)

func translate(r rune, from, to string) (rune, bool) {
	if !strings.ContainsRune(from, r) {
		return r, false
	}
	return []rune(to)[slices.Index([]rune(from), r)], true
}

// A run is a stretch of letters in one font and on one baseline.
type run struct {
	font    font.Font
	rise    vg.Length
	letters string
	meaning string // the letters as they are copied: with their scripts, but not italic
}

// scriptSize keeps the exponents of 8-point text at 7 points, which can be read in print.
func scriptSize(size vg.Length) vg.Length { return max(0.75*size, min(size, 7)) }

// set chooses the letter, font and baseline that show r.
func set(r rune, f font.Font) run {
	var rise vg.Length
	meaning := r
	if plain, ok := translate(r, superscripts, raised); ok {
		r, rise, f.Size = plain, 0.37*f.Size, scriptSize(f.Size)
	} else if plain, ok := translate(r, subscripts, lowered); ok {
		r, rise, f.Size = plain, -0.18*f.Size, scriptSize(f.Size)
	}
	switch {
	case '𝐴' <= r && r <= '𝑍':
		r, f.Style = 'A'+r-'𝐴', stdfont.StyleItalic
	case '𝑎' <= r && r <= '𝑧':
		r, f.Style = 'a'+r-'𝑎', stdfont.StyleItalic
	case r == 'π' && f.Variant == "Sans":
		// The sans-serif π is easily taken for an n.
		f.Variant, f.Size = "Serif", 1.18*f.Size
	case r == 'θ' && f.Variant == "Sans":
		// Likewise θ for a 0.
		f.Variant, f.Style, f.Size = "Serif", stdfont.StyleItalic, 1.18*f.Size
	case r == '\t':
		r = ' '
	}
	if rise == 0 {
		meaning = r
	}
	return run{f, rise, string(r), string(meaning)}
}

func runs(line string, f font.Font) []run {
	var all []run
	for _, r := range line {
		next := set(r, f)
		if last := len(all) - 1; last >= 0 && all[last].font == next.font && all[last].rise == next.rise {
			all[last].letters += next.letters
			all[last].meaning += next.meaning
		} else {
			all = append(all, next)
		}
	}
	return all
}

// A Handler is a [text.Handler] for gonum's default fonts.
type Handler struct{}

func (Handler) Cache() *font.Cache { return font.DefaultCache }

func (Handler) Extents(f font.Font) font.Extents { return face(f).Extents() }

func (Handler) Lines(s string) []string { return strings.Split(s, "\n") }

func (h Handler) Box(line string, f font.Font) (width, height, depth vg.Length) {
	for _, r := range runs(line, f) {
		width += r.width()
	}
	extents := h.Extents(f)
	return width, extents.Ascent, extents.Descent
}

// Draw follows gonum's axes in taking the bottom of a text to be the baseline
// of its last line.
func (h Handler) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	c.Push()
	defer c.Pop()
	c.SetColor(style.Color)
	c.Translate(at)
	c.Rotate(style.Rotation)
	lines := h.Lines(s)
	bottom := vg.Length(style.YAlign) * style.Height(s)
	for i, line := range lines {
		x := vg.Length(style.XAlign) * style.Width(line)
		y := bottom + vg.Length(len(lines)-1-i)*h.Extents(style.Font).Height
		for _, r := range runs(line, style.Font) {
			r.draw(c, vg.Point{X: x, Y: y + r.rise})
			x += r.width()
		}
	}
}

// width is without kerning, so that digits line up and embedded fonts need no table for it.
func (r run) width() (total vg.Length) {
	f := face(r.font)
	for _, letter := range r.letters {
		total += advance(*f, letter)
	}
	return total
}

// advances keeps each letter's width at a size of 1, since gonum is slow to find it.
var advances sync.Map

func advance(f font.Face, letter rune) vg.Length {
	type key struct {
		font   *opentype.Font
		letter rune
	}
	size := f.Font.Size
	width, ok := advances.Load(key{f.Face, letter})
	if !ok {
		f.Font.Size = 1
		width = f.Width(string(letter))
		if glyph, _ := f.Face.GlyphIndex(nil, letter); glyph == 0 {
			width = vg.Length(1) // room for a square letter, from the font of an SVG's viewer
		}
		advances.Store(key{f.Face, letter}, width)
	}
	return size * width.(vg.Length)
}

// A meaningCanvas keeps, with the letters that it draws, those that a reader should copy.
type meaningCanvas interface {
	FillMeaning(face font.Face, at vg.Point, letters, meaning string)
}

func (r run) draw(c vg.Canvas, at vg.Point) {
	// Viewers of SVG disagree on spaces at the ends of a text.
	f, indent := face(r.font), len(r.letters)-len(strings.TrimLeft(r.letters, " "))
	at.X += vg.Length(indent) * advance(*f, ' ')
	letters, meaning := strings.Trim(r.letters, " "), strings.Trim(r.meaning, " ")
	for {
		switch inner := c.(type) {
		case draw.Canvas:
			c = inner.Canvas
		case *draw.Canvas:
			c = inner.Canvas
		case meaningCanvas:
			inner.FillMeaning(*f, at, letters, meaning)
			return
		default:
			c.FillString(*f, at, letters)
			return
		}
	}
}

func face(f font.Font) *font.Face {
	found := font.DefaultCache.Lookup(f, f.Size)
	return &found
}

// Wrap breaks s into lines no wider than width: at spaces, or within a word
// that is too long for a line by itself. It does not break at a no-break space.
func Wrap(s string, style text.Style, width vg.Length) string {
	var lines []string
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(s, "\r\n", "\n"), "\n") {
		for rest := []rune(paragraph); ; {
			n := fitting(rest, style, width)
			lines = append(lines, string(rest[:n]))
			if rest = []rune(strings.TrimLeftFunc(string(rest[n:]), unicode.IsSpace)); len(rest) == 0 {
				break
			}
		}
	}
	return strings.Join(lines, "\n")
}

// fitting returns how many of the letters go on the first line.
func fitting(letters []rune, style text.Style, width vg.Length) int {
	var used vg.Length
	lastSpace := 0
	for i, r := range letters {
		if r == ' ' {
			lastSpace = i
		}
		if used += style.Width(string(r)); used > width && i > 0 {
			if lastSpace > 0 {
				return lastSpace
			}
			return i
		}
	}
	return len(letters)
}
