package problem

import (
	"cmp"
	"slices"

	"example.com/galperin/internal/puzzle/dice"
)

func diceFaults(bool) []fault {
	type p = diceProgram
	faults := []fault{
		family("swaps x and y", p{swapsStart: true}, p{steps: [5]dice.Direction{0, dice.South, dice.North, dice.West, dice.East}}),
		family("swaps north and south", p{steps: [5]dice.Direction{dice.North: dice.South, dice.South: dice.North}}),
		family("swaps east and west", p{steps: [5]dice.Direction{dice.East: dice.West, dice.West: dice.East}}),
		family("prints the bottom face", p{shows: dice.Bottom}),
		family("does not undo a blocked move", p{blocked: moves}),
		family("swaps N and M in its bounds check", p{swapsBounds: true}),
		family("keeps the die out of row 0 and column 0", p{first: 1}),
		family("does not clear the cell whose number it picks up", p{keepsCell: true}),
		family("never copies the bottom face to the cell", p{neverCopies: true}),
		family("rolls the die on a blocked move", p{blocked: rolls}, p{blocked: rolls | trades}, p{blocked: rolls | prints}, p{blocked: rolls | trades | prints}),
		family("prints on a blocked move", p{blocked: prints}, p{blocked: trades | prints}),
		family("stops at the first blocked move", p{blocked: stops}),
		family("starts the faces as 1 to 6", numberedDice(1)...),
		family("starts the faces as 0 to 5", numberedDice(0)...),
		family("tracks only the top and bottom faces", twoFacedDie(dice.Top), twoFacedDie(dice.Bottom), twoFacedDie(dice.EastFace)),
	}
	for dir := dice.East; dir <= dice.South; dir++ {
		faults = append(faults, family("has a typo in the faces of its roll to the "+dir.String(), mistypedRolls(dir)...))
	}
	return faults
}

// A turn says, for each face, which face's number it takes in a roll.
type turn = dice.Die

var noTurn = turn{0, 1, 2, 3, 4, 5}

var rightTurns = [5]turn{1: noTurn.Roll(dice.East), noTurn.Roll(dice.West), noTurn.Roll(dice.North), noTurn.Roll(dice.South)}

// An action is part of what a program does for a move.
type action uint8

const (
	rolls action = 1 << iota
	trades
	prints
	stops
	moves
)

// A diceProgram is a solution with room for faults. Its zero value is right.
type diceProgram struct {
	faces       dice.Die          // at the start
	turns       *[5]turn          // for each move
	steps       [5]dice.Direction // where each move really goes, if elsewhere
	blocked     action            // on a move that would leave the board
	first       int               // what its bounds check counts rows and columns from
	shows       int               // the face that is printed
	swapsStart  bool
	swapsBounds bool
	keepsCell   bool
	neverCopies bool
}

func (p diceProgram) predict(game Case) (tops []int, known bool) {
	c := game.(diceCase)
	at, rows, cols := c.Start, c.rows(), c.cols()
	if p.swapsStart {
		at.Row, at.Col = at.Col, at.Row
	}
	if p.swapsBounds {
		rows, cols = cols, rows
	}
	inBounds := func(c dice.Cell) bool {
		return min(c.Row, c.Col) >= p.first && c.Row < p.first+rows && c.Col < p.first+cols
	}
	if !c.Has(at) || p.swapsBounds && !inBounds(at) {
		return nil, false // some programs check all four sides, and some only the one ahead
	}
	die, board := p.faces, slices.Concat(c.Board...)
	for _, dir := range c.Moves {
		does, next := p.blocked, at.Next(cmp.Or(p.steps[dir], dir))
		if inBounds(next) {
			does = moves | rolls | trades | prints
		}
		if does&stops != 0 {
			break
		}
		if does&moves != 0 {
			at = next
		}
		if does&rolls != 0 {
			die = p.roll(die, dir)
		}
		if does&trades != 0 {
			if !c.Has(at) {
				return nil, false // it reads outside its array
			}
			p.trade(&die[dice.Bottom], &board[at.Row*c.cols()+at.Col])
		}
		if does&prints != 0 {
			tops = append(tops, die[p.shows])
		}
	}
	return tops, true
}

func (p diceProgram) roll(die dice.Die, dir dice.Direction) (rolled dice.Die) {
	for face, from := range cmp.Or(p.turns, &rightTurns)[dir] {
		rolled[face] = die[from]
	}
	return rolled
}

func (p diceProgram) trade(bottom, cell *int) {
	switch {
	case *cell != 0 && p.keepsCell:
		*bottom = *cell
	case *cell != 0:
		*bottom, *cell = *cell, 0
	case !p.neverCopies:
		*cell = *bottom
	}
}

// twoFacedDie brings the bottom to the top in every roll. The new bottom is the
// old top, or the old bottom, or blank like a side that is never written.
func twoFacedDie(newBottom int) diceProgram {
	t := noTurn
	t[dice.Top], t[dice.Bottom] = dice.Bottom, newBottom
	return diceProgram{turns: &[5]turn{1: t, t, t, t}}
}

// numberedDice start with their faces numbered from first, in every layout.
func numberedDice(first int) (programs []diceProgram) {
	for faces := range everyTurn {
		if isPermutation(faces) {
			for i := range faces {
				faces[i] += first
			}
			programs = append(programs, diceProgram{faces: faces})
		}
	}
	return programs
}

// mistypedRolls are right but for the roll in one direction. That has one or two
// wrong entries, or is another permutation (such as another roll's), or assigns
// its four faces in an order that overwrites some before they are read.
func mistypedRolls(dir dice.Direction) (programs []diceProgram) {
	for t := range everyTurn {
		wrong, keepsAxle := 0, true
		for face, from := range rightTurns[dir] {
			if t[face] != from {
				wrong++
				keepsAxle = keepsAxle && from != face
			}
		}
		if wrong > 0 && (wrong <= 2 || keepsAxle || isPermutation(t)) {
			turns := rightTurns
			turns[dir] = t
			programs = append(programs, diceProgram{turns: &turns})
		}
	}
	return programs
}

// everyTurn yields all 6⁶ ways for each face to take the number of some face.
func everyTurn(yield func(turn) bool) {
	for n := range 6 * 6 * 6 * 6 * 6 * 6 {
		if !yield(turn{n % 6, n / 6 % 6, n / 36 % 6, n / 216 % 6, n / 1296 % 6, n / 7776}) {
			return
		}
	}
}

func isPermutation(t turn) bool {
	taken := 0
	for _, from := range t {
		taken |= 1 << from
	}
	return taken == 1<<len(t)-1
}
