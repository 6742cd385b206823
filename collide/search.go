package collide

import (
	"context"
	"math/big"

	"example.com/galperin/rational"
)

// A condition holds for the collisions up to some number, and for none after it.
type condition struct {
	// excess is at most 0 on the course after a collision for which it holds.
	excess func(*course) rational.Enclosure
	// margin is a sequence that is at least 0 at each meeting for which it holds.
	margin func(*laws, *course) sequence
}

// happened is the condition that a collision has come by the cursor's origin.
var happened = condition{
	excess: func(on *course) rational.Enclosure { return on.gap },
	margin: func(l *laws, from *course) sequence { return l.meeting(from.p).neg() },
}

// notTurned is the condition that the heavy block does not move away from the wall.
var notTurned = condition{
	excess: func(on *course) rational.Enclosure { return on.v.b },
	margin: func(l *laws, from *course) sequence { return l.heavy(from.v).neg() },
}

// search returns the last collision for which the condition holds, or 0, and the cursor
// that found it. It returns nil if it holds for all of an endless run.
func (m *Motion) search(ctx context.Context, wanted condition, origin *big.Rat, digits int) (*big.Int, *cursor, error) {
	if err := checkDigits(m.system, digits, 1); err != nil {
		return nil, nil, err
	}
	n, err := m.guess(ctx, wanted, origin)
	if n == nil || err != nil {
		return nil, nil, err
	}
	c := m.newCursor(n, origin, digits)
	holds := func() bool {
		if err != nil || n.Sign() == 0 || m.count != nil && n.Cmp(m.count) > 0 {
			return err == nil && n.Sign() == 0
		}
		var sign int
		err = c.decide(ctx, n, func(on *course) (ok bool) {
			sign, ok = wanted.excess(on).Sign()
			return ok
		})
		return sign <= 0
	}
	for !holds() && err == nil {
		n.Sub(n, one)
	}
	for n.Add(n, one); holds(); {
		n.Add(n, one)
	}
	return n.Sub(n, one), c, err
}

// guess tells search where to start, from the closed form. That cannot change its
// answer. Only nil is certain: the run is endless, and the margin never negative.
func (m *Motion) guess(ctx context.Context, wanted condition, origin *big.Rat) (n *big.Int, err error) {
	n = new(big.Int)
	if m.fate.short != nil {
		return n, nil
	}
	start := precision(m.fate.levels + 32)
	err = refine(ctx, start+m.fate.bits, arcProducts(float64(start)), func(bits precision) (bool, error) {
		l := m.system.laws(bits, false)
		margin := wanted.margin(l, l.led(m.system, l.lines(m.system, origin)))
		sign, ok := margin.y.Sign()
		if sign < 0 || !ok {
			return ok, nil
		}
		switch lasts, ok := l.lasts(margin); {
		case ok && lasts >= 0:
			n = m.Count()
			return true, nil
		case !ok || sign == 0 || l.singular():
			return ok, nil
		}
		pairs, _, err := l.crossing(ctx, margin, bits-m.fate.bits)
		if l.sub(pairs, pairs).Exponent() > 0 {
			return false, err
		}
		if n.Lsh(pairs.Estimate(), 1).Abs(n); m.count != nil && n.Cmp(m.count) > 0 {
			n.Set(m.count)
		}
		return true, err
	})
	return n, err
}
