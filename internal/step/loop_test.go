package step

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/galperin/internal/testenv"
)

var badLoops = map[string]string{
	"leapfrog":                                 `unknown loop "leapfrog"; choose from crossing, overlap`,
	"for x < X { collide() }":                  "column 1 of the loop, at \"for x < X { collide() }\": the body is one frame",
	"if a > b { for range 3 { collide() } }":   "column 12 of the loop",
	"if x { collide() }":                       `column 4 of the loop, at "x { collide() }": a condition is a comparison`,
	"if a > b && x + w { collide() }":          "column 13 of the loop",
	"if x < X < W { collide() }":               "unknown operator <",
	"x += v*dt\ncollide()":                     `line 1, column 6 of the loop, at "v*dt\ncollide()": unknown name "v": it is not a, b, x, X, w, W, dt or R`,
	"x += a*dt; if x <= 0 { bounce() }":        "at its end: it never calls collide()",
	"dt = dt/2; collide()":                     "dt is a setting",
	"R = 2; collide()":                         "this cannot be assigned to",
	"collide(a, b)":                            "collide takes no arguments",
	"collide(); print(x)":                      "expected an assignment, an if, collide() or bounce()",
	"collide(); return":                        "expected an assignment, an if",
	"x = sqrt(x); collide()":                   "the functions are abs, min, max, fma",
	"x = abs(); collide()":                     "abs takes one argument",
	"x = min(x); collide()":                    "min takes two arguments or more",
	"collide() }; func() {":                    "this brace closes nothing",
	"overlap: collide()":                       "already names",
	strings.Repeat("if a > b {", 60):           "nested more than 50 deep",
	strings.Repeat("collide();", 300):          "a loop may have 200 operations",
	"if " + strings.Repeat("!", 9000) + "x {}": "a loop may have 200 operations",
}

func TestBadLoops(t *testing.T) {
	for text, want := range badLoops {
		if _, err := ParseLoop(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

// unusualLoops use each thing that the linker joins, and each that a flight allows or refuses.
var unusualLoops = []string{
	"x, X = x + a*dt, X + dt*b; if !(x + w < X || a <= b) { collide() } else if x <= 0 && a != abs(a) { bounce() }",
	"n++; t += dt; x -= -a*dt; X += b*dt; if x >= X - w { collide(); t = 0 }; if x < 0 && t >= 0 { bounce(); x = -x }",
	"p = x + a*dt; q = X + b*dt; if p + w >= q { collide() } else if p <= 0 { bounce() } else { x, X = p, q }",
	"x = fma(a, dt, x); X = fma(b, dt, X); if x + w >= X { collide() }; if x <= 0 { bounce(); x = max(x, 0, -1) }",
	"x = round((x + a*dt)*1e4)/1e4; X += b/(1/dt); if gap := X - x; gap <= w { collide() }; if x <= 0 { bounce() }",
	"x += float16(a)*dt; X += e4m3fn(b)*dt; if float32(x + w) >= X { collide() }; if x <= 0 { bounce() }",
	"x += a*dt/2; x += a*dt/2; X += b*dt; if x*x*x >= X*X*X && a > b { collide() }; if min(x, X) <= 0 && a < 0 { bounce() }",
	"if h == 0 { h = dt }; x += a*h; X += b*h; if x - X > -w { collide(); h = h/2 + dt/2 }; if x <= 0 { bounce() }",
	"a -= dt*dt; x += a*dt; X += b*dt; x, X = X, x; x, X = X, x; if x >= X { collide() }; if x <= 0 { bounce() }",
	"x += a*dt; X += b*dt; u = 1/(x - x); if u - u < 1 { bounce() }; if x >= X { collide(); b = b*u }",
	"x += a*dt; X += b*dt; if x + w >= X && x <= X + W && n < 3 { collide(); n += 1 }; if x <= 0 { bounce() }",
}

func ratio(num, den int64) Fraction { return Fraction{big.NewInt(num), big.NewInt(den)} }

func randomSimulator(random *rand.Rand, loop *Loop) Simulator {
	n := 1 + random.Int64N(40)
	steps := []string{"coefficients", "quotient", "reflection", "fused", "s = a - b + c; e = exact(2/(1+R))*s; b += e; a = b - s; c = e - e"}
	return Simulator{
		Arithmetic: Arithmetic{Format: []Format{Float32, Float64}[random.IntN(2)], Program: MustParse(steps[random.IntN(len(steps))])},
		Loop:       loop, System: System{Ratio: whole(n * n), Light: ratio(random.Int64N(3), 7), Heavy: whole(-1)}, BlockFirst: true,
		LightAt: whole(1), HeavyAt: whole(2), LightWidth: ratio(random.Int64N(3), 10), HeavyWidth: ratio(random.Int64N(3), 100),
		Step: ratio(1, []int64{7, 100, 1024, 3000}[random.IntN(4)]),
	}
}

var errEnough = errors.New("enough")

// compareMachines reports whether the run was short enough to compare.
func compareMachines(t *testing.T, s Simulator) bool {
	transcript := func(inHardware bool) (string, error) {
		var text strings.Builder
		spent := 0.0
		s.Spend = func(seconds float64) error {
			if spent += seconds; spent > 0.08 {
				return errEnough
			}
			return nil
		}
		s.Show = func(at Snapshot) error {
			_, err := fmt.Fprintln(&text, at)
			return err
		}
		m, err := s.newMachine()
		if err != nil {
			return "", err
		}
		if !inHardware {
			f, _ := newFloats(s)
			m = general{f}
		}
		o, err := s.runOn(m)
		return fmt.Sprintln(o) + text.String(), err
	}
	want, err := transcript(false)
	if err != nil {
		return false
	}
	if got, err := transcript(true); got != want || err != nil {
		t.Fatalf("%s\n%+v\nin hardware: %v, %.300s\nin big.Float: %.300s", s.Loop.Text, s, err, got, want)
	}
	return true
}

func TestHardwareIsTheGeneralMachine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range append(LoopNames(), unusualLoops...) {
		loop, err := ParseLoop(text)
		if err != nil {
			t.Fatal(err)
		}
		for compared, tried := 0, 0; compared < testenv.Cases(3, 40); tried++ {
			if compareMachines(t, randomSimulator(random, loop)) {
				compared++
			} else if tried > 400 {
				t.Fatalf("too few runs of %s are short", text)
			}
		}
	}
}

func FuzzLoop(f *testing.F) {
	for text := range badLoops {
		f.Add(text)
	}
	for _, text := range unusualLoops {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		loop, err := ParseLoop(text)
		if err != nil {
			if len(err.Error()) > 500 || strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Fatalf("the error is not a short line: %q", err)
			}
			return
		}
		s := randomSimulator(rand.New(rand.NewPCG(uint64(len(text)), 0)), loop)
		if s.Step = ratio(1, 300); loop.CheckCasts(s.Format) == nil {
			compareMachines(t, s)
		}
	})
}
