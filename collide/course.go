package collide

import (
	"context"
	"math/big"

	"example.com/galperin/rational"
)

// The state at any collision, without those before it.
//
// Between collisions each block keeps to a line, v·t − p. A collision changes the two
// v by a linear map, and since the gap that it closes is 0, it changes the two p by
// the same map. So a power of the pair map gives the lines after any collision, and
// so the places at any time. A collision's time is its gap at t = 0 over its closing
// speed. Where it happens could be read off the lines too, but by a difference that
// cancels. Instead, L = |x·b − X·a| is constant in flight, with x and X the places,
// and each collision multiplies it by its restitution. At a collision, X is L over
// the closing speed.
//
// All of it is computed in enclosures, and an answer is given only when the
// whole enclosure agrees on it. Until then the precision doubles. An exact tie
// is never settled that way, so once the precision could hold every integer in
// full they are kept, and nothing is rounded. Hence refining ends, but a tie at collision n
// can take about n bits. So can a late collision's time, if the collapse is at a tie. For
// a huge n, only a budget or a cancellation then stops it.

// A course is the lines after collision n. They are v and p over den, each times its
// own power of ten.
type course struct {
	n                   *big.Int
	v, p                vector
	l                   rational.Enclosure // L, over den and the cursor's scale
	den                 rational.Enclosure
	vTens, pTens, lTens *big.Int

	// Collision n itself, and the closing speed, gap and L just before it.
	kind                  Kind
	closing, gap, lBefore rational.Enclosure

	stepped bool // it comes from another course, and so has a wider enclosure
}

// A cursor holds the course after one collision, and moves cheaply to the next.
type cursor struct {
	*Motion
	digits int
	origin *big.Rat  // the time that it takes as t = 0
	wanted precision // what refining has come to

	*laws                            // at that precision, or exactly
	start         *course            // before any collision
	scale         rational.Enclosure // the start's den
	before, after *course            // the last two that were found

	last State // the latest rounded, from which the next may take its velocities
}

// startBits allows for the error that n steps gather, and for as much again to
// cancel in the last few velocities.
func startBits(n *big.Int, digits int) precision {
	return precision(float64(digits)*log2Of10) + precision(2*n.BitLen()) + 32
}

// newCursor returns a cursor for collisions up to last.
func (m *Motion) newCursor(last *big.Int, origin *big.Rat, digits int) *cursor {
	return &cursor{Motion: m, digits: digits, origin: origin, wanted: startBits(last, digits)}
}

// lines returns the course before any collision, in integers, with t counted from origin.
func (l *laws) lines(s System, origin *big.Rat) *course {
	u := s.Setup()
	v, vDen := l.vectorOf(u.LightV, u.HeavyV)
	p, pDen := l.vectorOf(u.LightAt, u.HeavyAt)
	t, tDen := l.fraction(rational.FromRat(origin))
	c := &course{n: new(big.Int), den: l.mul(vDen, pDen, tDen)}
	if c.l = l.mul(l.sub(l.mul(p.b, v.a), l.mul(p.a, v.b)), c.den, tDen); s.First() == Wall {
		c.l = c.l.Neg()
	}
	place := func(x, v rational.Enclosure) rational.Enclosure {
		return l.add(l.mul(x, vDen, tDen), l.mul(v, pDen, t)).Neg()
	}
	c.p, c.v = vector{place(p.a, v.a), place(p.b, v.b)}, vector{l.mul(v.a, pDen, tDen), l.mul(v.b, pDen, tDen)}
	return c
}

// step returns the course after the next collision.
func (l *laws) step(s System, from *course) *course {
	c := new(*from)
	c.n = new(big.Int).Add(c.n, one)
	c.kind = s.kind(c.n.Bit(0))
	c.v, c.closing = l.collide(c.kind, c.v)
	c.p, c.gap = l.collide(c.kind, c.p)
	c.lBefore = c.l
	if c.kind == Wall {
		c.l, c.den = l.mul(c.l, l.w), l.mul(c.den, l.wallDen)
	} else {
		c.l, c.den = l.mul(c.l, l.rebound), l.mul(c.den, l.blockDen)
	}
	return c
}

