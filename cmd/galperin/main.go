// Galperin counts the collisions of two blocks and a wall, whose number spells
// the digits of π. Run "galperin help" for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"example.com/galperin/internal/cli"
	"example.com/galperin/internal/heap"
)

// grace is how long an interrupted command has to tidy up. One step of huge
// arithmetic can take longer, and leaves nothing to tidy.
const grace = time.Second

func main() {
	// Asking for a signal would stop it being ignored, as it is under nohup.
	signals := slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}, signal.Ignored)
	received := make(chan os.Signal, 1)
	var interrupted atomic.Bool
	ctx, cancel := context.WithCancel(context.Background())
	signal.Notify(received, signals...)
	go func() {
		interrupted.Store(<-received == os.Interrupt)
		cancel()
		time.Sleep(grace)
		exit(cli.Interrupted(os.Stderr), interrupted.Load())
	}()
	heap.Limit()
	code := cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	exit(code, interrupted.Load())
}

// exit ends the process, by Ctrl-C's own signal if that was pressed: a shell's loop
// goes on after a command that merely exits.
func exit(code int, interrupted bool) {
	if self, err := os.FindProcess(os.Getpid()); interrupted && err == nil {
		if signal.Reset(os.Interrupt); self.Signal(os.Interrupt) == nil {
			time.Sleep(grace)
		}
	}
	os.Exit(code)
}
