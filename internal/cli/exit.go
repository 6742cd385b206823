package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/galperin/collide"
	"example.com/galperin/internal/memory"
)

// The exit codes. An error that says nothing else is bad usage or input.
const (
	exitDone        = 0
	exitRejected    = 1
	exitBadInput    = 2
	exitUnfinished  = 3
	exitInterrupted = 130
)

// An exitError ends the program with a code of its choosing. It is silent if
// err is nil, for a command that has already given its verdict.
type exitError struct {
	code int
	err  error
}

func (e exitError) Unwrap() error { return e.err }

func (e exitError) Error() string {
	if e.err == nil {
		return ""
	}
	return e.err.Error()
}

// unfinished marks an error, such as a failed write, as no fault of the input.
func unfinished(err error) error {
	if err == nil {
		return nil
	}
	return exitError{exitUnfinished, err}
}

const raiseBudget = "raise --budget to allow it"

// overBudget adds advice to a [collide.BudgetError], and leaves other errors alone.
func overBudget(err error, advice string) error {
	if _, ok := errors.AsType[*collide.BudgetError](err); ok {
		return fmt.Errorf("%w; %s", err, advice)
	}
	return err
}

// Interrupted tells the user that the command was stopped, and returns the exit code.
func Interrupted(stderr io.Writer) int {
	if isTerminal(stderr) {
		fmt.Fprint(stderr, "\r\x1b[K")
	}
	fmt.Fprintln(stderr, "galperin: interrupted")
	return exitInterrupted
}

// exitCode reports err and returns the code that goes with it.
func exitCode(err error, stderr io.Writer) int {
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, context.Canceled):
		return Interrupted(stderr)
	case err.Error() != "":
		fmt.Fprintln(stderr, "galperin:", err)
	}
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.code
	}
	if errors.As(err, new(*collide.BudgetError)) || errors.As(err, new(*memory.Error)) || errors.Is(err, collide.ErrDoesNotEnd) || errors.Is(err, collide.ErrUndecided) {
		return exitUnfinished
	}
	return exitBadInput
}
