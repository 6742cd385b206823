//go:build unix

package process

import (
	"os"
	"runtime"
	"syscall"
)

// forbidCoreFiles applies to this process and so to its children: shrinking can
// crash a program a thousand times.
func forbidCoreFiles() {
	syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{})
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
