package cli

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"sync"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/rational"
)

const quantitiesHelp = `--fields can add more about each run, certified whatever the mode: block_hits,
wall_hits, turn, last_t, the final light_v and heavy_v, nearest (the heavy block
to the wall), top_speed (of the light block), and margin (from π/θ to an integer).`

// quantities are the further fields of count. Each is nil where it has no meaning.
var quantities = []struct {
	name string
	find func(*measuring) (any, error)
}{
	{"block_hits", func(m *measuring) (any, error) { return scene.CountText(m.Hits(collide.Block)), nil }},
	{"wall_hits", func(m *measuring) (any, error) { return scene.CountText(m.Hits(collide.Wall)), nil }},
	{"turn", func(m *measuring) (any, error) {
		if err := m.pay(3, 1); err != nil {
			return nil, err
		}
		return m.Turn(m.ctx)
	}},
	{"last_t", ofLast(func(s collide.State) (rational.Number, bool) { return s.Time, s.Kind != "" })},
	{"light_v", ofLast(func(s collide.State) (rational.Number, bool) { return s.LightV, true })},
	{"heavy_v", ofLast(func(s collide.State) (rational.Number, bool) { return s.HeavyV, true })},
	{"nearest", func(m *measuring) (any, error) {
		if err := cmp.Or(m.pay(3, 1), m.pay(1, m.digits)); err != nil {
			return nil, err
		}
		return ifAny(m.Nearest(m.ctx, m.digits))
	}},
	{"top_speed", func(m *measuring) (any, error) {
		if err := m.pay(8, m.digits); err != nil {
			return nil, err
		}
		return m.TopSpeed(m.ctx, m.digits)
	}},
	{"margin", func(m *measuring) (any, error) {
		digits := cmp.Or(m.digits, scene.Digits) // it is irrational
		if err := m.pay(2, digits); err != nil {
			return nil, err
		}
		return ifAny(m.Margin(m.ctx, digits))
	}},
}

// A measuring finds the quantities of one system.
type measuring struct {
	*collide.Motion
	ctx    context.Context
	digits int
	last   func() (collide.State, error)
}

// quantitiesCost is about that of them all. Each is charged as it is found.
func quantitiesCost(s collide.System) collide.Cost {
	return 8 * collide.Method{Mode: collide.Leap}.Cost(s)
}

// measure returns the quantities that are wanted, in their table's order.
func measure(ctx context.Context, s collide.System, wanted []int, digits int) ([]any, error) {
	motion, err := collide.Start(ctx, s, nil)
	m := &measuring{Motion: motion, ctx: ctx, digits: digits}
	m.last = sync.OnceValues(func() (collide.State, error) {
		if err := m.pay(1, digits); err != nil {
			return collide.State{}, err
		}
		state, err := m.Last(ctx, digits)
		if errors.Is(err, collide.ErrInvalid) { // the time of a collapse is seldom a fraction
			return m.Last(ctx, scene.Digits)
		}
		return state, err
	})
	values := make([]any, len(quantities))
	for _, i := range wanted {
		if err == nil {
			values[i], err = quantities[i].find(m)
		}
	}
	return values, err
}

// pay charges for so many jumps to the last collision, which is the dearest.
func (m *measuring) pay(jumps collide.Cost, digits int) error {
	n := cmp.Or(m.Count(), big.NewInt(1))
	return collide.Charge(m.ctx, jumps*m.Cost(n, n, digits))
}

func ofLast(field func(collide.State) (rational.Number, bool)) func(*measuring) (any, error) {
	return func(m *measuring) (any, error) {
		state, err := m.last()
		if errors.Is(err, collide.ErrEndless) {
			return nil, nil
		}
		x, ok := field(state)
		return ifAny(x, ok, err)
	}
}

func ifAny(x rational.Number, ok bool, err error) (any, error) {
	if !ok {
		return nil, err
	}
	return x, err
}
