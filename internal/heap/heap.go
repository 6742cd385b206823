// Package heap tunes the whole process to its memory. It is for the command alone:
// a library asks package memory, which changes nothing.
package heap

import (
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"example.com/galperin/internal/memory"
)

// Limit stops the collector letting the heap double near the memory's limit.
// A quick command ends without reading that.
func Limit() {
	time.AfterFunc(10*time.Millisecond, func() {
		debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), int64(0.7*memory.Limit())))
	})
}

// Relax is for rows that keep next to nothing alive, so that the collector would run
// every few hundred of them. It returns what undoes it.
func Relax() (undo func()) {
	percent := debug.SetGCPercent(500)
	return func() { debug.SetGCPercent(percent) }
}

// ballast is never touched, so it takes no memory, but the collector counts it.
var ballast []byte

var widened sync.Once

// Widen readies the process for long arithmetic on numbers of that many digits,
// once. Faulting in fresh pages and collecting every 4 MiB would take a tenth
// of the time. So the heap is given a stretch of huge pages, and leave to fill it.
// Long numbers hold no pointers and are quick to collect, so the longer they are,
// the less garbage is left beside them.
func Widen(digits float64) {
	if digits < 3e5 {
		return
	}
	widened.Do(func() {
		percent := debug.SetGCPercent(-1) // so that one collection does
		if !addressesAreCapped() {
			ballast = make([]byte, 10<<20)
			adviseHuge(make([]byte, max(32<<20, int(7*digits))))
			runtime.GC()
			runtime.KeepAlive(ballast)
		}
		if digits > 5e6 {
			percent = min(percent, max(10, int(min(30, 5e8/digits))))
		}
		debug.SetGCPercent(percent)
	})
}
