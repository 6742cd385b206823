package collide

import (
	"context"
	"math"
	"math/big"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/rational"
)

// The state at any collision, without those before it.
//
// In the coordinates (N·heavy_x, light_x) the two blocks are one billiard ball
// in a wedge of angle θ. Reflect the wedge at each collision instead of the
// ball, and the path is the straight line (−N·τ, l), where l and h are where
// the blocks start and τ = t − h. To fold it back after n collisions, turn it
// by 2jθ for j = ⌈n/2⌉, and reflect it if n is odd.
//
// With masses P and Q, the turn by 2θ is the complex number
// ((P − Q) + 2i√(PQ))/(P + Q). So its j-th power is (c + is√(PQ))/d for some
// integers c, s and d, and with σ = (−1)^n:
//
//	light_v = σ·sP/d        light_x = σ(sP·τ + c·l)/d
//	heavy_v = −c/d          heavy_x = (sQ·l − c·τ)/d
//
// Collision n is when light_x = 0 if n is even, and light_x = heavy_x if it is
// odd. Just after it that gap opens, at a speed u/d > 0:
//
//	wall:    u = sP         heavy_x = l·d/u        τ = −l·c/u
//	block:   u = sP − c     heavy_x = l·d/u        τ = −l(c + sQ)/u
//
// All of it is computed in enclosures, and an answer is given only when the
// whole enclosure agrees on it. Until then the precision doubles. An exact tie
// is never settled that way, so once the precision could hold c, s and d in
// full they are kept as integers, and nothing is rounded. Hence refining ends.

// A rotation is (c + is√(PQ))/d. Unless it is exact, d is 1.
type rotation struct{ c, s, d rational.Enclosure }

// exactly is a precision at which enclosures of integers are never rounded.
const exactly = math.MaxInt / 8

// A cursor holds the rotation for one j, and moves cheaply to the next.
type cursor struct {
	*Motion
	digits int
	time   *big.Rat

	// The masses, and l, h and τ as integers over one denominator w.
	p, q, l, h, tau, w rational.Enclosure

	wanted uint     // the precision that refining has come to
	bits   uint     // the precision in use: wanted, or exactly
	j      *big.Int // nil until the first seek
	step   rotation
	pq     rational.Enclosure
	rotation
	sP rational.Enclosure

	// The velocities are the same for both collisions of a j, but for σ.
	speed, heavyV rational.Number
	haveSpeeds    bool
}

// startBits allows for the error that n steps gather, and for as much again to
// cancel in the last few velocities.
func startBits(n *big.Int, digits int) uint {
	return uint(float64(digits)*log2Of10) + uint(2*n.BitLen()) + 32
}

// newCursor returns a cursor for collisions up to last, and for the time t.
func (m *Motion) newCursor(last *big.Int, t *big.Rat, digits int) *cursor {
	w := bigmul.Mul(bigmul.Mul(m.light.Denom(), m.heavy.Denom()), t.Denom())
	overW := func(x *big.Rat) rational.Enclosure {
		return integer(bigmul.Mul(x.Num(), bigmul.Quo(w, x.Denom())))
	}
	return &cursor{
		Motion: m, digits: digits, time: t, wanted: startBits(last, digits),
		p: integer(m.p), q: integer(m.q), w: integer(w),
		l: overW(m.light), h: overW(m.heavy), tau: overW(t).Sub(overW(m.heavy), exactly),
	}
}

// integer encloses n, and 1 as the unit that mul and set know.
func integer(n *big.Int) rational.Enclosure {
	if n.Cmp(one) == 0 {
		return unit
	}
	return rational.Exactly(n)
}

// mul skips a product by 1, which many are.
func (c *cursor) mul(x, y rational.Enclosure) rational.Enclosure {
	switch unit {
	case x:
		return y
	case y:
		return x
	}
	return x.Mul(y, c.bits)
}

func (c *cursor) add(x, y rational.Enclosure) rational.Enclosure { return x.Add(y, c.bits) }
func (c *cursor) sub(x, y rational.Enclosure) rational.Enclosure { return x.Sub(y, c.bits) }

func (c *cursor) compose(x, y rotation) rotation {
	return rotation{
		c: c.sub(c.mul(x.c, y.c), c.mul(c.mul(x.s, y.s), c.pq)),
		s: c.add(c.mul(x.c, y.s), c.mul(x.s, y.c)),
		d: c.mul(x.d, y.d),
	}
}

// seek finds the rotation for collision n at the precision wanted.
func (c *cursor) seek(ctx context.Context, n *big.Int) error {
	j := new(big.Int).Add(n, one)
	j.Rsh(j, 1)
	bits := c.wanted
	if c.digits == 0 || c.exactBits(n) <= float64(bits) {
		bits = exactly
	}
	if bits == c.bits && j.Cmp(c.j) == 0 {
		return nil
	}
	c.haveSpeeds = false
	if bits == c.bits && j.Cmp(c.j.Add(c.j, one)) == 0 {
		c.rotation = c.compose(c.rotation, c.step)
	} else {
		c.jump(ctx, j, bits)
	}
	c.sP = c.mul(c.s, c.p)
	return ctx.Err()
}

// jump finds the j-th power by repeated squaring.
func (c *cursor) jump(ctx context.Context, j *big.Int, bits uint) {
	c.j, c.bits = j, bits
	c.pq = c.mul(c.p, c.q)
	c.step = rotation{c.p.Sub(c.q, exactly), unit.Shift(1), rational.Exactly(c.total)}
	if bits != exactly {
		c.step = rotation{c.step.c.Quo(c.step.d, bits), c.step.s.Quo(c.step.d, bits), unit}
	}
	c.rotation = rotation{c: unit, d: unit}
	for i := j.BitLen() - 1; i >= 0 && ctx.Err() == nil; i-- {
		if c.rotation = c.compose(c.rotation, c.rotation); j.Bit(i) == 1 {
			c.rotation = c.compose(c.rotation, c.step)
		}
	}
}

