package precision

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"example.com/galperin/collide"
)

// A Miscount is an N that a method gets wrong.
type Miscount struct {
	N      uint64
	Count  uint64 // 0 unless Ends
	Ends   bool
	True   uint64  // the certified count
	Margin float64 // to six digits
}

// Sweep steps every N with from ≤ N ≤ to on every core, and yields the miscounts
// in order. Breaking out of the loop stops it, and so does an error.
func Sweep(ctx context.Context, m collide.Method, from, to uint64, progress collide.Progress) iter.Seq2[Miscount, error] {
	return SweepStudy{Method: m}.miscounts(ctx, from, to, progress)
}

// Sieve yields just what [Sweep] does, and steps only the N whose margin is within
// a proved bound on the drift. Nearby N share one bound, which is a little looser
// than [DriftBound]. Where there is no bound, it steps every N.
func Sieve(ctx context.Context, m collide.Method, from, to uint64, progress collide.Progress) iter.Seq2[Miscount, error] {
	return SweepStudy{Method: m, Sieve: true}.miscounts(ctx, from, to, progress)
}

func (s SweepStudy) miscounts(ctx context.Context, from, to uint64, progress collide.Progress) iter.Seq2[Miscount, error] {
	s.Span = Span{new(big.Int).SetUint64(from), new(big.Int).SetUint64(to)}
	return func(yield func(Miscount, error) bool) {
		if from > to || to > maxN {
			yield(Miscount{}, s.notARange())
			return
		}
		for batch, err := range s.Run(ctx, progress) {
			if err != nil {
				yield(Miscount{}, err)
			}
			for _, wrong := range batch.Miscounts {
				if !yield(wrong, nil) {
					return
				}
			}
		}
	}
}

// A SweepStudy finds every miscount in a span.
type SweepStudy struct {
	Method collide.Method
	Span
	Sieve bool // step only the N that the bound cannot clear
	First bool // stop at the first miscount
}

func (s SweepStudy) notARange() error {
	return fmt.Errorf("%w: %d..%d is not a range of N from 1 to 10^18", collide.ErrInvalid, s.From, s.To)
}

func (s SweepStudy) sweep() (sweep, error) {
	if s.From == nil || s.To == nil || s.From.Sign() < 1 || s.Len().Sign() < 0 {
		return sweep{}, s.notARange()
	}
	r := s.Steppable()
	a, err := arithmeticFor(s.Method, systemOf(r.To))
	return sweep{a, r, s.Sieve, s.First}, err
}

// Cost estimates the work of the whole span.
func (s SweepStudy) Cost() collide.Cost {
	w, err := s.sweep()
	if err != nil {
		return refused
	}
	return w.load().add(s.loadBeyond()).cost(w.Arithmetic)
}

// Wait is about how long that takes on so many cores of this machine, and kernel names the
// vector instructions that they would use, if any.
func (s SweepStudy) Wait(cores int) (wait collide.Cost, kernel string) {
	w, err := s.sweep()
	if err != nil {
		return refused, ""
	}
	return w.load().add(s.loadBeyond()).wait(w.Arithmetic, cores), w.Kernel()
}

// SieveLimit returns the N from which the sieve can clear nothing, and why. The
// error is nil if the bound still serves at the end of the span.
func (s SweepStudy) SieveLimit() (from uint64, why error) {
	w, err := s.sweep()
	if err != nil {
		return 0, err
	}
	for block := range newBound(w.Arithmetic).blocks(w.Range) {
		if block.err == nil || why == nil {
			from, why = block.From, block.err
		}
	}
	return from, why
}

// Run sweeps the part of the span that can be stepped, on every core and in constant memory.
// It yields the batches in order, each beginning where the last one ended. An error is yielded last.
//
// It returns at once when the caller breaks or ctx is done, and leaves each core
// to drop its work. Progress is told from the caller's goroutine.
func (s SweepStudy) Run(ctx context.Context, progress collide.Progress) iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		w, err := s.sweep()
		if err == nil {
			err = collide.Charge(ctx, s.Cost())
		}
		if err != nil {
			yield(Batch{}, err)
			return
		}
		w.run(ctx, progress)(yield)
	}
}
