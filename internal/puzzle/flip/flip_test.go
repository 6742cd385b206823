package flip

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestSample(t *testing.T) {
	const (
		plain = "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0\n"
		two   = "0 0 0 0 0 0 0 0 0 1 0 1 0 0 0 0 0 0 0\n"
		full  = "1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1\n"
	)
	input := strings.Repeat(two, 9) + full + two + full + strings.Repeat(two, 7) + "2\n10 10\n12 12\n"
	want := strings.Repeat(plain, 9) + two + plain + two + strings.Repeat(plain, 7)
	g, err := Parse(input)
	if err != nil {
		t.Fatal(err)
	}
	if got := g.Solve().String(); got != want || g.String() != input {
		t.Errorf("%vgave\n%v", g, got)
	}
}

func TestIllegalInput(t *testing.T) {
	board := Board{}.String()
	for input, want := range map[string]string{
		"0 2":                 "line 1: expected the stone at row 1, column 2 (0 or 1)",
		board:                 "line 19: expected n",
		board + "11":          "line 20: expected n",
		board + "1\n0 1":      "line 21: expected the row of move 1",
		board + "1\n1 20":     "line 21: expected the column of move 1",
		board + "2\n1 1\n":    "line 21: expected the row of move 2",
		board + "1\n1 1\n2 2": "line 22: expected the end",
	} {
		if _, err := Parse(input); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// A stone ends inverted if its row and its column are named an odd number of
// times between them. So making every move twice changes nothing.
func TestAgainstParity(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var g Game
		var rows, cols [Side]int
		for range rng.IntN(MaxMoves + 1) {
			m := Move{1 + rng.IntN(Side), 1 + rng.IntN(Side)}
			g.Moves = append(g.Moves, m)
			rows[m.Row-1]++
			cols[m.Col-1]++
		}
		var want Board
		for i := range Side * Side {
			r, c := i/Side, i%Side
			g.Board[r][c] = rng.IntN(2)
			want[r][c] = (g.Board[r][c] + rows[r] + cols[c]) % 2
		}
		if got := g.Solve(); got != want {
			t.Fatalf("%vgave\n%v", g, got)
		}
		if twice := (Game{g.Board, slices.Repeat(g.Moves, 2)}); twice.Solve() != g.Board {
			t.Fatalf("%vchanges the board", twice)
		}
	}
}
