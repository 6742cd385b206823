package capped

import (
	"os"
	"syscall"
)

func init() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > 8<<30 {
		return
	}
	self, err := os.Executable()
	if _, set := os.LookupEnv("MALLOC_ARENA_MAX"); !set && err == nil {
		// If this fails, the process goes on as it is.
		_ = syscall.Exec(self, os.Args, append(os.Environ(), "MALLOC_ARENA_MAX=1"))
	}
}
