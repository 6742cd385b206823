// Package capped keeps the program within a cap on its addresses (ulimit -v).
// It acts when imported, before the other packages have allocated anything.
//
// Where there is a C compiler, Go links the C library for package net, which
// the flag parser imports. That library then reserves 64 MiB of addresses for
// each thread, and under a cap of 1 GiB leaves the heap none. Only the
// environment at start-up can prevent it, so a capped process starts again.
package capped
