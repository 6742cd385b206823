package collide

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"math/big"
	"runtime"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/memory"
	"example.com/galperin/rational"
)

// A Kind says what the light block hit.
type Kind string

// Collisions between the blocks and with the wall alternate. [System.First] says
// which kind begins.
const (
	Block    Kind = "block"
	Wall     Kind = "wall"
	Collapse Kind = "collapse" // the limit of infinitely many, in a finite time
)

// A State is where the blocks are and how they move. The blocks are points,
// the wall is at 0, and positive is away from it.
//
// With losses a value can be as small as 1e-1000000000000. Look at its
// [rational.Number.Log10] before asking for its integers.
type State struct {
	Collision      *big.Int // how many there have been, one at this very time included; nil after a collapse
	Kind           Kind     // of the latest collision, and empty before the first
	InFlight       bool     // the time is neither the start's nor a collision's
	Time           rational.Number
	LightX, HeavyX rational.Number
	LightV, HeavyV rational.Number
	// Energy and Momentum are of both blocks, with a light block of mass 1.
	// They are 0 unless [Motion.WithEnergy] asked for them.
	Energy, Momentum rational.Number
}

// A Motion is a system set going. It gives the state at any collision or time,
// at a cost that grows with the logarithm of the count.
//
// Its methods take the significant digits wanted. Each value is the true one
// correctly rounded, with ties to even, however small it is. Zero digits asks
// for exact fractions in lowest terms, whose length grows with each collision.
// A state that would not fit the process's memory is refused.
type Motion struct {
	system     System
	fate       fate
	count      *big.Int // nil if endless
	pairBits   int      // by which a pair of collisions lengthens exact values
	withEnergy bool
}

// Start sets the system going. It counts the collisions in the [Leap] mode, and
// costs what that does.
func Start(ctx context.Context, s System, progress Progress) (*Motion, error) {
	if err := s.CheckRational(); err != nil {
		return nil, err
	}
	count, err := Count(ctx, s, Method{Mode: Leap}, progress)
	if err != nil && !errors.Is(err, ErrEndless) {
		return nil, err
	}
	f, err := s.fate(ctx)
	if err != nil {
		return nil, err
	}
	return &Motion{system: s, fate: f, count: count, pairBits: s.laws(guard, false).den.Exponent()}, nil
}

// WithEnergy returns the same motion, whose states have their energy and momentum too.
func (m *Motion) WithEnergy() *Motion {
	with := *m
	with.withEnergy = true
	return &with
}

// Count returns the number of collisions in all, which is nil if they are endless.
func (m *Motion) Count() *big.Int {
	if m.count == nil {
		return nil
	}
	return new(big.Int).Set(m.count)
}

// ClosestApproach returns the time at which N²·HeavyX² + LightX² would be least if
// nothing collided. Elastic collisions leave that sum as it is, so it is the middle of
// their burst. It may be negative, and is 0 if neither block moves.
func (m *Motion) ClosestApproach() *big.Rat {
	u := m.system.Setup()
	if u.LightV.Sign() == 0 && u.HeavyV.Sign() != 0 {
		return new(big.Rat).Quo(u.HeavyAt.Rat(), u.HeavyV.Neg().Rat())
	}
	l := m.system.laws(exactly, false)
	c := l.lines(m.system, new(big.Rat))
	dot := func(x, y vector) rational.Enclosure { return l.add(l.mul(l.q, x.a, y.a), l.mul(l.p, x.b, y.b)) }
	if isZero(dot(c.v, c.v)) {
		return new(big.Rat)
	}
	t, _ := l.round(dot(c.p, c.v), dot(c.v, c.v), nil, 0)
	return t.Rat()
}

// Last returns the state just after the last collision, at the start if there is none,
// or at the collapse. If the collisions take an infinite time, the error is [ErrEndless].
func (m *Motion) Last(ctx context.Context, digits int) (State, error) {
	if m.count != nil {
		return m.After(ctx, m.count, digits)
	}
	t, ok, err := CollapseTime(ctx, m.system, digits)
	if !ok {
		return State{}, cmp.Or(err, ErrEndless)
	}
	return State{Kind: Collapse, Time: t}, nil
}

// Turn returns the first collision after which the heavy block moves away from the
// wall, or nil if there is none. It costs no more than [Motion.At] does for one digit.
func (m *Motion) Turn(ctx context.Context) (*big.Int, error) {
	if m.count == nil { // the heavy block's velocity only rises, and tends to 0
		return nil, nil
	}
	n, _, err := m.search(ctx, notTurned, new(big.Rat), 1)
	if err != nil || n.Cmp(m.count) == 0 {
		return nil, err
	}
	return n.Add(n, one), nil
}

// After returns the state just after collision n, or at the start if n is 0.
func (m *Motion) After(ctx context.Context, n *big.Int, digits int) (state State, err error) {
	for state, err = range m.States(ctx, n, n, digits) {
	}
	return state, err
}

// States yields the state just after each collision of from..to, in constant
// memory unless they are exact. An error ends it.
func (m *Motion) States(ctx context.Context, from, to *big.Int, digits int) iter.Seq2[State, error] {
	return func(yield func(State, error) bool) {
		if err := m.checkRange(from, to, digits); err != nil {
			yield(State{}, err)
			return
		}
		if digits > 0 && startBits(to, digits) <= stretchBits && new(big.Int).Sub(to, from).Cmp(big.NewInt(stretchRows)) > 0 {
			m.inStretches(ctx, from, to, digits, yield)
		} else {
			m.inOrder(ctx, from, to, digits, yield)
		}
	}
}

