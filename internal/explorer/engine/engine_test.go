package engine

import (
	"cmp"
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/internal/testenv"
)

// ask fails on a reply that could not reach the page, as one with a NaN could not.
func ask(t *testing.T, e *Engine, q Question) Reply {
	t.Helper()
	reply := e.Answer(t.Context(), q, func(float64) {})
	if _, err := json.Marshal(reply); err != nil {
		t.Fatalf("%+v: %v", q, err)
	}
	return reply
}

func open(t *testing.T, fragment string) (*Engine, Settings, *Experiment) {
	t.Helper()
	link := readLink(fragment, nil)
	e := new(Engine)
	reply := ask(t, e, Question{Op: "open", Settings: link.Settings, Allowed: true})
	if link.Faults != nil || reply.Experiment == nil {
		t.Fatalf("%s: %v %s", fragment, link.Faults, reply.Error)
	}
	return e, link.Settings, reply.Experiment
}

func formOf(t *testing.T, fragment string) *Form {
	return ask(t, new(Engine), Question{Op: "check", Settings: readLink(fragment, nil).Settings}).Form
}

func count(text string) *big.Int {
	n, _ := new(big.Int).SetString(text, 10) // nil for inf
	return n
}

// Each experiment is given with the count that its play ends on, or "" for any.
var experiments = map[string]string{
	"ratio=1": "3", "ratio=100": "31", "N=1000": "3141", "ratio=1e-6": "2", "ratio=1e-700": "2", "N=1e20": "314159265358979323846",
	"N=1e50": "314159265358979323846264338327950288419716939937510", "N=1e320": "",
	"ratio=100&light-v=5":                         "26",
	"ratio=100&light-v=-1&heavy-v=0":              "16",
	"ratio=100&light-v=1&heavy-v=2":               "0",
	"ratio=100&heavy-v=0":                         "0",
	"ratio=100&light-v=-1&heavy-v=1":              "1",
	"ratio=100&light-v=-1&heavy-v=-2&heavy-at=3":  "32",
	"ratio=100&heavy-v=-1e-400&heavy-at=1e400":    "31",
	"ratio=1e60&light-v=1e30":                     "2356194490192344928846982537459",
	"ratio=100&restitution=0.9":                   "32",
	"ratio=100&restitution=0.67":                  "480",
	"ratio=1e12&restitution=0.999999":             "3244623",
	"ratio=1e60&restitution=1-1e-30":              "3244622940778889517562368616238",
	"ratio=100&restitution=0.5":                   "inf",
	"ratio=100&restitution=0":                     "inf",
	"ratio=100&wall-restitution=0":                "inf",
	"ratio=1e100&restitution=0.9":                 "inf",
	"ratio=9&restitution=1/4":                     "inf",
	"ratio=9&restitution=1/4&light-v=3":           "",
	"ratio=100&restitution=0.5&light-v=50":        "11",
	"ratio=100&restitution=0.6694214876033057852": "",
}

func TestPlayRunsFromTheStartToTheLastCollision(t *testing.T) {
	for fragment, total := range experiments {
		t.Run(fragment, func(t *testing.T) {
			e, settings, experiment := open(t, fragment)
			if experiment.Seconds < 1 || experiment.Seconds > 30 || !slices.IsSortedFunc(experiment.Track, func(a, b Mark) int { return cmp.Compare(a.At, b.At) }) {
				t.Errorf("%g seconds, or a track out of order", experiment.Seconds)
			}
			before := new(big.Int)
			for i, frames := 0, testenv.Cases(20, 100); i <= frames; i++ {
				reply := ask(t, e, Question{Op: "play", Settings: settings, At: experiment.Seconds * float64(i) / float64(frames)})
				if reply.Frame == nil {
					t.Fatal(reply.Error)
				}
				now, mark := count(reply.Frame.Collision), reply.Frame.Mark
				if compareCounts(now, before) < 0 || i == 0 && now.Sign() != 0 {
					t.Fatalf("frame %d counts %v after %v", i, now, before)
				}
				if mark.LightGap < 0 || mark.LightGap > mark.HeavyGap+1e-9 || mark.HeavyGap > 3.5001 || math.Hypot(mark.PhaseX, mark.PhaseY) > 1.0001 {
					t.Fatalf("frame %d is drawn at %+v", i, mark)
				}
				before = now
			}
			end := ask(t, e, Question{Op: "seek", Settings: settings, At: experiment.Seconds}).Frame
			if end == nil || total != "" && (end.Collision != total || !end.Finished) {
				t.Errorf("play ends at %+v", end)
			}
		})
	}
}

