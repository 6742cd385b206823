package problem

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/galperin/internal/puzzle/dice"
)

// A walk is what happens in a game, for its features.
type walk struct {
	rolled, blocked [dice.South + 1]bool // by direction
	reached         [dice.South + 1]bool // the line of cells along that side
	found           [dice.MaxCell + 2]bool

	rolls                                      int
	lastBlocked, rollsAfterBlock, returns      bool
	picksUp, replaces, copies, findsOwn, shows bool
}

func (c diceCase) walk() (w walk) {
	visited, written := map[dice.Cell]bool{c.Start: true}, map[dice.Cell]bool{}
	var before dice.Die
	for _, step := range c.Steps() {
		if step.Blocked {
			w.blocked[step.Direction], w.lastBlocked = true, true
			continue
		}
		w.rolls++
		w.rolled[step.Direction], w.found[step.Found] = true, true
		w.rollsAfterBlock, w.lastBlocked = w.rollsAfterBlock || w.lastBlocked, false
		for dir := dice.East; dir <= dice.South; dir++ {
			w.reached[dir] = w.reached[dir] || !c.Has(step.At.Next(dir))
		}
		w.returns = w.returns || visited[step.At]
		w.picksUp = w.picksUp || step.Found != 0
		w.replaces = w.replaces || step.Found != 0 && before.Roll(step.Direction)[dice.Bottom] != 0
		w.copies = w.copies || step.Left != 0
		w.findsOwn = w.findsOwn || written[step.At]
		w.shows = w.shows || step.Die[dice.Top] != 0
		visited[step.At], written[step.At], before = true, step.Left != 0, step.Die
	}
	return w
}

// diceSides names the line of cells along each side of the board.
var diceSides = [...]string{dice.East: "the last column", dice.West: "column 0", dice.North: "row 0", dice.South: "the last row"}

// theDie is the truth that the die does something at least once.
func theDie(value bool, does string) feature {
	return truth(value, "the die "+does, "the die never "+does)
}

// Few faults show before a number has been picked up, copied or brought to the top,
// so those features hold in nearly every failing run, whatever its cause.
func (c diceCase) features() []feature {
	w := c.walk()
	features := []feature{
		number(c.rows(), "the board has %s", "row", 10),
		number(c.cols(), "the board has %s", "column", 10),
		number(len(c.Moves), "the input has %s", "move", 64),
		theDie(w.rolls > 0, "rolls"),
		truth(slices.Contains(w.blocked[:], true), "a move is blocked", "no move is blocked"),
		truth(c.rows() == c.cols(), "the board is square", "the board is not square"),
		truth(c.rows() > c.cols(), "N > M", "N ≤ M"),
		truth(c.rows() < c.cols(), "N < M", "N ≥ M"),
		truth(c.Start.Row == c.Start.Col, "x = y", "x ≠ y"),
		truth(c.Start.Row == 0, "x = 0", "x > 0"),
		truth(c.Start.Col == 0, "y = 0", "y > 0"),
		truth(w.shows, "a number other than 0 comes to the top", "the top face stays 0").exactOnly(),
		truth(w.lastBlocked, "the last move is blocked", "the last move is not blocked"),
		theDie(w.rollsAfterBlock, "rolls after a blocked move"),
		theDie(w.picksUp, "picks up a number").exactOnly(),
		theDie(w.returns, "returns to a cell"),
		theDie(w.copies, "copies a number other than 0 to a cell").exactOnly(),
		theDie(w.findsOwn, "lands on a number that it left there"),
		theDie(w.replaces, "picks up a number on a face that has one"),
		theDie(w.rolled[dice.East] || w.rolled[dice.West], "changes column"),
		theDie(w.rolled[dice.North] || w.rolled[dice.South], "changes row"),
	}
	for dir := dice.East; dir <= dice.South; dir++ {
		features = append(features,
			truth(w.rolled[dir] || w.blocked[dir], "a move is to the "+dir.String(), "no move is to the "+dir.String()),
			theDie(w.rolled[dir], "rolls "+dir.String()),
			truth(w.blocked[dir], "a move to the "+dir.String()+" is blocked", "no move to the "+dir.String()+" is blocked"),
			theDie(w.reached[dir], "lands in "+diceSides[dir]))
	}
	for n := range dice.MaxCell + 1 {
		features = append(features, theDie(w.found[n], fmt.Sprintf("lands on a cell that holds %d", n)))
	}
	return append(features, number(w.rolls, "the right output has %s", "line", 64))
}

func (diceCase) symptoms(output []int) []string {
	return either(slices.ContainsFunc(output, func(n int) bool { return n != 0 }), nil, []string{"prints only zeros"})
}

// diceChanges are the ways to vary a game. Each is given a copy of its own.
var diceChanges = []func(diceCase, *rand.Rand) diceCase{
	diceCase.nudgeSides, diceCase.redrawSide, diceCase.moveStart, func(c diceCase, _ *rand.Rand) diceCase { return c.transposed() },
	diceCase.replaceNumber, diceCase.redrawBoard, diceCase.toggleCell,
	diceCase.dropMoves, diceCase.keepFirstMoves, diceCase.addMoves, diceCase.editMove, diceCase.avoiding,
	diceCase.editMove, diceCase.avoiding, // twice as often, since they refute the most rules
}

