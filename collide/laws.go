package collide

import (
	"example.com/galperin/rational"
)

// The laws of collision, as linear maps.
//
// With masses P and Q and restitutions e and w, a collision changes the velocities
// (a, b) of the light block and the heavy one like this:
//
//	block, y = a − b:    a′ = a − (1 + e)Py/(P + Q)    b′ = b + (1 + e)Qy/(P + Q) = a′ + ey
//	wall, z = −a:        a′ = wz                       b′ = b
//
// It happens just if its closing speed, y or z, is positive.
// A meeting and then a bounce make the pair map M. Its determinant is
// D = ew, and its trace is T = 1 + D − G, where G = (1 + e)(1 + w)Q/(P + Q). So
// B = T − 2M squares to the number Δ = T² − 4D, and
//
//	M^j = c − σB,    where ((T + √Δ)/2)^j = c + σ√Δ.
//
// Anything linear in the velocities, f(v), is therefore c·f(v) − σ·f(Bv) after j
// pairs. Δ is computed as (2 − T)² − 4G, in which nothing cancels when P is huge.

// A vector is a value for each block: their velocities, or what changes as those do.
type vector struct{ a, b rational.Enclosure }

// laws holds those maps at one precision. Each number is an integer, over the
// denominator named beside it.
type laws struct {
	ring                      // its Δ is over den²
	p, q                      rational.Enclosure
	blockDen, wallDen         rational.Enclosure
	toLight, toHeavy, rebound rational.Enclosure // (1 + e)P/(P + Q), (1 + e)Q/(P + Q) and e, over blockDen
	w                         rational.Enclosure // over wallDen
	den                       rational.Enclosure // blockDen·wallDen
	trace, short              rational.Enclosure // T and 2 − T, over den
}

// laws returns the system's laws. If divided, every denominator is 1, which is
// quicker to work with, but the numbers are then no integers, and never exact.
func (s System) laws(bits precision, divided bool) *laws {
	u, l := s.Setup(), &laws{ring: ring{precision: bits}}
	if l.p, l.q = l.fraction(s.value); s.isN {
		l.p, l.q = l.mul(l.p, l.p), l.mul(l.q, l.q)
	}
	e, eDen := exactly.fraction(u.Restitution)
	l.w, l.wallDen = exactly.fraction(u.WallRestitution)
	p, q, total := l.p, l.q, l.add(l.p, l.q)
	loss := exactly.sub(exactly.mul(eDen, l.wallDen), exactly.mul(e, l.w)) // 1 − D
	if divided {
		p, q, total, loss = l.quo(p, total), l.quo(q, total), unit, l.quo(loss, l.mul(eDen, l.wallDen))
		e, eDen, l.w, l.wallDen = l.quo(e, eDen), unit, l.quo(l.w, l.wallDen), unit
	}
	l.blockDen, l.rebound = l.mul(total, eDen), l.mul(total, e)
	both := l.add(eDen, e)
	l.toLight, l.toHeavy = l.mul(both, p), l.mul(both, q)

	g := l.mul(l.toHeavy, l.add(l.wallDen, l.w))
	l.den = l.mul(l.blockDen, l.wallDen)
	l.short = l.add(l.mul(loss, total), g)
	l.trace = l.sub(l.den.Shift(1), l.short)
	l.disc = l.sub(l.mul(l.short, l.short), l.mul(g, l.den).Shift(2))
	return l
}

// det returns D, over den.
func (l *laws) det() rational.Enclosure { return l.mul(l.rebound, l.w) }

// singular reports whether a restitution is 0.
func (l *laws) singular() bool { return isZero(l.rebound) || isZero(l.w) }

func isZero(x rational.Enclosure) bool {
	sign, ok := x.Sign()
	return ok && sign == 0
}

// collide applies one collision to v, and returns its closing speed too. The result is
// over blockDen or wallDen. The heavier block is found first, so that nothing cancels.
func (l *laws) collide(kind Kind, v vector) (_ vector, closing rational.Enclosure) {
	switch closing = l.closing(kind, v); {
	case kind == Wall:
		return vector{l.mul(closing, l.w), l.mul(v.b, l.wallDen)}, closing
	case l.p.Exponent() < l.q.Exponent():
		a := l.sub(l.mul(v.a, l.blockDen), l.mul(l.toLight, closing))
		return vector{a, l.add(a, l.mul(l.rebound, closing))}, closing
	}
	b := l.add(l.mul(v.b, l.blockDen), l.mul(l.toHeavy, closing))
	return vector{l.sub(b, l.mul(l.rebound, closing)), b}, closing
}

// closing returns the closing speed of a collision.
func (l *laws) closing(kind Kind, v vector) rational.Enclosure {
	if kind == Wall {
		return v.a.Neg()
	}
	return l.sub(v.a, v.b)
}

// meeting returns the sequence of closing(Block, M^j·v).
func (l *laws) meeting(v vector) sequence {
	y := l.closing(Block, v)
	return sequence{y, l.add(l.mul(l.short, y), l.mul(l.add(l.wallDen, l.w), l.blockDen, v.b).Shift(1))}
}

// heavy returns the sequence of the heavy block's part of M^j·v.
func (l *laws) heavy(v vector) sequence {
	return sequence{v.b, l.add(l.mul(l.short, v.b), l.mul(l.toHeavy, l.wallDen, l.closing(Block, v)).Shift(1)).Neg()}
}

// A sequence is c·y − σ·m, for j = 0, 1, …, with m over den.
type sequence struct{ y, m rational.Enclosure }

func (s sequence) neg() sequence { return sequence{s.y.Neg(), s.m.Neg()} }

// apply returns (c − σB)·v, without the surd's tens.
func (l *laws) apply(x surd, v vector) vector {
	at := func(s sequence) rational.Enclosure { return l.sub(l.mul(x.c, s.y), l.mul(x.sigma, s.m)) }
	b := at(l.heavy(v))
	return vector{l.add(at(l.meeting(v)), b), b}
}

// pair returns M, over den.
func (l *laws) pair() surd { return surd{c: l.trace.Shift(-1), sigma: unit.Shift(-1)} }

// vectorOf returns two numbers as integers over one denominator.
func (l *laws) vectorOf(light, heavy rational.Number) (v vector, den rational.Enclosure) {
	a, aDen := l.fraction(light)
	b, bDen := l.fraction(heavy)
	return vector{l.mul(a, bDen), l.mul(b, aDen)}, l.mul(aDen, bDen)
}

// velocities returns a positive multiple of those with which the blocks first meet.
func (l *laws) velocities(s System) vector {
	u := s.Setup()
	v, _ := l.vectorOf(u.LightV, u.HeavyV)
	if s.First() == Wall {
		v, _ = l.collide(Wall, v)
	}
	return v
}
