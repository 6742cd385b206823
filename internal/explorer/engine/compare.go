package engine

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
)

// readMethod returns the rounded arithmetic, whose mode is empty if none is chosen.
func readMethod(given Settings) (collide.Method, error) {
	m := collide.Method{Mode: collide.Mode(given[collide.SettingMode])}
	if m.Mode != "" && (m.Mode.Certified() || m.Validate() != nil) {
		return m, fmt.Errorf("%q is not one of the formats", numtext.Shorten(string(m.Mode)))
	}
	return given.Method()
}

func (*Engine) compare(ctx context.Context, r request) (Reply, error) {
	s, err := Read(r.Settings)
	if err != nil {
		return Reply{}, err
	}
	m, err := readMethod(r.Settings)
	if err != nil {
		return Reply{}, err
	}
	if m.Accepts(s) != nil {
		return Reply{}, errors.New("it needs both restitutions to be 1")
	}
	slowdown := collide.Cost(integerSlowdown)
	if m.Mode == collide.Float32 || m.Mode == collide.Float64 {
		slowdown = floatSlowdown
	}
	if err := r.afford(slowdown * m.Cost(s)); err != nil {
		return Reply{}, err
	}
	rounded, err := collide.Count(ctx, s, m, r.progress)
	if err != nil && !errors.Is(err, collide.ErrDoesNotEnd) {
		return Reply{}, err
	}
	certified, err := collide.Count(ctx, s, collide.Method{}, nil)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Comparison: comparison(m.Describe(s), rounded, certified)}, nil
}

// comparison takes a nil count for a rounded run that does not end.
func comparison(arithmetic string, rounded, certified *big.Int) *Comparison {
	c := &Comparison{Arithmetic: arithmetic, Rounded: "does not end", Certified: bigmul.Decimal(certified), Verdict: "wrong", Wrong: true}
	if rounded == nil {
		return c
	}
	c.Rounded = bigmul.Decimal(rounded)
	switch excess := new(big.Int).Sub(rounded, certified); excess.Sign() {
	case 0:
		c.Verdict, c.Wrong = "right", false
	case 1:
		c.Verdict = bigmul.Decimal(excess) + " too many"
	case -1:
		c.Verdict = bigmul.Decimal(excess.Neg(excess)) + " too few"
	}
	return c
}
