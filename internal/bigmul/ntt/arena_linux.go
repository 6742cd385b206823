package ntt

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// reserve returns at least n words, in huge pages if there are any. They are
// kept from the collector, which would let as much garbage grow beside them.
// Words that are never touched cost nothing.
func reserve(n int) (words []uint64, unmap func()) {
	const hugePage = 2 << 20
	size := (8*max(6*n, regionWords) + hugePage - 1) &^ (hugePage - 1)
	bytes, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return reserveOnHeap(n)
	}
	_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) // only a hint
	return unsafe.Slice((*uint64)(unsafe.Pointer(&bytes[0])), size/8), func() { _ = unix.Munmap(bytes) }
}