// led returns the course on which the blocks first meet.
func (l *laws) led(s System, start *course) *course {
	if s.First() == Wall {
		return l.step(s, start)
	}
	return start
}

// use makes the laws and the start those of the given precision.
func (c *cursor) use(bits precision) {
	if c.laws != nil && c.precision == bits {
		return
	}
	// With equal eigenvalues, even a late collision can be at a time of few digits.
	// Only integers can tell that it is.
	divided := bits != exactly && !c.fate.equalEigenvalues()
	c.laws, c.before, c.after = c.system.laws(bits, divided), nil, nil
	s := c.lines(c.system, c.origin)
	if divided {
		over := func(v vector) vector { return vector{c.quo(v.a, s.den), c.quo(v.b, s.den)} }
		s.v, s.p, s.l, s.den = over(s.v), over(s.p), c.quo(s.l, c.mul(s.den, s.den)), unit
		if isZero(c.sub(s.l, unit)) {
			s.l = unit
		}
	}
	c.start, c.scale = s, s.den
}

// seek returns the course after collision n, from the one before if that is at hand.
func (c *cursor) seek(ctx context.Context, n *big.Int) *course {
	switch {
	case c.before != nil && n.Cmp(c.before.n) == 0:
		return c.before
	case c.after != nil && n.Cmp(c.after.n) == 0:
		return c.after
	case c.after != nil:
		if next := c.step(c.system, c.after); next.n.Cmp(n) == 0 {
			next.stepped = true
			c.before, c.after = c.after, next
			return next
		}
	}
	return c.jump(ctx, n)
}

// jump finds the course after collision n from the start.
func (c *cursor) jump(ctx context.Context, n *big.Int) *course {
	to, pairs := c.start, new(big.Int).Sub(n, big.NewInt(c.system.lead()+1))
	if pairs.Rsh(pairs, 1).Sign() > 0 {
		to = c.leap(ctx, c.led(c.system, to), pairs)
	}
	for to.n.Cmp(n) < 0 {
		to = c.step(c.system, to)
	}
	c.before, c.after = nil, to
	return to
}

// leap applies j ≥ 1 pairs of collisions to a course without tens.
func (c *cursor) leap(ctx context.Context, from *course, j *big.Int) *course {
	var pairs, det surd
	var den rational.Enclosure
	if c.precision != exactly && c.fate.equalEigenvalues() {
		// M^j = g^(j−1)·(T − jB)/2, where g = T/2 is the eigenvalue, and D = g².
		twice := c.den.Shift(1)
		g := c.quo(c.trace, twice)
		size := c.raise(ctx, g, new(big.Int).Sub(j, one))
		pairs, den = surd{c.trace, rational.Exactly(j), size.tens}, c.quo(twice, size.c)
		det = surd{c: c.mul(size.c, g, c.trace), tens: sum(size.tens, size.tens)}
	} else {
		pairs, det, den = c.pairs(ctx, j), c.raise(ctx, c.det(), j), c.raise(ctx, c.den, j).c
	}
	to := &course{
		n: new(big.Int).Add(from.n, new(big.Int).Lsh(j, 1)), den: c.mul(from.den, den),
		v: c.apply(pairs, from.v), p: c.apply(pairs, from.p), l: c.mul(from.l, det.c),
		vTens: pairs.tens, pTens: pairs.tens, lTens: det.tens,
	}
	if c.precision != exactly && c.fate.eigenvector && !c.fate.equalEigenvalues() {
		// In c·v − σ·Bv all but the smaller eigenvalue's power would cancel.
		meetings := c.meeting(from.v)
		size := c.raise(ctx, c.sub(c.trace, c.quo(meetings.m, meetings.y)).Shift(-1), j)
		to.v, to.vTens = vector{c.mul(from.v.a, size.c), c.mul(from.v.b, size.c)}, size.tens
	}
	return to
}

