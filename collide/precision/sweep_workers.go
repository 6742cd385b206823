package precision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"example.com/galperin/internal/step"
)

type sweepJob struct {
	Batch
	err  error
	done chan struct{}
}

// run steps the batch. If a constant of the step has no value at some N, the
// batch ends just before that N, so that the rows do not depend on the batches.
func (job *sweepJob) run(ctx context.Context, a step.Arithmetic, made *atomic.Uint64) (err error) {
	// A run that does not end is longer than its estimate, which is all that it counts for.
	var left float64
	for _, n := range job.Stepped {
		left += math.Pi * float64(n)
	}
	job.Miscounts, err = miscounts(ctx, a, job.Stepped, func(n uint64) {
		made.Add(uint64(max(0, min(float64(n), left))))
		left -= float64(n)
	})
	if errors.Is(err, step.ErrZeroDivisor) {
		for _, n := range job.Stepped {
			if _, err := a.Program.Constants(textbook(n).Ratio); err != nil {
				job.Batch = job.through(n - 1)
				return cmp.Or(job.run(ctx, a, made), blameStep(fmt.Errorf("at N = %d %w", n, err)))
			}
		}
	}
	if err != nil {
		job.Batch = noBatch
	}
	return err
}

var noBatch = Batch{Range: Range{1, 0}}

// jobs steps the batches on every core. It yields their jobs in order, each once
// several later ones have been handed out, so that no core waits for one slow job.
func (s sweep) jobs(ctx context.Context, made *atomic.Uint64) iter.Seq[*sweepJob] {
	return func(yield func(*sweepJob) bool) {
		cores := runtime.GOMAXPROCS(0)
		work := make(chan *sweepJob, 8*cores)
		defer close(work)
		for range cores {
			go func() {
				for job := range work {
					job.err = job.run(ctx, s.Arithmetic, made)
					close(job.done)
				}
			}()
		}
		var pending []*sweepJob
		for batch := range s.batches() {
			job := &sweepJob{Batch: batch, done: make(chan struct{})}
			work <- job
			if pending = append(pending, job); len(pending) == cap(work) {
				if !yield(pending[0]) {
					return
				}
				pending = pending[1:]
			}
		}
		slices.Values(pending)(yield)
	}
}

// wait calls report at each tick, and when the job is done. That may have settled
// some N before its error.
func (job *sweepJob) wait(ctx context.Context, tick <-chan time.Time, report func()) (Batch, error) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-tick:
			report()
		case <-job.done:
			report()
			return job.Batch, job.err
		}
	}
	return noBatch, ctx.Err()
}
