package cli

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// ballast is never touched, so it takes no memory, but the collector counts it.
var ballast []byte

// widenHeap readies the process for long arithmetic. At a million digits, faulting
// in small pages and collecting every 4 MiB would take a fifth of the time. So
// the heap is given a first stretch of huge pages, and leave to fill it.
var widenHeap = sync.OnceFunc(func() {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // so that one collection does
	ballast = make([]byte, 10<<20)
	adviseHuge(make([]byte, 32<<20))
	runtime.GC()
	runtime.KeepAlive(ballast)
})