// pairs returns M^j, over den^j. If j is long, the laws must be divided.
func (l *laws) pairs(ctx context.Context, j *big.Int) surd {
	if !l.isLong(j) {
		return l.bySquaring(ctx, l.pair(), j)
	}
	r := l.at(l.precision - precision(j.BitLen())) // as much as the power of a rounded T/2 keeps
	sigma := r.quo(unit, l.trace)
	if curve, _ := l.disc.Sign(); curve > 0 {
		// With ε = √Δ/T, the smaller eigenvalue's power is at most e^(−2jε) of the
		// larger's. If jε is above the precision, only the larger's is seen.
		root, bits := l.sqrt(l.disc), rational.Exactly(big.NewInt(int64(r.precision)))
		if sign, _ := r.sub(r.mul(rational.Exactly(j), root, sigma), bits).Sign(); sign > 0 {
			size := l.raise(ctx, l.add(l.trace, root).Shift(-1), j)
			half := size.c.Widen(size.c.Shift(-int(r.precision)), uint(r.precision)).Shift(-1)
			return surd{half, r.quo(half, root), size.tens}
		}
	}
	return r.times(r.power(ctx, sigma, j, nil), l.raise(ctx, l.trace.Shift(-1), j))
}

// powerCost is the cost of the powers that reach collision n, at that precision.
func (s System) powerCost(n *big.Int, bits float64) Cost {
	length := float64(n.BitLen())
	cost := products(powerProducts(length, bits-length), bits-length)
	if !s.Elastic() {
		return 4 * cost // an eigenvalue and the determinant are raised too
	}
	return cost
}

// raise returns x^j, where 0 ≤ x ≤ 1 if j is long. It loses about as many bits as j has.
func (p precision) raise(ctx context.Context, x rational.Enclosure, j *big.Int) surd {
	r := ring{p, unit}
	if x == unit {
		return surd{c: unit}
	} else if !p.isLong(j) || isZero(x) {
		return r.bySquaring(ctx, surd{c: x}, j)
	}
	// It is 1/e^y, where y = j·ln(1 + u). An error is a cancellation, which the caller sees.
	u := p.quo(p.sub(unit, x), x)
	log := rational.Enclosure{}.Widen(u, guard) // as 0 ≤ ln(1 + u) ≤ u
	if sign, _ := u.Sign(); sign > 0 {
		log, _ = rational.Log1p(ctx, u, uint(p))
	}
	y := p.mul(log, rational.Exactly(j))
	var tens *big.Int
	if y.Exponent() > 10 {
		ln10, _ := rational.Log1p(ctx, rational.Exactly(big.NewInt(9)), uint(p))
		tens = p.quo(y, ln10).Neg().Estimate()
		y = p.add(y, p.mul(ln10, rational.Exactly(tens)))
	}
	r.precision -= precision(j.BitLen())
	z := r.exp(ctx, y, nil)
	return surd{c: r.quo(unit, r.add(z.c, z.sigma)), tens: tens}
}

// decide raises the precision until an attempt succeeds on the course after collision n.
func (c *cursor) decide(ctx context.Context, n *big.Int, attempt func(*course) bool) error {
	return refine(ctx, c.wanted, 30, func(bits precision) (bool, error) {
		if bits > c.wanted {
			if err := chargeRetry(ctx, c.system.powerCost(n, float64(bits))); err != nil {
				return false, err
			}
		}
		if c.wanted = bits; c.digits == 0 || c.exactBits(n) <= float64(bits) {
			bits = exactly
		}
		c.use(bits)
		found := c.seek(ctx, n)
		ok := ctx.Err() == nil && attempt(found)
		if !ok && found.stepped {
			found = c.jump(ctx, n)
			ok = ctx.Err() == nil && attempt(found)
		}
		return ok, ctx.Err()
	})
}

// set makes *x num/den·10^tens to the digits wanted, if the enclosures decide it.
func (c *cursor) set(x *rational.Number, num, den rational.Enclosure, tens *big.Int) (ok bool) {
	*x, ok = c.round(num, den, tens, c.digits)
	return ok
}

