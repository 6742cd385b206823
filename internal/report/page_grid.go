package report

import "strings"

// A grid sets out one finding for each combination of formats, roundings and recurrences.
type grid[T any] struct {
	Columns []string
	Rows    []gridRow[T]
	Common  string // what every cell has, as "with quotient, rounded up"
}

type gridRow[T any] struct {
	Name  string
	Cells []T
}

// maxColumns fit a phone.
const maxColumns = 4

// The parts of an arithmetic, in the order in which they are tried as columns.
var parts = []func(Subject) string{
	func(a Subject) string { return a.Recurrence },
	func(a Subject) string { return string(a.Rounding) },
	func(a Subject) string { return strings.Replace(a.Format(), "-bit bigfloat", " bits", 1) },
}

// gridOf takes as columns the first part that varies and fits, and names each
// row by the other parts that vary, and then by more, which may be nil.
func gridOf[T interface{ subject() Subject }](findings []T, more func(T) string) (g grid[T]) {
	if len(findings) == 0 {
		return g
	}
	var rowParts []func(T) string
	first := findings[0].subject()
	common := []string{"with " + first.Recurrence, first.Rounding.Describe(), "in " + first.Format()}
	for i, part := range parts {
		name := func(f T) string { return part(f.subject()) }
		switch groups := groupsOf(findings, name); {
		case len(groups) == 1:
			g.Common += ", " + common[i]
		case len(groups) <= maxColumns && g.Columns == nil:
			for _, group := range groups {
				g.Columns = append(g.Columns, name(group[0]))
			}
		default:
			rowParts = append([]func(T) string{name}, rowParts...)
		}
	}
	if more != nil {
		rowParts = append(rowParts, more)
	}
	rowName := func(f T) string {
		var words []string
		for _, part := range rowParts {
			words = append(words, part(f))
		}
		return strings.Join(words, " ")
	}
	for _, cells := range groupsOf(findings, rowName) {
		g.Rows = append(g.Rows, gridRow[T]{rowName(cells[0]), cells})
	}
	return g
}
