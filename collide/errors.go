package collide

import (
	"errors"
	"fmt"
)

// ErrInvalid is matched by every error that an argument is to blame for.
var ErrInvalid = errors.New("invalid argument")

type invalidError string

func (e invalidError) Error() string        { return string(e) }
func (e invalidError) Is(target error) bool { return target == ErrInvalid }

func invalid(format string, args ...any) error {
	return invalidError(fmt.Sprintf(format, args...))
}

// A Setting names a field of a [Setup] or a [Method], as the command's flag does.
type Setting string

// The settings of a [Setup], and then those of a [Method].
const (
	SettingLightV          Setting = "light-v"
	SettingHeavyV          Setting = "heavy-v"
	SettingLightAt         Setting = "light-at"
	SettingHeavyAt         Setting = "heavy-at"
	SettingRestitution     Setting = "restitution"
	SettingWallRestitution Setting = "wall-restitution"

	SettingMode         Setting = "mode"
	SettingFormula      Setting = "formula"
	SettingBits         Setting = "bits"
	SettingExponentBits Setting = "exponent-bits"
	SettingRounding     Setting = "rounding"
	SettingSeed         Setting = "seed"
	SettingRecurrence   Setting = "recurrence"
)

// A SettingError is an [ErrInvalid] that a change to any one of some settings could mend.
type SettingError struct {
	Settings []Setting // the likeliest first
	Err      error
}

func (e *SettingError) Error() string   { return e.Err.Error() }
func (e *SettingError) Unwrap() []error { return []error{e.Err, ErrInvalid} }

func (s Setting) invalid(format string, args ...any) error {
	return &SettingError{[]Setting{s}, fmt.Errorf(format, args...)}
}
