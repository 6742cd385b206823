// Package dice parses, solves and prints the rolling-die puzzle (Baekjoon
// 14499). A die with six blank faces rolls over a board of numbers, trades
// numbers with each cell that it lands on, and shows its top face.
package dice

import (
	"iter"
	"slices"
	"strings"

	"example.com/galperin/internal/puzzle"
)

// The limits of the statement.
const (
	MaxSide  = 20
	MaxMoves = 1000
	MaxCell  = 9
)

// A Direction is a move, numbered as in the input.
type Direction int

// North is towards row 0, and west towards column 0.
const (
	East Direction = 1 + iota
	West
	North
	South
)

func (d Direction) String() string {
	return [...]string{East: "east", West: "west", North: "north", South: "south"}[d]
}

// A Cell is a place on the board, counted from 0.
type Cell struct{ Row, Col int }

var steps = [...]Cell{East: {0, 1}, West: {0, -1}, North: {-1, 0}, South: {1, 0}}

// Next returns the neighbour of c in direction d, on the board or not.
func (c Cell) Next(d Direction) Cell {
	step := steps[d]
	return Cell{c.Row + step.Row, c.Col + step.Col}
}

// A Die holds the number on each face, indexed by where the face points.
type Die [6]int

// The faces of a Die.
const (
	Top = iota
	Bottom
	EastFace
	WestFace
	NorthFace
	SouthFace
)

// Roll returns the die tipped over one edge in direction dir.
func (d Die) Roll(dir Direction) Die {
	ahead := [...]int{East: EastFace, West: WestFace, North: NorthFace, South: SouthFace}[dir]
	behind := ahead ^ 1 // opposite faces are neighbours in the list
	d[ahead], d[Bottom], d[behind], d[Top] = d[Top], d[ahead], d[Bottom], d[behind]
	return d
}

// A Game is one input.
type Game struct {
	Board [][]int
	Start Cell
	Moves []Direction
}

// Parse reads a game. It accepts a cell of 10, as an older statement did.
func Parse(text string) (Game, error) {
	r := puzzle.NewReader(text)
	rows := r.Int(1, MaxSide, "N, the number of rows")
	cols := r.Int(1, MaxSide, "M, the number of columns")
	g := Game{Board: make([][]int, rows)}
	g.Start.Row = r.Int(0, rows-1, "x, the starting row")
	g.Start.Col = r.Int(0, cols-1, "y, the starting column")
	g.Moves = make([]Direction, r.Int(1, MaxMoves, "K, the number of moves"))
	for row := range g.Board {
		g.Board[row] = make([]int, cols)
		for col := range cols {
			if (Cell{row, col}) == g.Start {
				r.Int(0, 0, "an empty cell under the die, at row %d, column %d", row, col)
			} else {
				g.Board[row][col] = r.Int(0, MaxCell+1, "the cell at row %d, column %d", row, col)
			}
		}
	}
	for i := range g.Moves {
		g.Moves[i] = Direction(r.Int(int(East), int(South), "move %d of %d", i+1, len(g.Moves)))
	}
	return g, r.End()
}

// String returns the game as a clean input.
func (g Game) String() string {
	var b strings.Builder
	b.WriteString(puzzle.Line(len(g.Board), len(g.Board[0]), g.Start.Row, g.Start.Col, len(g.Moves)))
	for _, row := range g.Board {
		b.WriteString(puzzle.Line(row...))
	}
	b.WriteString(puzzle.Line(g.Moves...))
	return b.String()
}

// Clone returns a copy of g that shares nothing with it.
func (g Game) Clone() Game {
	g.Board, g.Moves = slices.Clone(g.Board), slices.Clone(g.Moves)
	for i, row := range g.Board {
		g.Board[i] = slices.Clone(row)
	}
	return g
}

// Has reports whether c is on the board.
func (g Game) Has(c Cell) bool {
	return 0 <= c.Row && c.Row < len(g.Board) && 0 <= c.Col && c.Col < len(g.Board[0])
}

// Path yields the index of each move that stays on the board, and the cell that
// it reaches. The other moves are ignored.
func (g Game) Path() iter.Seq2[int, Cell] {
	return func(yield func(int, Cell) bool) {
		at := g.Start
		for i, dir := range g.Moves {
			if next := at.Next(dir); g.Has(next) {
				if at = next; !yield(i, at) {
					return
				}
			}
		}
	}
}

// A Step is one move, and how things stand after it.
type Step struct {
	Direction   Direction
	Blocked     bool
	At          Cell
	Die         Die
	Found, Left int // the cell's number before the die lands on it, and after
}

// Steps yields every move with its index, the blocked ones too.
func (g Game) Steps() iter.Seq2[int, Step] {
	return func(yield func(int, Step) bool) {
		board, step := g.Clone().Board, Step{At: g.Start}
		for i, dir := range g.Moves {
			next := step.At.Next(dir)
			if step.Direction, step.Blocked = dir, !g.Has(next); !step.Blocked {
				cell := &board[next.Row][next.Col]
				step.At, step.Die, step.Found = next, step.Die.Roll(dir), *cell
				if *cell == 0 {
					*cell = step.Die[Bottom]
				} else {
					step.Die[Bottom], *cell = *cell, 0
				}
				step.Left = *cell
			}
			if !yield(i, step) {
				return
			}
		}
	}
}

// Solve returns the top face after each move that stays on the board.
func (g Game) Solve() (tops []int) {
	for _, step := range g.Steps() {
		if !step.Blocked {
			tops = append(tops, step.Die[Top])
		}
	}
	return tops
}

// Format returns the top faces as the judge expects them, one to a line.
func Format(tops []int) string {
	var b strings.Builder
	for _, top := range tops {
		b.WriteString(puzzle.Line(top))
	}
	return b.String()
}
