package precision

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/galperin/internal/step"
)

// sweepAll returns every miscount and every N stepped, and checks that the
// batches add up to the range.
func sweepAll(t *testing.T, s sweep) (wrong []Miscount, stepped []uint64) {
	t.Helper()
	next := s.From
	for batch, err := range s.run(t.Context(), nil) {
		if err != nil || batch.From != next || batch.To < next {
			t.Fatalf("%v: after %d comes %v, error %v", s.Range, next-1, batch.Range, err)
		}
		next, stepped, wrong = batch.To+1, append(stepped, batch.Stepped...), append(wrong, batch.Miscounts...)
	}
	if next != s.To+1 || !s.sieve && !slices.Equal(stepped, slices.Collect(s.all())) {
		t.Fatalf("%v: the batches end at %d, and step %d N", s.Range, next-1, len(stepped))
	}
	return wrong, stepped
}

func TestSweepFindsKnownMiscounts(t *testing.T) {
	for _, c := range []struct {
		f              step.Format
		rec            string
		to             uint64
		n, count, want uint64 // the first
		total          int
	}{
		{step.Float32, "coefficients", 10000, 1695, 5324, 5325, 58},
		{step.Float32, "coefficients", 2147, 1695, 5324, 5325, 5},
		{step.Float32, "quotient", 10000, 1243, 3904, 3905, 77},
		{step.Float32, "reflection", 10000, 1130, 3549, 3550, 121},
		{step.Big(8), "coefficients", 6, 6, 18, 19, 1},
		{step.Big(11), "coefficients", 63, 63, 198, 197, 1},
		{step.Big(16), "coefficients", 113, 113, 354, 355, 1},
		{step.Big(20), "coefficients", 120, 120, 377, 376, 1},
	} {
		wrong, _ := sweepAll(t, sweep{Arithmetic: nearest(c.f, c.rec), Range: Range{1, c.to}})
		if len(wrong) != c.total || wrong[0].N != c.n || wrong[0].Count != c.count || wrong[0].True != c.want || !wrong[0].Ends {
			t.Errorf("%+v: found %d: %v", c, len(wrong), wrong[:min(3, len(wrong))])
		}
	}
}

func TestKnownMiscountsOfFloat64(t *testing.T) {
	ns := []uint64{113, 1e6, 2089946, 3450066, 4179892, 4445273, 5175099, 6900132}
	for rec, known := range map[string][]uint64{
		"coefficients": {2089946, 5175099, 6900132},
		"quotient":     {3450066, 4179892},
		"reflection":   {2089946, 4445273},
	} {
		wrong := must(miscounts(t.Context(), nearest(step.Float64, rec), ns, nil))(t)
		if len(wrong) < len(known) {
			t.Fatalf("%v: found %v, want %v", rec, wrong, known)
		}
		for i, n := range known {
			if m := wrong[i]; m.N != n || max(m.Count, m.True)-min(m.Count, m.True) != 1 || m.Margin > 2e-6 {
				t.Errorf("%v: found %+v, want N = %d, off by one, with a small margin", rec, m, n)
			}
		}
	}
}

func TestSweepListsRunsThatDoNotEnd(t *testing.T) {
	wrong, _ := sweepAll(t, sweep{Arithmetic: nearest(step.Big(8), "coefficients"), Range: Range{1000, 1000}})
	if len(wrong) != 1 || wrong[0].Ends || wrong[0].Count != 0 || wrong[0].True != 3141 || math.Abs(wrong[0].Margin-0.4063) > 1e-4 {
		t.Errorf("found %+v", wrong)
	}
}