// less returns x − y, where nil stands for 0.
func less(x, y *big.Int) *big.Int {
	if y == nil {
		return x
	}
	return sum(x, new(big.Int).Neg(y))
}

// setVelocities fills in all of the state on a course but time and place.
func (c *cursor) setVelocities(state *State, on *course) bool {
	*state = State{Collision: new(big.Int).Set(on.n), Kind: on.kind}
	if on.stepped && c.last.Kind == Block && on.kind == Wall && c.w == c.wallDen {
		state.LightV, state.HeavyV = c.last.LightV.Neg(), c.last.HeavyV
	} else if !c.set(&state.LightV, on.v.a, on.den, on.vTens) || !c.set(&state.HeavyV, on.v.b, on.den, on.vTens) {
		return false
	}
	if !c.withEnergy {
		return true
	}
	light, heavy, den := c.mul(c.q, on.v.a), c.mul(c.laws.p, on.v.b), c.mul(c.q, on.den)
	if !c.set(&state.Momentum, c.add(light, heavy), den, on.vTens) {
		return false
	}
	if c.system.Elastic() { // it could be a tie at every collision
		if state.Energy = c.last.Energy; c.last.Collision == nil {
			state.Energy = c.system.startEnergy(c.digits)
		}
		return true
	}
	twice := c.add(c.mul(light, on.v.a), c.mul(heavy, on.v.b))
	return c.set(&state.Energy, twice, c.mul(den, on.den).Shift(1), sum(on.vTens, on.vTens))
}

// startEnergy returns the kinetic energy at the start.
func (s System) startEnergy(digits int) rational.Number {
	l, u := s.laws(exactly, false), s.Setup()
	v, den := l.vectorOf(u.LightV, u.HeavyV)
	energy, _ := l.round(l.add(l.mul(l.q, v.a, v.a), l.mul(l.p, v.b, v.b)), l.mul(l.q, den, den).Shift(1), nil, digits)
	return energy
}

// collision returns the state just after collision n, for a cursor whose origin is 0.
// If it is asked for several, they must be in a row.
func (c *cursor) collision(ctx context.Context, n *big.Int) (state State, err error) {
	if n.Sign() == 0 {
		return c.atOrigin(ctx, n)
	}
	err = c.decide(ctx, n, func(on *course) bool {
		l, gap, closing := on.lBefore, on.gap, on.closing
		if l == unit && c.den == unit { // the usual case, in which one quotient serves both
			l = c.quo(l, closing)
			gap, closing = c.mul(gap, l), unit
		}
		return c.setVelocities(&state, on) &&
			c.set(&state.HeavyX, l, c.mul(c.scale, closing), less(on.lTens, on.vTens)) &&
			(c.set(&state.Time, gap, closing, less(on.pTens, on.vTens)) || c.setCollapse(ctx, &state.Time, n))
	})
	if state.Kind == Block {
		state.LightX = state.HeavyX
	}
	c.last = state
	return state, err
}

// setCollapse decides a tie in the time of a late collision if a restitution is 0.
// All but the first few are then at the collapse.
func (c *cursor) setCollapse(ctx context.Context, t *rational.Number, n *big.Int) (ok bool) {
	if c.singular() && n.Cmp(big.NewInt(4)) > 0 {
		*t, ok, _ = CollapseTime(ctx, c.system, c.digits)
	}
	return ok
}

// atOrigin returns the state at the cursor's origin, by which there have been n collisions.
func (c *cursor) atOrigin(ctx context.Context, n *big.Int) (state State, err error) {
	err = c.decide(ctx, n, func(on *course) bool {
		return c.setVelocities(&state, on) && c.set(&state.LightX, on.p.a.Neg(), on.den, on.pTens) && c.set(&state.HeavyX, on.p.b.Neg(), on.den, on.pTens)
	})
	if state.Time = rational.FromRat(c.origin); c.digits > 0 {
		state.Time = state.Time.Round(c.digits)
	}
	return state, err
}
