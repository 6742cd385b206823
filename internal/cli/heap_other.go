//go:build !linux

package cli

func adviseHuge([]byte) {}

func addressesAreCapped() bool { return false }
