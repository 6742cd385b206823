package precision

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

// must returns a function that unwraps a result, and ends the test on an error.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %g, want %g ± %g", what, got, want, tolerance)
	}
}

func TestArithmeticSurvivesTheTripThroughAMethod(t *testing.T) {
	for _, f := range []step.Format{step.Float32, step.Float64, step.Big(24), step.Big(53)} {
		for _, rec := range Recurrences() {
			if a := (Arithmetic{f, rec}); ArithmeticOf(a.Method()) != a {
				t.Errorf("%v comes back as %v", a, ArithmeticOf(a.Method()))
			}
		}
	}
}

func TestSearchFindsKnownMiscounts(t *testing.T) {
	hard := must(FindHard(t.Context(), 7e6))(t)
	for _, c := range []struct {
		Search
		want    []uint64
		covered int // by exhaustion
	}{
		{Search{Arithmetic{step.Float32, step.Coefficients}, 1900, 2147, hard}, []uint64{1695, 1808, 1921, 2034, 2147}, 2},
		{Search{Arithmetic{step.Float32, step.Reflection}, 1130, 0, nil}, []uint64{1130}, 1},
		{Search{Arithmetic{step.Float64, step.Coefficients}, 100, 7e6, hard}, []uint64{2089946, 5175099, 6900132}, 0},
	} {
		found := must(c.Run(t.Context(), nil))(t)
		var got []uint64
		for _, m := range found.Each {
			got = append(got, m.N)
		}
		if !slices.Equal(got, c.want) || len(found.UpTo(c.Every)) != c.covered {
			t.Errorf("%s: found %v, %d by exhaustion; want %v, %d", c.Name(), got, len(found.UpTo(c.Every)), c.want, c.covered)
		}
	}
}

func TestSpreadStandsForEveryN(t *testing.T) {
	search := Search{Arithmetic{step.Float32, step.Coefficients}, 3000, 40000, must(FindHard(t.Context(), 40000))(t)}
	found := must(search.Run(t.Context(), nil))(t)
	right, wrong, err := found.Spread(t.Context())
	if err != nil || len(right) > 1500 || wrong[0].N != 1695 {
		t.Fatalf("%d right, first wrong %v, error %v", len(right), wrong[0], err)
	}
	for _, c := range right {
		if _, isWrong := found.find(c.N); isWrong {
			t.Errorf("%d is a miscount, and is shown as right", c.N)
		}
	}
	for n := uint64(50); n <= 3000; n++ {
		turns := math.Pi / math.Atan(1/float64(n))
		margin := math.Abs(turns - math.Round(turns))
		stands := func(c Case) bool {
			return math.Abs(math.Log(float64(c.N)/float64(n))) < 0.06 && math.Abs(math.Log(c.Margin/margin)) < 0.15
		}
		if _, isWrong := found.find(n); !isWrong && !slices.ContainsFunc(right, stands) {
			t.Errorf("nothing is drawn near N = %d, margin %g", n, margin)
		}
	}
}

func TestBitsNeededAgainstEveryPrecision(t *testing.T) {
	for _, rec := range Recurrences() {
		study := BitsStudy{rec, must(FindHard(t.Context(), 130))(t), 130}
		found := must(study.Run(t.Context(), nil))(t)
		if len(found.Hardest.Each) != len(study.Hard) || len(found.Ordinary.Each) < 15 {
			t.Fatalf("%d hard and %d ordinary N", len(found.Hardest.Each), len(found.Ordinary.Each))
		}
		for _, need := range slices.Concat(found.Ordinary.Each, found.Hardest.Each) {
			want := uint(2)
			for bits := uint(2); bits <= 48; bits++ {
				r := must(step.Run(t.Context(), step.Big(bits), rec, ratioOf(need.N), big.NewInt(1), nil))(t)
				if !r.Ends || r.Count != uint64(math.Pi/math.Atan(1/float64(need.N))) {
					want = bits + 1
				}
			}
			if need.Bits != want {
				t.Errorf("%v, N = %d: %d bits, want %d", rec, need.N, need.Bits, want)
			}
		}
	}
}

