package plots

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/drawing/theme"
)

// A table of more than maxColumns rows is shown by its first and last few.
const (
	maxColumns  = 21
	headColumns = 11
	tailColumns = 5
)

// closingIn is the first panel of the digits figure. Each k has a column, with
// its new digit at the top and its whole count hanging from its point.
func closingIn(base radix, rows []estimate) *Panel {
	p := newPanel("𝑘", "count/𝑁")
	p.Title.Text, p.aspect, p.grid.Horizontal.Color = "Closing in on π", 0.5, nil
	wholeAxis(&p.X)
	shown := make([]*estimate, len(rows))
	for k := range rows {
		shown[k] = &rows[k]
	}
	if len(rows) > maxColumns {
		shown = slices.Concat(shown[:headColumns], []*estimate{nil}, shown[len(rows)-tailColumns:])
		p.X.Tick.Marker = brokenTicks(shown)
	}

	var (
		points  plotter.XYs
		columns spelling
		highest = math.Pi
		lowest  = 2.965
	)
	var expansion []string
	name := "count/𝑁 (count below, its new digit above)"
	if base.whole == nil {
		expansion, name = base.expand(rows[len(rows)-1].Count, len(rows)-1), "count/𝑁 (count below, in decimal)"
	}
	for i, row := range shown {
		if row == nil {
			points, columns = append(points, gap()), append(columns, column{digit: "…"})
			continue
		}
		points, columns = append(points, plotter.XY{X: float64(i), Y: row.quotient}), append(columns, newColumn(base, row, expansion))
		highest = max(highest, row.quotient)
		if row.quotient <= 3 { // in a small base, several counts hang from there
			lowest = min(lowest, row.quotient-0.02-0.016*float64(len(columns[i].count)-1))
		}
	}
	p.setX(padded(float64(len(shown) - 1)))
	p.X.Min *= float64(max(len([]rune(columns[0].digit))-1, 1)) * 1.1 // for the digits before the point
	if highest += 0.045; base.whole == nil {                          // the counts stray further, and the text needs as much room
		lowest, highest = lowest-0.15*(highest-lowest), highest+0.2*(highest-lowest)
	}
	p.setY(lowest, highest)
	p.add(Series{Name: "π", Points: plotter.XYs{{X: p.X.Min, Y: math.Pi}, {X: p.X.Max, Y: math.Pi}}, Line: solid(theme.Vermilion, 0.8)})
	p.add(Series{Name: name, Points: points, Line: solid(ink, 0.7), Marker: dot(ink).marker(1.7)})
	p.Add(columns)
	return p
}

// brokenTicks labels columns from which some k are left out.
func brokenTicks(shown []*estimate) plot.ConstantTicks {
	var marks plot.ConstantTicks
	for i, row := range shown {
		mark := plot.Tick{Value: float64(i)}
		switch {
		case row == nil:
			mark.Label = "…"
		case i == 0 || i == headColumns/2 || i == headColumns-1 || i == len(shown)-1:
			mark.Label = strconv.Itoa(row.K)
		}
		marks = append(marks, mark)
	}
	return marks
}

type column struct {
	quotient     float64
	count, digit string
	exception    bool
}

// newColumn writes the count in its base, if there are letters for the digits. A base
// that is no integer has its digits in the expansion.
func newColumn(r radix, row *estimate, expansion []string) column {
	write, base := bigmul.Decimal, r.whole
	if base == nil {
		return column{quotient: row.quotient, count: write(row.Count), digit: expansion[row.K]}
	} else if base.IsInt64() && base.Int64() <= 36 && !r.isTen() {
		write = func(n *big.Int) string { return n.Text(int(base.Int64())) }
	}
	c := column{quotient: row.quotient, count: write(row.Count), exception: row.exception()}
	if c.digit = c.count + "."; row.K > 0 {
		width := len(write(new(big.Int).Sub(base, big.NewInt(1))))
		c.digit = fmt.Sprintf("%0*s", width, write(new(big.Int).Mod(row.Count, base)))
	}
	return c
}

// A spelling draws the text of the columns, at x = 0, 1, 2, …
type spelling []column

func (columns spelling) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	digit := bold(lettering(15, theme.Blue))
	digit.XAlign, digit.YAlign = draw.XCenter, draw.YTop
	for _, col := range columns[min(1, len(columns)-1):] {
		digit.Font.Size *= min(1, 0.85*(x(1)-x(0))/digit.Width(col.digit))
	}
	count := lettering(textSize, grey)
	upright := !slices.ContainsFunc(columns, func(col column) bool { return count.Width(col.count) > 0.9*(x(1)-x(0)) })

	for i, col := range columns {
		at := vg.Point{X: x(float64(i)), Y: y(col.quotient) - 4}
		if style := digit; style.Font.Size >= textSize { // a digit of a huge base has no room
			if col.exception {
				style.Color, style.Font.Weight = theme.Vermilion, stdfont.WeightNormal
			}
			overhang := max(0, style.Width(col.digit)-0.95*(x(1)-x(0))) / 2 // only the first can have any
			c.FillText(style, vg.Point{X: at.X - overhang, Y: c.Max.Y + 0.25*style.Font.Size}, col.digit)
		}
		// A count steps aside where the line climbs steeply to its point.
		climbs := i > 0 && columns[i-1].count != "" && at.Y-y(columns[i-1].quotient) > 0
		style, text := count, col.count
		switch {
		case climbs && (upright || len(text) <= 2):
			at.Y -= 6
		case upright || len(text) <= 2:
			at.Y, style.XAlign = at.Y-6, draw.XCenter
		default:
			style.Rotation, text = -math.Pi/2, shortened(text, int((at.Y-c.Min.Y-1)/count.Width("0")))
			if steep := climbs && at.Y-y(columns[i-1].quotient) > x(1)-x(0); !steep {
				at.X -= 0.35 * textSize
			}
		}
		c.FillText(style, at, text)
	}
}
