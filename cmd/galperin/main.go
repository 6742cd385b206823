// Galperin counts the collisions of two blocks and a wall, whose number spells
// the digits of π. Run "galperin help" for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	_ "example.com/galperin/internal/capped"
	"example.com/galperin/internal/cli"
)

// grace is how long an interrupted command has to tidy up. One step of huge
// arithmetic can take longer, and leaves nothing to tidy.
const grace = time.Second

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	go func() {
		<-ctx.Done()
		time.Sleep(grace)
		os.Exit(cli.Interrupted(os.Stderr))
	}()
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
