package schedule

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
)

func TestInOrderKeepsTheOrderUpToTheFirstError(t *testing.T) {
	errJob := errors.New("the job failed")
	jobs := make([]int, 100)
	for i := range jobs {
		jobs[i] = i
	}
	for _, batch := range []int{1, 7, 200} {
		for _, failing := range []int{0, 58, 100} {
			var got, want []int
			for _, job := range jobs[:failing] {
				want = append(want, slices.Repeat([]int{job}, 3*job)...) // more steps than can wait
			}
			err := InOrder(t.Context(), slices.Values(jobs), batch, 3, func(_ context.Context, job int, then Then) (err error) {
				if job >= failing {
					return errJob
				}
				for i := 0; i < 3*job && err == nil; i++ {
					err = then(func() error { got = append(got, job); return nil })
				}
				return err
			})
			if !slices.Equal(got, want) || (err == errJob) != (failing < len(jobs)) {
				t.Errorf("in batches of %d, failing at %d: %d steps and %v, want %d", batch, failing, len(got), err, len(want))
			}
		}
	}
}

func TestInOrderDoesJobsAtOnce(t *testing.T) {
	var started sync.WaitGroup
	started.Add(3)
	err := InOrder(t.Context(), slices.Values([]int{1, 2, 3}), 1, 3, func(context.Context, int, Then) error {
		started.Done()
		started.Wait()
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}
