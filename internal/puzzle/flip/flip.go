// Package flip parses, solves and prints the stone-flipping puzzle (CodeUp
// 6096). Each move inverts one row and then one column of a 19 × 19 board.
package flip

import (
	"strings"

	"example.com/galperin/internal/puzzle"
)

// The limits of the statement.
const (
	Side     = 19
	MaxMoves = 10
)

// A Board holds stones, each 0 or 1.
type Board [Side][Side]int

// String returns the board as the judge expects it, a row to a line.
func (b Board) String() string {
	var s strings.Builder
	for _, row := range b {
		s.WriteString(puzzle.Line(row[:]...))
	}
	return s.String()
}

// A Move names a row and a column, counted from 1.
type Move struct{ Row, Col int }

// A Game is one input.
type Game struct {
	Board Board
	Moves []Move
}

// Parse reads a game.
func Parse(text string) (Game, error) {
	r := puzzle.NewReader(text)
	var g Game
	for row := range Side {
		for col := range Side {
			g.Board[row][col] = r.Int(0, 1, "the stone at row %d, column %d", row+1, col+1)
		}
	}
	g.Moves = make([]Move, r.Int(0, MaxMoves, "n, the number of moves"))
	for i := range g.Moves {
		g.Moves[i].Row = r.Int(1, Side, "the row of move %d", i+1)
		g.Moves[i].Col = r.Int(1, Side, "the column of move %d", i+1)
	}
	return g, r.End()
}

// String returns the game as a clean input.
func (g Game) String() string {
	s := g.Board.String() + puzzle.Line(len(g.Moves))
	for _, m := range g.Moves {
		s += puzzle.Line(m.Row, m.Col)
	}
	return s
}

// Solve returns the board after every move. The stone where a move's row and
// column cross is inverted twice, and so ends unchanged.
func (g Game) Solve() Board {
	b := g.Board
	for _, m := range g.Moves {
		for i := range Side {
			b[m.Row-1][i] ^= 1
			b[i][m.Col-1] ^= 1
		}
	}
	return b
}
