package collide

import (
	"cmp"
	"context"
	"math"
	"math/big"

	"example.com/galperin/rational"
)

// The closed form of any experiment.
//
// A sequence c·y − σ·m is 0 where σ/c = y/m. Define
//
//	arc(y, m) =  the angle of the point (m, y√−Δ)     if Δ < 0
//	             y/m                                  if Δ = 0
//	             ln((m + y√Δ)/(m − y√Δ))              if Δ > 0
//
// Arcs add when powers of the pair map multiply, and the map's own is φ = arc(1, T).
// So the sequence first reaches 0 at j = arc(y, m)/φ, taken as a real number, and
// has the ceiling of that many positive terms. For the textbook's meetings, φ = 2θ.
// The closing speeds of the bounces are those of the meetings times M + e, so their
// arc is less by arc(1, T + 2e). The count is the sum of the two ceilings.
//
// If an enclosure of such a j will not leave an integer, the sign of that one term
// is found in exact integers. So a tie is decided, and refining ends.

// arc encloses arc(y, m), for a sequence with y > 0 that does not last.
func (l *laws) arc(ctx context.Context, s sequence, bits precision) (rational.Enclosure, error) {
	switch curve, _ := l.disc.Sign(); {
	case isZero(l.disc):
		return bits.quo(s.y, s.m), nil
	case curve < 0:
		return rational.Arctan2(ctx, bits.mul(s.y, bits.sqrt(l.disc.Neg())), s.m, uint(bits))
	}
	rise := l.mul(s.y, l.sqrt(l.disc))
	return rational.Log1p(ctx, bits.quo(rise.Shift(1), l.sub(s.m, rise)), uint(bits))
}

// crossing encloses the real j at which such a sequence first reaches 0, and φ.
func (l *laws) crossing(ctx context.Context, s sequence, bits precision) (j, phi rational.Enclosure, err error) {
	phi, phiErr := l.arc(ctx, sequence{unit, l.trace}, bits)
	arc, err := l.arc(ctx, s, bits)
	return bits.quo(arc, phi), phi, cmp.Or(phiErr, err)
}

// crossingCount is the closed mode for a setup that does not count as the textbook's.
func crossingCount(ctx context.Context, s System, _ Method, _ Progress) (*big.Int, error) {
	f, err := s.fate(ctx)
	if err != nil || f.endless || f.short != nil {
		return f.count(err)
	}
	count, start := new(big.Int), precision(f.levels+guard)
	err = refine(ctx, start+f.bits, arcProducts(float64(start)), func(bits precision) (bool, error) {
		l := s.laws(bits, false)
		v := l.velocities(s)
		meetings, phi, err := l.crossing(ctx, l.meeting(v), bits-f.bits)
		if err != nil {
			return false, err
		}
		fine := bits - f.bits - precision(f.levels) // the lag is below 1
		lag, err := l.arc(ctx, sequence{unit, l.add(l.trace, l.mul(l.rebound, l.wallDen).Shift(1))}, fine)
		blocks, blocksOK := l.ceiling(ctx, meetings, v, Block)
		walls, wallsOK := l.ceiling(ctx, l.sub(meetings, fine.quo(lag, phi)), v, Wall)
		if !blocksOK || !wallsOK {
			return false, err
		}
		count.Add(blocks, walls).Add(count, big.NewInt(s.lead()))
		return true, err
	})
	if err != nil {
		return nil, err
	}
	return count, nil
}

// count is the answer of a fate that is short or endless, or else err.
func (f fate) count(err error) (*big.Int, error) {
	switch {
	case err != nil:
		return nil, err
	case f.endless:
		return nil, ErrEndless
	}
	return new(big.Int).Set(f.short), nil
}

// ceiling returns ⌈j⌉, where j is the crossing of the closing speeds of that kind.
func (l *laws) ceiling(ctx context.Context, j rational.Enclosure, v vector, kind Kind) (*big.Int, bool) {
	if floor, ok := j.Neg().Floor(); ok {
		return floor.Neg(floor), true
	}
	nearest, ok := l.add(j, unit.Shift(-1)).Floor()
	if !ok || nearest.Sign() < 0 {
		return nil, false
	}
	closes, ok := l.closesExactly(ctx, v, nearest, kind)
	if closes {
		nearest.Add(nearest, one)
	}
	return nearest, ok
}

// arcProducts is how many products cost what the arcs of a count do.
func arcProducts(bits float64) float64 { return 16 * math.Log2(bits+2) }

// crossingCost includes writing the count in decimal.
func crossingCost(s System, _ Method) Cost {
	f := s.outlook()
	if f.endless || f.short != nil {
		return fateCost(f)
	}
	bits := float64(f.levels + guard)
	arcs := arcProducts(bits)
	if !s.Elastic() {
		arcs *= 2 // for the roots, and an angle that is not small
	}
	return fateCost(f) + products(arcs, bits) + products(30, bits+float64(f.bits))
}

func fateCost(f fate) Cost { return products(100, float64(f.bits)) }

// expected estimates the count of a run that ends, for a cost or a progress bar,
// and never for an answer or for when to stop.
func (s System) expected() float64 {
	f := s.outlook()
	switch {
	case s.countsAsTextbook():
		return 3.2*math.Pow(10, s.Log10N()) + 2
	case f.endless || f.short != nil:
		return 4
	case f.bits <= surveyBits && f.levels < 100:
		l := s.laws(f.bits+guard, false)
		j, _, _ := l.crossing(context.Background(), l.meeting(l.velocities(s)), 16)
		if pairs, _ := j.Mid().Float64(); j.Exponent() < 200 {
			return 2*pairs + 2
		}
	}
	return math.Exp2(float64(f.levels))
}
