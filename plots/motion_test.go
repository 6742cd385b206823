package plots

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/rational"
)

type systemFigure func(context.Context, collide.System, collide.Cost, collide.Progress) (*Figure, error)

var systemFigures = map[string]systemFigure{
	"phase": Phase, "positions": Positions, "wedge": Wedge, "restitution": Restitution,
	"velocities": func(ctx context.Context, s collide.System, budget collide.Cost, progress collide.Progress) (*Figure, error) {
		return Velocities(ctx, []collide.System{s}, AgainstTime, budget, progress)
	},
	"portrait": func(ctx context.Context, s collide.System, budget collide.Cost, progress collide.Progress) (*Figure, error) {
		return Portrait(ctx, []collide.System{s}, budget, progress)
	},
	"setup": func(_ context.Context, s collide.System, _ collide.Cost, _ collide.Progress) (*Figure, error) {
		return Setup(s)
	},
}

// otherExperiments are each a ratio, and what differs from the textbook.
var otherExperiments = []string{
	"100 restitution=0.6", "100 restitution=0.9", "16 restitution=0.8", "100 restitution=0", "100 restitution=0.67",
	"1e4 restitution=0.99", "1e4 wall-restitution=0.5", "1e12 restitution=0.999998", "1e12 restitution=0.99999", "1e12 restitution=0.5",
	"16 light-v=-3", "100 light-v=5", "1e4 light-v=-100", "1e12 light-v=-3", "1e12 light-v=1e6", "100 light-v=-3 heavy-v=0",
	"1e8 light-v=-3 heavy-v=0", "100 light-v=9 heavy-v=1", "4 light-v=-1 heavy-v=2", "4 heavy-v=1", "4 heavy-v=0",
	"100 light-at=1e-400 heavy-at=3e-400 heavy-v=-1e20",
}

