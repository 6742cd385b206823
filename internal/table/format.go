package table

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
)

// A Format is a way to write a table.
type Format string

// The formats. Only Text shortens a cell.
const (
	Text     Format = "text"
	CSV      Format = "csv"
	JSON     Format = "json"
	Markdown Format = "markdown"
	LaTeX    Format = "latex"

	Bare Format = "bare" // cells between single spaces, and no header
)

// Formats lists those that a user chooses from.
func Formats() []Format { return []Format{Text, CSV, JSON, Markdown, LaTeX} }

// A syntax is how a format is written.
type syntax struct {
	cell         func(Column, any) string
	start        func(*Writer) string // all that comes before the first row
	row          func([]Column, []string) string
	page         func([]Column, [][]string) string // in place of row, it writes the measured rows as one
	between, end string
	measured     int // how many rows are seen before any is written
}

var syntaxes = map[Format]syntax{
	Text:     {cell: textCell, start: textStart, row: textRow, measured: 2048},
	CSV:      {cell: csvCell, start: func(w *Writer) string { return csvRow(nil, header(w.columns, csvCell)) }, row: csvRow},
	JSON:     {cell: jsonCell, start: func(*Writer) string { return "[" }, row: jsonRow, between: ",", end: "\n]\n"},
	Markdown: {cell: markdownCell, start: markdownStart, row: markdownRow},
	LaTeX:    {cell: plainCell, start: latexStart, page: latexTables, between: latexBreak, measured: latexLines},
	Bare:     {cell: plainCell, start: func(*Writer) string { return "" }, row: bareRow},
}

func spell(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	case *big.Int:
		if v == nil {
			return ""
		}
		return bigmul.Decimal(v)
	}
	return fmt.Sprint(value)
}

func plainCell(_ Column, value any) string { return spell(value) }

func header(columns []Column, cell func(Column, any) string) (names []string) {
	for _, c := range columns {
		names = append(names, cell(c, c.Name))
	}
	return names
}

// oneLine puts a space for each control character.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func bareRow(_ []Column, cells []string) string { return strings.Join(cells, " ") + "\n" }

// Width counts the letters of a text, leaving out a terminal's codes for colours.
func Width(text string) (width int) {
	for text != "" {
		letters, code, _ := strings.Cut(text, "\x1b[")
		width += utf8.RuneCountInString(letters)
		_, text, _ = strings.Cut(code, "m")
	}
	return width
}

// widen makes the columns wide enough for their names and the rows.
func widen(columns []Column, rows [][]string) {
	for _, cells := range append(rows, header(columns, plainCell)) {
		for i, text := range cells {
			columns[i].Width = max(columns[i].Width, Width(text))
		}
	}
}

func textCell(column Column, value any) string {
	text := spell(value)
	if !column.Whole {
		text = numtext.Shorten(text)
	}
	if column.Typed {
		text = oneLine(text)
	}
	return text
}

func textStart(w *Writer) string {
	widen(w.columns, nil)
	return paragraph(w.Heading) + textRow(w.columns, header(w.columns, plainCell))
}

func paragraph(text string) string {
	if text == "" {
		return ""
	}
	return text + "\n\n"
}

// textRow pads the cells in place.
func textRow(columns []Column, cells []string) string {
	for i, text := range cells {
		if padding := strings.Repeat(" ", columns[i].Width-Width(text)); columns[i].Left {
			cells[i] = text + padding
		} else {
			cells[i] = padding + text
		}
	}
	return strings.TrimRight(strings.Join(cells, "  "), " ") + "\n"
}

// csvCell puts an apostrophe before a cell that a spreadsheet would run as a formula.
func csvCell(column Column, value any) string {
	text := spell(value)
	if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(text)); first == '=' || first == '@' || column.Typed && (first == '+' || first == '-') && !isNumber(text) {
		text = "'" + text
	}
	// Some spreadsheets part the cells at semicolons or tabs too.
	if strings.ContainsAny(text, ",;\t\"\r\n") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// csvRow quotes an empty cell that stands alone, since a blank line is no row.
func csvRow(_ []Column, cells []string) string { return cmp.Or(strings.Join(cells, ","), `""`) + "\n" }

// isNumber reports whether text is a decimal or a fraction, with at most a sign
// before it and an exponent after.
func isNumber(text string) bool {
	isDigits := func(text, marks string) bool {
		if text != "" && (text[0] == '+' || text[0] == '-') {
			text = text[1:]
		}
		return strings.ContainsAny(text, "0123456789") && strings.Trim(text, marks) == ""
	}
	mantissa, exponent, scientific := strings.Cut(text, "e")
	return isDigits(mantissa, "0123456789./") && (!scientific || isDigits(exponent, "0123456789"))
}

func jsonCell(column Column, value any) string {
	text := spell(value)
	if text == "" {
		text = "null"
	} else if !isLiteral(value) {
		quoted, _ := json.Marshal(text) // a string always can be
		text = string(quoted)
	}
	return `"` + column.Name + `": ` + text
}

// isLiteral reports whether a value needs no quotes in JSON.
func isLiteral(value any) bool {
	switch v := value.(type) {
	case bool, int:
		return true
	case float64:
		return math.Abs(v) <= math.MaxFloat64
	}
	return false
}

func jsonRow(_ []Column, cells []string) string { return "\n  {" + strings.Join(cells, ", ") + "}" }

var markdownText = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "|", `\|`,
	"[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "&", `\&`, "~", `\~`, "^", `\^`, "$", `\$`)

func markdownCell(_ Column, value any) string { return markdownText.Replace(oneLine(spell(value))) }

func markdownStart(w *Writer) string {
	rule := header(w.columns, func(column Column, _ any) string {
		if column.Left {
			return ":---"
		}
		return "---:"
	})
	return paragraph(markdownText.Replace(w.Caption)) + markdownRow(nil, header(w.columns, markdownCell)) + markdownRow(nil, rule)
}

func markdownRow(_ []Column, cells []string) string {
	return "| " + strings.Join(cells, " | ") + " |\n"
}
