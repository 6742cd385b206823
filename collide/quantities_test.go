package collide

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/galperin/internal/testenv"
	"example.com/galperin/rational"
)

func rounded(x *big.Rat, digits int) string {
	if digits == 0 {
		return x.RatString()
	}
	return rational.FromRat(x).Round(digits).String()
}

func TestQuantitiesAgainstPositions(t *testing.T) {
	r, seen := rand.New(rand.NewPCG(26, 1)), map[string]int{}
	for range testenv.Cases(70, 3000) {
		p := drawExperiment(r)
		s, err := p.system()
		if err != nil {
			continue
		}
		states, digits := p.simulate(mostSimulated), []int{0, 1, 3, 17}[r.IntN(4)]
		m := must(Start(t.Context(), s, nil))
		fail := func(name string, got, want any) {
			t.Helper()
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("%v, %v, to %d digits: %s is %v, want %v", s, s.Setup(), digits, name, got, want)
			}
		}
		hits, nearest, top := map[Kind]int{}, p.start.y, new(big.Rat)
		for _, state := range states {
			hits[state.kind]++
			if speed := new(big.Rat).Abs(state.a); speed.Cmp(top) > 0 {
				top = speed
			}
			if state.y.Cmp(nearest) < 0 {
				nearest = state.y
			}
		}
		last := states[len(states)-1]
		for _, state := range []plainState{states[0], states[r.IntN(len(states))], last} {
			want := sub(mul(state.x, state.b), mul(state.y, state.a))
			fail("the invariant", must(m.Invariant(t.Context(), big.NewInt(state.n), digits)), rounded(want.Abs(want), digits))
		}

		x, reached, err := m.Nearest(t.Context(), max(digits, 1))
		switch _, collapses, _ := CollapseTime(t.Context(), s, 5); {
		case m.Count() == nil:
			seen[fmt.Sprint("endless, collapsing ", collapses)]++
			fail("nearest", fmt.Sprint(x, reached, err, m.Hits(Wall)), fmt.Sprint(0, collapses, nil, nil))
		case len(states) <= mostSimulated:
			seen[fmt.Sprint("ends, colliding ", len(states) > 1)]++
			fail("nearest", fmt.Sprint(x, reached, err), fmt.Sprint(rounded(nearest, max(digits, 1)), " true <nil>"))
			fail("the hits", fmt.Sprint(m.Hits(Block), m.Hits(Wall)), fmt.Sprint(hits[Block], hits[Wall]))
		}
		if before := states[max(len(states)-3, 0)]; len(states) <= mostSimulated || mul(last.a, last.a).Cmp(mul(before.a, before.a)) < 0 {
			fail("the top speed", must(m.TopSpeed(t.Context(), digits)), rounded(top, digits))
		}
	}
	if len(seen) < 4 {
		t.Errorf("too few kinds of run were drawn: %v", seen)
	}
}

func TestKnownQuantities(t *testing.T) {
	for _, c := range []struct {
		n, e   string
		digits int
		want   string // block hits, turn, last time, nearest, top speed
	}{
		{"2", "1", 0, "3 3 293/88 5/11 48/25"},
		{"10", "1", 16, "16 15 3.926374722791102 0.09979000771398217 9.997143580951307"},
		{"10", "0.9", 16, "16 19 3.529502832988057 0.06012299964484855 6.994114975373167"},
	} {
		u := Textbook()
		u.Restitution = rational.MustParse(c.e)
		m := must(Start(t.Context(), must(must(FromN(rational.MustParse(c.n))).With(u)), nil))
		nearest, _, _ := m.Nearest(t.Context(), c.digits)
		if got := fmt.Sprint(m.Hits(Block), must(m.Turn(t.Context())), must(m.Last(t.Context(), c.digits)).Time, nearest, must(m.TopSpeed(t.Context(), c.digits))); got != c.want {
			t.Errorf("N = %s, restitution %s: got %s, want %s", c.n, c.e, got, c.want)
		}
	}
}

// To 17 digits at N = 10^50, the light block takes all the energy, at a distance of 1/N.
// Only the top hundred digits or so tell the peak from its neighbours, which are stepped here.
func TestQuantitiesOfAHugeRun(t *testing.T) {
	for e, want := range map[string]string{"1": "1e-50 1e+50", "1-1e-50": ""} {
		u := Textbook()
		u.Restitution = rational.MustParse(e)
		m := must(Start(t.Context(), must(must(FromN(rational.MustParse("1e50"))).With(u)), nil))
		nearest, _, _ := m.Nearest(t.Context(), 17)
		if got := fmt.Sprint(nearest, must(m.TopSpeed(t.Context(), 17))); want != "" && got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		top, peak, reached := must(m.TopSpeed(t.Context(), 130)), new(big.Int).Lsh(must(m.peakMeeting(t.Context())), 1), 0
		for state := range m.States(t.Context(), new(big.Int).Sub(peak, big.NewInt(40)), new(big.Int).Add(peak, big.NewInt(40)), 130) {
			switch state.LightV.Neg().Cmp(top) {
			case 1:
				t.Errorf("restitution %s: collision %v is faster than the top speed", e, state.Collision)
			case 0:
				reached++
			}
		}
		if reached != 1 {
			t.Errorf("restitution %s: the top speed is reached %d times", e, reached)
		}
	}
}
