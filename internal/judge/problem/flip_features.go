package problem

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/galperin/internal/puzzle/flip"
)

func (c flipCase) features() []feature {
	aMove := func(does string, is func(i int, m flip.Move) bool) feature {
		found := false
		for i, m := range c.Moves {
			found = found || is(i, m)
		}
		return truth(found, "a move "+does, "no move "+does)
	}
	repeats := func(what string, same func(a, b flip.Move) bool) feature {
		return aMove("repeats "+what, func(i int, m flip.Move) bool {
			return slices.ContainsFunc(c.Moves[:i], func(earlier flip.Move) bool { return same(earlier, m) })
		})
	}
	oddRows, oddCols := 0, 0
	for _, m := range c.Moves {
		oddRows, oddCols = oddRows^1<<m.Row, oddCols^1<<m.Col
	}
	features := []feature{
		number(len(c.Moves), "n is %s", "", 1),
		truth(len(c.Moves)%2 == 0, "n is even", "n is odd"),
		truth(c.Board != flip.Board{}, "the board starts with a 1 on it", "the board starts as all zeros"),
		truth(c.Solve() != c.Board, "the moves change the board", "the moves leave the board as it was"),
		truth(oddRows != 0, "some row is named an odd number of times", "every row is named an even number of times"),
		truth(oddCols != 0, "some column is named an odd number of times", "every column is named an even number of times"),
		aMove("has a row that differs from its column", func(_ int, m flip.Move) bool { return m.Row != m.Col }),
		aMove("has a row equal to its column", func(_ int, m flip.Move) bool { return m.Row == m.Col }),
		aMove("has a number of two digits", func(_ int, m flip.Move) bool { return max(m.Row, m.Col) >= 10 }),
		repeats("an earlier move", func(a, b flip.Move) bool { return a == b }),
		repeats("an earlier row", func(a, b flip.Move) bool { return a.Row == b.Row }),
		repeats("an earlier column", func(a, b flip.Move) bool { return a.Col == b.Col }),
	}
	for _, line := range []int{1, flip.Side} {
		features = append(features,
			aMove(fmt.Sprint("names row ", line), func(_ int, m flip.Move) bool { return m.Row == line }),
			aMove(fmt.Sprint("names column ", line), func(_ int, m flip.Move) bool { return m.Col == line }))
	}
	return features
}

// symptoms are what every wrong stone has in common.
func (c flipCase) symptoms(output []int) []string {
	const only = "has wrong stones only "
	right := c.Solve()
	var ofStones [][]string
	for i, stone := range output {
		row, col := i/flip.Side+1, i%flip.Side+1
		if stone == right[row-1][col-1] {
			continue
		}
		inRow := slices.ContainsFunc(c.Moves, func(m flip.Move) bool { return m.Row == row })
		inCol := slices.ContainsFunc(c.Moves, func(m flip.Move) bool { return m.Col == col })
		ofStones = append(ofStones, []string{
			only + "in row " + strconv.Itoa(row),
			only + "in column " + strconv.Itoa(col),
			either(inRow && inCol, only+"where a move's row meets a move's column", ""),
			either(inRow, only+"in the rows of the moves", ""),
			either(inCol, only+"in the columns of the moves", ""),
			either(right[row-1][col-1] == 1, only+"where a 1 belongs", only+"where a 0 belongs"),
			either(inRow || inCol, only+"in the rows and columns of the moves", ""),
		})
	}
	return shared(ofStones)
}
