package plots

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/rational"
)

// A Variation is one setting that takes many values, while the others stay as they are.
type Variation struct {
	Label  string            // of the setting, for its axis
	Values []rational.Number // in rising order, and at most [MaxValues]
	Log    bool              // the axis is logarithmic, and the values share a sign

	// At returns the experiment for a value, and the way to count it. It may be called
	// from any goroutine, and between two values if just one of them is endless.
	At func(value rational.Number) (collide.System, collide.Method, error)
}

// MaxValues is the most values in a [Variation].
const MaxValues = 100_000

// Count draws the certified count against a setting, as a staircase. If the masses vary
// in the textbook experiment, πN is beside it. Values with endless collisions are shaded,
// and the edge is found by halving. A rounded method's counts are marked where they are
// wrong. The budget and the progress are as for [Phase].
func Count(ctx context.Context, v Variation, budget collide.Cost, progress collide.Progress) (*Figure, error) {
	c, err := newCounts(ctx, v, budget, progress)
	if err != nil {
		return nil, err
	}
	f, columns := c.figure(), 2
	if c.rounded() {
		columns++
	}
	f.record([]string{"value", "count", "true"}[:columns]...)
	for _, p := range c.points {
		f.recordLater(func() []string {
			row := []string{p.value.String(), scene.CountText(p.count), scene.CountText(p.certified)}
			if p.count == nil && !p.endless() {
				row[1] = string(collide.DoesNotEnd)
			}
			return row[:columns]
		})
	}
	return f, nil
}

// A counted is one value of a variation.
type counted struct {
	value     rational.Number
	system    collide.System
	method    collide.Method
	certified *big.Int // nil if endless
	count     *big.Int // the method's own, or nil
}

func (p counted) endless() bool { return p.certified == nil }

func (v Variation) count(ctx context.Context, value rational.Number) (p counted, err error) {
	p.value = value
	if p.system, p.method, err = v.At(value); err != nil {
		return p, err
	}
	p.count, err = collide.Count(ctx, p.system, p.method, nil)
	if p.certified = p.count; !p.method.Mode.Certified() && (err == nil || errors.Is(err, collide.ErrDoesNotEnd)) {
		p.certified, err = collide.Count(ctx, p.system, collide.Method{}, nil)
	}
	if errors.Is(err, collide.ErrEndless) {
		return p, nil
	}
	return p, err
}

// counts are what a figure of a variation shows.
type counts struct {
	Variation
	points []counted
	edges  []counted // the values found by halving, which crowd where the collisions become endless

	low, high *big.Int // the counts that the picture holds
	leaves    bool     // some count is above that

	across, up ruler // once there is a panel
}

func (c *counts) rounded() bool { return !c.points[0].method.Mode.Certified() }

func newCounts(ctx context.Context, v Variation, budget collide.Cost, progress collide.Progress) (_ *counts, err error) {
	if len(v.Values) == 0 || len(v.Values) > MaxValues || v.At == nil {
		return nil, fmt.Errorf("%w: a variation needs At, and from 1 to %d values", collide.ErrInvalid, MaxValues)
	}
	var cost, building collide.Cost
	for _, value := range v.Values {
		s, m, err := v.At(value)
		if err == nil {
			err = m.Accepts(s)
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		num, den := value.Size()
		cost, building = cost+m.Cost(s), max(building, scene.BuildCost(s), collide.Cost(50*bigmul.MulSeconds(4*(num+den)+1)))
		if err := (DrawCost + building + cost).Within(budget); err != nil {
			return nil, err
		}
	}
	ctx = collide.WithBudget(ctx, budget)
	c, meter := &counts{Variation: v}, schedule.NewMeter(float64(len(v.Values)), progress)
	c.points, err = schedule.Map(ctx, v.Values, func(ctx context.Context, value rational.Number) (counted, error) {
		defer meter.Add(1)
		return v.count(ctx, value)
	})
	for i := 1; i < len(c.points) && err == nil; i++ {
		if c.points[i-1].endless() != c.points[i].endless() {
			err = c.findEdge(ctx, c.points[i-1], c.points[i])
		}
	}
	if err != nil {
		return nil, err
	}
	c.frame()
	return c, nil
}

// findEdge halves the gap between an endless value and one that is not, enough for its label.
func (c *counts) findEdge(ctx context.Context, left, right counted) error {
	for range 24 {
		sum := new(big.Rat).Add(left.value.Rat(), right.value.Rat())
		middle, err := c.count(ctx, rational.FromRat(sum.Mul(sum, big.NewRat(1, 2))))
		if errors.Is(err, collide.ErrInvalid) {
			return nil // the setting has no such value
		} else if err != nil {
			return err
		}
		if c.edges = append(c.edges, middle); middle.endless() == left.endless() {
			left = middle
		} else {
			right = middle
		}
	}
	return nil
}

// maxDots is the most values that are each marked, and so all shown.
const maxDots = 50

// frame chooses the counts to show. Beside an endless value they may have no bound.
func (c *counts) frame() {
	var finite []*big.Int
	for _, p := range c.points {
		if !p.endless() {
			finite = append(finite, p.certified)
		}
		if p.count != nil && p.count != p.certified {
			finite = append(finite, p.count)
		}
	}
	if slices.SortFunc(finite, (*big.Int).Cmp); finite == nil {
		finite = []*big.Int{big.NewInt(1)}
	}
	c.low, c.high = finite[0], finite[len(finite)-1]
	if slices.ContainsFunc(c.points, counted.endless) {
		if usual := plus(new(big.Int).Lsh(finite[len(finite)/2], 2), 1); len(c.points) > maxDots || usual.Cmp(c.high) > 0 {
			c.high = usual
		}
		c.low = new(big.Int)
	}
	c.leaves = slices.ContainsFunc(c.edges, func(p counted) bool { return !p.endless() && p.certified.Cmp(c.high) > 0 })
}
