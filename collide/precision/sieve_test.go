package precision

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
	"example.com/galperin/internal/testenv"
)

func TestSieveEqualsTheFullSweep(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	var miscounts, cleared uint64
	check := func(a step.Arithmetic, r Range) {
		full, _ := sweepAll(t, sweep{Arithmetic: a, Range: r})
		sieved, stepped := sweepAll(t, sweep{Arithmetic: a, Range: r, sieve: true})
		if !slices.Equal(sieved, full) {
			t.Fatalf("%+v over %v: the sieve finds %v, and the full sweep %v", a, r, sieved, full)
		}
		miscounts, cleared = miscounts+uint64(len(full)), cleared+r.Len()-uint64(len(stepped))
	}
	for range testenv.Cases(15, 300) {
		a := randomArithmetic(random)
		check(a, Range{1, min(Independent(a.Format.Bits), 150)})
	}
	for bits := uint(2); bits <= testenv.Cases[uint](16, 26); bits++ {
		for _, name := range written {
			check(nearest(step.Big(bits), name), Range{1, Independent(bits)/2 + 5})
		}
	}
	// Past that a full sweep is too long, so take the N around known miscounts.
	for _, n := range []uint64{2089946, 3450066} {
		for _, name := range written {
			check(nearest(step.Float64, name), Range{n - 8, n + 7})
		}
	}
	if miscounts < 100 || cleared < 1000 {
		t.Errorf("only %d miscounts and %d cleared N were tried", miscounts, cleared)
	}
}

func TestSieveWithAHundredthOfTheBoundLosesMiscounts(t *testing.T) {
	a, r := step.Of(collide.Method{Mode: "float32", Rounding: "down", Recurrence: "quotient"}), Range{1, 400}
	var kept []uint64
	for block := range newBound(a).blocks(r) {
		block.drift /= 100
		kept = slices.AppendSeq(kept, block.uncleared())
	}
	wrong, _ := sweepAll(t, sweep{Arithmetic: a, Range: r})
	if !slices.ContainsFunc(wrong, func(m Miscount) bool { return !slices.Contains(kept, m.N) }) {
		t.Errorf("it keeps all of %v", wrong)
	}
}

// The twin asks the closed form for every margin.
func TestSieveClearsJustTheWideMargins(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range trials(200) {
		from := 1 + random.Uint64N(1<<(1+random.IntN(60)))
		b := block{Range: Range{from, from + random.Uint64N(100)}, drift: pick(random, 0, 1e-4, 0.01, 0.1, 0.49)}
		uncleared := slices.Collect(b.uncleared())
		for n := range b.all() {
			margin := certify(n).margin
			N := float64(n)
			if kept := slices.Contains(uncleared, n); !kept && margin <= b.drift || kept && margin > b.drift+0.3/(N*N*N)+1e-6 {
				t.Fatalf("N = %d has margin %g, and a bound of %g keeps it: %v", n, margin, b.drift, kept)
			}
		}
	}
}

func TestSieveKeepsTheHardNOfAVastRange(t *testing.T) {
	const drift = 1e-15
	hard := hardUpTo(2 / drift)
	var want, got []uint64
	for _, n := range hard {
		if truthOf(n).margin < drift {
			want = append(want, n)
		}
	}
	for b := range newBound(nearest(step.Big(200), "coefficients")).blocks(Range{2, 2 / drift}) {
		b.drift = drift
		got = slices.AppendSeq(got, b.uncleared())
	}
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("it keeps %v, want %v", got, want)
	}
}

func TestHitsAgainstCounting(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for range 5000 {
		m := pick[int64](random, 1, 2, 101, 256, 997)
		s, d, w := random.Int64N(m), 1+2*random.Int64N(2*m), random.Int64N(1+m/pick[int64](random, 1, 30))
		if m > 1 && d%m == 0 {
			continue
		}
		want := int64(0)
		for (s+want*d)%m > w {
			want++
		}
		if got := firstHit(big.NewInt(s), big.NewInt(d), big.NewInt(m), big.NewInt(w)); got.Int64() != want {
			t.Fatalf("(%d + i·%d) mod %d ≤ %d first at i = %d, want %d", s, d, m, w, got, want)
		}
		n, count := random.Int64N(300), int64(0)
		for i := range n {
			if (s+i*d)%m <= w {
				count++
			}
		}
		if got := hits(big.NewInt(n), big.NewInt(s), big.NewInt(d), big.NewInt(m), big.NewInt(w)); got.Int64() != count {
			t.Fatalf("(%d + i·%d) mod %d ≤ %d for %d of the first %d i, want %d", s, d, m, w, got, n, count)
		}
	}
}

