package cli

import "golang.org/x/sys/unix"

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
