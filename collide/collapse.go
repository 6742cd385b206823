package collide

import (
	"context"
	"math/big"
	"slices"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/memory"
	"example.com/galperin/rational"
)

// CollapseTime returns the time by which the blocks have collided infinitely often,
// and after which they rest at the wall. That is an inelastic collapse. It returns
// false if the run ends, or if its collisions take an infinite time. The digits are
// as for a [Motion], but the time is seldom rational: zero digits is then an error.
func CollapseTime(ctx context.Context, s System, digits int) (t rational.Number, ok bool, err error) {
	if err := checkDigitsAlone(s, digits, 0); err != nil {
		return t, false, err
	}
	f, err := s.fate(ctx)
	if err != nil || !f.endless || f.eigenvector {
		return t, false, err
	}
	// A meeting's time is its gap over its closing speed. Each is c·y − σ·m, and c/σ
	// tends to √Δ. The quotient can be a tie only if that root is an integer.
	err = refine(ctx, f.bits+startBits(one, digits), 60, func(bits precision) (_ bool, err error) {
		l := s.laws(bits, false)
		from := l.led(s, l.lines(s, new(big.Rat)))
		root := l.sqrt(l.disc)
		if disc, exact := exactInteger(l.disc); exact {
			if n := bigmul.Sqrt(disc); bigmul.Mul(n, n).Cmp(disc) == 0 {
				root = rational.Exactly(n)
			} else if digits == 0 {
				return false, invalid("the time of the collapse is irrational, so it has no exact fraction")
			}
		}
		limit := func(s sequence) rational.Enclosure { return l.sub(l.mul(s.y, root), s.m) }
		t, ok = l.round(limit(l.meeting(from.p)), limit(l.meeting(from.v)), nil, digits)
		return ok, nil
	})
	return t, ok, err
}

// checkDigits also refuses a state that does not fit the memory.
func checkDigits(s System, digits, least int) error {
	if err := checkDigitsAlone(s, digits, least); err != nil {
		return err
	}
	return memory.Check(s.Memory(digits))
}

// checkDigitsAlone is for work that never writes out the system's numbers.
func checkDigitsAlone(s System, digits, least int) error {
	switch {
	case s.value.Sign() == 0:
		return s.CheckRational()
	case digits < least || digits > rational.MaxDigits:
		return invalid("the digits must be from %d to %d", least, rational.MaxDigits)
	}
	return memory.Check(System{value: rational.FromInt64(1)}.Memory(digits))
}

// CriticalRestitution returns the restitution at and below which the system's masses
// can collide endlessly, as they then do from the textbook's start. (If a restitution
// is 0, they do so only below it.) The kinds say which restitution is varied: that of
// [Block] or of [Wall], with the other as the system has it, or both, kept equal. The
// result is 0 if no value above 0 is low enough, and 1 if all are. Its distance from 1
// is loss, which has as many significant digits.
func CriticalRestitution(ctx context.Context, s System, digits int, kinds ...Kind) (e, loss rational.Number, err error) {
	blocks, wall, u, whole := slices.Contains(kinds, Block), slices.Contains(kinds, Wall), s.Setup(), rational.FromInt64(1)
	if err := checkDigitsAlone(s, digits, 1); err != nil {
		return e, loss, err
	} else if !blocks && !wall {
		return e, loss, invalid("no restitution to vary: name Block, Wall or both")
	}
	other := u.WallRestitution
	if wall {
		other = u.Restitution
	}
	// With e = x² and w = y², T ≥ 2√D just if N(1 − xy) ≥ x + y.
	err = refine(ctx, startBits(one, digits)+guard, 40, func(p precision) (ok bool, _ error) {
		num, den := p.fraction(s.value)
		if s.isN {
			num, den = p.mul(num, num), p.mul(den, den)
		}
		n := p.sqrt(p.quo(num, den))
		var x, rest rational.Enclosure // and 1 − x, in which nothing cancels for a large N
		if blocks && wall {
			h := p.sqrt(p.add(unit, p.quo(num, den)))
			x, rest = p.quo(n, p.add(h, unit)), p.quo(p.add(unit, p.quo(unit, p.add(h, n))), p.add(h, unit))
		} else {
			// The ends are told by signs of integers. At x = 0 the condition is R ≥ w. At
			// x = 1 it is T ≥ 2y, where T = (R − 1 + Rw − w)/(R + 1).
			w, wDen := exactly.fraction(other)
			below, belowOK := p.sub(p.mul(num, wDen), p.mul(den, w)).Sign()
			trace, total := p.mul(p.sub(num, den), p.add(wDen, w)), p.add(num, den)
			turns, turnsOK := trace.Sign()
			all, allOK := p.sub(p.mul(trace, trace), p.mul(total, total, w, wDen).Shift(2)).Sign()
			switch {
			case belowOK && below <= 0:
				e, loss = rational.Number{}, whole
				return true, nil
			case turnsOK && turns >= 0 && allOK && all >= 0:
				e, loss = whole, rational.Number{}
				return true, nil
			}
			y := p.sqrt(p.quo(w, wDen))
			under, sumY := p.add(unit, p.mul(n, y)), p.add(unit, y)
			lessY := p.quo(exactly.sub(wDen, w), p.mul(wDen, sumY))
			x, rest = p.quo(p.sub(n, y), under), p.quo(p.sub(sumY, p.mul(n, lessY)), under)
		}
		if e, ok = p.roundTieUp(p.mul(x, x), digits); ok {
			loss, ok = p.roundTieUp(p.mul(rest, p.add(unit, x)), digits)
		}
		return ok, nil
	})
	return e, loss, err
}

