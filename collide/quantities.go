package collide

import (
	"context"
	"math/big"

	"example.com/galperin/rational"
)

// Quantities of a whole run. Each is found from a few states, so it costs about what
// [Motion.At] does, and takes digits as that does.

// Hits returns how many collisions there are of one kind, [Block] or [Wall]. It is nil
// if they are endless.
func (m *Motion) Hits(kind Kind) *big.Int {
	n := m.Count()
	switch {
	case kind != Block && kind != Wall:
		return new(big.Int)
	case n == nil:
		return nil
	case kind == m.system.First():
		n.Add(n, one)
	}
	return n.Rsh(n, 1)
}

// Nearest returns the heavy block's least distance from the wall. It returns false if
// the block only tends to the wall, in an infinite time.
func (m *Motion) Nearest(ctx context.Context, digits int) (x rational.Number, ok bool, err error) {
	// The heavy block's velocity only rises, and ends at 0 or more. So the block is
	// nearest where that velocity stops being negative.
	n := new(big.Int)
	if m.count == nil {
		return x, !m.fate.eigenvector, ctx.Err()
	} else if m.system.Setup().HeavyV.Sign() < 0 {
		if n, err = m.Turn(ctx); err != nil {
			return x, false, err
		} else if n == nil {
			n = m.count
		}
	}
	state, err := m.After(ctx, n, digits)
	return state.HeavyX, err == nil, err
}

// TopSpeed returns the greatest speed that the light block ever has.
//
// A bounce never adds to that speed, and a meeting only lowers the velocity. So the top
// speed is the start's, or the speed z_j with which the block makes for the wall after
// meeting j. While the run lasts, z obeys z_{j+1} = T·z_j − D·z_{j−1} and is positive.
// It is then a damped sine within one half wave, or a sum of two falling exponentials,
// so it rises to one peak at most. Its differences obey the same law, so [laws.crossing]
// encloses the place of that peak. Rounding keeps order, so the greatest of the rounded
// speeds around it, and at the start, is the top speed rounded.
func (m *Motion) TopSpeed(ctx context.Context, digits int) (top rational.Number, err error) {
	peak, err := m.peakMeeting(ctx)
	if err != nil {
		return top, err
	}
	// Meeting j, counted from 0, is collision 2j + 1 or 2j + 2. The peak is at the ceiling of
	// the crossing, which is from peak − 1 to peak + 2. A short run has six collisions at most.
	from, to := new(big.Int).Lsh(peak, 1), new(big.Int).Lsh(peak, 1)
	if from.Sub(from, one); from.Sign() < 0 {
		from.SetInt64(0)
	}
	if to.Add(to, big.NewInt(6)); m.count != nil && to.Cmp(m.count) > 0 {
		to = m.count
	}
	for _, span := range [][2]*big.Int{{new(big.Int), new(big.Int)}, {from, to}} {
		for state, err := range m.States(ctx, span[0], span[1], digits) {
			if err != nil {
				return top, err
			}
			if speed := magnitude(state.LightV); speed.Cmp(top) > 0 {
				top = speed
			}
		}
	}
	return top, nil
}

// peakMeeting returns the floor of a number within 1 of where z stops rising, or 0 if that
// is in the first two meetings.
func (m *Motion) peakMeeting(ctx context.Context) (j *big.Int, err error) {
	j = new(big.Int)
	if m.fate.short != nil {
		return j, nil
	}
	start := precision(m.fate.levels + 32)
	err = refine(ctx, start+m.fate.bits, arcProducts(float64(start)), func(bits precision) (bool, error) {
		l := m.system.laws(bits, false)
		v := l.velocities(m.system)
		// z = (toLight − 1)(a − b) − b, and 2(M − 1) = −(2 − T) − B, where B² = Δ.
		closing, heavy, k := l.meeting(v), l.heavy(v), l.sub(l.toLight, l.blockDen)
		z := sequence{l.sub(l.mul(k, closing.y), l.mul(l.blockDen, heavy.y)), l.sub(l.mul(k, closing.m), l.mul(l.blockDen, heavy.m))}
		rise := sequence{l.add(l.mul(l.short, z.y), z.m), l.add(l.mul(l.short, z.m), l.mul(l.disc, z.y))}.neg()
		for _, x := range []rational.Enclosure{z.y, rise.y} {
			if sign, ok := x.Sign(); sign <= 0 || l.singular() {
				return ok, nil
			}
		}
		pairs, _, err := l.crossing(ctx, rise, bits-m.fate.bits)
		j = pairs.Estimate()
		return l.sub(pairs, pairs).Exponent() <= 0, err
	})
	return j, err
}

// Margin is [Margin] to so many digits, which must not be 0. It returns false if π/θ
// does not decide the count: if energy is lost, or the light block does not start at rest.
func (m *Motion) Margin(ctx context.Context, digits int) (x rational.Number, ok bool, err error) {
	if err := checkDigits(m.system, digits, 1); err != nil || !m.system.countsAsTextbook() {
		return x, false, err
	}
	x, err = margin(ctx, m.system, digits)
	return x, err == nil, err
}

// Invariant returns |LightX·HeavyV − HeavyX·LightV| from collision n until the next. Each
// collision multiplies it by its restitution. It costs what [Motion.After] does.
func (m *Motion) Invariant(ctx context.Context, n *big.Int, digits int) (x rational.Number, err error) {
	if err := m.checkRange(n, n, digits); err != nil {
		return x, err
	} else if m.system.Elastic() { // it could be a tie at every collision, which is cheap to settle at the start
		n = new(big.Int)
	}
	c := m.newCursor(n, new(big.Rat), digits)
	err = c.decide(ctx, n, func(on *course) bool { return c.set(&x, on.l, c.mul(on.den, c.scale), on.lTens) })
	return magnitude(x), err
}

func magnitude(x rational.Number) rational.Number {
	if x.Sign() < 0 {
		return x.Neg()
	}
	return x
}
