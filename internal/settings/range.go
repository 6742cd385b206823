package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/bigpow"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// MaxPoints is the most values that a range may have.
const MaxPoints = 10_000_000

// A Spacing says which values of A..B are taken. The zero value takes the whole numbers.
type Spacing struct {
	Points int  // so many, both ends included
	Log    bool // apart by a constant factor, and not by a constant step
}

// A Range is the values that one setting takes in turn. Each is text, which the
// setting reads as if it had been typed, so any numeric setting can have one.
type Range struct {
	Setting collide.Setting // empty if no setting is a range
	Len     int
	Number  func(i int) string

	before, after string // the other mass of INCOMING:RESTING
}

// Text returns value i of the setting.
func (r Range) Text(i int) string { return r.With(r.Number(i)) }

// With returns the setting's text with a number in place of the range.
func (r Range) With(number string) string { return r.before + number + r.after }

// IsRange reports whether text is written as A..B.
func IsRange(text string) bool {
	return strings.Contains(text, "..") && !strings.Contains(text, "../") && !strings.Contains(text, `..\`) // which are of a path
}

// Range finds the setting that is a range, if one is.
func (t Texts) Range(spacing Spacing) (r Range, err error) {
	var ranges []string
	for _, name := range slices.Sorted(maps.Keys(t)) {
		s, _ := Named(name)
		for part := range strings.SplitSeq(t[name], ":") {
			if IsRange(part) && s.Choices == nil { // a step or a loop may have dots in a comment
				r.Setting, ranges = name, append(ranges, part)
			}
		}
	}
	switch {
	case len(ranges) > 1:
		return r, fmt.Errorf("two ranges, %s and %s: only one setting may vary at a time", numtext.Shorten(ranges[0]), numtext.Shorten(ranges[1]))
	case ranges == nil && spacing != Spacing{}:
		return r, errors.New("--points and --log space the values of a range A..B, and no setting is one")
	case ranges == nil:
		return r, nil
	case spacing.Log && spacing.Points == 0:
		return r, errors.New("--log needs to know how many values to take: add --points")
	case spacing.Log:
		r.Number, err = byFactor(ranges[0], spacing.Points-1)
	case spacing.Points > 0:
		r.Number, err = byStep(ranges[0], spacing.Points-1)
	default:
		r.Number, spacing.Points, err = wholeNumbers(ranges[0])
	}
	r.Len = spacing.Points
	r.before, r.after, _ = strings.Cut(t[r.Setting], ranges[0])
	return r, Blame(r.Setting, err)
}

// readEnds reads A..B.
func readEnds(text string, read numberReader) (from, to rational.Number, err error) {
	first, last, ok := strings.Cut(text, "..")
	if !ok || strings.HasPrefix(last, ".") {
		return from, to, fmt.Errorf("%q is not a range: write A..B, as in 1..500", numtext.Shorten(text))
	}
	from, fromErr := read("the start of the range", first)
	to, err = read("the end of the range", last)
	if err = cmp.Or(fromErr, err); err == nil && from.Cmp(to) > 0 {
		err = fmt.Errorf("the range %s runs backwards: in A..B, A must not exceed B", numtext.Shorten(text))
	}
	return from, to, err
}

var errNotWhole = errors.New("are not whole numbers")

// ReadWholeEnds reads A..B, where both are integers.
func ReadWholeEnds(text string) (from, to *big.Int, err error) {
	first, last, err := readEnds(text, ReadBuildable)
	from, fromOK := first.Int()
	to, toOK := last.Int()
	if err == nil && !(fromOK && toOK) {
		err = fmt.Errorf("the ends of the range %s %w", numtext.Shorten(text), errNotWhole)
	}
	return from, to, err
}

func wholeNumbers(text string) (number func(int) string, points int, err error) {
	from, to, err := ReadWholeEnds(text)
	if errors.Is(err, errNotWhole) {
		err = fmt.Errorf("%w: add --points P, to take P values from one to the other", err)
	}
	if err != nil {
		return nil, 0, err
	}
	steps := new(big.Int).Sub(to, from)
	if steps.Cmp(big.NewInt(MaxPoints)) >= 0 {
		return nil, 0, fmt.Errorf("the range %s has more than 10,000,000 values: shorten it, or take some with --points", numtext.Shorten(text))
	}
	return func(i int) string { return bigmul.Decimal(new(big.Int).Add(from, big.NewInt(int64(i)))) }, int(steps.Int64()) + 1, nil
}

// byStep writes each value exactly: as a decimal if it has one, and else as a fraction.
func byStep(text string, steps int) (func(int) string, error) {
	first, last, err := readEnds(text, ReadBuildable)
	if err != nil {
		return nil, err
	}
	from := first.Rat()
	width := new(big.Rat).Sub(last.Rat(), from)
	return func(i int) string {
		x := big.NewRat(int64(i), int64(steps))
		x.Mul(x, width).Add(x, from)
		if places, exact := x.FloatPrec(); exact {
			return x.FloatString(places)
		}
		return x.RatString()
	}, nil
}

// byFactor rounds each value to six digits. With the ends written as a·10^m and b·10^n,
// value i is a·(b/a)^(i/steps)·10^(m + (n − m)i/steps). The whole part of that last exponent
// is kept as an integer, so the ends may be of any size.
func byFactor(text string, steps int) (func(int) string, error) {
	from, to, err := readEnds(text, readNumber)
	if err != nil {
		return nil, err
	} else if from.Sign()*to.Sign() <= 0 {
		return nil, fmt.Errorf("the range %s reaches 0, which no constant factor does: drop --log, or keep to one side of 0", numtext.Shorten(text))
	}
	a, m := scientific(from)
	b, n := scientific(to)
	rise, tenfold := bigpow.Roots(b.Quo(b, a), steps), bigpow.Roots(big.NewFloat(10), steps)
	return func(i int) string {
		tens, rest := new(big.Int).DivMod(big.NewInt((n-m)*int64(i)), big.NewInt(int64(steps)), new(big.Int))
		x := rise(i)
		digits, _ := x.Mul(x, a).Mul(x, tenfold(int(rest.Int64()))).Rat(nil)
		return rational.FromRat(digits).RoundScaled(tens.Add(tens, big.NewInt(m)), 6).String()
	}, nil
}

// scientific writes x as about m·10^tens, without building it.
func scientific(x rational.Number) (m *big.Float, tens int64) {
	const bits = 128
	tens = int64(math.Trunc(x.Log10()))
	power, _ := rational.FromInt64(10).Pow(tens) // which is no longer than x
	return x.Enclose(bits).Quo(power.Enclose(bits), bits).Mid(), tens
}
