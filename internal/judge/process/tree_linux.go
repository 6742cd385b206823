package process

// Each run is a session of its own, and one signal to its process group ends
// nearly every program whole. A process can leave the group and the session, but
// not the family: this process is made the subreaper of its descendants, so that
// an orphan becomes its child. A scan of /proc then finds every descendant,
// charges its memory to its run, and kills it if it belongs to none.
//
// Memory is watched, not limited by rlimit, because the runtimes of Go, Java and
// JavaScript reserve far more addresses than they ever touch.

import (
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// scanEvery lets a program pass its memory limit by some tens of MiB.
	scanEvery = 10 * time.Millisecond

	// processCost stands for the kernel's memory for one process. It brings a
	// program that forks without end to its memory limit.
	processCost = 256 << 10

	// counterSlack covers the lag of the kernel's per-CPU counts of pages.
	counterSlack = 2 << 20
)

// A tracker knows the runs in progress.
type tracker struct {
	// starting is read-locked from a run's fork until it is in trees, during
	// which a scan would take it for an orphan.
	starting sync.RWMutex
	mu       sync.Mutex
	trees    map[int]*tree // by the pid of the first process, which names the session

	finder finder
	quit   chan struct{}
}

// A tree is the processes of one run.
type tree struct {
	tracker  *tracker
	cmd      *exec.Cmd
	traced   bool
	limit    int64
	overflow func()
	peak     atomic.Int64 // as the scans saw it
	atExit   atomic.Int64 // the first process's peak, if it was read at its very end
}

func newTracker() *tracker {
	forbidCoreFiles()
	unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	tr := &tracker{trees: map[int]*tree{}, quit: make(chan struct{})}
	go func() {
		for {
			select {
			case <-time.After(scanEvery):
				tr.scan()
			case <-tr.quit:
				return
			}
		}
	}()
	return tr
}

// close scans until no descendant is left. It gives up on a process that
// cannot be killed, such as one that has become another user's.
func (tr *tracker) close() {
	tr.quit <- struct{}{}
	tr.finder = finder{}
	for began := time.Now(); tr.scan() > 0 && time.Since(began) < time.Second; {
		time.Sleep(time.Millisecond)
	}
	unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
}

// scan measures each run, kills the orphans and returns how many there were.
func (tr *tracker) scan() (orphans int) {
	tr.starting.Lock()
	defer tr.starting.Unlock()
	tr.mu.Lock()
	defer tr.mu.Unlock()

	runs := map[*tree][]proc{}
	for _, family := range tr.finder.families() {
		if t := tr.trees[family[0].session]; t != nil {
			runs[t] = append(runs[t], family...)
			continue
		}
		for _, p := range family {
			unix.Kill(p.pid, unix.SIGKILL)
		}
		unix.Wait4(family[0].pid, nil, unix.WNOHANG, nil)
		orphans += len(family)
	}
	for t, procs := range runs {
		if t.peak.Store(max(t.held(), memoryOf(procs))); t.held() > t.limit {
			t.overflow()
		}
	}
	return orphans
}

// memoryOf returns the memory that the processes hold between them.
func memoryOf(procs []proc) (bytes int64) {
	if len(procs) == 1 {
		return procs[0].resident
	}
	for _, p := range procs {
		bytes += processCost + p.share()
	}
	return bytes
}

// start starts cmd, and calls overflow if its processes come to hold more than
// limit bytes.
func (tr *tracker) start(cmd *exec.Cmd, traced bool, limit int64, overflow func()) (*tree, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: unix.SIGKILL, Ptrace: traced}
	tr.starting.RLock()
	defer tr.starting.RUnlock()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	t := &tree{tracker: tr, cmd: cmd, traced: traced, limit: limit, overflow: overflow}
	tr.mu.Lock()
	defer tr.mu.Unlock()
	tr.trees[cmd.Process.Pid] = t
	return t, nil
}

// held returns the most memory that the run has been seen to hold so far.
func (t *tree) held() int64 { return t.peak.Load() }

func (t *tree) kill() {
	t.atExit.Store(highWater(t.cmd.Process.Pid))
	unix.Kill(-t.cmd.Process.Pid, unix.SIGKILL)
}

func (t *tree) wait() error {
	if t.traced {
		t.atExit.Store(peakAtExit(t.cmd.Process.Pid))
	}
	return t.cmd.Wait()
}

// finish kills what outlived the first process, or leaves it to the next scan,
// and returns bounds on the run's peak memory.
//
// A child's Maxrss starts from the peak of the process that it was forked from.
// So it is the child's own only if it is above ours, and otherwise only a bound.
func (t *tree) finish() (least, most int64) {
	unix.Kill(-t.cmd.Process.Pid, unix.SIGKILL)
	t.tracker.mu.Lock()
	delete(t.tracker.trees, t.cmd.Process.Pid)
	t.tracker.mu.Unlock()

	atExit := t.atExit.Load()
	if least = max(t.held(), atExit); atExit > 0 {
		return least, least
	}
	most = max(least, maxrss(t.cmd.ProcessState))
	if most > highWater(os.Getpid())+counterSlack {
		return most, most
	}
	return least, most
}

// peakAtExit follows a traced child to the moment when it exits, the last at
// which its memory can be read, and returns its peak. It returns 0 on failure.
func peakAtExit(pid int) int64 {
	for {
		var status unix.WaitStatus
		if _, err := unix.Wait4(pid, &status, 0, nil); err == unix.EINTR {
			continue
		} else if err != nil || !status.Stopped() {
			return 0
		}
		if status.TrapCause() == unix.PTRACE_EVENT_EXIT {
			defer unix.PtraceDetach(pid)
			peak := make(chan int64)
			go func() { peak <- highWater(pid) }() // this thread may be confined
			return <-peak
		}
		signal := status.StopSignal()
		if signal == unix.SIGTRAP { // an exec, not a signal of the program's
			signal = 0
			unix.PtraceSetOptions(pid, unix.PTRACE_O_TRACEEXIT)
		}
		unix.PtraceCont(pid, int(signal))
	}
}
