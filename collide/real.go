package collide

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// Masses whose ratio is irrational.
//
// θ = arctan(1/N) falls as N rises, so the textbook's count ⌈π/θ⌉ − 1 never falls, nor
// does ⌊πN⌋. If two fractions on either side of N have one answer, N has it too. They
// are narrowed until they do. That ends unless N is just where the answer changes,
// which no enclosure can show, so there is a limit on the digits tried.

// ErrUndecided is matched by the error for an irrational system that lies, as far as
// was tried, just where the count changes. The ratio 5 + 2√5 is one.
var ErrUndecided = errors.New("cannot be decided")

// tieBits are tried beyond what any N of that size could need but for a coincidence.
const tieBits = 1 << 13

// irrational is what a System has in place of its value. That stays 0, so whatever
// needs a fraction refuses the system.
type irrational struct {
	value rational.Real
	near  System // for costs, and the default precision
}

// FromRealN is [FromN] for an n that may be irrational. If its square is too, then only
// [Count] and [Check] take the system, and only with the textbook's setup.
func FromRealN(n rational.Real) (System, error) {
	if exact, ok := n.Exact(); ok {
		return FromN(exact)
	} else if err := positive("N", n); err != nil {
		return System{}, err
	}
	if square, err := n.Pow(2); err == nil {
		if exact, ok := square.Exact(); ok {
			return FromRatio(exact)
		}
	}
	return System{isN: true, irrational: &irrational{n, System{value: n.Near(17), isN: true}}}, nil
}

// FromRealRatio is [FromRealN] for the mass ratio.
func FromRealRatio(r rational.Real) (System, error) {
	if exact, ok := r.Exact(); ok {
		return FromRatio(exact)
	} else if err := positive("the mass ratio", r); err != nil {
		return System{}, err
	}
	return System{irrational: &irrational{r, System{value: r.Near(17)}}}, nil
}

// FromRealMasses is [FromRealN] for both masses.
func FromRealMasses(incoming, resting rational.Real) (System, error) {
	if err := positive("the incoming mass", incoming); err != nil {
		return System{}, err
	}
	if err := positive("the resting mass", resting); err != nil {
		return System{}, err
	}
	r, err := incoming.Quo(resting)
	if err != nil {
		return System{}, invalid("the ratio of these masses is %v", err)
	}
	return FromRealRatio(r)
}

// CheckRational returns nil if the mass ratio is a fraction, and otherwise an error that
// offers one near it.
func (s System) CheckRational() error {
	switch {
	case s.irrational != nil:
		return invalid("%v", s.irrational.value.Irrational())
	case s.value.Sign() == 0:
		return errNoSystem
	}
	return nil
}

// enclosingCost is that of two fractions of so many bits.
func (x *irrational) enclosingCost(bits float64) Cost {
	return products(enclosingProducts(x.value), bits)
}

func enclosingProducts(x rational.Real) float64 { return 50*float64(x.Parts()) + 40 }

// startBits makes the two fractions agree in their count, and in the format of a
// rounded mode, nearly always.
func (x *irrational) startBits(m Method) float64 {
	if m.Mode.Certified() {
		return x.near.log2N() + 32
	}
	return max(x.near.log2N(), float64(m.arithmeticFor(x.near).Format.Bits)) + 32
}

func irrationalCost(s System, m Method) Cost {
	return s.irrational.enclosingCost(s.irrational.startBits(m)) + 2*m.Cost(s.irrational.near)
}

func irrationalCount(ctx context.Context, s System, m Method, progress Progress) (*big.Int, error) {
	c, _ := m.Mode.counter()
	if m.Mode == Bigfloat {
		m.Bits = m.arithmeticFor(s).Format.Bits // or each fraction would choose its own
	}
	done := 0.0
	return s.decide(ctx, m, "the count", func(end System) (*big.Int, error) {
		done += 0.5
		return c.count(ctx, end, m, progress.part(done-0.5, done))
	})
}

// decide returns the answer for a system, if that never falls as the ratio rises. It asks
// only about fractions, in the given method. Each attempt after the first is charged.
func (s System) decide(ctx context.Context, m Method, name string, answer func(System) (*big.Int, error)) (*big.Int, error) {
	x := s.irrational
	if x == nil {
		return answer(s)
	}
	start := x.startBits(m)
	for bits := start; ; bits *= 4 {
		if bits > start {
			if err := chargeRetry(ctx, x.enclosingCost(bits)); err != nil {
				return nil, err
			}
		}
		low, high, err := x.value.Between(ctx, uint(bits))
		if err != nil {
			return nil, err
		}
		var answers [2]*big.Int
		texts := [2]string{string(DoesNotEnd), string(DoesNotEnd)}
		for i, end := range []System{{value: low, isN: s.isN}, {value: high, isN: s.isN}} {
			if bits > start {
				err = chargeRetry(ctx, m.Cost(end))
			}
			if err == nil {
				answers[i], err = answer(end)
			}
			if errors.Is(err, ErrDoesNotEnd) {
				answers[i], err = nil, nil
			} else if err != nil {
				return nil, err
			}
		}
		switch below, above := answers[0], answers[1]; {
		case below == nil && above == nil:
			return nil, ErrDoesNotEnd
		case below != nil && above != nil && below.Cmp(above) == 0:
			return below, nil
		case bits < 3*start+tieBits:
			continue
		}
		for i, n := range answers {
			if n != nil {
				texts[i] = numtext.Shorten(bigmul.Decimal(n))
			}
		}
		return nil, fmt.Errorf("%s for %v %w: it is %s just below that value and %s just above, with %.0f digits tried, so this may be an exact tie",
			name, s, ErrUndecided, texts[0], texts[1], bits/log2Of10)
	}
}
