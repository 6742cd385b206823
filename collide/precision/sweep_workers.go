package precision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync/atomic"
	"time"

	"example.com/galperin/internal/step"
)

// sweepWorkers are one on each core, until work is closed.
type sweepWorkers struct {
	work     chan *sweepJob
	pending  chan *sweepJob // started and not yet collected, oldest first
	made     atomic.Uint64  // collisions that progress has not been told of
	tick     <-chan time.Time
	progress func(collisions uint64)
}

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

func startWorkers(ctx context.Context, a step.Arithmetic, progress func(uint64)) *sweepWorkers {
	cores := runtime.GOMAXPROCS(0)
	depth := 8 * cores // so that no core waits for one slow job
	w := &sweepWorkers{
		work: make(chan *sweepJob, depth), pending: make(chan *sweepJob, depth),
		tick: time.Tick(100 * time.Millisecond), progress: progress,
	}
	for range cores {
		go func() {
			for job := range w.work {
				job.err = job.run(ctx, a, &w.made)
				close(job.done)
			}
		}()
	}
	return w
}

func (w *sweepWorkers) start(batch Batch) {
	job := &sweepJob{Batch: batch, done: make(chan struct{})}
	w.work <- job
	w.pending <- job
}

// oldest waits for the oldest pending job. It may have settled some N before its error.
func (w *sweepWorkers) oldest(ctx context.Context) (Batch, error) {
	for job := <-w.pending; ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-w.tick:
			w.report()
		case <-job.done:
			w.report()
			return job.Batch, job.err
		}
	}
	return noBatch, ctx.Err()
}

func (w *sweepWorkers) report() { w.progress(w.made.Swap(0)) }