// refine raises the precision until decide succeeds for collision n.
func (c *cursor) refine(ctx context.Context, n *big.Int, decide func() bool) error {
	for ; ; c.wanted *= 2 {
		if err := c.seek(ctx, n); err != nil || decide() {
			return err
		}
	}
}

// set makes *x the quotient to the digits wanted, if the enclosures decide it.
func (c *cursor) set(x *rational.Number, num, den rational.Enclosure) (ok bool) {
	if c.bits != exactly {
		if den != unit {
			num = num.Quo(den, c.bits)
		}
		*x, ok = num.Decimal(c.digits)
		return ok
	}
	top, _ := num.Floor()
	bottom, _ := den.Floor()
	if c.digits == 0 {
		*x = rational.FromRat(new(big.Rat).SetFrac(top, bottom))
		return true
	}
	*x = rational.FromFraction(top, bottom).Round(c.digits) // rounding needs no lowest terms
	return true
}

// setVelocities fills in all of the state after n collisions but time and place.
func (c *cursor) setVelocities(state *State, n *big.Int) bool {
	c.haveSpeeds = c.haveSpeeds || c.set(&c.speed, c.sP, c.d) && c.set(&c.heavyV, c.c.Neg(), c.d)
	*state = State{Collision: new(big.Int).Set(n), LightV: c.speed, HeavyV: c.heavyV}
	if n.Bit(0) == 1 {
		state.Kind, state.LightV = Block, c.speed.Neg()
	} else if n.Sign() > 0 {
		state.Kind = Wall
	}
	return c.haveSpeeds
}

// after returns the state just after collision n.
func (c *cursor) after(ctx context.Context, n *big.Int) (state State, err error) {
	if n.Sign() == 0 {
		return c.at(ctx, n)
	}
	err = c.refine(ctx, n, func() bool {
		u, early := c.sP, c.c
		if n.Bit(0) == 1 {
			u, early = c.sub(u, c.c), c.add(c.c, c.mul(c.s, c.q))
		}
		l := c.l
		if c.bits != exactly {
			l, u = l.Quo(u, c.bits), unit // one quotient serves both
		}
		den := c.mul(u, c.w)
		return c.setVelocities(&state, n) &&
			c.set(&state.HeavyX, c.mul(l, c.d), den) &&
			c.set(&state.Time, c.sub(c.mul(c.h, u), c.mul(l, early)), den)
	})
	if state.Kind == Block {
		state.LightX = state.HeavyX
	}
	return state, err
}

// places returns d·w times where the blocks would be at the cursor's time, if
// they kept to the course that they take after collision n.
func (c *cursor) places(n *big.Int) (light, heavy rational.Enclosure) {
	light = c.add(c.mul(c.sP, c.tau), c.mul(c.c, c.l))
	if n.Bit(0) == 1 {
		light = light.Neg()
	}
	return light, c.sub(c.mul(c.mul(c.s, c.q), c.l), c.mul(c.c, c.tau))
}

// at returns the state at the cursor's time, by which there have been n collisions.
func (c *cursor) at(ctx context.Context, n *big.Int) (state State, err error) {
	err = c.refine(ctx, n, func() bool {
		light, heavy := c.places(n)
		den := c.mul(c.d, c.w)
		return c.setVelocities(&state, n) && c.set(&state.LightX, light, den) && c.set(&state.HeavyX, heavy, den)
	})
	if state.Time = rational.FromRat(c.time); c.digits > 0 {
		state.Time = state.Time.Round(c.digits)
	}
	return state, err
}

// happened reports whether collision n has come by the cursor's time, which is
// when the gap that it opens is not negative.
func (c *cursor) happened(ctx context.Context, n *big.Int) (bool, error) {
	if n.Sign() == 0 || n.Cmp(c.count) > 0 {
		return n.Sign() == 0, nil
	}
	var sign int
	err := c.refine(ctx, n, func() (ok bool) {
		gap, heavy := c.places(n)
		if n.Bit(0) == 1 {
			gap = c.sub(heavy, gap)
		}
		sign, ok = gap.Sign()
		return ok
	})
	return sign >= 0, err
}

// settle walks n to the number of collisions by the cursor's time.
func (c *cursor) settle(ctx context.Context, n *big.Int) error {
	for ; ; n.Add(n, one) {
		if yes, err := c.happened(ctx, n); err != nil {
			return err
		} else if !yes {
			break
		}
	}
	for {
		if yes, err := c.happened(ctx, n.Sub(n, one)); err != nil || yes {
			return err
		}
	}
}

// guessCollisions estimates how many wedges the unfolded path has crossed by
// time t. That only tells settle where to start, and cannot change its answer.
func (m *Motion) guessCollisions(ctx context.Context, t *big.Rat) (*big.Int, error) {
	c := newClosedForm(m.system, new(piSource))
	pi, err := c.pi.get(ctx, c.bits)
	if err != nil {
		return nil, err
	}
	n, slope := c.n(c.bits), new(big.Rat).Sub(t, m.heavy)
	slope.Quo(slope, m.light)
	past, err := rational.Arctan(ctx, n.Mul(rational.Enclose(slope.Num(), slope.Denom(), c.bits), c.bits), c.bits)
	if err != nil {
		return nil, err
	}
	theta, err := rational.Arctan(ctx, unit.Quo(n, c.bits), c.bits)
	guess, _ := pi.Shift(-1).Add(past, c.bits).Quo(theta, c.bits).Mid().Int(nil)
	if guess.Cmp(m.count) > 0 {
		guess.Set(m.count)
	}
	return guess, err
}
