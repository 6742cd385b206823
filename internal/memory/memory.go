// Package memory refuses work that cannot fit in the process's memory. A Go
// program cannot recover from running out, so work asks before it starts.
package memory

import (
	"fmt"
	"math"
	"sync"

	system "github.com/pbnjay/memory"
)

// A limit is a number of bytes that work may use, and what sets it.
type limit struct {
	bytes  float64
	source string
}

// programBytes is what the program takes for any small job, and no estimate includes.
const programBytes = 24 << 20

// tightest is read once, before any large work, so that what one job leaves to
// the collector does not count against the next.
var tightest = sync.OnceValue(func() limit {
	least := limit{bytes: math.MaxInt / 2, source: "the size of an address"}
	limits := processLimits()
	if bytes := system.TotalMemory(); bytes > 0 {
		limits = append(limits, limit{float64(bytes), "this machine"})
	}
	for _, l := range limits {
		if l.bytes < least.bytes {
			least = l
		}
	}
	least.bytes = max(0, least.bytes-programBytes)
	return least
})

// Limit returns the bytes that work may use: the least of what the machine has,
// what the cgroup allows, and what the rlimits leave, less the program's own.
func Limit() float64 { return tightest().bytes }

// Check returns an [*Error] if work that needs so many bytes at its peak cannot
// fit. Small work always passes, and does not make it read the limits.
func Check(need float64) error {
	if need <= 8<<20 || need <= Limit() {
		return nil
	}
	return &Error{need, tightest()}
}

// An Error reports work that was refused for its size.
type Error struct {
	need  float64
	limit limit
}

func (e *Error) Error() string {
	need := "about " + size(e.need)
	if e.need > 1e9*(1<<30) {
		need = "more than a billion GiB"
	}
	return fmt.Sprintf("not enough memory: this would need %s, and %s allows %s", need, e.limit.source, size(e.limit.bytes))
}

func size(bytes float64) string {
	if bytes < 10<<30 {
		return fmt.Sprintf("%.0f MiB", bytes/(1<<20))
	}
	return fmt.Sprintf("%.4g GiB", bytes/(1<<30))
}
