package plots

import (
	"context"
	"math"
	"math/big"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/numtext"
)

const (
	// maxZigzag is the most collisions of one panel that are all drawn. Of more,
	// the whole run shows outerHits from each end, if they lie apart.
	maxZigzag = 4000
	outerHits = 300

	envelopeSteps = 40 // pieces of the heavy block's path over collisions that are not drawn
)

// A moment is a state, and its time measured from t*. A rounded time alone
// would not do: at a large N, the whole burst has the same one.
type moment struct {
	collide.State
	offset *big.Float
	swept  bool // since the moment before, the light block has bounced too often to draw
}

func (m *motion) atTime(ctx context.Context, t *big.Rat) (moment, error) {
	defer m.meter.Add(1)
	state, err := m.Motion.At(ctx, t, shownDigits)
	return moment{State: state, offset: m.Since(t)}, err
}

// hits returns the moments of collisions, precisely enough for a panel of that width.
func (m *motion) hits(ctx context.Context, from, to *big.Int, width *big.Float) (moments []moment, err error) {
	states, err := m.states(ctx, from, to, shownDigits+int(max(0, numtext.Log10(scene.Over(m.Unit, width)))))
	for _, s := range states {
		moments = append(moments, moment{State: s, offset: m.Offset(s)})
	}
	return moments, err
}

// window returns the moments to draw from a time to an offset, which is left out if the blocks stop first.
func (m *motion) window(ctx context.Context, from *big.Rat, to *big.Float, withOuterHits bool) ([]moment, error) {
	first, err := m.atTime(ctx, from)
	if err != nil {
		return nil, err
	}
	width := new(big.Float).Sub(to, first.offset)
	head, tail := []moment{first}, []moment{{}}
	if m.Stops {
		tail, err = m.hits(ctx, m.Shown, m.Shown, width)
	} else {
		tail[0], err = m.atTime(ctx, m.TimeAt(to))
	}
	if err != nil {
		return nil, err
	}
	next, last := plus(first.Collision, 1), tail[0].Collision
	if m.Stops {
		last = plus(last, -1)
	}
	if plus(next, maxZigzag).Cmp(last) > 0 {
		hits, err := m.hits(ctx, next, last, width)
		return slices.Concat(head, hits, tail), err
	}
	apart := func(a, b moment) float64 { return share(new(big.Float).Sub(b.offset, a.offset), width) }
	if withOuterHits {
		early, err := m.hits(ctx, next, plus(next, outerHits-1), width)
		if err != nil {
			return nil, err
		}
		late, err := m.hits(ctx, plus(last, 1-outerHits), last, width)
		if err != nil {
			return nil, err
		}
		// Only the outermost need lie apart: the rest merge by themselves.
		if apart(first, early[1]) > 0.004 {
			head = append(head, early...)
		}
		if apart(late[outerHits-2], tail[0]) > 0.004 {
			tail = append(late, tail...)
		}
	}
	if tail[0].swept = true; apart(head[len(head)-1], tail[0]) < 0.005 {
		return append(head, tail...), nil
	}
	between, err := m.envelope(ctx, head[len(head)-1].offset, tail[0].offset)
	return slices.Concat(head, between, tail), err
}

// envelope samples the times between two offsets, most closely near t*, where the heavy block's path bends.
func (m *motion) envelope(ctx context.Context, from, to *big.Float) (moments []moment, _ error) {
	bend := scene.Over(new(big.Float).Sub(to, from), big.NewFloat(1000))
	if m.Burst.Cmp(bend) > 0 {
		bend = m.Burst
	}
	low, high := math.Asinh(scene.Float64(scene.Over(from, bend))), math.Asinh(scene.Float64(scene.Over(to, bend)))
	for i := 1.0; i < envelopeSteps; i++ {
		offset := scene.Times(bend, big.NewFloat(math.Sinh(low+(high-low)*i/envelopeSteps)))
		at, err := m.atTime(ctx, m.TimeAt(offset))
		if err != nil {
			return nil, err
		}
		at.swept = true
		moments = append(moments, at)
	}
	return moments, nil
}