func TestSieveClearsTheSameNInEveryShard(t *testing.T) {
	bound, whole := newBound(nearest(step.Float64, "quotient")), SweepStudy{Method: method(step.Float64, "quotient"), Span: span(1, 500_000), Sieve: true}
	var parts []uint64
	for i := range int64(7) {
		parts = slices.AppendSeq(parts, bound.uncleared(whole.Shard(i+1, 7).Steppable()))
	}
	if all := slices.Collect(bound.uncleared(whole.Steppable())); len(all) < 50 || !slices.Equal(parts, all) {
		t.Errorf("the shards keep %v, and the whole %v", parts, all)
	}
}

func TestSievedShardsAreEvenAndAddUp(t *testing.T) {
	for _, c := range []struct {
		m        collide.Method
		from, to int64
		count    int64
		even     bool
	}{
		{collide.Method{Mode: "float64"}, 1, testenv.Cases[int64](1_500_000, 4_000_000), testenv.Cases[int64](16, 64), true},
		{collide.Method{Mode: "float32"}, 300, 3000, 5, true}, // where the bound gives out
		{collide.Method{Mode: "float64", Recurrence: compensated}, 1, 3000, 5, true},
		{collide.Method{Mode: "float128"}, 1, 1e9, 4, false},
		{collide.Method{Mode: "float32"}, 5, 6, 5, false},
	} {
		whole := SweepStudy{Method: c.m, Span: Span{big.NewInt(c.from), big.NewInt(c.to)}, Sieve: true}
		next, works := uint64(c.from), make([]uint64, c.count)
		for i := range c.count {
			r := whole.Shard(i+1, c.count).Steppable()
			if r.From != next || r.To+1 < r.From {
				t.Fatalf("%v: shard %d is %v, and should start at %d", c, i+1, r, next)
			}
			next = r.To + 1
			for n := range newBound(step.Of(c.m)).uncleared(r) {
				works[i] += n
			}
		}
		if next != uint64(c.to+1) || c.even && float64(slices.Max(works)) > 1.1*float64(slices.Min(works)) {
			t.Errorf("%v: the shards end before %d, and step N that add up to %v", c, next, works)
		}
	}
}

func TestSieveFillsTheLanesAndKnowsItsLoad(t *testing.T) {
	s := sweep{Arithmetic: nearest(step.Float64, "coefficients"), Range: Range{1, 2_100_000}, sieve: true}
	var load load
	batches := slices.Collect(s.batches())
	for i, batch := range batches {
		if i < len(batches)-1 && len(batch.Stepped)%s.Lanes() != 0 {
			t.Errorf("batch %d has %d N for %d lanes", i, len(batch.Stepped), s.Lanes())
		}
		for _, n := range batch.Stepped {
			load = load.add(Range{n, n}.load())
		}
	}
	near(t, "collisions over their estimate", load.collisions/s.load().collisions, 1, 0.1)
	if saving := s.Range.load().collisions / load.collisions; saving < 300 {
		t.Errorf("the sieve saves a factor of only %g", saving)
	}
}

func TestEveryCostsAreTheCostsOfSearches(t *testing.T) {
	s := Search{Method: method(step.Float64, "reflection"), Every: 4e6}
	costs := s.EveryCosts()
	for _, s.Every = range []uint64{1, 63, 64, 33215, 1<<20 - 1, 4e6} {
		near(t, "ratio of costs", float64(costs(s.Every)/s.Cost()), 1, 1e-9)
	}
}

// A D under ½ is not enough: this run makes the true 19 collisions, and then one more of the blocks.
func TestSieveKeepsARunThatRepeatsItsLastKind(t *testing.T) {
	a := step.Of(collide.Method{
		Mode: "bigfloat", Bits: 15, ExponentBits: 5, Rounding: "zero",
		Recurrence: "u = (a + R*b)/(1+R); a, b = 2*u - (a + 300 - 300), u + u - b",
	})
	must(newBound(a).inCollisions(Range{6, 6}))(t)
	if wrong, _ := sweepAll(t, sweep{Arithmetic: a, Range: Range{6, 6}, sieve: true}); len(wrong) != 1 {
		t.Errorf("the sieve finds %v", wrong)
	}
}
