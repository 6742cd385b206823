package process

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// A proc is one process, as /proc showed it.
type proc struct {
	pid, parent, session int
	resident             int64 // bytes
}

// A finder finds this process's descendants.
type finder struct {
	// unrelated holds the processes last seen not to descend from this one. They
	// never will, so that a finder reads only the few others.
	unrelated map[int]bool
}

// families returns each child of this process followed by all its descendants.
// A child in this process's own session is no judged program's, and is left out.
func (c *finder) families() (families [][]proc) {
	self := os.Getpid()
	session, _ := unix.Getsid(0)
	unrelated := map[int]bool{0: true}
	children := map[int][]proc{}
	for _, pid := range pids() {
		if c.unrelated[pid] {
			unrelated[pid] = true
		} else if p, ok := readProc(pid); ok && pid != self {
			unrelated[pid] = unrelated[p.parent]
			children[p.parent] = append(children[p.parent], p)
		}
	}
	c.unrelated = unrelated

	for _, child := range children[self] {
		if child.session == session {
			continue
		}
		family := []proc{child}
		for i := 0; i < len(family); i++ {
			family = append(family, children[family[i].pid]...)
		}
		families = append(families, family)
	}
	return families
}

func pids() (pids []int) {
	dir, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0)
	for _, name := range names {
		if pid, err := strconv.Atoi(name); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// readProc reads /proc/PID/stat, whose fields proc(5) numbers from 1. The second
// is a name in parentheses, and may itself hold spaces and parentheses.
func readProc(pid int) (p proc, ok bool) {
	stat := procFile(pid, "stat")
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	if len(fields) < 22 {
		return proc{}, false
	}
	field := func(number int) int {
		n, _ := strconv.Atoi(fields[number-3])
		return n
	}
	return proc{pid, field(4), field(6), int64(field(24)) * int64(os.Getpagesize())}, true
}

// share returns p's resident memory with each shared page divided among its
// sharers, so that a program is not charged twice for forking.
func (p proc) share() int64 {
	if share := procSize(p.pid, "smaps_rollup", "Pss"); share > 0 {
		return share
	}
	return p.resident
}

// highWater returns the peak resident memory of a living process since its exec.
func highWater(pid int) int64 { return procSize(pid, "status", "VmHWM") }

// procSize returns the bytes in a line such as "VmHWM:  1024 kB", or 0.
func procSize(pid int, file, key string) int64 {
	_, rest, _ := strings.Cut(procFile(pid, file), "\n"+key+":")
	var kib int64
	fmt.Sscan(rest, &kib)
	return kib << 10
}

// procFile returns a file of /proc/PID, or "" if the process has gone.
func procFile(pid int, name string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return string(text)
}
