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
	"example.com/galperin/internal/testenv"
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

func nearest(f step.Format, recurrence string) step.Arithmetic {
	return step.Arithmetic{Format: f, Program: step.MustParse(recurrence)}
}

// method returns a format, to nearest, with a step.
func method(f step.Format, recurrence string) collide.Method {
	m := collide.Method{Mode: collide.Mode(f.Name), Recurrence: collide.Recurrence(recurrence)}
	if m.Mode == collide.Bigfloat {
		m.Bits = f.Bits
	}
	return m
}

func nearest64(x *big.Float) float64 {
	f, _ := x.Float64()
	return f
}

// countOf steps N = n alone, and returns 0 if it does not end.
func countOf(t *testing.T, a step.Arithmetic, n uint64) uint64 {
	stepper := must(a.New(textbook(n)))(t)
	stepper.Advance(math.MaxInt64)
	if state := stepper.State(); state.Ends {
		return state.Count
	}
	return 0
}

func TestSievedSearchStopsAtTheFirstMiscount(t *testing.T) {
	found := must(Search{Method: method(step.Float32, "quotient"), Every: 1e9, HardUpTo: 2100, First: true}.Run(t.Context(), nil))(t)
	if found.Every != 1243 || len(found.UpTo(found.Every)) != 1 || len(found.Each) < 2 || found.Stepped == 0 || found.Stepped > 1243/2 {
		t.Errorf("found %+v", found)
	}
}

func TestSearchFindsKnownMiscounts(t *testing.T) {
	for _, c := range []struct {
		Search
		want    []uint64
		covered int // by exhaustion
	}{
		{Search{Method: method(step.Float32, "coefficients"), Every: 1900, HardUpTo: 2147}, []uint64{1695, 1808, 1921, 2034, 2147}, 2},
		{Search{Method: method(step.Float32, "reflection"), Every: 1130, HardUpTo: 0}, []uint64{1130}, 1},
		{Search{Method: method(step.Float64, "coefficients"), Every: 100, HardUpTo: 7e6}, []uint64{2089946, 5175099, 6900132}, 0},
	} {
		found := must(c.Run(t.Context(), nil))(t)
		var got []uint64
		for _, m := range found.Each {
			got = append(got, m.N)
		}
		if !slices.Equal(got, c.want) || len(found.UpTo(c.Every)) != c.covered {
			t.Errorf("%s: found %v, %d by exhaustion; want %v, %d", c.Method.Name(), got, len(found.UpTo(c.Every)), c.want, c.covered)
		}
	}
}

func TestRightStandsForEveryN(t *testing.T) {
	search := Search{Method: method(step.Float32, "coefficients"), Every: 3000, HardUpTo: 40000}
	found := must(search.Run(t.Context(), nil))(t)
	right := found.right()
	if len(right) > 1500 {
		t.Fatalf("%d N are drawn", len(right))
	}
	var drawn []truth
	for _, n := range right {
		if drawn = append(drawn, truthOf(n)); found.has(n) {
			t.Errorf("%d is a miscount, and is shown as right", n)
		}
	}
	for n := uint64(50); n <= 3000; n++ {
		turns := math.Pi / math.Atan(1/float64(n))
		margin := math.Abs(turns - math.Round(turns))
		stands := func(c truth) bool {
			return math.Abs(math.Log(float64(c.n)/float64(n))) < 0.06 && math.Abs(math.Log(c.margin/margin)) < 0.15
		}
		if _, isWrong := found.find(n); !isWrong && !slices.ContainsFunc(drawn, stands) {
			t.Errorf("nothing is drawn near N = %d, margin %g", n, margin)
		}
	}
}

func TestBitsNeededAgainstEveryPrecision(t *testing.T) {
	for _, rec := range testenv.Cases([]string{"coefficients"}, step.RecurrenceNames()) {
		study := BitsStudy{method(step.Float64, rec), 130}
		found := must(study.Run(t.Context(), nil))(t)
		if len(found.Hard.Points) != len(hardUpTo(130)) || len(found.Ordinary.Points) < 15 {
			t.Fatalf("%d hard and %d ordinary N", len(found.Hard.Points), len(found.Ordinary.Points))
		}
		for _, need := range slices.Concat(found.Ordinary.Points, found.Hard.Points) {
			want := uint(2)
			for bits := uint(2); bits <= 48; bits++ {
				if countOf(t, nearest(step.Big(bits), rec), need.N) != uint64(math.Pi/math.Atan(1/float64(need.N))) {
					want = bits + 1
				}
			}
			if need.Bits != want || need.Enough < want {
				t.Errorf("%v, N = %d: %d bits, and %d enough; want %d", rec, need.N, need.Bits, need.Enough, want)
			}
		}
	}
}

func TestBitsNeededByKnownMiscounts(t *testing.T) {
	for n, wrongAt := range map[uint64]uint{6: 8, 113: 16, 120: 20, 1695: 24} {
		if bits := must(BitsNeeded(t.Context(), collide.Method{}, n, nil))(t); bits != wrongAt+1 {
			t.Errorf("N = %d needs %d bits, want %d", n, bits, wrongAt+1)
		}
	}
}

func TestPowers(t *testing.T) {
	methods := []collide.Method{{Mode: collide.Float32}, {Mode: collide.Float64, Formula: true}, {Mode: collide.Bigfloat, Bits: 8}}
	study := PowersStudy{[]int{3, 6, 30, 1e7}, methods, 0.2}
	rows := slices.Collect(slices.Chunk(must(study.Run(t.Context(), nil))(t), 4))
	if len(rows) != 3 || study.Cost() > study.Spend {
		t.Fatalf("%d rows for %v", len(rows), study.Cost())
	}
	if c := rows[0][1]; c.Status != collide.Agrees || c.Count.Int64() != 3141 || !(c.Seconds > 0) {
		t.Errorf("float32 at 10^3: %+v", c)
	}
	if c := rows[0][3]; c.Status != collide.DoesNotEnd || c.Count != nil {
		t.Errorf("8 bits at 10^3 should not end: %+v", c)
	}
	if c := rows[1][1]; c.Status != collide.Differs || c.Off.Int64() != 3141262-3141592 {
		t.Errorf("float32 at 10^6: %+v", c)
	}
	near(t, "digits of float32 at 10^6", rows[1][1].Digits, math.Log10(3141592.0/330), 1e-9)
	near(t, "digits of the closed form at 10^30", rows[2][0].Digits, 30+math.Log10(math.Pi), 1e-9)
	near(t, "digits of the formula at 10^30", rows[2][2].Digits, 16.5, 1.5)
	if rows[2][1].Status != collide.Skipped {
		t.Error("float32 was scheduled at 10^30")
	}
}

func TestSearchOfHardNStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	search := Search{Method: collide.Method{Mode: collide.Float64}, HardUpTo: 1e12}
	if _, err := search.Run(ctx, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}
