package problem

import (
	"fmt"
	"math/rand/v2"
	"slices"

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

func (c flipCase) symptoms(output []int) (symptoms []string) {
	right := c.Solve()
	rows, cols := map[int]bool{}, map[int]bool{}
	var outsideRows, outsideCols, outsideBoth, lacks0, lacks1 bool
	for i, stone := range output {
		row, col := i/flip.Side+1, i%flip.Side+1
		if stone == right[row-1][col-1] {
			continue
		}
		inRow := slices.ContainsFunc(c.Moves, func(m flip.Move) bool { return m.Row == row })
		inCol := slices.ContainsFunc(c.Moves, func(m flip.Move) bool { return m.Col == col })
		rows[row], cols[col] = true, true
		outsideRows, outsideCols, outsideBoth = outsideRows || !inRow, outsideCols || !inCol, outsideBoth || !inRow && !inCol
		lacks0, lacks1 = lacks0 || right[row-1][col-1] == 0, lacks1 || right[row-1][col-1] == 1
	}
	onlyIf := func(holds bool, format string, args ...any) {
		if holds {
			symptoms = append(symptoms, "has wrong stones only "+fmt.Sprintf(format, args...))
		}
	}
	for line := 1; line <= flip.Side; line++ {
		onlyIf(len(rows) == 1 && rows[line], "in row %d", line)
		onlyIf(len(cols) == 1 && cols[line], "in column %d", line)
	}
	onlyIf(!outsideRows && !outsideCols, "where a move's row meets a move's column")
	onlyIf(!outsideRows, "in the rows of the moves")
	onlyIf(!outsideCols, "in the columns of the moves")
	onlyIf(!lacks0, "where a 1 belongs")
	onlyIf(!lacks1, "where a 0 belongs")
	onlyIf(!outsideBoth, "in the rows and columns of the moves")
	return symptoms
}

func (c flipCase) varied(rng *rand.Rand) Case {
	c.Moves = slices.Clone(c.Moves)
	line := func() int { return pick(rng, 1, flip.Side, between(rng, 1, flip.Side), between(rng, 1, 9)) }
	i := rng.IntN(len(c.Moves) + 1)
	switch kind := rng.IntN(8); {
	case kind == 0: // from empty to full
		ones := pick(rng, 0, 1, 50, 99, 100)
		c.Board = boardOf(func(int, int) bool { return rng.IntN(100) < ones })
	case kind == 1:
		c.Moves = c.Moves[:i]
	case kind == 2 || i == len(c.Moves):
		c.Moves = slices.Insert(c.Moves, i, flip.Move{Row: line(), Col: line()})
	case kind == 3:
		c.Moves = without(c.Moves, i, i+1)
	case kind == 4: // some of the moves are undone, or with one half of each changed
		for _, m := range slices.Clone(c.Moves[:i+1]) {
			c.Moves = append(c.Moves, []flip.Move{m, m, {Row: m.Row, Col: line()}, {Row: line(), Col: m.Col}, {Row: m.Col, Col: m.Row}}[rng.IntN(5)])
		}
	case kind == 5:
		c.Moves[i].Col = c.Moves[i].Row
	case kind == 6:
		c = c.renumbered(c.Moves[i].Row, line(), true, false)
	default:
		c = c.renumbered(c.Moves[i].Col, line(), false, true)
	}
	return c
}
