package settings

import (
	"fmt"
	"math/big"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// Unnamed stands for the name of a number in a message that will be put beside its flag or field.
const Unnamed = "it"

var readN = realReader(collide.FromRealN)

// realReader reads masses that are given by one number.
func realReader(from func(rational.Real) (collide.System, error)) Reader {
	return func(text string) (collide.System, error) {
		x, err := rational.ParseReal(text)
		if err != nil {
			return collide.System{}, err
		}
		return from(x)
	}
}

// readMasses reads INCOMING:RESTING.
func readMasses(text string) (collide.System, error) {
	first, second, ok := strings.Cut(text, ":")
	if !ok {
		return collide.System{}, fmt.Errorf("masses are written INCOMING:RESTING, as in 100:1, and %q has no colon", numtext.Shorten(text))
	}
	incoming, err := rational.ParseReal(first)
	if err != nil {
		return collide.System{}, fmt.Errorf("the incoming mass: %w", err)
	}
	resting, err := rational.ParseReal(second)
	if err != nil {
		return collide.System{}, fmt.Errorf("the resting mass: %w", err)
	}
	return collide.FromRealMasses(incoming, resting)
}

type numberReader func(name, text string) (rational.Number, error)

func readNumber(name, text string) (rational.Number, error) {
	x, err := rational.Parse(text)
	if err != nil && name != Unnamed {
		return x, fmt.Errorf("%s: %w", name, err)
	}
	return x, err
}

// The longest arguments that are built before any cost is known. An integer needs no
// reducing, and a collision's number is as long as N.
const buildDigits, integerDigits = 100_000, 2_000_000

// ReadBuildable reads a number that is short enough to build at once.
func ReadBuildable(name, text string) (rational.Number, error) {
	return readUpTo(name, text, buildDigits)
}

func readUpTo(name, text string, digits int) (rational.Number, error) {
	x, err := readNumber(name, text)
	if num, den := x.Size(); max(num, den) > float64(digits) {
		return x, fmt.Errorf("%s is too long: the limit here is %s digits", name, numtext.Grouped(digits))
	}
	return x, err
}

// ReadInteger reads an integer of either sign.
func ReadInteger(name, text string) (*big.Int, error) {
	x, err := readUpTo(name, text, integerDigits)
	if err != nil {
		return nil, err
	}
	n, ok := x.Int()
	if !ok {
		return nil, fmt.Errorf("%s must be an integer, and %s is not", name, numtext.Shorten(x.String()))
	}
	return n, nil
}

// ReadWhole reads an integer in from..to.
func ReadWhole(name, text string, from, to int64) (int64, error) {
	n, err := ReadInteger(name, text)
	if err != nil {
		return 0, err
	}
	if !n.IsInt64() || n.Int64() < from || n.Int64() > to {
		return 0, fmt.Errorf("%s must be from %d to %d", name, from, to)
	}
	return n.Int64(), nil
}
