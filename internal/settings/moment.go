package settings

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
)

// AtTime is the time at which a trace shows the blocks. [ReadTime] reads it.
var AtTime = Setting{Name: "at-time", Group: Moment, Usage: "print one row, for the time `T`"}

// ReadTime reads a time of the motion.
func ReadTime(name, text string) (*big.Rat, error) {
	t, err := ReadBuildable(name, text)
	if err != nil {
		return nil, err
	}
	if t.Sign() < 0 {
		return nil, fmt.Errorf("%s is negative, and the motion starts at time 0", name)
	}
	return t.Rat(), nil
}

// The words that name a collision.
const (
	Last = "last"
	Turn = "turn" // the first after which the heavy block moves away
)

// A Collision is one as a person names it.
type Collision struct {
	Number     *big.Int // nil for a word; 0 is the start
	name, text string
}

// ReadCollision reads a number, [Last] or [Turn].
func ReadCollision(name, text string) (c Collision, err error) {
	if c = (Collision{name: name, text: strings.ToLower(strings.TrimSpace(text))}); c.text == Last || c.text == Turn {
		return c, nil
	}
	if c.Number, err = ReadInteger(name, text); err != nil && !strings.ContainsAny(text, "0123456789") {
		err = fmt.Errorf("%s takes a collision's number, %s or %s, and %q is none of them", name, Turn, Last, numtext.Shorten(text))
	} else if err == nil && c.Number.Sign() < 0 {
		err = fmt.Errorf("%s must not be negative: collisions are numbered from 1, and 0 is the start", name)
	}
	return c, err
}

// IsLast reports whether it was named as [Last].
func (c Collision) IsLast() bool { return c.text == Last }

// String gives the flag and its value.
func (c Collision) String() string { return c.name + " " + numtext.Shorten(c.text) }

// In returns the collision's number in a motion. It is nil for the last of an endless
// run, for which see [collide.Motion.Last].
func (c Collision) In(ctx context.Context, m *collide.Motion) (*big.Int, error) {
	switch count := m.Count(); {
	case c.text == Last:
		return count, nil
	case c.text == Turn:
		n, err := m.Turn(ctx)
		if n == nil && err == nil {
			err = fmt.Errorf("%v names no collision: after none of them does the heavy block move away from the wall", c)
		}
		return n, err
	case count != nil && c.Number.Cmp(count) > 0:
		return nil, fmt.Errorf("%v is past the last collision: there are %s", c, bigmul.Decimal(count))
	}
	return c.Number, nil
}
