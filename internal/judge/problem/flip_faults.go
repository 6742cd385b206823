package problem

import (
	"slices"

	"example.com/galperin/internal/puzzle/flip"
)

func flipFaults() []fault {
	type p = flipProgram
	programs := family[flipCase, p]
	return []fault{
		{"swaps the row and the column", "a move gives its row first",
			programs(p{swaps: true})},
		{"inverts the stone where the row and the column cross", "that stone is inverted twice, and so ends unchanged",
			programs(p{invertsCrossing: true})},
		{"counts rows and columns from 0", "the moves count them from 1, so an index is off by one",
			programs(p{shift: 1}, p{shift: -1})},
		{"applies a repeated move only once", "a row or column that is named twice is inverted twice",
			programs(p{skips: repeatedMoves}, p{skips: adjacentRepeats}, p{skips: repeatedLines})},
		{"compares stones that it read as text with numbers", `"0" is not equal to 0, so convert the stones as they are read`,
			programs(textComparisons()...)},

		// These print what some comparisons of text do, and so must be named too.
		{"sets stones to one value instead of inverting them", "a move turns each 0 into 1 and each 1 into 0",
			programs(p{becomes: &[4]int{0, 0, 0, 0}}, p{becomes: &[4]int{1, 1, 1, 1}})},
		{"never applies the moves", "it prints the board as it was read",
			programs(p{becomes: &[4]int{0, 1, 0, 1}})},
	}
}

// asRead is added to a stone that no move has touched, which may still be text.
const asRead = 2

// textComparisons are the ways to invert a stone by comparing it with a number,
// which fails for as long as the stone is text.
func textComparisons() []flipProgram {
	return []flipProgram{
		{becomes: &[4]int{1, 0, 0, 0}},               // 1 if stone == 0 else 0
		{becomes: &[4]int{1, 0, 1, 1}},               // 0 if stone == 1 else 1
		{becomes: &[4]int{1, 0, asRead, asRead + 1}}, // if stone == 0 ... elif stone == 1
		{becomes: &[4]int{0, 0, 0, 0}},               // "1" if stone == 0 else "0"
		{becomes: &[4]int{1, 1, 1, 1}},               // "0" if stone == 1 else "1"
		{becomes: &[4]int{0, 0, 1, 0}},               // 1 if stone == "0" else 0
		{becomes: &[4]int{1, 1, 1, 0}},               // 0 if stone == "1" else 1
	}
}

// repeats are what a program wrongly takes to be done already.
type repeats int

const (
	repeatedMoves repeats = 1 + iota
	adjacentRepeats
	repeatedLines
)

// A flipProgram is a solution with room for faults. Its zero value is right.
type flipProgram struct {
	swaps           bool
	invertsCrossing bool
	shift           int // of each row and column
	skips           repeats
	becomes         *[4]int // what inverting makes of 0, of 1, and of each as read
}

func (p flipProgram) run(c flipCase) (stones []int, known bool) {
	for _, row := range c.Board {
		for _, stone := range row {
			stones = append(stones, asRead+stone)
		}
	}
	becomes := [4]int{1, 0, 1, 0}
	if p.becomes != nil {
		becomes = *p.becomes
	}
	invert := func(row, col int) { stones[row*flip.Side+col] = becomes[stones[row*flip.Side+col]] }

	for n, m := range c.Moves {
		row, col := m.Row-1+p.shift, m.Col-1+p.shift
		if p.swaps {
			row, col = col, row
		}
		if min(row, col) < 0 || max(row, col) >= flip.Side {
			return nil, false
		}
		skipRow, skipCol := p.skipped(m, c.Moves[:n])
		for i := range flip.Side {
			if !skipRow {
				invert(row, i)
			}
			if !skipCol && !(p.invertsCrossing && i == row) {
				invert(i, col)
			}
		}
	}
	for i := range stones {
		stones[i] %= asRead
	}
	return stones, true
}

// skipped reports whether the program leaves out the row and the column of m.
func (p flipProgram) skipped(m flip.Move, earlier []flip.Move) (row, col bool) {
	for i, e := range slices.Backward(earlier) {
		switch {
		case p.skips == repeatedLines:
			row, col = row || e.Row == m.Row, col || e.Col == m.Col
		case e == m && (p.skips == repeatedMoves || p.skips == adjacentRepeats && i == len(earlier)-1):
			return true, true
		}
	}
	return row, col
}
