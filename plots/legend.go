package plots

import (
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A legend lists named series, in rows.
type legend struct {
	style  text.Style
	rows   [][]*Series
	column vg.Length // the width of every entry, or 0 if each takes what it needs
}

const (
	swatchGap   vg.Length = 3 // between a swatch and its name
	entryGap    vg.Length = 9
	legendPitch           = 1.35 // the height of a row, in text sizes
)

// entries returns the named series of a panel, but for names that it or an
// earlier panel has already explained.
func (f *Figure) entries(panel int) (named []*Series) {
	seen := map[string]bool{"": true}
	for i, p := range f.Panels[:panel+1] {
		for _, s := range p.Series {
			if i == panel && !seen[s.Name] {
				named = append(named, s)
			}
			seen[s.Name] = true
		}
	}
	return named
}

// newLegend fills rows of that width. A long legend is set in columns, if that
// takes at most one row more.
func newLegend(entries []*Series, style text.Style, width vg.Length) legend {
	l := legend{style: style}
	var used, widest vg.Length
	for _, s := range entries {
		if len(l.rows) == 0 || used+l.entryWidth(s) > width {
			l.rows, used = append(l.rows, nil), 0
		}
		l.rows[len(l.rows)-1] = append(l.rows[len(l.rows)-1], s)
		used, widest = used+l.entryWidth(s)+entryGap, max(widest, l.entryWidth(s))
	}
	if len(entries) > 6 && len(l.rows) > 1 {
		if rows := slices.Collect(slices.Chunk(entries, max(1, int((width+entryGap)/(widest+entryGap))))); len(rows) <= len(l.rows)+1 {
			l.rows, l.column = rows, widest
		}
	}
	return l
}

func swatchWidth(s *Series) vg.Length {
	if s.Fill == nil && s.Line.Width > 0 {
		return 15
	}
	return 7
}

func (l legend) entryWidth(s *Series) vg.Length {
	return swatchWidth(s) + swatchGap + l.style.Width(s.Name)
}

// width is that of a legend with one entry to a row.
func (l legend) width() (widest vg.Length) {
	for _, row := range l.rows {
		widest = max(widest, l.entryWidth(row[0]))
	}
	return widest
}

func (l legend) height() vg.Length { return vg.Length(len(l.rows)) * legendPitch * l.style.Font.Size }

func (l legend) draw(c draw.Canvas, topLeft vg.Point) {
	em := l.style.Font.Size
	for i, row := range l.rows {
		at := topLeft.Sub(vg.Point{Y: em * (0.95 + legendPitch*vg.Length(i))})
		for _, s := range row {
			swatch := vg.Rectangle{Min: at.Sub(vg.Point{Y: 0.05 * em}), Max: at.Add(vg.Point{X: swatchWidth(s), Y: 0.7 * em})}
			s.Thumbnail(&draw.Canvas{Canvas: c.Canvas, Rectangle: swatch})
			c.FillText(l.style, vg.Point{X: swatch.Max.X + swatchGap, Y: at.Y}, s.Name)
			at.X += max(l.column, l.entryWidth(s)) + entryGap
		}
	}
}
