package precision

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/galperin/internal/step"
)

// sweepAll returns every miscount, and checks that the batches add up to ns.
func sweepAll(t *testing.T, f step.Format, rec step.Recurrence, ns iter.Seq[uint64]) (wrong []Miscount) {
	t.Helper()
	var stepped []uint64
	for batch, err := range Sweep(t.Context(), f, rec, ns, nil) {
		if err != nil {
			t.Fatal(err)
		}
		stepped, wrong = append(stepped, batch.N...), append(wrong, batch.Miscounts...)
	}
	if !slices.Equal(stepped, slices.Collect(ns)) {
		t.Fatalf("%v %v: the batches are not the N asked for, in order", f, rec)
	}
	return wrong
}

func TestSweepFindsKnownMiscounts(t *testing.T) {
	for _, c := range []struct {
		f              step.Format
		rec            step.Recurrence
		to             uint64
		n, count, want uint64 // the first
		total          int
	}{
		{step.Float32, step.Coefficients, 10000, 1695, 5324, 5325, 58},
		{step.Float32, step.Coefficients, 2147, 1695, 5324, 5325, 5},
		{step.Float32, step.Quotient, 10000, 1243, 3904, 3905, 77},
		{step.Float32, step.Reflection, 10000, 1130, 3549, 3550, 121},
		{step.Big(8), step.Coefficients, 6, 6, 18, 19, 1},
		{step.Big(11), step.Coefficients, 63, 63, 198, 197, 1},
		{step.Big(16), step.Coefficients, 113, 113, 354, 355, 1},
		{step.Big(20), step.Coefficients, 120, 120, 377, 376, 1},
	} {
		wrong := sweepAll(t, c.f, c.rec, Range{1, c.to}.All())
		if len(wrong) != c.total || wrong[0].N != c.n || wrong[0].Count != c.count || wrong[0].True != c.want || !wrong[0].Ends {
			t.Errorf("%+v: found %d: %v", c, len(wrong), wrong[:min(3, len(wrong))])
		}
	}
}

func TestSweepOfAList(t *testing.T) {
	ns := []uint64{113, 1e6, 2089946, 3450066, 4179892, 4445273, 5175099, 6900132}
	for rec, known := range map[step.Recurrence][]uint64{
		step.Coefficients: {2089946, 5175099, 6900132},
		step.Quotient:     {3450066, 4179892},
		step.Reflection:   {2089946, 4445273},
	} {
		wrong := sweepAll(t, step.Float64, rec, slices.Values(ns))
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
	wrong := sweepAll(t, step.Big(8), step.Coefficients, Range{1000, 1000}.All())
	if len(wrong) != 1 || wrong[0].Ends || wrong[0].Count != 0 || wrong[0].True != 3141 || math.Abs(wrong[0].Margin-0.4063) > 1e-4 {
		t.Errorf("found %+v", wrong)
	}
}

func TestSweepStops(t *testing.T) {
	for batch := range Sweep(t.Context(), step.Float32, step.Coefficients, Range{1, step.MaxN}.All(), nil) {
		if len(batch.Miscounts) > 0 {
			break // the test hangs unless this stops the rest
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	var errs []error
	for _, err := range Sweep(ctx, step.Float64, step.Quotient, Range{1e15, step.MaxN}.All(), func(uint64) { cancel() }) {
		errs = append(errs, err)
	}
	if len(errs) != 1 || !errors.Is(errs[0], context.Canceled) {
		t.Errorf("a cancelled sweep yielded %v", errs)
	}
}

func TestSweepProgressAddsUpToTheEstimate(t *testing.T) {
	for _, f := range []step.Format{step.Float64, step.Big(60)} {
		var made atomic.Uint64
		r := Range{300, 340}
		for range Sweep(t.Context(), f, step.Coefficients, r.All(), func(n uint64) { made.Add(n) }) {
		}
		if ratio := float64(made.Load()) / r.Collisions(); math.Abs(ratio-1) > 0.01 {
			t.Errorf("%v: %d collisions, estimated %.0f", f, made.Load(), r.Collisions())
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
			shard, fair := s.Shard(i, count), s.collisions()/float64(count)
			if shard.From.Cmp(next) != 0 || shard.Len().Sign() < 0 {
				t.Fatalf("%v: shard %d/%d is %v, and should start at %d", s, i, count, shard, next)
			}
			if oneRun := (Span{s.To, s.To}).collisions(); math.Abs(shard.collisions()-fair) > oneRun+fair*1e-12 {
				t.Errorf("%v: shard %d/%d is %v, an unfair share", s, i, count, shard)
			}
			next = plus(shard.To, 1)
		}
		if next.Cmp(plus(s.To, 1)) != 0 {
			t.Errorf("%v: %d shards end before %d", s, count, next)
		}
	}
}

func span(from, to int64) Span { return Span{big.NewInt(from), big.NewInt(to)} }

func TestTrueCountAgreesWithTheClosedForm(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	ns := append(slices.Collect(Range{1, 1000}.All()), 33215, 2089946, 52746197, 131002976, 1e15, step.MaxN)
	for range 3000 {
		ns = append(ns, 1+random.Uint64N(1<<random.IntN(52)))
	}
	for _, n := range ns {
		want, margin, err := certifiedCount(t.Context(), n)
		if err != nil {
			t.Fatal(err)
		}
		count, ok := quickCount(n)
		if ok && count != want || !ok && n > 10 && margin > 1e-3+float64(n)*1e-14 {
			t.Errorf("N = %d: quick count %d, proved %v; want %d, margin %g", n, count, ok, want, margin)
		}
		if count, m, err := trueCount(t.Context(), n); count != want || m != margin || err != nil {
			t.Errorf("N = %d: count %d, margin %g, %v; want %d, %g", n, count, m, err, want, margin)
		}
	}
}

func TestEstimatesGrowWithoutOverflow(t *testing.T) {
	for _, f := range []step.Format{step.Float32, step.Float64, step.Big(8), step.Big(1e9)} {
		var cost, wait float64
		for shift := range uint(1100) {
			s := Span{big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), shift)}
			c, w := float64(s.Cost(f, step.Quotient)), float64(s.Wait(f, step.Quotient, 1))
			if !(c > 0 && c >= cost && w >= wait && w >= c) {
				t.Fatalf("%v up to 2^%d: cost %g after %g, wait %g after %g", f, shift, c, cost, w, wait)
			}
			cost, wait = c, w
		}
		if empty := span(6, 5); !math.IsInf(cost, 1) || empty.Wait(f, step.Quotient, 2) != 0 {
			t.Errorf("%v: the longest span costs %g, and an empty one %v", f, cost, empty.Wait(f, step.Quotient, 2))
		}
	}
}
