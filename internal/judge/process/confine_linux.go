//go:build amd64 || arm64

package process

// Landlock and seccomp bind the thread that asks for them, and every process that
// it starts. So a few threads of this process are confined, do nothing but start
// programs and wait for them, and end with the Confinement. A run then pays for no
// helper program and no new rules.
//
// Landlock takes such a thread for one of the program's own. Two things keep the
// program from it: this process is not dumpable, which forbids tracing it and
// reading its memory, and the filter refuses any signal to the thread.

import (
	"cmp"
	"errors"
	"math"
	"os"
	"runtime"
	"unsafe"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// newest is all that Landlock can restrict. The tests lower it, to be an older kernel.
var newest = landlock.V11

// CanConfine reports whether this system has Landlock and seccomp.
func CanConfine() bool {
	version, _ := ll.LandlockGetABIVersion()
	return version > 0 && unix.Prctl(unix.PR_GET_SECCOMP, 0, 0, 0, 0) == nil
}

// A Confinement holds programs to one folder.
type Confinement struct {
	ruleset int
	calls   chan func() // to whichever confined thread is idle
}

// Confine returns a Confinement, which the caller must close, whose programs can
// write only in dir, and read only that and those of the paths that exist.
func Confine(dir string, readable []string) (*Confinement, error) {
	own := landlock.RWDirs(dir)
	if landlockHas(2, newest.HandledAccessFS&ll.AccessFSRefer != 0) {
		own = own.WithRefer() // asked of version 1, this would make BestEffort restrict nothing
	}
	rules := []landlock.Rule{own, landlock.RWFiles(os.DevNull)}
	for _, path := range readable {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			rules = append(rules, landlock.RODirs(path))
		} else if err == nil {
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	ruleset, _, err := newest.BestEffort().NewRulesetFD(rules...)
	if ruleset < 0 {
		return nil, cmp.Or(err, errors.ErrUnsupported)
	}
	// Files that this process inherited are not passed on.
	err = errors.Join(unix.CloseRange(3, math.MaxInt32, unix.CLOSE_RANGE_CLOEXEC), unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0))
	return &Confinement{ruleset, make(chan func())}, err
}

// landlockHas reports whether a wanted feature of that version is there. As in
// go-landlock, version 6 counts only with its second erratum mended.
func landlockHas(since int, wanted bool) bool {
	version, _ := ll.LandlockGetABIVersion()
	errata, err := ll.LandlockGetErrata()
	return wanted && version >= since && (since < 6 || err == nil && errata&2 != 0)
}

// Close ends the threads. No Run may be in progress.
func (c *Confinement) Close() {
	if c != nil {
		close(c.calls)
		unix.Close(c.ruleset)
	}
}

// onThread calls f on a confined thread.
func (c *Confinement) onThread(f func() error) error {
	done := make(chan error)
	call := func() { done <- f() }
	select {
	case c.calls <- call:
	default:
		go c.serve(call, done)
	}
	return <-done
}

// serve confines a thread for good, and makes calls on it.
func (c *Confinement) serve(first func(), failed chan<- error) {
	runtime.LockOSThread()
	if unix.Gettid() == os.Getpid() {
		// The main thread stands for the process, so it is held while another is taken.
		taken := make(chan struct{})
		go func() { runtime.LockOSThread(); close(taken); c.serve(first, failed) }()
		<-taken
		runtime.UnlockOSThread()
		return
	}
	var none [2]unix.CapUserData // of root's rights
	filter := syscallFilter(uint32(unix.Gettid()))
	err := errors.Join(unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
		unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]), ll.LandlockRestrictSelf(c.ruleset, 0))
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW,
		uintptr(unsafe.Pointer(&unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}))); errno != 0 || err != nil {
		failed <- cmp.Or(err, error(errno))
		return
	}
	for call := first; call != nil; call = <-c.calls {
		call()
	}
}

// syscallFilter refuses what Landlock leaves open, or does on some kernels.
func syscallFilter(thread uint32) []unix.SockFilter {
	const number, architecture, arguments = 0, 4, 16 // offsets in seccomp_data
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	skip := func(test uint16, value uint32, ifSo, ifNot uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test, K: value, Jt: ifSo, Jf: ifNot}
	}
	answer := func(action uint32) unix.SockFilter { return unix.SockFilter{Code: unix.BPF_RET, K: action} }

	native, older := uint32(unix.AUDIT_ARCH_AARCH64), []uint32(nil)
	if runtime.GOARCH == "amd64" { // which still has chmod, chown, lchown, utime, utimes and futimesat
		native, older = unix.AUDIT_ARCH_X86_64, []uint32{90, 92, 94, 132, 235, 261}
	}
	// Another architecture's calls, and those newer than this list, seem not to exist.
	filter := []unix.SockFilter{load(architecture), skip(unix.BPF_JEQ, native, 0, 2),
		load(number), skip(unix.BPF_JGE, unix.SYS_FCHMODAT2, 0, 1), answer(unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS))}
	errno := unix.EPERM
	refuseIf := func(argument uint32, test uint16, value uint32, calls ...uint32) {
		for _, call := range calls {
			filter = append(filter, load(number), skip(unix.BPF_JEQ, call, 0, 3),
				load(arguments+8*argument), skip(test, value, 0, 1), answer(unix.SECCOMP_RET_ERRNO|uint32(errno)))
		}
	}
	refuse := func(calls ...uint32) { refuseIf(0, unix.BPF_JGE, 0, calls...) }

	// The network. A pair of streams can reach nothing else, but one of datagrams can.
	refuse(unix.SYS_SOCKET, unix.SYS_IO_URING_SETUP)
	refuseIf(1, unix.BPF_JSET, unix.SOCK_DGRAM, unix.SYS_SOCKETPAIR)
	// Changes to a file that need no right to write it.
	refuse(append(older, unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT, unix.SYS_TRUNCATE,
		unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR)...)
	// The user's keys, and the memory and queues that processes share.
	refuse(unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK,
		unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL,
		unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL)
	// Signals to the confined thread, and by kill to anyone if Landlock cannot tell whose they are.
	refuse(unix.SYS_PIDFD_SEND_SIGNAL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO)
	refuseIf(0, unix.BPF_JEQ, thread, unix.SYS_KILL, unix.SYS_TKILL)
	refuseIf(1, unix.BPF_JEQ, thread, unix.SYS_TGKILL)
	refuseIf(1, unix.BPF_JEQ, unix.F_SETOWN, unix.SYS_FCNTL)
	refuseIf(1, unix.BPF_JEQ, unix.F_SETOWN_EX, unix.SYS_FCNTL)
	if !landlockHas(6, newest.Scoped != 0) {
		refuse(unix.SYS_KILL)
	}
	// Another process's limits and priority. Mono prints an error if it may not set a
	// thread's, so those calls seem to succeed.
	refuseIf(0, unix.BPF_JGT, 0, unix.SYS_PRLIMIT64, unix.SYS_SCHED_SETAFFINITY)
	refuse(unix.SYS_SETPRIORITY, unix.SYS_IOPRIO_SET, unix.SYS_SCHED_SETATTR)
	errno = 0
	refuse(unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM)
	return append(filter, answer(unix.SECCOMP_RET_ALLOW))
}
