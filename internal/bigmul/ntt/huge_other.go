//go:build !linux

package ntt

func adviseHuge([]row) {}
