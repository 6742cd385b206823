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
	var cells [dice.MaxSide][dice.MaxSide]struct{ visited, written bool }
	cells[c.Start.Row][c.Start.Col].visited = true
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
		cell := &cells[step.At.Row][step.At.Col]
		w.returns = w.returns || cell.visited
		w.picksUp = w.picksUp || step.Found != 0
		w.replaces = w.replaces || step.Found != 0 && before.Roll(step.Direction)[dice.Bottom] != 0
		w.copies = w.copies || step.Left != 0
		w.findsOwn = w.findsOwn || cell.written
		w.shows = w.shows || step.Die[dice.Top] != 0
		cell.visited, cell.written, before = true, step.Left != 0, step.Die
	}
	return w
}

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
	sides := [...]string{dice.East: "the last column", dice.West: "column 0", dice.North: "row 0", dice.South: "the last row"}
	for dir := dice.East; dir <= dice.South; dir++ {
		features = append(features,
			truth(w.rolled[dir] || w.blocked[dir], "a move is to the "+dir.String(), "no move is to the "+dir.String()),
			theDie(w.rolled[dir], "rolls "+dir.String()),
			truth(w.blocked[dir], "a move to the "+dir.String()+" is blocked", "no move to the "+dir.String()+" is blocked"),
			theDie(w.reached[dir], "lands in "+sides[dir]))
	}
	for n := range dice.MaxCell + 1 {
		features = append(features, theDie(w.found[n], fmt.Sprintf("lands on a cell that holds %d", n)))
	}
	return append(features, number(w.rolls, "the right output has %s", "line", 64))
}

func (diceCase) symptoms(output []int) []string {
	return either(slices.ContainsFunc(output, func(n int) bool { return n != 0 }), nil, []string{"prints only zeros"})
}

// avoiding returns a game without its moves in one or two directions. Long random
// walks do everything, and short ones seldom fail, so neither could refute a rule.
func avoiding(game Case, rng *rand.Rand) Case {
	c, avoided := game.(diceCase), diceWalk(rng, 1, 1, between(rng, 1, 2)).Moves
	moves := slices.DeleteFunc(slices.Clone(c.Moves), func(dir dice.Direction) bool { return slices.Contains(avoided, dir) })
	return either(len(moves) > 0, c.withMoves(moves), c)
}
