package heap

import (
	"os"

	"golang.org/x/sys/unix"
)

// Where there is a C compiler, Go links the C library for package net, which the flag
// parser imports. That library then reserves 64 MiB of addresses for each thread, and
// under ulimit -v of 1 GiB leaves the heap none. Only the environment at start-up can
// prevent it, so a capped process starts again, before other packages allocate anything.
func init() {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &limit) != nil || limit.Cur > 8<<30 {
		return
	}
	self, err := os.Executable()
	if _, set := os.LookupEnv("MALLOC_ARENA_MAX"); !set && err == nil {
		// If this fails, the process goes on as it is.
		_ = unix.Exec(self, os.Args, append(os.Environ(), "MALLOC_ARENA_MAX=1"))
	}
}

func adviseHuge(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) } // only a hint

// addressesAreCapped reports whether memory that is never touched counts against a limit.
func addressesAreCapped() bool {
	for _, resource := range []int{unix.RLIMIT_AS, unix.RLIMIT_DATA} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) != nil || limit.Cur != unix.RLIM_INFINITY {
			return true
		}
	}
	return false
}