// CollapseRestitution is [CriticalRestitution] of [Block] for the system's own start,
// which may need a lower one than the textbook's.
//
// If the blocks first meet with the velocities a and b, the run is endless just if the
// pair map has an eigenvalue of at least λ = 1 + (1 + w)b/(a − b). For λ ≤ 1 the
// characteristic polynomial at λ rises with e, and is 0 at
//
//	e = λ(R − w − λ(1 + R)) / (w(1 + R) − λ(wR − 1)).
//
// The other eigenvalue is then ew/λ. If that is the larger, or λ ≤ 0, the run is
// endless whenever the eigenvalues are real, as the textbook's is.
func CollapseRestitution(ctx context.Context, s System, digits int) (e, loss rational.Number, err error) {
	if err := checkDigitsAlone(s, digits, 1); err != nil {
		return e, loss, err
	}
	whole, asTextbook := rational.FromInt64(1), false
	err = refine(ctx, startBits(one, digits)+guard, 40, func(bits precision) (ok bool, _ error) {
		l := s.laws(bits, false)
		v, total := l.velocities(s), l.add(l.p, l.q)
		under := l.mul(l.wallDen, l.closing(Block, v))
		over := l.add(under, l.mul(l.add(l.wallDen, l.w), v.b)) // λ, over under
		num := l.mul(over, l.sub(l.mul(l.sub(l.mul(l.p, l.wallDen), l.mul(l.q, l.w)), under), l.mul(over, l.wallDen, total)))
		den := l.mul(under, l.sub(l.mul(l.w, total, under), l.mul(over, l.sub(l.mul(l.w, l.p), l.mul(l.q, l.wallDen)))))
		ok = true
		positive := func(x rational.Enclosure) bool {
			sign, known := x.Sign()
			ok = ok && known
			return sign > 0
		}
		switch asTextbook = false; {
		case !positive(under) || !positive(v.b.Neg()) || positive(over) && !positive(num):
			e, loss = rational.Number{}, whole
		case !positive(over) || positive(l.sub(l.mul(num, l.w, under, under), l.mul(over, over, den, l.wallDen))):
			asTextbook = true
		case !positive(l.sub(den, num)):
			e, loss = whole, rational.Number{}
		case ok:
			if e, ok = l.round(num, den, nil, digits); ok {
				loss, ok = l.round(l.sub(den, num), den, nil, digits)
			}
		}
		return ok, nil
	})
	if err == nil && asTextbook {
		return CriticalRestitution(ctx, s, digits, Block)
	}
	return e, loss, err
}

// roundTieUp rounds x > 0, or if that cannot be decided, a number a hair above x.
func (p precision) roundTieUp(x rational.Enclosure, digits int) (rational.Number, bool) {
	if rounded, ok := p.round(x, unit, nil, digits); ok {
		return rounded, true
	}
	return p.round(p.add(x, x.Shift(-int(startBits(one, digits)))), unit, nil, digits)
}
