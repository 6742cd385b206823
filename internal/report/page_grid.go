package report

import (
	"fmt"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/table"
)

// A grid sets out one finding for each combination of formats, roundings and recurrences.
type grid[T any] struct {
	Data    string // the name of its dataset
	Columns []heading
	Rows    []gridRow[T]
	Common  string // what every cell has, as ", with quotient, rounded up"
}

// A heading names a row or a column. It has Bits if it names a format.
type heading struct {
	Name string
	Bits uint
}

type gridRow[T any] struct {
	heading
	Cells []T
}

// maxColumns fit a phone.
const maxColumns = 4

// The parts of an arithmetic, in the order in which they are tried as columns.
var parts = []func(Subject) heading{
	func(s Subject) heading { return heading{Name: s.Recurrence} },
	func(s Subject) heading { return heading{Name: string(s.Rounding)} },
	func(s Subject) heading {
		return heading{collide.Method{Mode: s.Mode, ExponentBits: s.method.ExponentBits}.Name(), s.Bits}
	},
}

// gridOf takes as columns the first part that varies and fits, and names each
// row by the other parts that vary, and then by more, which may be nil.
func gridOf[T interface{ subject() Subject }](data string, findings []T, more func(T) string) grid[T] {
	g := grid[T]{Data: data}
	var rowParts []func(T) heading
	first := findings[0].subject()
	common := []string{"with " + first.Recurrence, first.Rounding.Describe(), "in " + first.Format()}
	for i, part := range parts {
		name := func(f T) heading { return part(f.subject()) }
		switch groups := groupsOf(findings, name); {
		case len(groups) == 1:
			g.Common += ", " + common[i]
		case len(groups) <= maxColumns && g.Columns == nil:
			for _, group := range groups {
				g.Columns = append(g.Columns, name(group[0]))
			}
		default:
			rowParts = append([]func(T) heading{name}, rowParts...)
		}
	}
	if more != nil {
		rowParts = append(rowParts, func(f T) heading { return heading{Name: more(f)} })
	}
	rowName := func(f T) (h heading) {
		for _, part := range rowParts {
			h = heading{strings.TrimSpace(h.Name + " " + part(f).Name), max(h.Bits, part(f).Bits)}
		}
		return h
	}
	for _, cells := range groupsOf(findings, rowName) {
		g.Rows = append(g.Rows, gridRow[T]{rowName(cells[0]), cells})
	}
	return g
}

// SearchGrid is the verdict's table.
func (f Findings) SearchGrid() grid[Search] { return gridOf("searches", inPageOrder(f.Searches), nil) }

// Off says how a search's least miscount differs from the true count, as "+1".
func (s Search) Off() string {
	if s.Count == nil {
		return "no end"
	}
	return strings.Replace(fmt.Sprintf("%+d", int64(*s.Count-*s.True)), "-", "−", 1)
}

// VerdictTable returns the verdict's table as the page has it, for a document.
func (f Findings) VerdictTable() (caption string, columns []table.Column, rows [][]any) {
	g := f.SearchGrid()
	caption = "The least N found to be miscounted" + g.Common + ", and in brackets the error in its count. Bits are those of the significand."
	if len(where(f.Searches, Search.unproved)) > 0 {
		caption += " † Not proved to be the first."
	}
	columns = []table.Column{{Name: "format", Left: true, Typed: true}, {Name: "bits"}}
	formatsAcross := g.Columns != nil && g.Columns[0].Bits != 0
	if formatsAcross {
		columns = []table.Column{{Name: "step", Left: true, Typed: true}}
	}
	for _, c := range g.Columns {
		if formatsAcross {
			c.Name = fmt.Sprintf("%s, %d bits", c.Name, c.Bits)
		}
		columns = append(columns, table.Column{Name: c.Name, Typed: true})
	}
	if g.Columns == nil {
		columns = append(columns, table.Column{Name: "N"})
	}
	for _, r := range g.Rows {
		first := r.Cells[0]
		row := []any{r.Name, first.Bits}
		if formatsAcross {
			row = []any{first.Way()}
		} else if r.Bits == 0 { // there is only one
			row[0] = strings.TrimSpace(first.Format() + " " + r.Name)
		}
		for _, s := range r.Cells {
			if s.N == nil {
				row = append(row, "none to "+strings.NewReplacer("e+0", "e", "e+", "e").Replace(bound(s.Every)))
			} else {
				row = append(row, fmt.Sprintf("%d%s (%s)", *s.N, map[bool]string{true: "†"}[s.unproved()], s.Off()))
			}
		}
		rows = append(rows, row)
	}
	return caption, columns, rows
}
