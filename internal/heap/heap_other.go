//go:build !linux

package heap

func adviseHuge([]byte) {}

func addressesAreCapped() bool { return false }
