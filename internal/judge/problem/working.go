package problem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/galperin/internal/puzzle"
	"example.com/galperin/internal/puzzle/dice"
	"example.com/galperin/internal/puzzle/flip"
)

// A Working shows how the right answer comes about, and where an output leaves it.
// What is wrong stands in square brackets.
type Working struct {
	Title       string
	Text        string // empty if there is nothing to show; its lines may end in spaces
	HoldsOutput bool   // the whole output can be read from the text
}

// Working has nothing to show: the collisions are too many.
func (collideCase) Working(string) Working { return Working{} }

// workingMoves is the most moves that a table shows.
const workingMoves = 20

// Working is a table of the moves, up to the first whose output is wrong.
func (c diceCase) Working(output string) Working {
	printed := puzzle.Tokens(output)
	var rows []string
	for i, step := range c.Steps() {
		row := fmt.Sprintf("%d\t%v\t", i+1, step.Direction)
		if step.Blocked {
			rows = append(rows, row+"blocked"+strings.Repeat("\t", 9))
			continue
		}
		row += fmt.Sprintf("%d, %d\t%d → %d\t", step.At.Row, step.At.Col, step.Found, step.Left)
		for _, face := range []int{dice.Bottom, dice.EastFace, dice.WestFace, dice.NorthFace, dice.SouthFace, dice.Top} {
			row += fmt.Sprintf("%d\t", step.Die[face])
		}
		if len(printed) == 0 || printed[0] != fmt.Sprint(step.Die[dice.Top]) {
			rows, printed = append(rows, row+markedToken(printed)+"\t"), nil
			break
		}
		rows, printed = append(rows, row+printed[0]+"\t"), printed[1:]
	}
	if len(printed) > 0 {
		rows = append(rows, "end"+strings.Repeat("\t", 10)+markedToken(printed)+"\t")
	}
	if len(rows) > workingMoves {
		rows = append([]string{"…" + strings.Repeat("\t", 11)}, rows[len(rows)-workingMoves:]...)
	}
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "move\tway\tat\tcell\tbottom\teast\twest\tnorth\tsouth\ttop\tprinted\t\n%s\n", strings.Join(rows, "\n"))
	w.Flush()
	title := fmt.Sprintf("The right moves, from row %d, column %d:", c.Start.Row, c.Start.Col)
	return Working{Title: title, Text: table.String()}
}

// markedToken returns the first of the tokens as a wrong one.
func markedToken(tokens []string) string {
	if len(tokens) == 0 {
		return "[nothing]"
	}
	return "[" + shownToken(tokens[0]) + "]"
}

// Working is the program's board, if it printed one, with the moves beside their
// rows and above their columns.
func (c flipCase) Working(output string) Working {
	stones := puzzle.Tokens(output)
	if len(stones) != flip.Side*flip.Side || slices.ContainsFunc(stones, func(s string) bool { return len(s) > 2 || !isInteger(s) }) {
		return Working{}
	}
	var moves []string
	var ofRow, ofCol [flip.Side + 1]int
	for _, m := range c.Moves {
		moves = append(moves, fmt.Sprintf("(%d, %d)", m.Row, m.Col))
		ofRow[m.Row]++
		ofCol[m.Col]++
	}
	arrow := func(sign string, times int) string {
		return either(times < 2, strings.Repeat(sign, times), fmt.Sprint(sign, times))
	}
	lines := []string{"   ", "   "}
	for col := 1; col <= flip.Side; col++ {
		lines[0] += fmt.Sprintf("%2d ", col)
		lines[1] += fmt.Sprintf("%-3s", fmt.Sprintf("%2s", arrow("↓", ofCol[col])))
	}
	for row, right := range c.Solve() {
		line := fmt.Sprintf("%2d ", row+1)
		for col, stone := range stones[row*flip.Side:][:flip.Side] {
			line += fmt.Sprintf(either(stone == fmt.Sprint(right[col]), " %s ", "[%s]"), stone)
		}
		lines = append(lines, line+" "+arrow("←", ofRow[row+1]))
	}
	lines = append(lines, "moves: "+cmp.Or(strings.Join(moves, " "), "none"))
	return Working{"The program's board, with its wrong stones in brackets:", strings.Join(lines, "\n"), true}
}
