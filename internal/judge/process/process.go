// Package process runs a program under limits of time, memory and output, and
// ends every process that the program started. It contains accidents, such as
// an endless loop or a forgotten child. It is no sandbox.
package process

import (
	"bytes"
	"context"
	"errors"
	"io"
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
	Env   []string // added to this process's environment
	Stdin *os.File // nil for an empty input

	// Trace asks for the exact peak memory even of a very small program. It
	// upsets some programs, so that such a run is good for nothing else.
	Trace bool
}

// A Result is what one run did.
type Result struct {
	Stdout   string
	Stderr   string // no more than its first 16 KiB
	Exceeded error  // ErrTime, ErrMemory, ErrOutput or nil
	Crash    string // how the program ended, unless with status 0
	Time     time.Duration

	// The run's peak memory in bytes is at least Memory and at most MemoryBound.
	// They differ where the system cannot tell a small program from its parent.
	Memory, MemoryBound int64
}

const (
	keptStderr = 16 << 10

	// pipeGrace is how long the output of a program that has ended may stay open.
	// It runs out only if a process that could not be killed holds the pipe.
	pipeGrace = time.Second
)

// A Supervisor runs programs, any number at a time.
type Supervisor struct{ keeper *keeper }

// supervising is held from Supervise to Close: orphans are adopted by the whole
// process, so two supervisors would take each other's programs for strays.
var supervising sync.Mutex

// Supervise returns a Supervisor, which the caller must close.
func Supervise() *Supervisor {
	supervising.Lock()
	return &Supervisor{newKeeper()}
}

// Close ends whatever the programs left running. No Run may be in progress.
func (s *Supervisor) Close() {
	s.keeper.close()
	supervising.Unlock()
}

// Run runs c until it ends or passes a limit. The error is about the attempt,
// never about the program's behaviour: it could not be started, or ctx ended.
func (s *Supervisor) Run(ctx context.Context, c Command, limits Limits) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	// On Linux a child is traced by, and dies with, the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout, err := newCapture(limits.Output, func() { stop(ErrOutput) })
	if err != nil {
		return Result{}, err
	}
	defer stdout.close()
	stderr, err := newCapture(keptStderr, func() {})
	if err != nil {
		return Result{}, err
	}
	defer stderr.close()

	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.Dir, stdout.w, stderr.w
	cmd.Env = append(cmd.Environ(), c.Env...)
	if c.Stdin != nil {
		cmd.Stdin = c.Stdin
	}
	began := time.Now()
	tree, err := s.keeper.start(cmd, c.Trace, limits.Memory, func() { stop(ErrMemory) })
	if err != nil {
		return Result{}, err
	}
	timer := time.AfterFunc(limits.Time, func() { stop(ErrTime) })
	disarm := context.AfterFunc(running, tree.kill)
	err = tree.wait()
	r := Result{Time: time.Since(began)}
	timer.Stop()
	disarm()
	r.Memory, r.MemoryBound = tree.finish()
	r.Stdout, r.Stderr = stdout.text(), stderr.text()

	if err != nil {
		r.Crash = err.Error()
	}
	r.Exceeded = context.Cause(running)
	if r.Exceeded == nil && r.Memory > limits.Memory {
		r.Exceeded = ErrMemory
	}
	return r, ctx.Err()
}

// A capture is a pipe that keeps the start of what is written to it.
type capture struct {
	r, w *os.File
	kept chan string
}

// newCapture keeps limit bytes, calls overflow if more come, and discards those.
func newCapture(limit int64, overflow func()) (*capture, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &capture{r, w, make(chan string, 1)}
	go func() {
		var b bytes.Buffer
		if n, _ := b.ReadFrom(io.LimitReader(r, limit+1)); n > limit {
			b.Truncate(int(limit))
			overflow()
			io.Copy(io.Discard, r)
		}
		c.kept <- b.String()
	}()
	return c, nil
}

// text returns what was kept, once every writer has gone.
func (c *capture) text() string {
	c.w.Close()
	defer time.AfterFunc(pipeGrace, c.close).Stop()
	return <-c.kept
}

func (c *capture) close() {
	c.r.Close()
	c.w.Close()
}
