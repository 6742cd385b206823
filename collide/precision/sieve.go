package precision

import (
	"context"
	"iter"
	"math"
	"math/big"
	"math/bits"
	"sync"

	"example.com/galperin/rational"
)

// The sieve clears an N whose margin is more than the bound D, which proves that
// its count is right. The continued fraction of arctan gives
//
//	π/(3N + 4/(5N))  <  π/θ − πN  <  π/(3N)
//
// and both ends fall as N rises. So over a block of nearby N, which share one D,
// an N is cleared unless a fixed window around πN holds an integer. That test is
// made in integers, and Euclid's algorithm goes straight from one N that fails it
// to the next. The N between cost nothing.

// blockBits gives each octave of N 2^blockBits blocks. The bound over a block is
// a few per cent looser than at one N.
const blockBits = 5

// A block is the part of a range that shares one bound.
type block struct {
	Range
	drift float64 // D, in collisions
	err   error   // why no N in it can be cleared, if that is so
}

// blocks cuts r where it would cut any range, so that whether an N is cleared
// does not depend on the range or the shard.
func (b driftBound) blocks(r Range) iter.Seq[block] {
	return func(yield func(block) bool) {
		for n := r.From; n <= r.To; {
			within := uint64(1)<<max(0, bits.Len64(n)-1-blockBits) - 1
			drift, err := b.inCollisions(Range{n &^ within, n | within})
			if !yield(block{Range{n, min(n|within, r.To)}, drift, err}) {
				return
			}
			n = (n | within) + 1
		}
	}
}

// uncleared yields, in order, the N in r that the bound cannot prove right.
func (b driftBound) uncleared(r Range) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for block := range b.blocks(r) {
			for n := range block.uncleared() {
				if !yield(n) {
					return
				}
			}
		}
	}
}

// searchSeconds is the nominal time to find the next N that is not cleared.
const searchSeconds = 30e-6

// load estimates the work of stepping the N in b that are not cleared.
func (b block) load() load {
	all, share := b.Range.load(), 2*b.drift
	switch {
	case b.err != nil:
		return all
	case share*all.runs >= 1:
		return load{share * all.runs, share * all.collisions, all.longest, searchSeconds * (1 + share*all.runs/4)}
	}
	some := load{sieving: searchSeconds}
	// So few are left that it matters whether there are any.
	for n := range b.uncleared() {
		some = some.add(Range{n, n}.load())
	}
	return some
}

// load estimates the work of stepping the N in r that are not cleared.
func (b driftBound) load(r Range) (sum load) {
	for block := range b.blocks(r) {
		sum = sum.add(block.load())
	}
	return sum
}

func (b block) uncleared() iter.Seq[uint64] {
	if b.err != nil {
		return b.all()
	}
	return func(yield func(uint64) bool) {
		w := newWindow(b.Range, b.drift)
		for n := b.From; ; n++ {
			skipped := firstHit(w.top(n), fixedPi(), fixedOne, w.width)
			if !skipped.IsUint64() || skipped.Uint64() >= b.To+1-n {
				return
			}
			n += skipped.Uint64()
			// The window of one N is narrower than its block's.
			if own := newWindow(Range{n, n}, b.drift); own.top(n).Cmp(own.width) <= 0 && !yield(n) {
				return
			}
		}
	}
}

// Windows are in units of 2^−fixedBits.
const fixedBits = 192

var fixedOne = new(big.Int).Lsh(big.NewInt(1), fixedBits)

// fixedPi is within one unit of π. It is odd, and so prime to fixedOne.
var fixedPi = sync.OnceValue(func() *big.Int {
	pi, _ := rational.Pi(context.Background(), 2*fixedBits, nil) // it fails only if cancelled or huge
	floor, _ := pi.Shift(fixedBits).Floor()                      // which so many bits decide
	return floor.SetBit(floor, 0, 1)
})

// A window holds every number within D of π/θ, for each N of some range. It ends
// at N·fixedPi + above, and begins width before that.
type window struct{ above, width *big.Int }

func newWindow(r Range, drift float64) window {
	n := r.interval()
	most := quoUp(up(math.Pi), down(3*n.low))
	least := down(down(math.Pi) / addUp(mulUp(3, n.high), quoUp(up(0.8), n.high)))
	// N·fixedPi is within N units of πN, and one more is lost in cutting x short.
	fixedAbove := func(x float64) *big.Int {
		z, _ := big.NewFloat(math.Ldexp(x, fixedBits)).Int(nil)
		return z.Add(z, new(big.Int).SetUint64(r.To+1))
	}
	above, below := fixedAbove(addUp(drift, most)), fixedAbove(addUp(drift, -least))
	return window{above, below.Add(below, above)}
}

// top returns how far the window of N = n reaches past an integer. It holds
// that integer if this is no more than its width.
func (w window) top(n uint64) *big.Int {
	z := new(big.Int).SetUint64(n)
	return z.Mul(z, fixedPi()).Add(z, w.above).Mod(z, fixedOne)
}

// firstHit returns the least i ≥ 0 for which (s + i·d) mod m ≤ w, where
// 0 ≤ s < m, w ≥ 0, and d > 0 is prime to m.
//
// If s is not a hit, then s + i·d is within w above j·m for some j ≥ 1, and the
// least i has the least j. A multiple of d lies from j·m − s to w more just if
// (j·m − s + w) mod d ≤ w, which is the same problem with smaller numbers.
func firstHit(s, d, m, w *big.Int) *big.Int {
	if s.Cmp(w) <= 0 { // as it is once m is 1
		return new(big.Int)
	}
	gap := new(big.Int).Sub(m, s)
	start := new(big.Int).Add(gap, w)
	i := firstHit(start.Mod(start, d), new(big.Int).Mod(m, d), d, w) // j − 1
	i.Mul(i, m).Add(i, gap).Add(i, d)
	return i.Sub(i, big.NewInt(1)).Quo(i, d)
}
