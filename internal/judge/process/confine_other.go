//go:build !linux || !(amd64 || arm64)

package process

import "errors"

// CanConfine is false: only Linux can.
func CanConfine() bool { return false }

// A Confinement cannot be had here.
type Confinement struct{}

// Confine fails.
func Confine(string, []string) (*Confinement, error) { return nil, errors.ErrUnsupported }

// Close does nothing.
func (*Confinement) Close() {}

func (*Confinement) onThread(func() error) error { return errors.ErrUnsupported }