func TestBitsNeededByKnownMiscounts(t *testing.T) {
	for n, wrongAt := range map[uint64]uint{6: 8, 113: 16, 120: 20, 1695: 24} {
		if need := must(bitsNeeded(t.Context(), step.Coefficients, n))(t); need.Bits != wrongAt+1 {
			t.Errorf("N = %d needs %d bits, want %d", n, need.Bits, wrongAt+1)
		}
	}
}

func TestPowers(t *testing.T) {
	methods := []collide.Method{{Mode: collide.Float32}, {Mode: collide.Float64, Formula: true}, {Mode: collide.Bigfloat, Bits: 8}}
	const budget = 0.2
	p := must(NewPowers([]int{3, 6, 30, 1e7}, methods, budget))(t)
	if err := p.Run(t.Context(), nil); err != nil || len(p.Rows) != 3 || p.Cost() > budget {
		t.Fatalf("%d rows for %v, error %v", len(p.Rows), p.Cost(), err)
	}
	if c := p.Rows[0].Cells[1]; !c.Right() || c.Count.Int64() != 3141 || !(c.Seconds > 0) {
		t.Errorf("float32 at 10^3: %+v", c)
	}
	if c := p.Rows[0].Cells[3]; !c.Bought || c.Count != nil || c.Right() {
		t.Errorf("8 bits at 10^3 should not end: %+v", c)
	}
	if c := p.Rows[1].Cells[1]; c.Right() || c.Off.Int64() != 3141262-3141592 {
		t.Errorf("float32 at 10^6: %+v", c)
	}
	near(t, "digits of float32 at 10^6", p.Rows[1].Cells[1].Digits(), math.Log10(3141592.0/330), 1e-9)
	near(t, "digits of the closed form at 10^30", p.Rows[2].Cells[0].Digits(), 30+math.Log10(math.Pi), 1e-9)
	near(t, "digits of the formula at 10^30", p.Rows[2].Cells[2].Digits(), 16.5, 1.5)
	if p.Rows[2].Cells[1].Bought {
		t.Error("float32 was bought at 10^30")
	}
}

func TestReach(t *testing.T) {
	linear := func(size uint64) collide.Cost { return collide.Cost(size) }
	for budget, want := range map[collide.Cost]uint64{0: 5, 7: 7, 99: 99, 12345: 12000, 54321: 54321, 1e9: 54321} {
		if got := Reach(budget, 5, 54321, linear); got != want {
			t.Errorf("a budget of %g reaches %d, want %d", float64(budget), got, want)
		}
	}
}

func TestProgressEndsNearTheWhole(t *testing.T) {
	a, hard := Arithmetic{step.Float64, step.Quotient}, must(FindHard(t.Context(), 1e6))(t)
	search, drift, growth, bits := Search{a, 1000, 1e6, hard}, DriftStudy{a, 100}, GrowthStudy{a, 1000}, BitsStudy{a.Recurrence, hard, 100}
	var done float64
	meter := NewMeter(search.Cost()+drift.Cost()+growth.Cost()+bits.Cost(), func(now float64) {
		if now < done {
			t.Errorf("progress fell from %g to %g", done, now)
		}
		done = now
	})
	must(search.Run(t.Context(), meter))(t)
	must(drift.Run(t.Context(), meter))(t)
	must(growth.Run(t.Context(), meter))(t)
	must(bits.Run(t.Context(), meter))(t)
	near(t, "progress", done, 1, 0.02)
}

func TestExperimentsStopWhenCancelled(t *testing.T) {
	hard := must(FindHard(t.Context(), 1e12))(t)
	a := Arithmetic{step.Float64, step.Coefficients}
	errorOf := func(_ any, err error) error { return err }
	for name, run := range map[string]func(context.Context, *Meter) error{
		"search": func(ctx context.Context, m *Meter) error { return errorOf(Search{a, 1, 1e12, hard}.Run(ctx, m)) },
		"drift":  func(ctx context.Context, m *Meter) error { return errorOf(DriftStudy{a, 1e6}.Run(ctx, m)) },
		"growth": func(ctx context.Context, m *Meter) error { return errorOf(GrowthStudy{a, 1e12}.Run(ctx, m)) },
		"bits":   func(ctx context.Context, m *Meter) error { return errorOf(BitsStudy{0, hard, 1e4}.Run(ctx, m)) },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		if err := run(ctx, NewMeter(1, func(float64) { cancel() })); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: error %v", name, err)
		}
	}
}
