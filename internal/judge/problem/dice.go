package problem

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/galperin/internal/puzzle/dice"
)

func diceProblem() Problem {
	return Problem{
		Name:    "dice",
		Number:  "14499",
		Summary: "roll a die over a board of numbers, and print its top face",
		Time:    2 * time.Second,
		Memory:  512 << 20,
		Parse: func(input string) (Case, error) {
			g, err := dice.Parse(input)
			return diceCase{g}, err
		},
		tests:  diceTests,
		trials: diceTrials,
		narrow: avoiding,
		faults: diceFaults,
	}
}

type diceCase struct{ dice.Game }

func (c diceCase) Input() string  { return c.String() }
func (c diceCase) Output() string { return dice.Format(c.Solve()) }
func (c diceCase) rows() int      { return len(c.Board) }
func (c diceCase) cols() int      { return len(c.Board[0]) }

func (c diceCase) place(i int) string {
	for move, at := range c.Path() {
		if i--; i < 0 {
			return fmt.Sprintf("the top face after move %d (%v, onto row %d, column %d)", move+1, c.Moves[move], at.Row, at.Col)
		}
	}
	return "the end"
}

func diceTests(rng *rand.Rand) []Test {
	const side, most = dice.MaxSide, dice.MaxMoves
	written := func(input string) Case {
		g, _ := dice.Parse(input)
		return diceCase{g}
	}
	random := func() Case {
		return diceWalk(rng, between(rng, 2, side-1), between(rng, 2, side-1), between(rng, 100, most-1))
	}
	return []Test{
		{"sample-1", written("4 2 0 0 8  0 2  3 4  5 6  7 8  4 4 4 1 3 3 3 2")},
		{"sample-2", written("2 3 0 1 12  1 0 2  3 4 5  1 1 4 2 2 3 3 1 4 1 3 2")},
		{"edge-one-cell", written("1 1 0 0 4  0  1 2 3 4")},
		{"edge-one-move", written("1 2 0 1 1  0 0  2")},
		{"edge-all-blocked", written("2 3 0 2 4  1 2 0  3 4 5  1 3 3 1")},
		{"edge-one-row", diceTour(rng, 1, side, 100)},
		{"edge-one-column", diceTour(rng, side, 1, 100)},
		{"edge-empty-board", diceWalk(rng, 4, 4, 60).mapCells(func(int) int { return 0 })},
		{"edge-all-nines", diceWalk(rng, 4, 4, 60).mapCells(func(int) int { return dice.MaxCell })},
		{"edge-copy-back", written("2 3 0 0 9  0 0 0  1 0 0  4 1 2 1 3 2 4 1 1")},
		{"edge-cell-cleared", written("2 3 0 0 7  0 0 0  1 0 0  4 1 3 2 4 1 1")},
		{"edge-wide", diceTour(rng, 3, side, 400)},
		{"edge-tall", diceTour(rng, side, 3, 400)},
		{"edge-longest-list", diceTour(rng, 4, 5, most)},
		{"random-1", random()},
		{"random-2", random()},
		{"random-3", random()},
		{"largest-1", diceTour(rng, side, side, most)},
		{"largest-2", diceTour(rng, side, side, most)},
	}
}

// diceTrials are mostly long walks on small boards: a number must be picked up,
// put down and picked up again before a fault in copying reaches the top face.
func diceTrials(rng *rand.Rand, cases []Case) []Case {
	for _, kind := range []struct{ count, minSide, maxSide, minMoves, maxMoves int }{
		{60, 1, 3, 1, 6},
		{60, 1, 4, 7, 30},
		{60, 2, 3, 30, 200},
		{50, 2, 5, 200, 400},
		{31, 1, dice.MaxSide, 1, dice.MaxMoves},
	} {
		for range kind.count {
			rows, cols := between(rng, kind.minSide, kind.maxSide), between(rng, kind.minSide, kind.maxSide)
			cases = append(cases, diceWalk(rng, rows, cols, between(rng, kind.minMoves, kind.maxMoves)))
		}
	}
	// Every height and every width, so that a pattern can say where a failure begins.
	shift := between(rng, 2, dice.MaxSide-2)
	for side := range dice.MaxSide {
		cases = append(cases, diceTour(rng, side+1, (side+shift)%dice.MaxSide+1, between(rng, 200, dice.MaxMoves)))
	}
	return cases
}

// diceWalk returns random moves on a random board.
func diceWalk(rng *rand.Rand, rows, cols, moves int) diceCase {
	c := diceCase{dice.Game{Start: dice.Cell{Row: rng.IntN(rows), Col: rng.IntN(cols)}}}
	for range rows {
		c.Board = append(c.Board, make([]int, cols))
	}
	c.mapCells(func(int) int { return between(rng, 0, dice.MaxCell) })
	for range moves {
		c.Moves = append(c.Moves, dice.East+dice.Direction(rng.IntN(4)))
	}
	return c
}

// mapCells changes every cell in place, but leaves 0 under the die.
func (c diceCase) mapCells(change func(int) int) diceCase {
	for _, row := range c.Board {
		for i, n := range row {
			row[i] = change(n)
		}
	}
	c.Board[c.Start.Row][c.Start.Col] = 0
	return c
}

// diceTour returns a walk that goes round by all four corners, is blocked by all
// four sides, and ends with a move that prints. The board needs two cells, and
// the list room for 3·(rows + cols) moves.
func diceTour(rng *rand.Rand, rows, cols, moves int) diceCase {
	c := diceWalk(rng, rows, cols, moves)
	line := func(d dice.Direction, n int) []dice.Direction { return slices.Repeat([]dice.Direction{d}, n) }
	tour := slices.Concat(line(dice.North, rows), line(dice.West, cols),
		line(dice.South, rows), line(dice.East, cols), line(dice.North, rows), line(dice.West, cols))
	copy(c.Moves[rng.IntN(moves-len(tour)):], tour)

	for last := &c.Moves[moves-1]; ; *last = *last%4 + 1 {
		for move := range c.Path() {
			if move == moves-1 {
				return c
			}
		}
	}
}
