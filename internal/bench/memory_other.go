//go:build !linux

package main

import "os"

// peakMiB is measured on Linux only.
func peakMiB(*os.ProcessState) float64 { return 0 }
