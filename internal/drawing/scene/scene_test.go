package scene

import (
	"math"
	"math/big"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/internal/settings"
)

type values = settings.Texts

var experiments = []values{
	{"N": "1e-3"}, {"N": "1"}, {"N": "10"}, {"N": "1e6"}, {"N": "1e400"},
	{"N": "4", "light-v": "-3"}, {"N": "1e6", "light-v": "1e6"}, {"N": "100", "light-v": "-3", "heavy-v": "0"},
	{"N": "10", "light-v": "9", "heavy-v": "1"}, {"N": "2", "heavy-v": "1"}, {"N": "2", "heavy-v": "0"}, {"N": "2", "light-v": "1", "heavy-v": "2"},
	{"N": "10", "heavy-v": "-1e-30", "light-at": "1e40", "heavy-at": "3e40"},
	{"N": "10", "restitution": "0.9"}, {"N": "10", "restitution": "0.67"}, {"N": "10", "restitution": "0.6"}, {"N": "10", "restitution": "0"},
	{"N": "1e6", "restitution": "0.5"}, {"N": "1e20", "restitution": "1-1e-20"}, {"N": "1e20", "restitution": "1-1e-19"},
	{"N": "10", "restitution": "0", "wall-restitution": "0"}, {"N": "10", "wall-restitution": "1e-30"},
}

func start(t *testing.T, v values) *Scene {
	t.Helper()
	system, err := v.System()
	if err != nil {
		t.Fatal(err)
	}
	motion, err := collide.Start(t.Context(), system, nil)
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(t.Context(), system, motion)
	if err != nil {
		t.Fatalf("%v: %v", v, err)
	}
	return s
}

func TestTheFilmRunsFromTheStartPastTheLastCollision(t *testing.T) {
	for _, v := range experiments {
		s := start(t, v)
		if s.Seconds() > LongestFilm || s.Time(0).Sign() != 0 {
			t.Errorf("%v runs for %g s from %v", v, s.Seconds(), s.Time(0))
		}
		var state collide.State
		for share := 0.0; share <= 1; share += 1.0 / 16 {
			if got := s.Share(s.Time(share)); !(math.Abs(got-share) < 1e-9) {
				t.Errorf("%v: the share %g comes back as %g", v, share, got)
			}
			var err error
			if state, err = s.Motion.At(t.Context(), s.Time(share), 17); err != nil {
				t.Fatalf("%v: %v", v, err)
			}
			light, heavy, logZoom := s.Gaps(state)
			if x, y := s.Phase(state); !(0 <= light && light <= heavy && heavy < 3.5+1e-9 && math.Hypot(x, y) < 1+1e-9) || math.IsNaN(logZoom) {
				t.Errorf("%v at %g: gaps of %g and %g, and the point (%g, %g)", v, share, light, heavy, x, y)
			}
		}
		if s.Collapses != (state.Kind == collide.Collapse) || !s.Collapses && state.Collision.Cmp(s.Count) != 0 {
			t.Errorf("%v ends after collision %v of %v", v, state.Collision, s.Count)
		}
	}
}

// The angles come from the start alone, and the times from the motion.
func TestEachCollisionIsWhereTheLineCrossesItsSide(t *testing.T) {
	for _, v := range experiments {
		s := start(t, v)
		if !s.Unfolds() {
			continue
		}
		for _, n := range []*big.Int{big.NewInt(1), new(big.Int).Rsh(s.Count, 1), s.Count} {
			state, err := s.Motion.After(t.Context(), n, s.Digits)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := s.SideAngle(n), math.Atan2(1, s.Along(state.Time.Rat())); n.Sign() > 0 && !(math.Abs(got-want) < 1e-9) {
				t.Errorf("%v: side %v is at %g, and its collision at %g", v, n, got, want)
			}
		}
	}
}

func TestWhatIsNotShownIsTooSmallToSee(t *testing.T) {
	for _, v := range experiments {
		if s := start(t, v); s.Stops {
			state, err := s.Motion.After(t.Context(), s.Shown, 17)
			if err != nil || state.HeavyX.Float64() > 1e-3 {
				t.Errorf("%v: after collision %v the heavy block is at %v (%v)", v, s.Shown, state.HeavyX, err)
			}
		}
	}
}