func (c diceCase) varied(rng *rand.Rand) Case {
	c = pick(rng, diceChanges...)(diceCase{c.Clone()}, rng)
	c.Board[c.Start.Row][c.Start.Col] = 0
	return c
}

func randomDirection(rng *rand.Rand) dice.Direction { return dice.East + dice.Direction(rng.IntN(4)) }

// randomLength is as often short as long.
func randomLength(rng *rand.Rand) int { return 1 + rng.IntN(1<<rng.IntN(10)) }

func (c diceCase) nudgeSides(rng *rand.Rand) diceCase {
	return c.resized(rng, c.rows()+between(rng, -1, 1), c.cols()+between(rng, -1, 1))
}

func (c diceCase) redrawSide(rng *rand.Rand) diceCase {
	side := between(rng, 1, dice.MaxSide)
	return pick(rng, c.resized(rng, side, c.cols()), c.resized(rng, c.rows(), side))
}

func (c diceCase) moveStart(rng *rand.Rand) diceCase {
	c.Start = dice.Cell{Row: pick(rng, 0, rng.IntN(c.rows())), Col: pick(rng, 0, rng.IntN(c.cols()))}
	return c
}

func (c diceCase) replaceNumber(rng *rand.Rand) diceCase {
	old, new := rng.IntN(dice.MaxCell+1), rng.IntN(dice.MaxCell+1)
	return c.mapCells(func(n int) int { return either(n == old, new, n) })
}

func (c diceCase) redrawBoard(rng *rand.Rand) diceCase {
	thirdsFull := rng.IntN(4)
	return c.mapCells(func(int) int { return either(rng.IntN(3) < thirdsFull, between(rng, 1, dice.MaxCell), 0) })
}

func (c diceCase) toggleCell(rng *rand.Rand) diceCase {
	cell := &c.Board[rng.IntN(c.rows())][rng.IntN(c.cols())]
	*cell = either(*cell == 0, between(rng, 1, dice.MaxCell), 0)
	return c
}

func (c diceCase) dropMoves(rng *rand.Rand) diceCase {
	i := rng.IntN(len(c.Moves) + 1)
	return c.withMoves(without(c.Moves, i, i+randomLength(rng)))
}

func (c diceCase) keepFirstMoves(rng *rand.Rand) diceCase {
	return c.withMoves(c.Moves[:min(len(c.Moves), randomLength(rng))])
}

func (c diceCase) addMoves(rng *rand.Rand) diceCase {
	return c.withMoves(append(c.Moves, diceWalk(rng, 1, 1, min(randomLength(rng), dice.MaxMoves-len(c.Moves))).Moves...))
}

// editMove changes one move, or adds one.
func (c diceCase) editMove(rng *rand.Rand) diceCase {
	i := rng.IntN(len(c.Moves) + 1)
	return c.withMoves(slices.Insert(without(c.Moves, i, i+rng.IntN(2)), i, randomDirection(rng)))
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

// resized returns c on a board of the nearest legal size, with any new cells random.
func (c diceCase) resized(rng *rand.Rand, rows, cols int) diceCase {
	next := diceWalk(rng, max(1, min(rows, dice.MaxSide)), max(1, min(cols, dice.MaxSide)), 0).withMoves(c.Moves)
	for i := range min(c.rows(), next.rows()) {
		copy(next.Board[i], c.Board[i])
	}
	next.Start = dice.Cell{Row: min(c.Start.Row, next.rows()-1), Col: min(c.Start.Col, next.cols()-1)}
	return next
}

// avoiding returns c without the moves that do one thing, chosen at random. Long
// random walks do everything, and so could refute no rule.
func (c diceCase) avoiding(rng *rand.Rand) diceCase {
	var moves []dice.Direction
	at, visited, side := c.Start, map[dice.Cell]bool{c.Start: true}, randomDirection(rng)
	isBlocked := func(dir dice.Direction) bool { return !c.Has(at.Next(dir)) }
	headsForSide := func(dir dice.Direction) bool { return dir == side }
	isBlockedBySide := func(dir dice.Direction) bool { return dir == side && isBlocked(dir) }
	rollsToSide := func(dir dice.Direction) bool { return dir == side && !isBlocked(dir) }
	landsAtSide := func(dir dice.Direction) bool { return !isBlocked(dir) && !c.Has(at.Next(dir).Next(side)) }
	returns := func(dir dice.Direction) bool { return visited[at.Next(dir)] }
	avoided := pick(rng, isBlocked, headsForSide, isBlockedBySide, rollsToSide, landsAtSide, returns)
	for _, dir := range c.Moves {
		if avoided(dir) {
			continue
		}
		if moves = append(moves, dir); !isBlocked(dir) {
			at = at.Next(dir)
			visited[at] = true
		}
	}
	return c.withMoves(moves)
}
