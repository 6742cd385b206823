//go:build !linux

package cli

func adviseHuge([]byte) {}
