package collide

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"example.com/galperin/internal/testenv"
	"example.com/galperin/rational"
)

// scanHard tries every N. In fixed point the fraction of πN is good to N·2^−64,
// and π/θ − πN to 1e-9 of itself; it fails if that leaves any N in doubt.
func scanHard(t *testing.T, bound uint64) (hard, exceptions []uint64) {
	const piFraction = 0x243F6A8885A308D3
	for n := uint64(2); n <= bound; n++ {
		x := float64(n)
		shift := math.Pi / (3 * x) * (1 - 4/(15*x*x))
		if n < 200 {
			shift = math.Pi/math.Atan(1/x) - math.Pi*x
		}
		offset := float64(int64(n*piFraction)) * 0x1p-64 // from the nearest integer to πN
		scaled := x * math.Abs(offset+shift-math.Round(offset+shift))
		if math.Abs(scaled-2) < 1e-3 {
			t.Fatalf("N = %d is too close to call", n)
		}
		if scaled < 2 {
			hard = append(hard, n)
		}
		if math.Floor(offset) != math.Floor(offset+shift) {
			exceptions = append(exceptions, n)
		}
	}
	return hard, exceptions
}

func TestHardEqualsAScan(t *testing.T) {
	for _, bound := range []uint64{1, 2, 6, 7, 112, 113, 33102, 33214, testenv.Cases[uint64](3_000_000, 30_000_000)} {
		var hard, exceptions []uint64
		for h, err := range Hard(t.Context(), new(big.Int).SetUint64(bound)) {
			hard = append(hard, must(h, err).N.Uint64())
			if h.Exception {
				exceptions = append(exceptions, h.N.Uint64())
			}
			s := integerN(h.N.Int64())
			if margin := must(Margin(t.Context(), s)); margin.String() != h.Margin.String() || count(s, Method{Mode: Leap}) != h.Count.String() {
				t.Errorf("%+v, and the margin is %v", h, margin)
			}
		}
		if wantHard, wantExceptions := scanHard(t, bound); !slices.Equal(hard, wantHard) || !slices.Equal(exceptions, wantExceptions) {
			t.Errorf("up to %d: %v and %v,\nwant %v and %v", bound, hard, exceptions, wantHard, wantExceptions)
		}
	}
}

// Far beyond a scan, each convergent is listed just if its own margin says so.
func TestHardAgreesWithTheMarginOfEachConvergent(t *testing.T) {
	bound, hard := rat("1e200").Num(), map[string]bool{}
	for h, err := range Hard(t.Context(), bound) {
		hard[must(h, err).N.String()] = true
	}
	for _, q := range must(rational.Pi(t.Context(), 2000, nil)).Convergents() {
		if q.Cmp(one) == 0 || q.Cmp(bound) > 0 {
			continue
		}
		scaled := must(Margin(t.Context(), withN(q.String()))).Rat()
		if want := scaled.Mul(scaled, new(big.Rat).SetInt(q)).Cmp(rat("2")) < 0; hard[q.String()] != want {
			t.Errorf("N = %v has margin·N = %s", q, scaled.FloatString(4))
		}
	}
}

func TestMargin(t *testing.T) {
	for n := int64(2); n <= 5000; n++ {
		turns := math.Pi / math.Atan(1/float64(n))
		want := math.Abs(turns - math.Round(turns))
		if got := must(Margin(t.Context(), integerN(n))).Float64(); math.Abs(got-want) > 5e-6*want+1e-11 {
			t.Errorf("N = %d: %g, want %g", n, got, want)
		}
	}
	for _, ratio := range []string{"1/3", "1", "3"} {
		if got := must(Margin(t.Context(), withRatio(rat(ratio)))); got.Sign() != 0 {
			t.Errorf("ratio %s: %v", ratio, got)
		}
	}
}
