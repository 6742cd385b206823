// Package process runs a program under limits of time, memory and output, and
// ends every process that the program started. On Linux it can confine them too.
package process

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"
)

// Limits bound one run.
type Limits struct {
	Time   time.Duration // on the wall clock
	Memory int64         // resident bytes, of all the run's processes together
	Output int64         // bytes on standard output
}

// The limits that a run can pass.
var (
	ErrTime   = errors.New("time limit exceeded")
	ErrMemory = errors.New("memory limit exceeded")
	ErrOutput = errors.New("output limit exceeded")
)

// A Command is a program and its surroundings. No shell sees any of it.
type Command struct {
	Args  []string
	Dir   string
	Env   []string // the whole environment, or nil for this process's
	Stdin *os.File // nil for an empty input

	Confinement *Confinement // nil for the user's own rights

	// Trace asks for the exact peak memory even of a very small program. It
	// upsets some programs, so that such a run is good for nothing else.
	Trace bool
}

// A Result is what one run did.
type Result struct {
	Stdout   string
	Stderr   string // only its ends, if it is long
	Exceeded error  // ErrTime, ErrMemory, ErrOutput or nil
	Crash    string // how the program ended, unless with status 0
	Time     time.Duration

	// The run's peak memory in bytes is at least Memory and at most MemoryBound.
	// They differ where the system cannot tell a small program from its parent.
	Memory, MemoryBound int64
}

// keptStderr is how much of standard error is kept, half from each end.
const keptStderr = 16 << 10

// A Supervisor runs programs, any number at a time.
type Supervisor struct {
	tracker      *tracker
	restoreStack func()
}

// supervising is held from Supervise to Close: orphans are adopted by the whole
// process, so two supervisors would take each other's programs for orphans.
var supervising sync.Mutex

// Supervise returns a Supervisor, which the caller must close.
func Supervise() *Supervisor {
	supervising.Lock()
	return &Supervisor{newTracker(), func() {}}
}

// maxStack bounds what AllowStack gives. Each of a program's threads reserves as
// much, and the system refuses to promise more than it has.
const maxStack = 1 << 30

// AllowStack lets the stack of every later run grow to so many bytes, as far as
// the system permits. Call it at most once, while no Run is in progress.
func (s *Supervisor) AllowStack(bytes int64) { s.restoreStack = raiseStackLimit(min(bytes, maxStack)) }

// Close ends whatever the programs left running. No Run may be in progress.
func (s *Supervisor) Close() {
	s.tracker.close()
	s.restoreStack()
	supervising.Unlock()
}

// Run runs c until it ends or passes a limit. The error is about the attempt,
// never about the program's behaviour: it could not be started, or ctx ended.
func (s *Supervisor) Run(ctx context.Context, c Command, limits Limits) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout, err := newCapture(limits.Output, 0, func() { stop(ErrOutput) })
	if err != nil {
		return Result{}, err
	}
	defer stdout.close()
	stderr, err := newCapture(keptStderr/2, keptStderr/2, func() {})
	if err != nil {
		return Result{}, err
	}
	defer stderr.close()

	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = c.Dir, c.Env, stdout.w, stderr.w
	if c.Stdin != nil {
		cmd.Stdin = c.Stdin
	}
	var r Result
	var tree *tree
	err = onOneThread(c.Confinement, func() (err error) {
		if tree, err = s.tracker.start(cmd, c.Trace, limits.Memory, func() { stop(ErrMemory) }); err != nil {
			return err
		}
		began, ended := time.Now(), make(chan struct{})
		defer close(ended)
		go enforceTime(tree, limits, ended, stop)
		defer context.AfterFunc(running, tree.kill)()
		if err := tree.wait(); err != nil {
			r.Crash = err.Error()
		}
		r.Time = time.Since(began)
		return nil
	})
	if err != nil {
		return Result{}, err
	}
	r.Memory, r.MemoryBound = tree.finish()
	r.Stdout, r.Stderr = stdout.text(), stderr.text()
	r.Exceeded = context.Cause(running)
	if r.Exceeded == nil && r.Memory > limits.Memory {
		r.Exceeded = ErrMemory
	} else if r.Exceeded == nil && r.Time > limits.Time {
		r.Exceeded = ErrTime
	}
	return r, ctx.Err()
}

// onOneThread calls f. On Linux a child is confined like, traced by, and dies
// with the thread that started it.
func onOneThread(c *Confinement, f func() error) error {
	if c != nil {
		return c.onThread(f)
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return f()
}

// enforceTime stops a run when its time is up, unless done is closed first.
//
// A program that is taking memory just then is let go on for as long as it grows,
// to see whether it passes that limit too. That is the more telling verdict, and
// should not depend on how fast this machine hands out pages. The wait is short,
// since each step must cover a fiftieth of the memory limit.
func enforceTime(t *tree, limits Limits, done <-chan struct{}, stop func(error)) {
	const step = 200 * time.Millisecond
	var before int64
	for wait := limits.Time; ; wait = step {
		select {
		case <-done:
			return
		case <-time.After(wait):
		}
		held := t.held()
		if held < limits.Memory/8 || held < before+limits.Memory/50 {
			stop(ErrTime)
			return
		}
		before = held
	}
}
