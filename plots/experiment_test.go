package plots

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/internal/numtext"
)

func says(p *Panel, phrase string) bool {
	return slices.ContainsFunc(p.notes, func(n note) bool { return strings.Contains(n.text, phrase) })
}

// A hit is one collision of a plain simulation in float64, for a light block of mass 1.
type hit struct{ t, x, heavyX, a, b float64 }

// simulate asks which event comes next, and returns the start and at most so many collisions.
func simulate(s collide.System, most int) []hit {
	u, r := s.Setup(), math.Pow(10, 2*s.Log10N())
	e, w := u.Restitution.Float64(), u.WallRestitution.Float64()
	hits := []hit{{0, u.LightAt.Float64(), u.HeavyAt.Float64(), u.LightV.Float64(), u.HeavyV.Float64()}}
	for h := hits[0]; len(hits) <= most && (h.a < 0 || h.a > h.b); hits = append(hits, h) {
		toWall, toBlock := math.Inf(1), math.Inf(1)
		if h.a < 0 {
			toWall = -h.x / h.a
		}
		if h.a > h.b {
			toBlock = (h.heavyX - h.x) / (h.a - h.b)
		}
		dt := min(toWall, toBlock)
		if h.t, h.x, h.heavyX = h.t+dt, h.x+dt*h.a, h.heavyX+dt*h.b; toWall < toBlock {
			h.a *= -w
		} else {
			centre := (h.a + r*h.b) / (1 + r)
			h.a, h.b = centre-e*(h.a-centre), centre-e*(h.b-centre)
		}
	}
	return hits
}

func TestFiguresFollowTheExperiment(t *testing.T) {
	for _, text := range []string{"16 light-v=-3", "100 light-v=5 heavy-at=7", "16 restitution=0.8", "100 restitution=0.6", "100 wall-restitution=0.9"} {
		s := parseSystem(t, text)
		want, n := simulate(s, 12), math.Pow(10, s.Log10N())
		speed := math.Hypot(n*want[0].b, want[0].a)
		phase, positions := dataRows(t, drawRatio(t, Phase, text)), dataRows(t, drawRatio(t, Positions, text))
		for i, h := range want[:10] {
			if row := phase[i]; !within(parsed(t, row["x"]), n*h.b/speed, 1e-9) || !within(parsed(t, row["y"]), h.a/speed, 1e-9) {
				t.Errorf("%s: the phase has %v for %+v", text, row, h)
			}
			if row := positions[i]; !within(parsed(t, row["time"]), h.t, 1e-9) || !within(parsed(t, row["light_x"]), h.x, 1e-9) || !within(parsed(t, row["heavy_x"]), h.heavyX, 1e-9) {
				t.Errorf("%s: the positions have %v for %+v", text, row, h)
			}
		}
	}
}

func TestACollapseIsMarkedAtItsTime(t *testing.T) {
	const text = "100 restitution=0.6"
	f, want := drawRatio(t, Positions, text), simulate(parseSystem(t, text), 150)[150].t
	rows := dataRows(t, f)
	end := rows[slices.IndexFunc(rows, func(row map[string]string) bool { return row["collision"] == "inf" })]
	if !within(parsed(t, end["time"]), want, 1e-6) || end["heavy_x"] != "0" || !says(f.Panels[0], numtext.Power(math.Log10(want), 4)) {
		t.Errorf("the collapse is at %g, and the figure has %v and %v", want, end, f.Panels[0].notes)
	}
	if !says(drawRatio(t, Phase, text).Panels[0], "collapse") || says(drawRatio(t, Phase, "100 restitution=0.67").Panels[0], "collapse") {
		t.Error("the phase figure must say collapse just if there is one")
	}
}

func TestAMeaninglessFigureNamesAnother(t *testing.T) {
	for _, c := range []struct{ kind, system, other string }{
		{"wedge", "100 restitution=0.9", "phase"}, {"wedge", "4 heavy-v=1", "positions"}, {"phase", "4 heavy-v=0", "setup"},
	} {
		_, err := systemFigures[c.kind](t.Context(), parseSystem(t, c.system), 0, nil)
		if !errors.Is(err, collide.ErrInvalid) || !strings.Contains(err.Error(), c.other) {
			t.Errorf("%+v: got %v", c, err)
		}
		drawRatio(t, systemFigures[c.other], c.system)
	}
}

// From the textbook start, collapse begins at ((N − 1)/(N + 1))².
func TestRestitutionCountsRiseToTheCollapse(t *testing.T) {
	f := drawRatio(t, Restitution, "100")
	const critical = 81.0 / 121
	for _, row := range dataRows(t, f) {
		e := parsed(t, row["restitution"])
		if (row["count"] == "inf") != (e <= critical) {
			t.Errorf("got %v", row)
		}
		if e > 0.7 {
			if want := len(simulate(parseSystem(t, "100 restitution="+row["restitution"]), 1000)) - 1; parsed(t, row["count"]) != float64(want) {
				t.Errorf("got %v, want a count of %d", row, want)
			}
		}
	}
	p := f.Panels[0]
	if _, edge, _, _ := seriesNamed(t, p, "endless").DataRange(); !within(edge, critical, 1e-7) || !says(p, "0.66942") || !says(p, "31 at") {
		t.Errorf("the shade ends at %g, and the notes are %v", edge, p.notes)
	}
	if p := drawRatio(t, Restitution, "1e100").Panels[0]; !says(p, "1 − 4×10⁻⁵⁰") {
		t.Errorf("the notes are %v", p.notes)
	}
}

func TestSetupStatesTheExperiment(t *testing.T) {
	f := drawRatio(t, systemFigures["setup"], "1e12 light-v=-1/3 heavy-at=2.5 restitution=0.999999 wall-restitution=0.5")
	for _, phrase := range []string{"𝑀 = 10¹²\n𝑉 = −1", "𝑚 = 1\n𝑣 = −1/3", "𝑥 = 1", "𝑋 = 2.5", "1 − 𝑒 = 10⁻⁶", "𝑤 = 0.5"} {
		if !says(f.Panels[0], phrase) {
			t.Errorf("%q is missing from %v", phrase, f.Panels[0].notes)
		}
	}
	dataIs(t, f, "block,mass,position,velocity\nlight,1,1,-1/3\nheavy,1000000000000,2.5,-1\n")
}
