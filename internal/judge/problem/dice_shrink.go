package problem

import (
	"slices"
	"sort"

	"example.com/galperin/internal/puzzle/dice"
)

// shrink simplifies the numbers only when the walk and the board will shrink no
// further: on a board of distinct numbers, far more of the short walks fail.
func (diceCase) shrink(s *shrinker) {
	d := diceShrinker{s}
	for tokens := 0; tokens != s.size.tokens; {
		tokens = s.size.tokens
		d.cutTail()
		d.try(d.game().unblocked())
		d.try(d.game().cropped())
		d.cutHead()
		d.dropMoves()
		d.dropLines()
	}
	d.reroute()
	d.lowerCells()
}

type diceShrinker struct{ *shrinker }

func (d diceShrinker) game() diceCase { return d.best.(diceCase) }

// cutTail finds the move at which the failure first shows, by bisection.
func (d diceShrinker) cutTail() {
	c := d.game()
	if n := len(c.Moves) - 1; d.try(c.withMoves(c.Moves[:n])) {
		sort.Search(n, func(n int) bool { return d.try(c.withMoves(c.Moves[:n])) })
	}
}

// cutHead starts the die further along its path, so that the rest stays as it is.
func (d diceShrinker) cutHead() {
	for skip := len(d.game().Moves) - 1; skip > 0; skip = skip * 2 / 3 {
		if skip < len(d.game().Moves) {
			d.try(d.game().skipping(skip))
		}
	}
}

func (d diceShrinker) dropMoves() {
	for i, j := range d.spans(len(d.game().Moves)) {
		d.try(d.game().withMoves(without(d.game().Moves, i, j)))
	}
}

// dropLines takes away ranges of rows and of columns.
func (d diceShrinker) dropLines() {
	for i, j := range d.spans(d.game().rows()) {
		d.try(d.game().withoutRows(i, j))
	}
	for i, j := range d.spans(d.game().cols()) {
		d.try(d.game().transposed().withoutRows(i, j).transposed())
	}
}

// reroute tries, on a short walk, every cut of adjacent moves or of two apart.
// A detour is a move and a later one that undoes it, so halving misses most.
func (d diceShrinker) reroute() {
	n := len(d.game().Moves)
	if n > d.pieces/2 || n > 40 {
		return
	}
	for i := n - 2; i >= 0; i-- {
		for j := i + 1; j < len(d.game().Moves); j++ {
			c := d.game()
			if !d.try(c.withMoves(without(c.Moves, i, j+1))) {
				d.try(c.withMoves(without(without(c.Moves, j, j+1), i, i+1)))
			}
		}
	}
}

// lowerCells empties ranges of cells, and then makes their numbers 1.
func (d diceShrinker) lowerCells() {
	cols := d.game().cols()
	for most := range 2 {
		for i, j := range d.spans(d.game().rows() * cols) {
			c := diceCase{d.game().Clone()}
			for k := i; k < j; k++ {
				cell := &c.Board[k/cols][k%cols]
				*cell = min(*cell, most)
			}
			d.try(c)
		}
	}
}

func (c diceCase) withMoves(moves []dice.Direction) diceCase {
	c.Moves = moves
	return c
}

// unblocked returns c without the moves that are ignored.
func (c diceCase) unblocked() diceCase {
	var moves []dice.Direction
	for i := range c.Path() {
		moves = append(moves, c.Moves[i])
	}
	return c.withMoves(moves)
}

// skipping returns c begun where the die stands after n moves.
func (c diceCase) skipping(n int) diceCase {
	later := diceCase{c.Clone()}.withMoves(c.Moves[n:])
	for _, at := range c.withMoves(c.Moves[:n]).Path() {
		later.Start = at
	}
	later.Board[later.Start.Row][later.Start.Col] = 0
	return later
}

// cropped returns c on the smallest board that holds its path.
func (c diceCase) cropped() diceCase {
	rows, cols := []int{c.Start.Row}, []int{c.Start.Col}
	for _, at := range c.Path() {
		rows, cols = append(rows, at.Row), append(cols, at.Col)
	}
	keepRows := func(c diceCase, rows []int) diceCase {
		return c.withoutRows(slices.Max(rows)+1, c.rows()).withoutRows(0, slices.Min(rows))
	}
	return keepRows(keepRows(c, rows).transposed(), cols).transposed()
}

// withoutRows returns c without rows [i, j), or unchanged if none would be left.
// A die that stood on one of them starts on the nearest.
func (c diceCase) withoutRows(i, j int) diceCase {
	board := without(c.Clone().Board, i, j)
	if len(board) == 0 {
		return c
	}
	if c.Start.Row >= i {
		c.Start.Row = min(max(c.Start.Row-(j-i), i), len(board)-1)
	}
	c.Board = board
	c.Board[c.Start.Row][c.Start.Col] = 0
	return c
}

// transposed exchanges the rows and columns of the board and of the start, and
// leaves the moves, so that what can be done to rows can be done to columns.
func (c diceCase) transposed() diceCase {
	board := make([][]int, c.cols())
	for _, row := range c.Board {
		for col, n := range row {
			board[col] = append(board[col], n)
		}
	}
	c.Board, c.Start = board, dice.Cell{Row: c.Start.Col, Col: c.Start.Row}
	return c
}
