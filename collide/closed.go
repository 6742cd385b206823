package collide

import (
	"context"
	"math/big"
	"sync"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/bigmul/fork"
	"example.com/galperin/rational"
)

// guard is the bits carried below the units of a count. A first attempt fails
// to decide about once in 2^guard.
const guard = 64

var (
	one  = big.NewInt(1)
	unit = rational.Exactly(one)
)

// closedCost includes writing the count in decimal.
func closedCost(s System, _ Method) Cost {
	if s.Log10N() < -1 {
		s = System{value: rational.FromInt64(1)} // its size decides it, so it is never built
	}
	return piCost(s.log2N()) + givenPiCost(s)
}

func piCost(bits float64) Cost {
	if bits+guard <= shortPiBits {
		return 0 // it is found once for all
	}
	return products(40, bits)
}

// turnsCost is the cost of π/θ to that many bits. The arctangent's series gains
// twice the length of N with each term, and a long one is split.
func turnsCost(s System, bits float64) Cost {
	terms := min(bits/(2*s.log2N()+1), arcProducts(bits))
	return piCost(bits) + products(12+terms, bits)
}

// givenPiCost is the cost of a count and its digits, once π is known.
func givenPiCost(s System) Cost { return products(12, s.log2N()) + buildCost(s) }

func closedCount(ctx context.Context, s System, _ Method, progress Progress) (*big.Int, error) {
	return newClosedForm(s, &piSource{progress: progress.part(0, 0.95)}).count(ctx)
}

// A piSource keeps the finest π it has been asked for, to serve many systems.
type piSource struct {
	pi       rational.Enclosure
	bits     uint
	progress Progress
}

// Small systems come in long lists, so they share one short π.
const shortPiBits = 256

var shortPi = sync.OnceValues(func() (rational.Enclosure, error) {
	return rational.Pi(context.Background(), shortPiBits, nil)
})

func (p *piSource) get(ctx context.Context, bits uint) (rational.Enclosure, error) {
	if bits <= shortPiBits {
		return shortPi()
	}
	if bits > p.bits {
		pi, err := rational.Pi(ctx, bits, p.progress)
		if err != nil {
			return pi, err
		}
		p.pi, p.bits = pi, bits
	}
	return p.pi, ctx.Err()
}

// A closedForm answers questions about π/θ for one system.
type closedForm struct {
	system System
	n      root
	pi     *piSource
	bits   uint // where to start refining
	// estimated is the most precision that the cost allowed for.
	estimated uint
}

func newClosedForm(s System, pi *piSource) closedForm {
	bits := uint(s.log2N()) + guard
	return closedForm{system: s, n: s.root(), pi: pi, bits: bits, estimated: max(bits, shortPiBits)}
}

// piN encloses πN.
func (c closedForm) piN(ctx context.Context, bits uint) (rational.Enclosure, error) {
	if bits > max(c.pi.bits, longPiBits) {
		return c.longPiN(ctx, bits)
	}
	pi, err := c.pi.get(ctx, bits)
	return pi.Mul(c.n(bits), bits), err
}

// longPiBits is the length from which N is worth building on another core than π.
const longPiBits = 1 << 16

func (c closedForm) longPiN(ctx context.Context, bits uint) (pi rational.Enclosure, err error) {
	var n rational.Enclosure
	fork.Both(func() { pi, err = c.pi.get(ctx, bits) }, func() { n = c.n(bits) })
	return pi.Mul(n, bits), err
}

// turns encloses π/θ, the number of steps of θ in half a turn.
// Any precision above the estimated is charged to the budget.
func (c closedForm) turns(ctx context.Context, bits uint) (rational.Enclosure, error) {
	if bits > c.estimated {
		if err := chargeRetry(ctx, turnsCost(c.system, float64(bits))); err != nil {
			return rational.Enclosure{}, err
		}
	}
	pi, err := c.pi.get(ctx, bits)
	if err != nil {
		return pi, err
	}
	theta, err := rational.Arctan(ctx, unit.Quo(c.n(bits), bits), bits)
	return pi.Quo(theta, bits), err
}

// floorPiN returns ⌊πN⌋. As π is transcendental, πN is no integer, and refining ends.
func (c closedForm) floorPiN(ctx context.Context) (*big.Int, error) {
	for bits := c.bits; ; bits *= 2 {
		x, err := c.piN(ctx, bits)
		if n, ok := x.Floor(); ok || err != nil {
			return n, err
		}
	}
}

// count returns ⌈π/θ⌉ − 1.
//
// If π/θ is an integer, then cos 2θ = (R−1)/(R+1) is the rational cosine of a
// rational multiple of π, and by Niven's theorem R is 1/3, 1 or 3. Those are
// decided exactly. Anywhere else the count is ⌊π/θ⌋, and a narrow enough
// enclosure lies between two integers, so refining ends.
func (c closedForm) count(ctx context.Context) (*big.Int, error) {
	if count, ok := c.nearNiven(); ok {
		return big.NewInt(count), nil
	}
	// For x > 0, 3x/(3 + x²) < arctan x < x, as their derivatives show. So
	// πN < π/θ < πN + π/(3N), and π/θ is within 2/N of πN. For a large N that
	// nearly always decides, with one long product and no quotient.
	x, err := c.piN(ctx, c.bits)
	if err != nil {
		return nil, err
	}
	count, ok := x.Widen(unit.Quo(c.n(guard), guard).Shift(1), c.bits).Floor()
	for bits := c.bits; !ok; bits *= 2 {
		if x, err = c.turns(ctx, bits); err != nil {
			return nil, err
		}
		count, ok = x.Floor()
	}
	return count, nil
}

// nearNiven decides the count by exact comparison for the ratios around those
// where π/θ is an integer, however near they are. π/θ rises with R. It tends
// to 2 as R tends to 0, and is 3, 4 and 6 at R = 1/3, 1 and 3. It is 5 at
// R = 1 + 2/√5 > 3/2 and < 2, and 7 at a ratio above 4.
func (c closedForm) nearNiven() (count int64, ok bool) {
	// The estimate of log₁₀ N errs by far less than these bounds leave to spare.
	if size := c.system.Log10N(); size > 0.5 || size < -0.5 {
		return 2, size < 0
	}
	num, den := c.system.Ratio()
	atMost := func(p, q int64) bool { return compareFraction(num, den, p, q) <= 0 }
	switch {
	case atMost(1, 3):
		return 2, true
	case atMost(1, 1):
		return 3, true
	case atMost(3, 2):
		return 4, true
	case atMost(2, 1):
		return 0, false
	case atMost(3, 1):
		return 5, true
	}
	return 6, atMost(4, 1)
}

// compareFraction compares num/den with p/q.
func compareFraction(num, den *big.Int, p, q int64) int {
	return bigmul.Mul(num, big.NewInt(q)).Cmp(bigmul.Mul(den, big.NewInt(p)))
}
