package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A tabular breaks neither across pages nor within a cell, and what passes the
// page's edge is lost. So a table is written as tabulars that each fit the text of
// a standard article, which needs no package but booktabs:
//
//   - a cell that is too wide goes on in the lines below;
//   - columns that do not fit go to another tabular, which repeats the first column;
//   - lines that do not fit go to another tabular, which repeats the header.
//
// Widths are in digits, each half an em.
const (
	latexWidth = 67
	latexLines = 40
	latexGap   = 2  // around a column
	latexKey   = 26 // the widest first column, if it has to leave room for a wide one
	latexBreak = "\\par\\medskip\\noindent\n"
	latexGoOn  = `$\hookleftarrow$`
)

// Braces keep [ and * from being read as options of the \\ before them, and two
// hyphens from becoming a dash.
var latexText = strings.NewReplacer(`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`,
	"$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`, "^", `\textasciicircum{}`, "~", `\textasciitilde{}`,
	"<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`, "[", "{[}", "*", "{*}", "--", "-{}-{}",
	"µ", `$\mu$`, "π", `$\pi$`, "θ", `$\theta$`, "≤", `$\le$`, "≥", `$\ge$`, "≈", `$\approx$`, "−", "$-$")

func latexStart(w *Writer) string {
	if w.Caption == "" {
		return ""
	}
	return latexText.Replace(w.Caption) + "\n" + latexBreak
}

func latexTables(columns []Column, rows [][]string) string {
	rows = append([][]string{header(columns, plainCell)}, rows...)
	widths := make([]int, len(columns))
	for _, cells := range rows {
		for i, text := range cells {
			widths[i] = max(widths[i], cellWidth(columns[i], text)+latexGap)
		}
	}
	widths[0] = min(widths[0], max(latexKey, latexWidth-slices.Max(append(widths[1:], 0))))
	groups, room := [][]int{{0}}, latexWidth-widths[0]
	for i := 1; i < len(columns); i++ {
		if widths[i] = min(widths[i], latexWidth-widths[0]); widths[i] > room {
			groups, room = append(groups, []int{0}), latexWidth-widths[0]
		}
		groups[len(groups)-1], room = append(groups[len(groups)-1], i), room-widths[i]
	}

	var tabulars []string
	for _, group := range groups {
		start := `\begin{tabular}{`
		for _, i := range group {
			start += map[bool]string{true: "l", false: "r"}[columns[i].Left]
		}
		start += "}\n\\toprule\n" + strings.Join(latexRow(columns, widths, group, rows[0]), "") + "\\midrule\n"
		var lines []string
		for _, cells := range rows[1:] {
			lines = append(lines, latexRow(columns, widths, group, cells)...)
		}
		for i := 0; i == 0 || i < len(lines); i += latexLines {
			tabulars = append(tabulars, start+strings.Join(lines[i:min(i+latexLines, len(lines))], "")+"\\bottomrule\n\\end{tabular}\n")
		}
	}
	return strings.Join(tabulars, latexBreak)
}

// latexRow returns the lines of one row, for a group of its columns.
func latexRow(columns []Column, widths, group []int, cells []string) (lines []string) {
	var grid [][]string
	for k, i := range group {
		for j, piece := range latexCell(columns[i], oneLine(cells[i]), widths[i]-latexGap) {
			if j == len(grid) {
				grid = append(grid, make([]string, len(group)))
			}
			grid[j][k] = piece
		}
	}
	for _, pieces := range grid {
		lines = append(lines, strings.Join(pieces, " & ")+` \\`+"\n")
	}
	return lines
}

// latexCell returns a cell in pieces of at most that width.
func latexCell(column Column, text string, width int) (pieces []string) {
	if cellWidth(column, text) <= width && isMathematics(column, text) {
		mantissa, exponent, scientific := strings.Cut(text, "e")
		if scientific {
			sign := exponent[:strings.Count(exponent, "-")]
			mantissa += ` \times 10^{` + sign + cmp.Or(strings.TrimLeft(exponent, "+-0"), "0") + "}"
		}
		return []string{"$" + mantissa + "$"}
	}
	start, used := 0, 0
	if cellWidth(column, text) > width {
		for i, r := range text {
			if used += letterWidth(r); used > width-2 { // which leaves room for the arrow
				pieces = append(pieces, latexText.Replace(text[start:i])+latexGoOn)
				start, used = i, letterWidth(r)
			}
		}
	}
	return append(pieces, latexText.Replace(text[start:]))
}

// isMathematics reports whether a cell needs a minus sign or a raised exponent.
func isMathematics(column Column, text string) bool {
	return !column.Typed && strings.ContainsAny(text, "-e") && isNumber(text)
}

func cellWidth(column Column, text string) (width int) {
	for _, r := range text {
		width += letterWidth(r)
	}
	if isMathematics(column, text) {
		width += 3 * strings.Count(text, "e") // ×10
	}
	return width
}

func letterWidth(r rune) int {
	if unicode.IsUpper(r) || r > unicode.MaxASCII || strings.ContainsRune("mw+=<>@#%&", r) {
		return 2
	}
	return 1
}
