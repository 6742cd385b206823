package ntt

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func adviseHuge(rows []row) {
	if len(rows)*32 >= 2<<20 {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&rows[0])), 32*len(rows)), unix.MADV_HUGEPAGE)
	}
}
