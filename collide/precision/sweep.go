package precision

import (
	"context"
	"iter"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"example.com/galperin/collide"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/step"
)

// A Batch is a part of its range that a sweep has settled.
type Batch struct {
	Range
	Stepped   []uint64 // its other N were cleared by the bound
	Miscounts []Miscount
}

// through drops the N that follow n.
func (b Batch) through(n uint64) Batch {
	end, _ := slices.BinarySearch(b.Stepped, n+1)
	b.To, b.Stepped = n, b.Stepped[:end]
	return b
}

// A sweep is a [SweepStudy] whose arguments have been checked.
type sweep struct {
	step.Arithmetic
	Range
	sieve, first bool
}

func (s sweep) load() load {
	if s.sieve {
		return newBound(s.Arithmetic).load(s.Range)
	}
	return s.Range.load()
}

func (s sweep) run(ctx context.Context, progress collide.Progress) iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		const ratioBits = 128 // of any N that can be stepped
		if err := memory.Check(float64(runtime.GOMAXPROCS(0)) * s.Memory(ratioBits, 0)); err != nil {
			yield(Batch{}, err)
			return
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		var made atomic.Uint64 // collisions that progress has not been told of
		tell, tick := collisionsOf(max(1, s.load().collisions), progress), time.Tick(100*time.Millisecond)
		for job := range s.jobs(ctx, &made) {
			batch, err := job.wait(ctx, tick, func() { tell(made.Swap(0)) })
			if s.first && len(batch.Miscounts) > 0 {
				batch = batch.through(batch.Miscounts[0].N)
				batch.Miscounts = batch.Miscounts[:1]
				yield(batch, nil)
				return
			}
			if batch.Len() > 0 && !yield(batch, nil) {
				return
			}
			if err != nil {
				yield(Batch{}, err)
				return
			}
		}
	}
}

// batches cuts the range into batches that fill the kernel's lanes, and are long
// enough to be worth handing to another core. Where the sieve leaves very few N, a
// batch goes unfilled rather than wait for a far longer run.
func (s sweep) batches() iter.Seq[Batch] {
	const worthwhile, longWait = 100e-6, 0.1 // seconds
	ns, lanes, perN, perNAlone := s.all(), s.Lanes(), 3*s.CountsSeconds(), 3*s.Seconds()
	if s.sieve {
		ns = newBound(s.Arithmetic).uncleared(s.Range)
	}
	return func(yield func(Batch) bool) {
		batch, seconds := Batch{Range: s.Range}, 0.0
		for n := range ns {
			full := seconds >= worthwhile && len(batch.Stepped)%lanes == 0
			if full || n > 2*batch.From && float64(n)*perNAlone > longWait {
				if batch.To = n - 1; !yield(batch) {
					return
				}
				batch, seconds = Batch{Range: Range{n, s.To}}, 0
			}
			batch.Stepped, seconds = append(batch.Stepped, n), seconds+(float64(n)+1000)*perN
		}
		if batch.Len() > 0 {
			yield(batch)
		}
	}
}

// miscounts steps ns, and only then compares with the closed form.
func miscounts(ctx context.Context, a step.Arithmetic, ns []uint64, progress func(uint64)) ([]Miscount, error) {
	counts, err := a.Counts(ctx, ns, progress)
	if err != nil {
		return nil, blameStep(err)
	}
	var wrong []Miscount
	for i, n := range ns {
		if count, ok := quickCount(n); ok && count == counts[i] {
			continue
		}
		if t := truthOf(n); t.count != counts[i] {
			wrong = append(wrong, Miscount{N: n, Count: counts[i], Ends: counts[i] != 0, True: t.count, Margin: t.margin})
		}
	}
	return wrong, nil
}
