package rational

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"sync"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/bigmul/fork"
)

// This file sums the series of [Pi] by binary splitting.
//
// Write a(k) = 13591409 + 545140134k, and S(k) for the sum from term k on, over
// that term's sign and product of ratios. Then S = S(0), and
//
//	S(k) = a(k) − p(k+1)/q(k+1) · S(k+1)
//
// As p(j) < 72j³, each ratio is below 2^−47.11. The terms alternate and shrink, so
// 0 < S(k) < a(k), which is below 2^62 as k < 2^29. And an error in S(k)
// reaches S multiplied by less than 2^(−47.11k).
const termBits = 47.11

const (
	leafTerms  = 16   // the longest run that is summed a term at a time
	forkTerms  = 1024 // the shortest run whose halves are worth two cores
	exactTerms = 256  // the longest tail that is not worth cutting short

	// The shares of Pi's time that the division and the last product take.
	divisionShare, productShare = 0.06, 0.03
)

// A run is the terms from some k up to some l, an even number of them, in the
// form S(k) = (t + p·S(l))/q. None of the three is negative.
type run struct{ p, q, t big.Int }

// A series is one summation, to within 2^−bits.
type series struct {
	ctx      context.Context
	bits     int
	terms    int
	progress func(done float64)

	mu   sync.Mutex
	work float64 // done so far: the sum of the lengths of the long runs
}

// newSeries takes so many terms that leaving out the rest costs 2^−(bits+1).
func newSeries(ctx context.Context, bits int, progress func(float64)) *series {
	terms := int(float64(bits+63)/termBits) + 2
	return &series{ctx: ctx, bits: bits, terms: terms &^ 1, progress: progress}
}

// tail returns a run from term k to the last, whose p is not set.
//
// About its first third is summed exactly, and the rest is a shorter tail. Exact
// integers grow twice as long as S needs, so each run is cut short. A cut costs S
// less than 2^−(bits+8). There are two for each tail, which is at most 7/9 of the
// one before, so there are fewer than 2^7.
func (s *series) tail(k int) *run {
	if s.terms-k <= exactTerms {
		z := new(run)
		s.sum(z, k, s.terms, new(workspace))
		s.cut(z, k)
		return z
	}
	middle := s.firstPart(k)
	first, second := new(run), (*run)(nil)
	fork.If(s.terms-k >= forkTerms, func() { s.sum(first, k, middle, new(workspace)) }, func() { second = s.tail(middle) })
	if s.ctx.Err() != nil {
		return first
	}
	s.cut(first, k)
	z := new(run)
	bigmul.AddFractions(&z.t, &z.q, &first.t, &first.q, &first.p, &second.t, &second.q)
	s.cut(z, k)
	s.count(s.terms - k)
	return z
}

// firstPart returns where the exact run of the tail from k ends. That run, and
// so each of its halves, nearly fills its transform.
func (s *series) firstPart(k int) int {
	third := k + (s.terms-k)/3
	return reach(k, third, 0.98*float64(bigmul.Filling(int(qBits(k, third)))))
}

// qBits estimates the length of q for the run [from, to).
func qBits(from, to int) float64 {
	high, _ := math.Lgamma(float64(to + 1))
	low, _ := math.Lgamma(float64(from + 1))
	return 3*(high-low)/math.Ln2 + float64(to-from)*math.Log2(qFactor)
}

// reach corrects a guess at the even end of a run whose q has the given length.
func reach(from, guess int, bits float64) int {
	for range 2 {
		guess += int(math.Round((bits - qBits(from, guess)) / qBits(guess, guess+1)))
	}
	return guess &^ 1
}

// halfway cuts a run into two whose integers are equally long.
func halfway(from, to int) int {
	middle := from + (to-from)/2
	if to-from < forkTerms {
		return middle &^ 1
	}
	return reach(from, middle, qBits(from, to)/2)
}

// cut drops the same low words from the integers of a run that starts at term
// k. That moves (t + p·S(l))/q by less than (1 + S(l) + S(k))/q < 2^64/q, for the new q.
func (s *series) cut(r *run, k int) {
	keep := max(s.bits-int(termBits*float64(k))+1, 0) + 64 + 8 + 1
	drop := max(r.q.BitLen()-keep, 0) / bits.UintSize
	for _, x := range [...]*big.Int{&r.p, &r.q, &r.t} {
		x.SetBits(x.Bits()[min(drop, len(x.Bits())):])
	}
}

// A workspace holds the halves of a run, and of those halves, so that their
// memory serves every run of the same length.
type workspace struct {
	first, second run
	below         *workspace
}

// sum sets z to the run of terms [from, to). If the context ends, z is left unfinished.
func (s *series) sum(z *run, from, to int, w *workspace) {
	if to-from <= leafTerms {
		z.setLeaf(from, to)
		return
	}
	if w.below == nil {
		w.below = new(workspace)
	}
	middle, first, second := halfway(from, to), &w.first, &w.second
	joinSums := func() { bigmul.AddFractions(&z.t, &z.q, &first.t, &first.q, &first.p, &second.t, &second.q) }
	if to-from < forkTerms {
		s.sum(first, from, middle, w.below)
		s.sum(second, middle, to, w.below)
		joinSums()
		bigmul.SetMul(&z.p, &first.p, &second.p)
		return
	}
	if s.ctx.Err() != nil {
		return
	}
	fork.Sharing(w.below,
		func() { s.sum(first, from, middle, w.below) },
		func(w *workspace) { s.sum(second, middle, to, w) },
		func() *workspace { return new(workspace) })
	if s.ctx.Err() != nil {
		return
	}
	joinSums()
	bigmul.SetMul(&z.p, &first.p, &second.p)
	s.count(to - from)
}

// count reports that a run of that many terms has been joined. Every level of
// halving takes about the same time.
func (s *series) count(terms int) {
	if s.progress == nil || terms < forkTerms {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.work += float64(terms)
	levels := math.Floor(math.Log2(float64(s.terms)/forkTerms)) + 1
	s.progress((1 - divisionShare - productShare) * min(s.work/(levels*float64(s.terms)), 1))
}

// report passes on the progress of what follows the series.
func (s *series) report(done float64) {
	if s.progress != nil {
		s.progress(done)
	}
}
