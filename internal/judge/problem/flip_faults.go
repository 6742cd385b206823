package problem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/galperin/internal/puzzle/flip"
)

func failsOnlyWithoutMoves(e Evidence) string {
	if !e.everyFailure(func(r *Run) bool { return len(r.Case.(flipCase).Moves) == 0 }) || len(e.Runs)-len(e.failures()) < beyondChance {
		return ""
	}
	return "The program fails only when n = 0, where the board is printed as it was read. " +
		"Your own judge may never ask that: one wording of the problem has n ≥ 1."
}

// indexPastBoard recognises a program whose only failure is an index out of range,
// if the message shows that the index is the board's.
func indexPastBoard(e Evidence) string {
	return either(e.everyFailure(crashSaying(`index 19 out of bounds for length 19|len is 19 but the index is 19|\[19\] with length 19|\]\[.*\n(.*\n)?IndexError`)),
		"Each failure is a crash whose message shows a bad index. With 19 rows or columns counted from 0, index 19 is out of range.", "")
}

// wrongBoardSize recognises a board with a row or a column too many or too few.
func wrongBoardSize(e Evidence) string {
	rows, cols := strings.Count(strings.TrimSpace(e.Example.Stdout), "\n")+1, firstWidth(e.Example.Stdout)
	isBoard := func(r *Run) bool {
		stones, _ := r.numbers()
		return !r.crashed() && len(stones) == rows*cols
	}
	if min(rows, cols) < flip.Side-1 || max(rows, cols) > flip.Side+1 || rows == flip.Side && cols == flip.Side || !e.everyFailure(isBoard) {
		return ""
	}
	return fmt.Sprintf("The program prints %s %d × %d board: the answer has 19 rows of 19 stones.", either(rows == 18, "an", "a"), rows, cols)
}

func flipFaults(staticTypes bool) []fault {
	type p = flipProgram
	faults := []fault{
		family("swaps the row and the column", p{swaps: true}),
		family("inverts the stone where the row and the column cross", p{invertsCrossing: true}),
		family("counts rows and columns from 0", p{shift: 1}, p{shift: -1}),
		family("applies a repeated move only once", p{skipsMoves: true}, p{skipsAdjacent: true}, p{skipsLines: true}),
		family("sets stones to one value instead of inverting them", p{becomes: &[4]int{0, 0, 0, 0}}, p{becomes: &[4]int{1, 1, 1, 1}}),
		family("never applies the moves, or undoes each", p{becomes: &[4]int{0, 1, 0, 1}}),
	}
	for ends := 1; ends < 1<<len(lineEnds); ends++ {
		var missed []string
		for i, end := range lineEnds {
			if ends>>i&1 == 1 {
				missed = append(missed, end)
			}
		}
		faults = append(faults, family("does not invert "+strings.Join(missed, " or "), p{missesEnds: ends}))
	}
	if staticTypes {
		return faults
	}
	return append(faults, family("compares stones that it read as text with numbers", textComparisons...))
}

// lineEnds are the stones that a move misses if a loop is one short.
var lineEnds = [...]string{"the first stone of a row", "the last stone of a row", "the first stone of a column", "the last stone of a column"}

// asRead is added to a stone that no move has touched, which may still be text.
const asRead = 2

// textComparisons are the ways to invert a stone by comparing it with a number,
// which fails for as long as the stone is text.
var textComparisons = []flipProgram{
	{becomes: &[4]int{1, 0, 0, 0}},               // 1 if stone == 0 else 0
	{becomes: &[4]int{1, 0, 1, 1}},               // 0 if stone == 1 else 1
	{becomes: &[4]int{1, 0, asRead, asRead + 1}}, // if stone == 0 ... elif stone == 1
	{becomes: &[4]int{0, 0, 0, 0}},               // "1" if stone == 0 else "0"
	{becomes: &[4]int{1, 1, 1, 1}},               // "0" if stone == 1 else "1"
	{becomes: &[4]int{0, 0, 1, 0}},               // 1 if stone == "0" else 0
	{becomes: &[4]int{1, 1, 1, 0}},               // 0 if stone == "1" else 1
}

// A flipProgram is a solution with room for faults. Its zero value is right.
type flipProgram struct {
	swaps                                 bool
	invertsCrossing                       bool
	shift                                 int     // of each row and column
	skipsMoves, skipsAdjacent, skipsLines bool    // that repeat an earlier move, the last move, or an earlier line
	missesEnds                            int     // a bit for each of lineEnds
	becomes                               *[4]int // what inverting makes of 0, of 1, and of each as read
}

func (p flipProgram) predict(game Case) (stones []int, known bool) {
	c := game.(flipCase)
	for _, row := range c.Board {
		for _, stone := range row {
			stones = append(stones, asRead+stone)
		}
	}
	becomes := cmp.Or(p.becomes, &[4]int{1, 0, 1, 0})
	invert := func(row, col int) { stones[row*flip.Side+col] = becomes[stones[row*flip.Side+col]] }

	for n, m := range c.Moves {
		row, col := m.Row-1+p.shift, m.Col-1+p.shift
		if p.swaps {
			row, col = col, row
		}
		if min(row, col) < 0 || max(row, col) >= flip.Side {
			return nil, false
		}
		if p.skipsMoves && slices.Contains(c.Moves[:n], m) || p.skipsAdjacent && n > 0 && c.Moves[n-1] == m {
			continue
		}
		skipRow := p.skipsLines && slices.ContainsFunc(c.Moves[:n], func(e flip.Move) bool { return e.Row == m.Row })
		skipCol := p.skipsLines && slices.ContainsFunc(c.Moves[:n], func(e flip.Move) bool { return e.Col == m.Col })
		for i := range flip.Side {
			end := [flip.Side]int{0: 1, flip.Side - 1: 2}[i]
			if !skipRow && p.missesEnds&end == 0 {
				invert(row, i)
			}
			if !skipCol && p.missesEnds>>2&end == 0 && !(p.invertsCrossing && i == row) {
				invert(i, col)
			}
		}
	}
	for i := range stones {
		stones[i] %= asRead
	}
	return stones, true
}
