package precision

import (
	"context"
	"iter"
	"runtime"
	"sync/atomic"
	"time"

	"example.com/galperin/internal/step"
)

// A Miscount is an N that a rounded mode gets wrong.
type Miscount struct {
	N      uint64
	Count  uint64 // 0 unless Ends
	Ends   bool
	True   uint64
	Margin float64 // from π/θ to the nearest integer, to six digits
}

// A Batch is some N that a sweep has finished, and the wrong ones among them.
type Batch struct {
	N         []uint64
	Miscounts []Miscount
}

// Sweep steps every N in ns, each from 1 to step.MaxN, on every core. Pass
// Range.All, or slices.Values of a list, which is fastest when sorted.
//
// It yields the batches in order, in constant memory. An error is yielded last.
// It returns at once when the caller breaks or ctx is done, and leaves each core
// to drop its work. Several times a second, and before each batch, it calls
// progress, which may be nil, with the collisions made since the last call.
// Those calls come from the caller's goroutine.
func Sweep(ctx context.Context, f step.Format, rec step.Recurrence, ns iter.Seq[uint64], progress func(collisions uint64)) iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		crew := newSweepCrew(ctx, f, rec, progress)
		defer close(crew.work)

		yieldOldest := func() bool {
			batch, err := crew.oldest(ctx)
			return yield(batch, err) && err == nil
		}
		for batch := range sweepBatches(f, rec, ns) {
			if len(crew.out) == cap(crew.out) && !yieldOldest() {
				return
			}
			crew.start(batch)
		}
		for len(crew.out) > 0 && yieldOldest() {
		}
	}
}

// A sweepCrew is a worker on each core, until work is closed.
type sweepCrew struct {
	work     chan *sweepJob
	out      chan *sweepJob // started and not yet collected, oldest first
	made     atomic.Uint64  // collisions that progress has not been told of
	tick     <-chan time.Time
	progress func(collisions uint64)
}

type sweepJob struct {
	Batch
	err  error
	done chan struct{}
}

func newSweepCrew(ctx context.Context, f step.Format, rec step.Recurrence, progress func(uint64)) *sweepCrew {
	cores := runtime.GOMAXPROCS(0)
	depth := 8 * cores // so that no core waits for one slow job
	c := &sweepCrew{
		work: make(chan *sweepJob, depth), out: make(chan *sweepJob, depth),
		tick: time.Tick(100 * time.Millisecond), progress: progress,
	}
	for range cores {
		go func() {
			for job := range c.work {
				job.Miscounts, job.err = miscounts(ctx, f, rec, job.N, func(n uint64) { c.made.Add(n) })
				close(job.done)
			}
		}()
	}
	return c
}

func (c *sweepCrew) start(ns []uint64) {
	job := &sweepJob{Batch: Batch{N: ns}, done: make(chan struct{})}
	c.work <- job
	c.out <- job
}

// oldest waits for the oldest job that is out.
func (c *sweepCrew) oldest(ctx context.Context) (Batch, error) {
	for job := <-c.out; ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-c.tick:
			c.report()
		case <-job.done:
			if job.err != nil {
				return Batch{}, job.err
			}
			c.report()
			return job.Batch, nil
		}
	}
	return Batch{}, ctx.Err()
}

func (c *sweepCrew) report() {
	if c.progress != nil {
		c.progress(c.made.Swap(0))
	}
}

// sweepBatches cuts ns into batches that fill the kernel's lanes, and are long
// enough to be worth handing to another core.
func sweepBatches(f step.Format, rec step.Recurrence, ns iter.Seq[uint64]) iter.Seq[[]uint64] {
	const worthwhile = 100e-6 // seconds
	lanes, perN := step.Lanes(f), 3*step.CountsSeconds(f, rec)
	return func(yield func([]uint64) bool) {
		var batch []uint64
		var seconds float64
		for n := range ns {
			batch, seconds = append(batch, n), seconds+(float64(n)+1000)*perN
			if seconds >= worthwhile && len(batch)%lanes == 0 {
				if !yield(batch) {
					return
				}
				batch, seconds = nil, 0
			}
		}
		if len(batch) > 0 {
			yield(batch)
		}
	}
}

// miscounts steps ns, and only then compares with the closed form.
func miscounts(ctx context.Context, f step.Format, rec step.Recurrence, ns []uint64, progress func(uint64)) ([]Miscount, error) {
	counts, err := step.Counts(ctx, f, rec, ns, progress)
	if err != nil {
		return nil, err
	}
	var wrong []Miscount
	for i, n := range ns {
		if count, ok := quickCount(n); ok && count == counts[i] {
			continue
		}
		count, margin, err := trueCount(ctx, n)
		if err != nil {
			return nil, err
		}
		if count != counts[i] {
			wrong = append(wrong, Miscount{N: n, Count: counts[i], Ends: counts[i] != 0, True: count, Margin: margin})
		}
	}
	return wrong, nil
}