func TestALinkRestoresAScrubbedMoment(t *testing.T) {
	for fragment := range experiments {
		e, settings, experiment := open(t, fragment)
		for _, share := range testenv.Cases([]float64{0.47}, []float64{0, 0.2, 0.47, 0.8}) {
			scrubbed := ask(t, e, Question{Op: "seek", Settings: settings, At: share * experiment.Seconds})
			link := readLink(cmp.Or(scrubbed.Frame, new(Frame)).Link, nil)
			restored := ask(t, new(Engine), Question{Op: "go", Settings: link.Settings, Moment: link.Moment})
			if link.Faults != nil || restored.Frame == nil {
				t.Fatalf("%s at %g: %v %s %s", fragment, share, link.Faults, scrubbed.Error, restored.Error)
			}
			a, b := scrubbed.Frame, restored.Frame
			if !slices.Equal(a.Rows[a.Row], b.Rows[b.Row]) || math.Abs(a.Mark.At-b.Mark.At) > 0.005 {
				t.Errorf("%s: %v at %g s is restored as %v at %g s", a.Link, a.Rows[a.Row], a.Mark.At, b.Rows[b.Row], b.Mark.At)
			}
		}
	}
}

// Where play cannot afford exact states, it must still draw what they would.
func TestFramesBetweenTheTracksStatesAreNearTheExactOnes(t *testing.T) {
	for _, fragment := range []string{"N=1e200", "ratio=1e400&light-v=1e200", "ratio=1e400&restitution=1-1e-200"} {
		e, _, experiment := open(t, fragment)
		for second := 0.05; second < experiment.Seconds; second += testenv.Cases(1.37, 0.37) {
			exact, err := e.last.sample(t.Context(), second)
			near := e.last.between(second)
			if err != nil || math.Abs(near.HeavyGap-exact.HeavyGap) > 0.15 || math.Abs(near.PhaseX-exact.PhaseX) > 0.05 {
				t.Errorf("%s at %g s: %+v, not %+v, %v", fragment, second, near, exact, err)
			}
			if !near.Swept && near.count.Cmp(exact.count) != 0 {
				t.Errorf("%s at %g s: a count of %v is not called an estimate, and is %v", fragment, second, near.count, exact.count)
			}
		}
	}
}

func TestLongWorkIsOfferedFirst(t *testing.T) {
	for _, q := range []Question{
		{Op: "open", Settings: Settings{"N": "1e30000"}},
		{Op: "compare", Settings: Settings{"N": "1e10", "mode": "float64"}},
		{Op: "go", Settings: Settings{"ratio": "100", "restitution": "0.5"}, Moment: Moment{Collision: "1e99999"}},
	} {
		if reply := ask(t, new(Engine), q); !strings.HasPrefix(reply.Offer, "about ") {
			t.Errorf("%+v: %+v", q, reply)
		}
	}
}

func TestTheRatioStepsToTheNextPowerOf100(t *testing.T) {
	for fragment, want := range map[string][2]string{
		"ratio=1/3": {"", "1"}, "ratio=1": {"", "100"}, "ratio=2": {"1", "100"}, "ratio=99": {"1", "100"}, "N=10": {"1", "10000"},
		"ratio=100.000000000000000000001": {"100", "10000"}, "masses=1e9:10": {"1e6", "1e10"},
	} {
		if e := formOf(t, fragment); [2]string{e.Lower, e.Higher} != want {
			t.Errorf("%s is between %q and %q", fragment, e.Lower, e.Higher)
		}
	}
}

func TestEachSpellingOfTheMassesIsTheSameExperiment(t *testing.T) {
	for _, fragment := range []string{"ratio=3", "N=22/7", "masses=1e30:7", "ratio=1e40", "ratio=0.25"} {
		_, _, first := open(t, fragment)
		for name, text := range formOf(t, fragment).Spellings {
			if _, _, again := open(t, string(name)+"="+text); again.Summary != first.Summary {
				t.Errorf("%s is spelt %s=%s, which is %s", fragment, name, text, again.Summary)
			}
		}
	}
}

func TestOnlyTheTextbookAtAPowerOf100IsSaidToSpellPi(t *testing.T) {
	for fragment, want := range map[string][]string{
		"ratio=1": {"3", ".1415…"}, "ratio=1e4": {"3.14", "1592…"}, "ratio=101": nil, "ratio=100&light-v=0.001": nil,
	} {
		if _, _, e := open(t, fragment); !slices.Equal(e.Pi, want) {
			t.Errorf("%s: %q", fragment, e.Pi)
		}
	}
}

func TestThePositionsReachEveryCollisionButALateLastOne(t *testing.T) {
	for _, fragment := range []string{"ratio=100&light-v=-100", "ratio=100&light-v=50", "N=113", "ratio=100&restitution=0.7"} {
		_, _, e := open(t, fragment)
		if late := slices.DeleteFunc(e.Track, func(m Mark) bool { return m.Hit == "" || m.Time <= e.Axes.TimeEnd }); len(late) > 1 {
			t.Errorf("%s leaves out %d collisions", fragment, len(late))
		}
	}
}

func TestBlocksAtRestAreSaidToBe(t *testing.T) {
	if _, _, e := open(t, "ratio=100&heavy-v=0"); !strings.Contains(e.Outcome, "at rest") {
		t.Error(e.Outcome)
	}
}

func TestPlayIsExactUpToARatioOf1e200(t *testing.T) {
	e, settings, experiment := open(t, "ratio=1e200")
	if name := ask(t, e, Question{Op: "play", Settings: settings, At: experiment.Seconds / 2}).Frame.CounterName; strings.Contains(name, "estimated") {
		t.Error(name)
	}
}
