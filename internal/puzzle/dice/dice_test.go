package dice

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestExamples(t *testing.T) {
	for input, want := range map[string]string{
		"4 2 0 0 8\n0 2\n3 4\n5 6\n7 8\n4 4 4 1 3 3 3 2\n":    "0\n0\n3\n0\n0\n8\n6\n3\n",
		"2 3 0 1 12\n1 0 2\n3 4 5\n1 1 4 2 2 3 3 1 4 1 3 2\n": "0\n0\n0\n5\n0\n0\n5\n1\n0\n5\n",
		"1 4 0 0 3\n0 10 0 0\n1 1 1\n":                        "0\n0\n10\n",
		"1 1 0 0 4\n0\n1 2 3 4\n":                             "",
	} {
		g, err := Parse(input)
		if err != nil {
			t.Fatal(err)
		}
		if got := Format(g.Solve()); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
		if g.String() != input {
			t.Errorf("%q was changed into %q", input, g)
		}
	}
}

func TestIllegalInput(t *testing.T) {
	for input, want := range map[string]string{
		"21 1 0 0 1":          "line 1: expected N",
		"1 0 0 0 1":           "line 1: expected M",
		"1 2 1 0 1":           "line 1: expected x",
		"2 1 0 1 1":           "line 1: expected y",
		"1 1 0 0 0\n0":        "line 1: expected K",
		"1 1 0 0 1001":        "line 1: expected K",
		"1 2 0 1 1\n0 5\n1":   "line 2: expected an empty cell under the die",
		"1 2 0 0 1\n0 11\n1":  "line 2: expected the cell at row 0, column 1",
		"1 2 0 0 2\n0 1\n1":   "line 3: expected move 2 of 2",
		"1 2 0 0 1\n0 1\n5":   "line 3: expected move 1 of 1",
		"1 2 0 0 1\n0 1\n1 1": "line 3: expected the end",
	} {
		if _, err := Parse(input); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", input, err, want)
		}
	}
}

func TestLaws(t *testing.T) {
	start := Die{1, 2, 3, 4, 5, 6}
	reached := []Die{start}
	for i := 0; i < len(reached); i++ {
		d := reached[i]
		for dir, back := range map[Direction]Direction{East: West, West: East, North: South, South: North} {
			if d.Roll(dir).Roll(dir).Roll(dir).Roll(dir) != d || d.Roll(dir).Roll(back) != d {
				t.Errorf("four rolls %v, or one and back, change %v", dir, d)
			}
			if !slices.Contains(reached, d.Roll(dir)) {
				reached = append(reached, d.Roll(dir))
			}
		}
	}
	if len(reached) != 24 {
		t.Errorf("the die reaches %d orientations, want 24", len(reached))
	}
}

// byMatrices solves a game with the numbers fixed to the die's own axes, and its
// attitude a rotation matrix. The world's axes point east, north and up.
func byMatrices(g Game) (tops []int) {
	type matrix [3][3]int
	turns := map[Direction]matrix{
		East:  {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}},
		West:  {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}},
		North: {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
		South: {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
	}
	attitude := matrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	faces := map[[3]int]int{}
	board, row, col := g.Clone().Board, g.Start.Row, g.Start.Col
	for _, dir := range g.Moves {
		turn := turns[dir]
		r, c := row-turn[1][2], col+turn[0][2] // the die goes where its top tips
		if r < 0 || r >= len(board) || c < 0 || c >= len(board[0]) {
			continue
		}
		row, col = r, c
		var product matrix
		for n := range 27 {
			i, j, k := n/9, n/3%3, n%3
			product[i][j] += turn[i][k] * attitude[k][j]
		}
		attitude = product
		up := attitude[2]
		down := [3]int{-up[0], -up[1], -up[2]}
		if board[r][c] == 0 {
			board[r][c] = faces[down]
		} else {
			faces[down], board[r][c] = board[r][c], 0
		}
		tops = append(tops, faces[up])
	}
	return tops
}

func TestAgainstRotationMatrices(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		rows, cols := 1+rng.IntN(6), 1+rng.IntN(6)
		g := Game{Start: Cell{rng.IntN(rows), rng.IntN(cols)}}
		for range rows {
			g.Board = append(g.Board, rng.Perm(MaxCell + 1)[:cols])
		}
		g.Board[g.Start.Row][g.Start.Col] = 0
		for range 1 + rng.IntN(300) {
			g.Moves = append(g.Moves, East+Direction(rng.IntN(4)))
		}
		if got, want := g.Solve(), byMatrices(g); !slices.Equal(got, want) {
			t.Fatalf("%vgot %v, want %v", g, got, want)
		}
		if again, err := Parse(g.String()); err != nil || !reflect.DeepEqual(again, g) {
			t.Fatalf("%vwas read back as %v, %v", g, again, err)
		}
	}
}
