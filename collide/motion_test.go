package collide

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
)

func stateText(s State, err error) string {
	s = must(s, err)
	return fmt.Sprintf("%v %s %v %v %v %v %v", s.Collision, s.Kind, s.Time, s.LightX, s.HeavyX, s.LightV, s.HeavyV)
}

func usualMotion(s System) *Motion {
	return must(Start(context.Background(), s, nil))
}

func traceTexts(m *Motion, from, to *big.Int, digits int) (texts []string) {
	for state, err := range m.States(context.Background(), from, to, digits) {
		texts = append(texts, stateText(state, err))
	}
	return texts
}

func TestTheKnownTrace(t *testing.T) {
	m := usualMotion(withN("2"))
	want := []string{
		"1 block 1 1 1 -8/5 -3/5",
		"2 wall 13/8 0 5/8 8/5 -3/5",
		"3 block 21/11 5/11 5/11 -48/25 7/25",
		"4 wall 103/48 0 25/48 48/25 7/25",
		"5 block 101/41 25/41 25/41 -88/125 117/125",
		"6 wall 293/88 0 125/88 88/125 117/125",
	}
	if got := traceTexts(m, one, m.Count(), 0); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestALongTraceEqualsJumps(t *testing.T) {
	m := usualMotion(withN("1000"))
	stepped := traceTexts(m, one, m.Count(), 17)
	if len(stepped) != 3141 {
		t.Fatalf("%d rows", len(stepped))
	}
	for i := 0; i < len(stepped); i += 17 {
		n := big.NewInt(int64(i + 1))
		if jump := stateText(m.After(t.Context(), n, 17)); stepped[i] != jump {
			t.Fatalf("stepped %s\n jumped %s", stepped[i], jump)
		}
	}
	if exact := must(m.After(t.Context(), m.Count(), 0)); !strings.HasSuffix(stepped[3140], " "+exact.HeavyV.Round(17).String()) {
		t.Errorf("the last row is %s", stepped[3140])
	}
}

// At the end the light block's speed is N·sin(π − nθ), and πN = n + 0.5820974944….
func TestTheLastCollisionOfAHugeSystem(t *testing.T) {
	m := usualMotion(withN("1e50"))
	last := must(m.After(t.Context(), m.Count(), 20))
	if last.Kind != Wall || last.LightV.String() != "0.58209749445923078164" || last.HeavyV.String() != "1" {
		t.Errorf("got %v", last)
	}
	if middle := must(m.At(t.Context(), m.ClosestApproach(), 5)); middle.Collision.Cmp(new(big.Int).Rsh(m.Count(), 1)) != 0 || middle.HeavyX.String() != "1e-50" {
		t.Errorf("got %v", middle)
	}
	if _, err := m.After(t.Context(), m.Count(), 0); !errors.As(err, new(*BudgetError)) {
		t.Errorf("an exact state of 10^52 digits: %v", err)
	}
}

func TestStatesEndWithAnErrorWhenCancelled(t *testing.T) {
	m := usualMotion(withN("1e9"))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last error
	for _, last = range m.States(ctx, one, m.Count(), 17) {
		cancel()
	}
	if !errors.Is(last, context.Canceled) {
		t.Errorf("got %v", last)
	}
}
