package precision

import (
	"math/big"
	"sort"
)

// Shard returns part i, from 1, of the study cut into count parts of equal work. The
// parts are in order, and add up to the whole; some may be empty. With the sieve, the
// cuts depend on the method, so all the parts must have the same one.
func (s SweepStudy) Shard(i, count int64) SweepStudy {
	w, err := s.sweep()
	if err != nil || !s.Sieve || count == 1 || !s.To.IsUint64() || s.To.Uint64() != w.To {
		s.Span = s.Span.Shard(i, count)
		return s
	}
	s.Method = withDefaultBits(s.Method, systemOf(w.To)) // those of the whole, as the cuts suppose
	var blocks []block
	before := []*big.Int{new(big.Int)} // the work before each block, and then all of it
	for b := range newBound(w.Arithmetic).blocks(w.Range) {
		blocks, before = append(blocks, b), append(before, new(big.Int).Add(before[len(blocks)], b.workOfFirst(b.Len())))
	}
	// cut returns the last N of the first i parts. The bound has the same bits on every
	// machine, and the rest is in integers, so all cut alike.
	cut := func(i int64) *big.Int {
		work := new(big.Int).Mul(before[len(blocks)], big.NewInt(i))
		work.Quo(work, big.NewInt(count))
		j := sort.Search(len(blocks), func(j int) bool { return before[j+1].Cmp(work) > 0 })
		if j == len(blocks) {
			return s.To
		}
		work.Sub(work, before[j])
		var length uint64
		for bit := uint64(1) << 62; bit > 0; bit >>= 1 {
			if length+bit < blocks[j].Len() && blocks[j].workOfFirst(length+bit).Cmp(work) <= 0 {
				length += bit
			}
		}
		return new(big.Int).SetUint64(blocks[j].From + length - 1)
	}
	s.Span = Span{plus(cut(i-1), 1), cut(i)}
	return s
}

// workOfFirst weighs the first N of the block: each as 1, and each that is stepped as
// the block's first N more. Those come in clusters, so they are counted, not estimated.
func (b block) workOfFirst(length uint64) *big.Int {
	n := new(big.Int).SetUint64(length)
	stepped := n
	if b.err == nil {
		w := newWindow(b.Range, b.drift)
		stepped = hits(n, w.top(b.From), fixedPi(), fixedOne, w.width)
	}
	work := new(big.Int).SetUint64(b.From)
	return work.Mul(work, stepped).Add(work, n)
}

// hits counts the i from 0 to n − 1 for which (s + i·d) mod m ≤ w. For those alone,
// adding m − w − 1 does not reach the next multiple of m.
func hits(n, s, d, m, w *big.Int) *big.Int {
	moved := plus(new(big.Int).Sub(m, w), -1)
	if moved.Sign() <= 0 {
		return n
	}
	misses := floorSum(n, moved.Add(moved, s), d, m)
	return misses.Sub(n, misses.Sub(misses, floorSum(n, s, d, m)))
}

// floorSum adds up ⌊(s + i·d)/m⌋ for i from 0 to n − 1, which counts the lattice points under
// a line. With s and d reduced mod m, counting them by rows is the same sum with d and m swapped.
func floorSum(n, s, d, m *big.Int) *big.Int {
	sum := new(big.Int)
	for n.Sign() > 0 {
		whole, restOfS := new(big.Int).QuoRem(s, m, new(big.Int))
		slope, restOfD := new(big.Int).QuoRem(d, m, new(big.Int))
		slope.Mul(slope, n).Mul(slope, plus(n, -1)).Rsh(slope, 1)
		sum.Add(sum, slope).Add(sum, whole.Mul(whole, n))
		top := new(big.Int).Mul(restOfD, n)
		n, s = top.QuoRem(top.Add(top, restOfS), m, new(big.Int))
		d, m = m, restOfD
	}
	return sum
}
