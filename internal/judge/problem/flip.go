package problem

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/galperin/internal/puzzle/flip"
)

func flipProblem() Problem {
	return Problem{
		Name:    "flip",
		Number:  "6096",
		Summary: "invert rows and columns of a 19 × 19 board",
		Time:    time.Second,
		Memory:  128 << 20,
		Parse: func(input string) (Case, error) {
			g, err := flip.Parse(input)
			return flipCase{g}, err
		},
		tests:       flipTests,
		trials:      flipTrials,
		faults:      flipFaults,
		recognisers: []recogniser{failsOnlyWithoutMoves, indexPastBoard, wrongBoardSize},
	}
}

type flipCase struct{ flip.Game }

func (c flipCase) Input() string  { return c.String() }
func (c flipCase) Output() string { return c.Solve().String() }

func (flipCase) place(i int) string {
	return fmt.Sprintf("the stone at row %d, column %d", i/flip.Side+1, i%flip.Side+1)
}

func flipTests(rng *rand.Rand) []Test {
	const last = flip.Side
	sample := boardOf(func(row, col int) bool { return row == 10 || row == 12 || col == 10 || col == 12 })
	ones := boardOf(func(int, int) bool { return true })
	return []Test{
		{"sample", flipGame(sample, 10, 10, 12, 12)},
		{"edge-no-moves", flipGame(randomBoard(rng))},
		{"edge-all-zeros", flipGame(flip.Board{}, 2, 3)},
		{"edge-all-ones", flipGame(ones, 3, 2)},
		{"edge-first-corner", flipGame(randomBoard(rng), 1, 1)},
		{"edge-last-corner", flipGame(randomBoard(rng), last, last)},
		{"edge-other-corners", flipGame(randomBoard(rng), 1, last, 5, 8, last, 1)},
		{"edge-repeated-move", flipGame(randomBoard(rng), 4, 7, 4, 7)},
		{"edge-repeated-later", flipGame(randomBoard(rng), 4, 7, 15, 2, 4, 7)},
		{"edge-same-row", flipGame(randomBoard(rng), 6, 3, 6, 11)},
		{"edge-same-column", flipGame(randomBoard(rng), 3, 6, 11, 6)},
		{"random-1", randomFlips(rng, between(rng, 1, 3), flip.Side)},
		{"random-2", randomFlips(rng, between(rng, 4, 6), flip.Side)},
		{"random-3", randomFlips(rng, between(rng, 7, 9), flip.Side)},
		{"largest-1", randomFlips(rng, flip.MaxMoves, flip.Side)},
		{"largest-2", randomFlips(rng, flip.MaxMoves, 3)},
	}
}

// flipTrials add every row and every column alone, and lists of every length.
// Some start or end with a board of one kind of stone: a wrong program is likeliest
// to pass there, which a pattern must know before it says "just when".
func flipTrials(rng *rand.Rand, cases []Case) []Case {
	for _, plain := range []flip.Board{{}, boardOf(func(int, int) bool { return true })} {
		for _, moves := range [][]int{{7, 16}, {7, 16, 7, 16}, {7, 16, 7, 2}, {7, 16, 13, 16}} {
			from := flipGame(plain, moves...)
			if cases = append(cases, from); from.Solve() != plain {
				cases = append(cases, flipGame(from.Solve(), moves...))
			}
		}
	}
	for row, col := range rng.Perm(flip.Side) {
		cases = append(cases, flipGame(randomBoard(rng), row+1, col+1), flipGame(flip.Board{}, row+1, row+1))
	}
	for i := 0; len(cases) < 250; i++ {
		cases = append(cases, randomFlips(rng, i%(flip.MaxMoves+1), []int{2, 4, flip.Side}[i%3]))
	}
	return cases
}

// flipGame returns a case with moves given as row, column, row, column, ...
func flipGame(board flip.Board, moves ...int) flipCase {
	c := flipCase{flip.Game{Board: board}}
	for move := range slices.Chunk(moves, 2) {
		c.Moves = append(c.Moves, flip.Move{Row: move[0], Col: move[1]})
	}
	return c
}

// randomFlips draws its moves from so many lines: with few, they repeat.
func randomFlips(rng *rand.Rand, moves, lines int) flipCase {
	pool := rng.Perm(flip.Side)[:lines]
	drawn := make([]int, 2*moves)
	for i := range drawn {
		drawn[i] = pool[rng.IntN(lines)] + 1
	}
	return flipGame(randomBoard(rng), drawn...)
}

func randomBoard(rng *rand.Rand) flip.Board {
	return boardOf(func(int, int) bool { return rng.IntN(2) == 1 })
}

// boardOf returns the board with a 1 wherever set says, counting from 1.
func boardOf(set func(row, col int) bool) (b flip.Board) {
	for row := range flip.Side {
		for col := range flip.Side {
			if set(row+1, col+1) {
				b[row][col] = 1
			}
		}
	}
	return b
}

// shrink drops moves, clears stones, and brings the moves to the first corner.
func (flipCase) shrink(s *shrinker) {
	game := func() flipCase { return s.best.(flipCase) }
	for i, j := range s.spans(len(game().Moves)) {
		c := game()
		c.Moves = without(c.Moves, i, j)
		s.try(c)
	}
	for i, j := range s.spans(flip.Side * flip.Side) {
		c := game()
		for k := i; k < j; k++ {
			c.Board[k/flip.Side][k%flip.Side] = 0
		}
		if c.Board != game().Board {
			s.try(c)
		}
	}
	// A line is renumbered in all its moves at once, so that repeats stay repeats.
	for from := 2; from <= flip.Side; from++ {
		for _, axes := range []struct{ rows, cols bool }{{true, true}, {true, false}, {false, true}} {
			for to := 1; to < min(from, 4); to++ {
				if c := game().renumbered(from, to, axes.rows, axes.cols); !slices.Equal(c.Moves, game().Moves) {
					s.try(c)
				}
			}
		}
	}
}

// renumbered returns c with one number replaced in the moves' rows or columns.
func (c flipCase) renumbered(from, to int, rows, cols bool) flipCase {
	c.Moves = slices.Clone(c.Moves)
	for i, m := range c.Moves {
		if rows && m.Row == from {
			c.Moves[i].Row = to
		}
		if cols && m.Col == from {
			c.Moves[i].Col = to
		}
	}
	return c
}