// parseSystem reads a ratio and settings, as in otherExperiments.
func parseSystem(t *testing.T, text string) collide.System {
	t.Helper()
	words, setup := strings.Fields(text), collide.Textbook()
	fields := map[string]*rational.Number{
		"light-v": &setup.LightV, "heavy-v": &setup.HeavyV, "light-at": &setup.LightAt, "heavy-at": &setup.HeavyAt,
		"restitution": &setup.Restitution, "wall-restitution": &setup.WallRestitution,
	}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		*fields[name] = rational.MustParse(value)
	}
	s, err := collide.FromRatio(rational.MustParse(words[0]))
	if err == nil {
		s, err = s.With(setup)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func drawRatio(t *testing.T, figure systemFigure, ratio string) *Figure {
	t.Helper()
	f, err := figure(t.Context(), parseSystem(t, ratio), 0, nil)
	if err != nil {
		t.Fatalf("ratio %s: %v", ratio, err)
	}
	return f
}

// dataRows returns the figure's CSV, by column name.
func dataRows(t *testing.T, f *Figure) (rows []map[string]string) {
	t.Helper()
	var b bytes.Buffer
	if err := f.WriteCSV(&b); err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(&b).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func parsed(t *testing.T, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// pointsOf returns the finite points of the panel's series of that name.
func pointsOf(t *testing.T, p *Panel, name string) plotter.XYs {
	t.Helper()
	i := slices.IndexFunc(p.Series, func(s *Series) bool { return s.Name == name })
	if i < 0 {
		t.Fatalf("no series is named %q", name)
	}
	return slices.DeleteFunc(slices.Clone(p.Series[i].Points), func(p plotter.XY) bool { return !finite(p) })
}

func within(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

func TestAxesThatShouldBeEqualAre(t *testing.T) {
	for _, f := range []*Figure{drawRatio(t, Phase, "100"), drawRatio(t, Wedge, "100"), drawRatio(t, Wedge, "1e4")} {
		for _, on := range []Page{Screen(), Paper(), Slides(), {Width: 300, Height: 900}} {
			l, err := f.layOut(on.withDefaults())
			if err != nil {
				t.Fatal(err)
			}
			for _, fr := range l.frames {
				if size := fr.axes.Size(); (fr.panel.equal || !fr.panel.stretches) && !within(float64(size.Y/size.X/fr.shape()), 1, 1e-9) {
					t.Errorf("%q on %v: axes of %v for a shape of %v", f.Title, on, size, fr.shape())
				}
			}
		}
	}
}

// After collision n the point is at the angle 2⌈n/2⌉θ from the start: below the
// axis after a block hit, and above it after a wall hit.
func TestPhasePointsTurnByTwoTheta(t *testing.T) {
	for ratio, want := range map[string]struct {
		n          float64
		rows       int
		last       string
		panelCount int
	}{
		"1":     {1, 4, "3", 1},
		"1/5":   {math.Sqrt(0.2), 3, "2", 1},
		"100":   {10, 32, "31", 1},
		"1e4":   {100, 315, "314", 2},
		"1e12":  {1e6, 39, "3141592", 2},
		"1e100": {1e50, 39, "314159265358979323846264338327950288419716939937510", 2},
	} {
		f := drawRatio(t, Phase, ratio)
		rows := dataRows(t, f)
		if len(rows) != want.rows || rows[len(rows)-1]["collision"] != want.last || len(f.Panels) != want.panelCount {
			t.Fatalf("ratio %s: %d panels, and %d rows that end with %v", ratio, len(f.Panels), len(rows), rows[len(rows)-1])
		}
		for _, row := range rows {
			sin, cos := math.Sincos(2 * math.Ceil(parsed(t, row["collision"])/2) * math.Atan(1/want.n))
			if row["kind"] == "block" {
				sin = -sin
			}
			if !within(parsed(t, row["x"]), -cos, 1e-12) || !within(parsed(t, row["y"]), sin, 1e-12) {
				t.Errorf("ratio %s: %v, want (%g, %g)", ratio, row, -cos, sin)
			}
		}
	}
}

func TestOnlyTheLastHopLandsInTheEndZone(t *testing.T) {
	for _, ratio := range []string{"1e4", "113^2", "1e100"} {
		end := drawRatio(t, Phase, ratio).Panels[1]
		zone, hops := pointsOf(t, end, "end zone"), end.Series[len(end.Series)-1].Points
		for i, p := range hops {
			top := zone[3].Y + (zone[2].Y-zone[3].Y)*(p.X-zone[3].X)/(zone[2].X-zone[3].X)
			if inside := 0 <= p.Y && p.Y <= top; inside != (i == len(hops)-1) {
				t.Errorf("ratio %s: hop %d of %d is at %v, and the zone reaches %g", ratio, i, len(hops)-1, p, top)
			}
		}
	}
}

func TestEqualMassesSwapAtWholeTimes(t *testing.T) {
	want := plotter.XYs{{X: 0, Y: 1}, {X: 1, Y: 1}, {X: 2, Y: 0}, {X: 3, Y: 1}, {X: 4, Y: 1}}
	if got := pointsOf(t, drawRatio(t, Positions, "1").Panels[0], "resting block"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Unfolded, the point moves along a line at height 1, so its distance from the
// corner is √(1 + τ²). At N = 10⁵⁰ this fails unless t* is subtracted exactly.
func TestZoomFollowsTheHyperbola(t *testing.T) {
	t.Parallel()
	for ratio, n := range map[string]float64{"100": 10, "1e6": 1e3, "1e12": 1e6, "1e100": 1e50} {
		var times []float64
		for _, row := range dataRows(t, drawRatio(t, Positions, ratio)) {
			tau, light, heavy := parsed(t, row["time"]), parsed(t, row["light_x"]), parsed(t, row["heavy_x"])
			if light < 0 || light > heavy {
				t.Errorf("ratio %s: the blocks are out of order in %v", ratio, row)
			}
			if row["panel"] != "zoom" {
				continue
			}
			if times = append(times, tau); !within(math.Hypot(heavy, light/n), math.Hypot(1, tau), 1e-9) {
				t.Errorf("ratio %s: %v is off the hyperbola", ratio, row)
			}
		}
		if len(times) < 20 || !slices.IsSorted(times) || !within(times[0], -3, 1e-12) || !within(times[len(times)-1], 3, 1e-12) {
			t.Errorf("ratio %s: the zoom has the times %v", ratio, times)
		}
	}
}

func TestALateLastCollisionIsMentioned(t *testing.T) {
	if got := drawRatio(t, Positions, "1e-100").Subtitle; !strings.Contains(got, "5×10⁹⁹") {
		t.Errorf("the subtitle is %q", got)
	}
}

// Mirroring keeps the distance from the corner, so each bounce of the real path
// is as far from it as the straight path's crossing of that side.
func TestWedgeUnfoldsTheRealPath(t *testing.T) {
	for text, count := range map[string]int{"3": 5, "1": 3, "2 light-v=-3": 4, "2 light-v=2": 3} {
		fan := drawRatio(t, Wedge, text).Panels[0]
		crossings, path := pointsOf(t, fan, "collision"), pointsOf(t, fan, "real path")
		if len(crossings) != count {
			t.Fatalf("%s: %d crossings, want %d", text, len(crossings), count)
		}
		wedge := pointsOf(t, fan, "real wedge")
		low, high := math.Atan2(wedge[0].Y, wedge[0].X), math.Atan2(wedge[len(wedge)-2].Y, wedge[len(wedge)-2].X)
		for i, c := range crossings {
			// A flight ends at each bounce, on the two sides by turns, and the next starts there.
			bounce, side := path[2*i+1], []float64{high, low}[i%2]
			if want := polar(math.Hypot(c.X, c.Y), side); c.Y != 1 || math.Hypot(bounce.X-want.X, bounce.Y-want.Y) > 1e-9 {
				t.Errorf("%s: collision %d is at %v unfolded, and at %v", text, i+1, c, bounce)
			}
		}
		for _, at := range path {
			if math.Hypot(at.X, at.Y) > 1.000001*math.Hypot(wedge[0].X, wedge[0].Y) {
				t.Errorf("%s: the real path leaves the fan at %v", text, at)
			}
		}
	}
}

func TestWedgeThinsByPowersOfTenAndSaysSo(t *testing.T) {
	for ratio, want := range map[string]struct{ every, spare string }{
		"1e4":   {"every 10th", "0.17 θ to spare"},
		"1e12":  {"every 10⁵th", "0.65 θ to spare"},
		"1e100": {"every 10⁴⁹th", "0.58 θ to spare"},
	} {
		f := drawRatio(t, Wedge, ratio)
		rows := dataRows(t, f)
		if len(rows) != 31 || !within(parsed(t, rows[30]["angle"]), 3.1, 2e-4) || !strings.Contains(f.Panels[0].Title.Text, want.every) {
			t.Errorf("ratio %s: %q has the sides %v", ratio, f.Panels[0].Title.Text, rows)
		}
		pointsOf(t, f.Panels[1], want.spare)
	}
}

func TestSubtitleStatesBothNAndTheRatio(t *testing.T) {
	for ratio, want := range map[string]string{
		"100":  "31 collisions at 𝑁 = 10, mass ratio 𝑀/𝑚 = 100.",
		"1/5":  "2 collisions at 𝑁 ≈ 0.447214, mass ratio 𝑀/𝑚 = 1/5.",
		"1e12": "3,141,592 collisions at 𝑁 = 10⁶, mass ratio 𝑀/𝑚 = 10¹².",
	} {
		if got := strings.ReplaceAll(drawRatio(t, Positions, ratio).Subtitle, "\u00a0", " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSystemFiguresRefuseAndStop(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, figure := range systemFigures {
		if name == "setup" { // which counts nothing
			continue
		}
		_, err := figure(t.Context(), parseSystem(t, "1e100000000"), 60, nil)
		if _, ok := errors.AsType[*collide.BudgetError](err); !ok {
			t.Errorf("%s of a huge system: %v", name, err)
		}
		if _, err := figure(cancelled, parseSystem(t, "100"), 0, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: %v", name, err)
		}
		if _, err := figure(t.Context(), collide.System{}, 60, nil); !errors.Is(err, collide.ErrInvalid) {
			t.Errorf("%s of no system: %v", name, err)
		}
	}
}