func TestSweepStops(t *testing.T) {
	for batch := range (sweep{Arithmetic: nearest(step.Float32, "coefficients"), Range: Range{1, step.MaxN}}).run(t.Context(), nil) {
		if len(batch.Miscounts) > 0 {
			break // the test hangs unless this stops the rest
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	var errs []error
	for _, err := range (sweep{Arithmetic: nearest(step.Float64, "quotient"), Range: Range{1e15, step.MaxN}}).run(ctx, func(float64) { cancel() }) {
		errs = append(errs, err)
	}
	if len(errs) != 1 || !errors.Is(errs[0], context.Canceled) {
		t.Errorf("a cancelled sweep yielded %v", errs)
	}
}

func TestSweepProgressAddsUpToTheEstimate(t *testing.T) {
	for _, f := range []step.Format{step.Float64, step.Big(200), step.Big(4)} { // the last does not end
		s := sweep{Arithmetic: nearest(f, "coefficients"), Range: Range{300, 340}}
		var done float64
		for range s.run(t.Context(), func(now float64) { done = now }) {
		}
		if done > 1 || done == 0 || f.Bits > 4 && done < 0.99 {
			t.Errorf("%v: the work is done, and the meter says %g", f, done)
		}
	}
}

func TestShardsAddUpToTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	huge := new(big.Int).Lsh(big.NewInt(1), 300)
	spans := []Span{span(1, 1), span(1, 3), span(1, step.MaxN), span(step.MaxN-5, step.MaxN), {big.NewInt(7), huge}}
	for range 50 {
		from := 1 + random.Int64N(1<<random.IntN(40))
		spans = append(spans, span(from, from+random.Int64N(1<<random.IntN(40))))
	}
	for _, s := range spans {
		count, next := 1+random.Int64N(12), s.From
		for i := int64(1); i <= count; i++ {
			shard, fair := s.Shard(i, count), s.load().collisions/float64(count)
			if shard.From.Cmp(next) != 0 || shard.Len().Sign() < 0 {
				t.Fatalf("%v: shard %d/%d is %v, and should start at %d", s, i, count, shard, next)
			}
			if oneRun := (Span{s.To, s.To}).load().collisions; math.Abs(shard.load().collisions-fair) > oneRun+fair*1e-12 {
				t.Errorf("%v: shard %d/%d is %v, an unfair share", s, i, count, shard)
			}
			next = plus(shard.To, 1)
		}
		if next.Cmp(plus(s.To, 1)) != 0 {
			t.Errorf("%v: %d shards end before %d", s, count, next)
		}
	}
}

func (s Span) load() load { return s.Steppable().load().add(s.loadBeyond()) }

func span(from, to int64) Span { return Span{big.NewInt(from), big.NewInt(to)} }

func TestTrueCountAgreesWithTheClosedForm(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	ns := append(slices.Collect(Range{1, 1000}.all()), 33215, 2089946, 52746197, 131002976, 1e15, step.MaxN)
	for range 3000 {
		ns = append(ns, 1+random.Uint64N(1<<random.IntN(52)))
	}
	for _, n := range ns {
		want := certify(n)
		count, ok := quickCount(n)
		if ok && count != want.count || !ok && n > 10 && want.margin > 1e-3+float64(n)*1e-14 {
			t.Errorf("N = %d: quick count %d, proved %v; want %+v", n, count, ok, want)
		}
		if got := truthOf(n); got != want {
			t.Errorf("found %+v, want %+v", got, want)
		}
	}
}

func TestEstimatesGrowWithoutOverflow(t *testing.T) {
	for _, f := range []step.Format{step.Float32, step.Float64, step.Big(8), step.Big(1e9)} {
		a := nearest(f, "quotient")
		var cost, wait float64
		for shift := range uint(1100) {
			s := Span{big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), shift)}
			c, w := float64(s.load().cost(a)), float64(s.load().wait(a, 1))
			if !(c > 0 && c >= cost && w >= wait && w >= c/2) {
				t.Fatalf("%v up to 2^%d: cost %g after %g, wait %g after %g", f, shift, c, cost, w, wait)
			}
			cost, wait = c, w
		}
		if empty := span(6, 5); !math.IsInf(cost, 1) || empty.load().wait(a, 2) != 0 {
			t.Errorf("%v: the longest span costs %g, and an empty one %v", f, cost, empty.load().wait(a, 2))
		}
	}
}
