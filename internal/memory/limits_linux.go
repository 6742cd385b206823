package memory

import (
	"fmt"
	"os"
	"runtime"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sys/unix"
)

// arenaBytes is how many addresses the runtime takes for the heap at a time.
const arenaBytes = 64 << 20

// usable is the share of an rlimit that work may count on. Such a limit also counts the
// gaps that freed numbers leave, which differ from run to run with the collector's timing.
const usable = 2. / 3

func processLimits() []limit {
	// The runtime has reserved hundreds of MiB of addresses before any work starts.
	var addresses, data, other float64
	if pages, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(pages), &addresses, &other, &other, &other, &other, &data) // they stay 0
	}
	// The threads that work will start each get a stack from the C library.
	page, stacks := float64(os.Getpagesize()), float64(runtime.GOMAXPROCS(0)+1)*min(rlimit(unix.RLIMIT_STACK), 8<<20)
	limits := []limit{
		{usable * (rlimit(unix.RLIMIT_AS) - addresses*page - stacks - arenaBytes), "ulimit -v"},
		{usable * (rlimit(unix.RLIMIT_DATA) - data*page - stacks), "ulimit -d"},
	}
	if bytes, err := memlimit.FromCgroup(); err == nil {
		limits = append(limits, limit{float64(bytes), "the cgroup"})
	}
	return limits
}

func rlimit(resource int) float64 {
	r := unix.Rlimit{Cur: unix.RLIM_INFINITY}
	_ = unix.Getrlimit(resource, &r) // it stays unlimited
	return float64(r.Cur)
}
