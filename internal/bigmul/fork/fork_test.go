package fork

import (
	"runtime"
	"sync/atomic"
	"testing"
)

func withCores(test func(cores int)) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		test(cores)
	}
}

func TestRangeCoversEachIndexOnce(t *testing.T) {
	withCores(func(cores int) {
		seen := make([]int, 10_000)
		Range(0, len(seen), 3, func(from, to int) {
			if to-from > 3 {
				t.Errorf("a piece has %d indices", to-from)
			}
			for i := from; i < to; i++ {
				seen[i]++
			}
			runtime.Gosched()
		})
		for i, times := range seen {
			if times != 1 {
				t.Fatalf("on %d cores, index %d was seen %d times", cores, i, times)
			}
		}
	})
}

func TestSharingNeverLendsRoomThatIsInUse(t *testing.T) {
	var work func(depth int, busy *atomic.Bool)
	work = func(depth int, busy *atomic.Bool) {
		if depth > 0 {
			Sharing(busy, func() { work(depth-1, busy) }, func(busy *atomic.Bool) { work(depth-1, busy) },
				func() *atomic.Bool { return new(atomic.Bool) })
			return
		}
		if busy.Swap(true) {
			t.Error("two halves have one room")
		}
		runtime.Gosched()
		busy.Store(false)
	}
	withCores(func(int) { work(12, new(atomic.Bool)) })
}
