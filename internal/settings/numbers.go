package settings

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// Unnamed stands for the name of a number in a message that will be put beside its flag or field.
const Unnamed = "it"

// readN reads N, which may be sqrt(Q) for the ratio Q.
func readN(text string) (collide.System, error) {
	if inside, ok := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "sqrt("); ok {
		if ratio, ok := strings.CutSuffix(inside, ")"); ok {
			return readRatio(ratio)
		}
	}
	n, err := rational.Parse(text)
	if err != nil {
		return collide.System{}, err
	}
	return collide.FromN(n)
}

// readRatio reads a mass ratio.
func readRatio(text string) (collide.System, error) {
	ratio, err := rational.Parse(text)
	if err != nil {
		return collide.System{}, err
	}
	return collide.FromRatio(ratio)
}

// readMasses reads INCOMING:RESTING.
func readMasses(text string) (collide.System, error) {
	first, second, ok := strings.Cut(text, ":")
	if !ok {
		return collide.System{}, fmt.Errorf("masses are written INCOMING:RESTING, as in 100:1, and %q has no colon", numtext.Shorten(text))
	}
	incoming, err := readNumber("the incoming mass", first)
	if err != nil {
		return collide.System{}, err
	}
	resting, err := readNumber("the resting mass", second)
	if err != nil {
		return collide.System{}, err
	}
	return collide.FromMasses(incoming, resting)
}

func readNumber(name, text string) (rational.Number, error) {
	x, err := rational.Parse(text)
	if err != nil && name != Unnamed {
		return x, fmt.Errorf("%s: %w", name, err)
	}
	return x, err
}

// twoTerms splits a sum at the first sign that follows a digit.
var twoTerms = regexp.MustCompile(`^(.*?\d)\s*([-+−])\s*(.*)$`)

// readRestitution also reads X+Y and X-Y, since a value just beside 1 or beside the
// threshold of collapse is long to write otherwise.
func readRestitution(name, text string) (rational.Number, error) {
	terms := twoTerms.FindStringSubmatch(text)
	if terms == nil {
		return readNumber(name, text)
	}
	x, xErr := ReadBuildable(name, terms[1])
	y, yErr := ReadBuildable(name, terms[3])
	if err := cmp.Or(xErr, yErr); err != nil {
		return x, err
	} else if terms[2] != "+" {
		y = y.Neg()
	}
	sum := new(big.Rat).Add(x.Rat(), y.Rat())
	e := rational.FromRat(sum)
	// A decimal is kept as one, to be shown as one.
	if rounded := e.Round(sum.Num().BitLen() + sum.Denom().BitLen()); rounded.Cmp(e) == 0 {
		return rounded, nil
	}
	return e, nil
}

// buildDigits is the longest argument that is built before any cost is known.
const buildDigits = 100_000

// ReadBuildable reads a number that is short enough to build at once.
func ReadBuildable(name, text string) (rational.Number, error) {
	x, err := readNumber(name, text)
	if num, den := x.Size(); max(num, den) > buildDigits {
		return x, fmt.Errorf("%s is too long: the limit here is 100,000 digits", name)
	}
	return x, err
}

// ReadInteger reads an integer of either sign.
func ReadInteger(name, text string) (*big.Int, error) {
	x, err := ReadBuildable(name, text)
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
