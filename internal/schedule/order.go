package schedule

import (
	"context"
	"iter"
	"sync"
)

// A Then takes a step of a job, such as printing a row, that must come after those
// of all earlier jobs. It returns an error if the job should stop.
type Then func(step func() error) error

// Ahead is about how many steps a long job may have waiting.
const Ahead = 100

// InOrder does up to so many batches of jobs at once, and takes their steps in order
// on the calling goroutine. A batch waits once it is a few steps ahead, so the memory
// is constant. The first error in that order stops it all, and is returned.
func InOrder[T any](ctx context.Context, jobs iter.Seq[T], batchSize, workers int, do func(context.Context, T, Then) error) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	start := func(batch []T) <-chan func() error {
		steps := make(chan func() error, 2*batchSize+Ahead)
		then := func(step func() error) error {
			select {
			case steps <- step:
			case <-ctx.Done():
			}
			return ctx.Err()
		}
		running.Go(func() {
			defer close(steps)
			for _, job := range batch {
				if err := do(ctx, job, then); err != nil {
					_ = then(func() error { return err })
					return
				}
			}
		})
		return steps
	}
	var ahead []<-chan func() error
	finishAllBut := func(n int) error {
		for ; len(ahead) > n; ahead = ahead[1:] {
			for step := range ahead[0] {
				if err := step(); err != nil {
					return err
				}
			}
			if ctx.Err() != nil { // steps may have been dropped
				return ctx.Err()
			}
		}
		return nil
	}
	var batch []T
	for job := range jobs {
		if batch = append(batch, job); len(batch) == batchSize {
			ahead, batch = append(ahead, start(batch)), nil
			if err := finishAllBut(workers - 1); err != nil {
				return err
			}
		}
	}
	ahead = append(ahead, start(batch))
	return finishAllBut(0)
}