func (m *Motion) inOrder(ctx context.Context, from, to *big.Int, digits int, yield func(State, error) bool) {
	c := m.newCursor(to, new(big.Rat), digits)
	for n := new(big.Int).Set(from); n.Cmp(to) <= 0; n.Add(n, one) {
		if state, err := c.collision(ctx, n); !yield(state, err) || err != nil {
			return
		}
	}
}

// Short states are found this many rows at a time, on every core.
const stretchRows, stretchBits = 256, 1024

// inStretches is inOrder with a few stretches computed ahead of the caller.
func (m *Motion) inStretches(ctx context.Context, from, to *big.Int, digits int, yield func(State, error) bool) {
	type stretch struct {
		states []State
		err    error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var ahead []chan stretch
	for next := from; len(ahead) > 0 || next.Cmp(to) <= 0; ahead = ahead[1:] {
		for len(ahead) <= min(runtime.GOMAXPROCS(0), 8) && next.Cmp(to) <= 0 {
			first, last, done := new(big.Int).Set(next), new(big.Int).Add(next, big.NewInt(stretchRows-1)), make(chan stretch, 1)
			if last.Cmp(to) > 0 {
				last.Set(to)
			}
			go func() {
				s := stretch{states: make([]State, 0, stretchRows)}
				m.inOrder(ctx, first, last, digits, func(state State, err error) bool {
					if s.err = err; err == nil {
						s.states = append(s.states, state)
					}
					return true
				})
				done <- s
			}()
			next, ahead = new(big.Int).Add(last, one), append(ahead, done)
		}
		s := <-ahead[0]
		for _, state := range s.states {
			if !yield(state, nil) {
				return
			}
		}
		if s.err != nil {
			yield(State{}, s.err)
			return
		}
	}
}

// At returns the state at time t ≥ 0. From a collapse on, that is [Motion.Last]. It
// costs about three times what [Motion.After] does for the same collision.
func (m *Motion) At(ctx context.Context, t *big.Rat, digits int) (State, error) {
	if err := checkDigits(m.system, digits, 0); err != nil {
		return State{}, err
	}
	n, c, err := m.locate(ctx, t, max(digits, 1))
	switch {
	case err != nil:
		return State{}, err
	case n == nil:
		return m.Last(ctx, digits)
	}
	if err := m.checkRange(n, n, digits); err != nil {
		return State{}, err
	}
	inFlight := t.Sign() > 0
	if n.Sign() > 0 {
		err = c.decide(ctx, n, func(on *course) bool {
			sign, ok := happened.excess(on).Sign()
			inFlight = sign < 0
			return ok
		})
	}
	if err != nil {
		return State{}, err
	}
	if digits == 0 {
		c = m.newCursor(n, t, digits)
	}
	state, err := c.atOrigin(ctx, n)
	state.InFlight = inFlight
	return state, err
}

// CountAt returns the number of collisions by time t ≥ 0, one at that very time
// included. It is nil from a collapse on. It costs no more than [Motion.At] does for
// one digit.
func (m *Motion) CountAt(ctx context.Context, t *big.Rat) (*big.Int, error) {
	n, _, err := m.locate(ctx, t, 1)
	return n, err
}

// locate returns the collisions by time t, and the cursor that counted them.
func (m *Motion) locate(ctx context.Context, t *big.Rat, digits int) (*big.Int, *cursor, error) {
	if t == nil || t.Sign() < 0 {
		return nil, nil, invalid("the time must not be negative: the motion starts at 0")
	}
	return m.search(ctx, happened, t, digits)
}

func (m *Motion) checkRange(from, to *big.Int, digits int) error {
	switch err := checkDigits(m.system, digits, 0); {
	case err != nil:
		return err
	case from == nil || to == nil || from.Sign() < 0:
		return invalid("a collision's number must not be negative or nil")
	case m.count != nil && (from.Cmp(m.count) > 0 || to.Cmp(m.count) > 0):
		return invalid("that is past the last collision: there are %s", bigmul.Decimal(m.count))
	case from.Cmp(to) > 0:
		return invalid("the range of collisions runs backwards")
	case digits == 0:
		bits := m.exactBits(to)
		return cmp.Or(gcdCost(bits).Within(gcdCost(rational.MaxDigits*log2Of10)), memory.Check(m.system.Memory(0)+exactMemory(bits)))
	}
	return nil
}

// exactBits estimates how much longer the exact velocities are after collision n
// than at the start.
func (m *Motion) exactBits(n *big.Int) float64 {
	size, _ := n.Float64()
	return math.Ceil(size/2) * float64(m.pairBits)
}

// Cost estimates the work of [Motion.States]. It is 0 for an empty range.
func (m *Motion) Cost(from, to *big.Int, digits int) Cost {
	if from == nil || to == nil || from.Cmp(to) > 0 {
		return 0
	}
	rows, _ := new(big.Int).Sub(to, from).Float64()
	rows++
	places := m.system.placeBits()
	if digits == 0 {
		if m.withEnergy {
			places += m.system.ratioBits()
		}
		// The work of a row grows as the square of its number.
		first, last := gcdCost(m.exactBits(from)+places), gcdCost(m.exactBits(to)+places)
		return products(12, m.system.ratioBits()) + Cost(rows*(1e-5+2*float64(first+last)))
	}
	bits := float64(startBits(to, digits))
	// Long decimals take many products to write, and a value far from 1 takes a
	// long power of ten.
	row := products(15+10*math.Log2(max(bits/256, 1)), bits) + products(12, m.system.ratioBits()+places)
	// Positions of many digits can put a value that near to a tie.
	return m.system.powerCost(from, bits+places) + buildCost(m.system) + Cost(rows)*row
}

// placeBits estimates the bits in the start's places and velocities.
func (s System) placeBits() float64 {
	u := s.Setup()
	return lengthBits(u.LightAt, u.HeavyAt, u.LightV, u.HeavyV)
}
