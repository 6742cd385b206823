//go:build unix

package process

import (
	"os"
	"runtime"
	"syscall"
)

// forbidCoreFiles applies to this process and so to its children: shrinking can
// crash a program a thousand times. No dump fits in 1 byte, and Linux takes that
// limit, unlike 0, to mean that no handler is to be started either.
func forbidCoreFiles() { syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{Cur: 1, Max: 1}) }

// raiseStackLimit applies to this process, whose goroutines have stacks of their
// own, and so to its children.
func raiseStackLimit(bytes int64) (restore func()) {
	var old syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &old) != nil {
		return func() {}
	}
	raised := old
	raised.Cur = atLeast(old.Cur, bytes, old.Max)
	syscall.Setrlimit(syscall.RLIMIT_STACK, &raised)
	return func() { syscall.Setrlimit(syscall.RLIMIT_STACK, &old) }
}

// atLeast raises a limit, whose type differs from one system to the next.
func atLeast[T int64 | uint64](limit T, wanted int64, most T) T {
	return min(max(limit, T(wanted)), most)
}

// maxrss returns the peak memory that the system reports of an ended process.
func maxrss(state *os.ProcessState) int64 {
	if state == nil {
		return 0
	}
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
