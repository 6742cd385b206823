package plots

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/rational"
)

func systemsOf(t *testing.T, texts ...string) (systems []collide.System) {
	for _, text := range texts {
		systems = append(systems, parseSystem(t, text))
	}
	return systems
}

func isStaircase(points plotter.XYs) bool {
	for i, at := range points[1:] {
		if at.X != points[i].X && at.Y != points[i].Y {
			return false
		}
	}
	return true
}

func TestVelocitiesAreTheSimulatedSteps(t *testing.T) {
	for _, text := range []string{"4", "9 light-v=-3", "4 restitution=0.8"} {
		f := drawRatio(t, systemFigures["velocities"], text)
		hits, rows := simulate(parseSystem(t, text), 100), dataRows(t, f)
		if len(rows) != len(hits) || !isStaircase(f.Panels[0].Series[0].Points) || !isStaircase(f.Panels[1].Series[0].Points) {
			t.Fatalf("%s: %d rows for %d states, or they are not drawn as steps", text, len(rows), len(hits))
		}
		for i, h := range hits {
			if !within(parsed(t, rows[i]["axis"]), h.t, 1e-9) || !within(parsed(t, rows[i]["light_v"]), h.a, 1e-9) || !within(parsed(t, rows[i]["heavy_v"]), h.b, 1e-9) {
				t.Errorf("%s: got %v, want %v", text, rows[i], h)
			}
		}
	}
}

// In a long burst, V/V₀ = s/√(1 + s²), where s = (t − t*)/τ.
func TestScaledVelocitiesFollowOneCurve(t *testing.T) {
	f, err := Velocities(t.Context(), systemsOf(t, "1e8", "1e100", "1e12 light-v=3e5 heavy-at=7"), AgainstTime, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range dataRows(t, f) {
		s, heavy, light := parsed(t, row["axis"]), parsed(t, row["heavy_v"]), parsed(t, row["light_v"])
		if !within(heavy, s/math.Hypot(1, s), 1e-3) || !within(math.Hypot(heavy, light), 1, 1e-9) {
			t.Errorf("got %v", row)
		}
	}
}

func TestPortraitsTouchOneCircleAtTheWall(t *testing.T) {
	f, err := Portrait(t.Context(), systemsOf(t, "4", "100 light-v=5 light-at=0.3", "1e100"), 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	systems := map[string]bool{}
	for _, row := range dataRows(t, f) {
		if n := row["collision"]; n != "0" && n[len(n)-1]%2 == 0 {
			if systems[row["system"]] = true; !within(math.Hypot(parsed(t, row["inverse_x"]), parsed(t, row["heavy_v"])), 1, 1e-9) {
				t.Errorf("got %v", row)
			}
		}
	}
	if len(systems) != 3 {
		t.Errorf("got the systems %v", systems)
	}
}

func countsAgainstN(t *testing.T, method collide.Method, from, to int64) *Figure {
	v := Variation{Label: "𝑁", At: func(n rational.Number) (collide.System, collide.Method, error) {
		s, err := collide.FromN(n)
		return s, method, err
	}}
	for n := from; n <= to; n++ {
		v.Values = append(v.Values, rational.FromInt64(n))
	}
	f, err := Count(t.Context(), v, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestCountIsAStaircaseBesidePiN(t *testing.T) {
	p := countsAgainstN(t, collide.Method{Mode: collide.Float16}, 1, 63).Panels[0]
	stairs, line := pointsOf(t, p, "certified count"), pointsOf(t, p, "π𝑁")
	if !isStaircase(stairs) || !slices.Contains(stairs, plotter.XY{X: 7, Y: 22}) || !within(line[6].Y, 7*math.Pi, 1e-9) {
		t.Errorf("got %v beside %v", stairs, line)
	}
	if wrong := pointsOf(t, p, "float16, where it is wrong"); !slices.Equal(wrong, plotter.XYs{{X: 63, Y: 198}}) {
		t.Errorf("the miscounts are %v", wrong)
	}
}

func TestDigitsInABaseThatIsNoInteger(t *testing.T) {
	for base, want := range map[string]string{"phi": "100.0100101010", "e": "10.1010020200"} {
		table, err := collide.Digits(t.Context(), collide.DigitsOptions{K: 14, RealBase: mustReal(t, base)}, nil)
		if err != nil {
			t.Fatal(err)
		}
		r, _ := newRadix(t.Context(), table.Base, 200)
		if got := strings.Join(r.expand(table.Rows[14].Count, 14), ""); !strings.HasPrefix(got, want) {
			t.Errorf("base %s: got %s, want π = %s…", base, got, want)
		}
	}
}

func mustReal(t *testing.T, text string) rational.Real {
	x, err := rational.ParseReal(text)
	if err != nil {
		t.Fatal(err)
	}
	return x
}
