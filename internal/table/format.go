package table

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strconv"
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
	start        func(*Writer) string            // all that comes before the first row
	rows         func([]Column, [][]cell) string // one row, unless it is paged
	between, end string
	shown        func(Column, string) string // what is kept of a cell, if not all
	measured     int                         // how many rows are seen before any is written
	paged        bool                        // those rows are written as one
}

var syntaxes = map[Format]syntax{
	Text:     {start: textStart, rows: textRow, shown: textCell, measured: 2048},
	CSV:      {start: func(w *Writer) string { return csvRow(w.columns, header(w.columns)) }, rows: csvRow},
	JSON:     {start: func(*Writer) string { return "[" }, rows: jsonRow, between: ",", end: "\n]\n"},
	Markdown: {start: markdownStart, rows: markdownRow},
	LaTeX:    {start: latexStart, rows: latexTables, between: latexBreak, measured: latexLines, paged: true},
	Bare:     {start: func(*Writer) string { return "" }, rows: bareRow},
}

// A cell is a value, spelled.
type cell struct {
	text    string
	literal bool // needs no quotes in JSON
}

func spell(value any) cell {
	switch v := value.(type) {
	case nil:
		return cell{}
	case string:
		return cell{text: v}
	case *big.Int:
		if v == nil {
			return cell{}
		}
		return cell{text: bigmul.Decimal(v)}
	case bool, int:
		return cell{fmt.Sprint(v), true}
	case float64:
		return cell{strconv.FormatFloat(v, 'g', -1, 64), math.Abs(v) <= math.MaxFloat64}
	}
	return cell{text: fmt.Sprint(value)}
}

func header(columns []Column) [][]cell {
	names := make([]cell, len(columns))
	for i, c := range columns {
		names[i].text = c.Name
	}
	return [][]cell{names}
}

// join writes one row.
func join(before, between, after string, columns []Column, cells []cell, write func(Column, cell) string) string {
	var b strings.Builder
	b.Grow(24 * len(cells))
	b.WriteString(before)
	for i, c := range cells {
		if i > 0 {
			b.WriteString(between)
		}
		b.WriteString(write(columns[i], c))
	}
	b.WriteString(after)
	return b.String()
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

func bareRow(columns []Column, rows [][]cell) string {
	return join("", " ", "\n", columns, rows[0], func(_ Column, c cell) string { return c.text })
}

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
func widen(columns []Column, rows [][]cell) {
	for _, cells := range append(header(columns), rows...) {
		for i, c := range cells {
			columns[i].Width = max(columns[i].Width, Width(c.text))
		}
	}
}

func textCell(column Column, text string) string {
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
	return paragraph(w.Heading) + textRow(w.columns, header(w.columns))
}

func paragraph(text string) string {
	if text == "" {
		return ""
	}
	return text + "\n\n"
}

func textRow(columns []Column, rows [][]cell) string {
	return strings.TrimRight(join("", "  ", "", columns, rows[0], func(column Column, c cell) string {
		padding := strings.Repeat(" ", column.Width-Width(c.text))
		if column.Left {
			return c.text + padding
		}
		return padding + c.text
	}), " ") + "\n"
}

// csvRow puts an apostrophe before a cell that a spreadsheet would run as a formula.
func csvRow(columns []Column, rows [][]cell) string {
	return join("", ",", "\n", columns, rows[0], func(column Column, c cell) string {
		text := c.text
		if text == "" && len(columns) == 1 {
			return `""` // a blank line is no row
		}
		if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(text)); first == '=' || first == '@' || column.Typed && (first == '+' || first == '-') && !isNumber(text) {
			text = "'" + text
		}
		// Some spreadsheets part the cells at semicolons or tabs too.
		if strings.ContainsAny(text, ",;\t\"\r\n") {
			return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		return text
	})
}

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

func jsonRow(columns []Column, rows [][]cell) string {
	return join("\n  {", ", ", "}", columns, rows[0], func(column Column, c cell) string {
		if c.text == "" {
			c.text = "null"
		} else if !c.literal {
			quoted, _ := json.Marshal(c.text) // a string always can be
			c.text = string(quoted)
		}
		return `"` + column.Name + `": ` + c.text
	})
}

var markdownText = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "|", `\|`,
	"[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "&", `\&`, "~", `\~`, "^", `\^`, "$", `\$`)

func markdownStart(w *Writer) string {
	rule := join("| ", " | ", " |\n", w.columns, header(w.columns)[0], func(column Column, _ cell) string {
		if column.Left {
			return ":---"
		}
		return "---:"
	})
	return paragraph(markdownText.Replace(w.Caption)) + markdownRow(w.columns, header(w.columns)) + rule
}

func markdownRow(columns []Column, rows [][]cell) string {
	return join("| ", " | ", " |\n", columns, rows[0], func(_ Column, c cell) string { return markdownText.Replace(oneLine(c.text)) })
}
