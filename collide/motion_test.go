package collide

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/galperin/rational"
)

// A plainState is a state of the twin, which finds each collision from the
// positions and knows nothing of rotations.
type plainState struct {
	n             int64
	kind          Kind
	t, x, y, a, b *big.Rat // light at x with velocity a, heavy at y with b
}

func (s plainState) drift(dt *big.Rat) plainState {
	move := func(x, v *big.Rat) *big.Rat { return new(big.Rat).Add(x, new(big.Rat).Mul(v, dt)) }
	s.t, s.x, s.y = new(big.Rat).Add(s.t, dt), move(s.x, s.a), move(s.y, s.b)
	return s
}

// simulate returns the start and the state after each collision.
func simulate(ratio, light, heavy *big.Rat) []plainState {
	states := []plainState{{t: rat("0"), x: light, y: heavy, a: rat("0"), b: rat("-1")}}
	for {
		s := states[len(states)-1]
		var dt *big.Rat
		if s.a.Sign() < 0 {
			dt, s.kind = new(big.Rat).Quo(s.x, new(big.Rat).Neg(s.a)), Wall
		}
		if s.a.Cmp(s.b) > 0 {
			if toBlock := new(big.Rat).Quo(new(big.Rat).Sub(s.y, s.x), new(big.Rat).Sub(s.a, s.b)); dt == nil || toBlock.Cmp(dt) < 0 {
				dt, s.kind = toBlock, Block
			}
		}
		if dt == nil {
			return states
		}
		s = s.drift(dt)
		if s.n++; s.kind == Wall {
			s.a = new(big.Rat).Neg(s.a)
		} else {
			s.a, s.b = meet(ratio, s.a, s.b)
		}
		states = append(states, s)
	}
}

func (s plainState) text(digits int) string {
	text := fmt.Sprint(s.n, " ", s.kind)
	for _, value := range []*big.Rat{s.t, s.x, s.y, s.a, s.b} {
		if digits == 0 {
			text += " " + value.RatString()
		} else {
			text += " " + rational.FromRat(value).Round(digits).String()
		}
	}
	return text
}

func stateText(s State, err error) string {
	s = must(s, err)
	return fmt.Sprintf("%v %s %v %v %v %v %v", s.Collision, s.Kind, s.Time, s.LightX, s.HeavyX, s.LightV, s.HeavyV)
}

func usualMotion(s System) *Motion {
	return must(NewMotion(context.Background(), s, rat("1"), rat("2"), nil))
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

func TestMotionEqualsAPlainSimulation(t *testing.T) {
	ctx := t.Context()
	// These have velocities of exactly 0, or decimals that end in a tie.
	ties := []*big.Rat{rat("1"), rat("3"), rat("1/3"), rat("4"), rat("9"), rat("49"), rat("7"), rat("1e-40")}
	rapid.Check(t, func(t *rapid.T) {
		ratio := drawRatio(t, 1000)
		if rapid.Bool().Draw(t, "tie") {
			ratio = rapid.SampledFrom(ties).Draw(t, "ratio")
		}
		light := drawRatio(t, 100)
		heavy := new(big.Rat).Add(light, drawRatio(t, 100))
		digits := rapid.SampledFrom([]int{0, 1, 2, 3, 17, 60}).Draw(t, "digits")
		m, states := must(NewMotion(ctx, withRatio(ratio), light, heavy, nil)), simulate(ratio, light, heavy)
		check := func(how, got string, want plainState) {
			if got != want.text(digits) {
				t.Fatalf("%s:\n got %s\nwant %s", how, got, want.text(digits))
			}
		}

		stepped := traceTexts(m, new(big.Int), m.Count(), digits)
		if len(stepped) != len(states) {
			t.Fatalf("%d states, want %d", len(stepped), len(states))
		}
		for i, want := range states {
			check("stepping", stepped[i], want)
		}
		for _, i := range []int{0, rapid.IntRange(1, len(states)-1).Draw(t, "collision"), len(states) - 1} {
			want := states[i]
			check("a jump", stateText(m.After(ctx, big.NewInt(want.n), digits)), want)
			check("at its very time", stateText(m.At(ctx, want.t, digits)), want)
			if n := must(m.CountAt(ctx, want.t)); n.Int64() != want.n {
				t.Fatalf("%v collisions by the time of number %d", n, want.n)
			}
			dt := rat("1e30")
			if i+1 < len(states) {
				dt.Sub(states[i+1].t, want.t).Mul(dt, rat(rapid.SampledFrom([]string{"1e-70", "1/3", "0." + strings.Repeat("9", 70)}).Draw(t, "share")))
			}
			check("before the next", stateText(m.At(ctx, want.drift(dt).t, digits)), want.drift(dt))
		}
	})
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
