// Package fork spreads divide-and-conquer work over the cores.
//
// Half of a job is offered to whichever core falls idle first, and is taken
// back if none does. An idle core takes the oldest offer, which is the
// largest. Unlike a goroutine for each half, this never has more pieces under
// way than there are cores, so memory stays near that of a serial run.
package fork

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// An offer is work that any core may take.
type offer struct {
	run  func()
	done chan struct{}

	finished bool // by a helper
	awaited  bool // by its owner, who has lent its core meanwhile
}

var board struct {
	sync.Mutex
	offers  []*offer     // oldest first
	helpers int          // running helpers, less the callers that wait for one
	made    atomic.Int64 // counts the offers
}

// Both calls f and g, at once if a core is free, and returns when both have.
func Both(f, g func()) {
	o := &offer{run: g, done: make(chan struct{})}
	board.Lock()
	board.offers = append(board.offers, o)
	hire()
	board.Unlock()
	board.made.Add(1)

	f()

	board.Lock()
	if i := slices.Index(board.offers, o); i >= 0 {
		board.offers = slices.Delete(board.offers, i, i+1)
		board.Unlock()
		g()
		return
	}
	if !o.finished {
		o.awaited = true
		board.helpers--
		hire()
	}
	board.Unlock()
	<-o.done
}

// If is [Both] for work that is long enough to be worth it, and otherwise calls f and then g.
func If(long bool, f, g func()) {
	if long {
		Both(f, g)
		return
	}
	f()
	g()
}

// Sharing is [Both] for halves that need room to work in. g is given f's room
// if f has finished with it, and otherwise a fresh one.
func Sharing[T any](room T, f func(), g func(room T), fresh func() T) {
	var free atomic.Bool
	Both(func() {
		f()
		free.Store(true)
	}, func() {
		if free.Load() {
			g(room)
		} else {
			g(fresh())
		}
	})
}

// Range covers [from, to) with calls of f on pieces no longer than grain.
func Range(from, to, grain int, f func(from, to int)) {
	if to-from <= grain {
		f(from, to)
		return
	}
	middle := from + (to-from)/2
	Both(func() { Range(from, middle, grain, f) }, func() { Range(middle, to, grain, f) })
}

// hire starts a helper if there is a core for it. The board is locked.
func hire() {
	if board.helpers < runtime.GOMAXPROCS(0)-1 {
		board.helpers++
		go help()
	}
}

// help runs offers until none comes, or a caller needs its core back.
func help() {
	board.Lock()
	defer board.Unlock()
	for board.helpers < runtime.GOMAXPROCS(0) && (len(board.offers) > 0 || linger()) {
		if len(board.offers) == 0 {
			continue
		}
		o := board.offers[0]
		board.offers = slices.Delete(board.offers, 0, 1)
		board.Unlock()
		o.run()
		board.Lock()
		o.finished = true
		if o.awaited {
			board.helpers++
		}
		close(o.done)
	}
	board.helpers--
}

// patience is how long a helper looks out for the next offer. A core that has
// gone to sleep takes longer to wake than many offers take to run.
const patience = 500 * time.Microsecond

// linger unlocks the board until an offer is made, and reports whether one was.
func linger() bool {
	made := board.made.Load()
	board.Unlock()
	for start := time.Now(); board.made.Load() == made && time.Since(start) < patience; {
	}
	board.Lock()
	return board.made.Load() != made
}
