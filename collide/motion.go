package collide

import (
	"context"
	"iter"
	"math"
	"math/big"
	"runtime"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/rational"
)

// A Kind says what the light block hit.
type Kind string

// The odd collisions are between the blocks, and the even ones with the wall.
const (
	Block Kind = "block"
	Wall  Kind = "wall"
)

// A State is where the blocks are and how they move. The blocks are points,
// the wall is at 0, and positive is away from it.
type State struct {
	Collision      *big.Int // how many there have been, one at this very time included
	Kind           Kind     // of the latest collision, and empty before the first
	Time           rational.Number
	LightX, HeavyX rational.Number
	LightV, HeavyV rational.Number
}

// A Motion is a system set going from given places. It gives the state at any
// collision or time, at a cost that grows with the logarithm of the count.
//
// Its methods take the significant digits wanted. Each value is the true one
// correctly rounded, with ties to even, however small it is. Zero digits asks
// for exact fractions in lowest terms, whose length grows with each collision.
type Motion struct {
	system       System
	p, q, total  *big.Int // the incoming mass, the resting mass and their sum
	light, heavy *big.Rat // where the blocks start
	count        *big.Int
}

// NewMotion places the resting block at light and the incoming one at heavy,
// where 0 < light < heavy. It counts the collisions in the [Leap] mode, and
// costs what that does.
func NewMotion(ctx context.Context, s System, light, heavy *big.Rat, progress Progress) (*Motion, error) {
	switch {
	case light == nil || heavy == nil:
		return nil, invalid("a starting position is nil")
	case light.Sign() <= 0:
		return nil, invalid("the light block is at or behind the wall: it must start beyond 0")
	case heavy.Sign() <= 0:
		return nil, invalid("the heavy block is at or behind the wall: it must start beyond 0")
	case light.Cmp(heavy) >= 0:
		return nil, invalid("the blocks are out of order: the heavy block must start further from the wall than the light one")
	}
	count, err := Count(ctx, s, Method{Mode: Leap}, progress)
	if err != nil {
		return nil, err
	}
	m := &Motion{system: s, light: new(big.Rat).Set(light), heavy: new(big.Rat).Set(heavy), count: count}
	m.p, m.q = s.Ratio()
	m.total = new(big.Int).Add(m.p, m.q)
	return m, nil
}

// Count returns the number of collisions in all.
func (m *Motion) Count() *big.Int { return new(big.Int).Set(m.count) }

// ClosestApproach returns the time at the middle of the burst of collisions,
// when N²·HeavyX² + LightX² is least. It is when the heavy block would have
// reached the wall unhindered.
func (m *Motion) ClosestApproach() *big.Rat { return new(big.Rat).Set(m.heavy) }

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
		if state, err := c.after(ctx, n); !yield(state, err) || err != nil {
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

// At returns the state at time t ≥ 0. It costs about three times what
// [Motion.After] does for the same collision.
func (m *Motion) At(ctx context.Context, t *big.Rat, digits int) (State, error) {
	n, c, err := m.locate(ctx, t, max(digits, 1))
	if err != nil {
		return State{}, err
	}
	if err := m.checkRange(n, n, digits); err != nil {
		return State{}, err
	}
	if digits == 0 {
		c = m.newCursor(n, t, digits)
	}
	return c.at(ctx, n)
}

// CountAt returns the number of collisions by time t ≥ 0, one at that very time
// included. It costs no more than [Motion.At] does for one digit.
func (m *Motion) CountAt(ctx context.Context, t *big.Rat) (*big.Int, error) {
	n, _, err := m.locate(ctx, t, 1)
	return n, err
}

// locate returns the collisions by time t, and the cursor that counted them.
func (m *Motion) locate(ctx context.Context, t *big.Rat, digits int) (*big.Int, *cursor, error) {
	if t == nil || t.Sign() < 0 {
		return nil, nil, invalid("the time must not be negative: the motion starts at 0")
	}
	n, err := m.guessCollisions(ctx, t)
	if err != nil {
		return nil, nil, err
	}
	c := m.newCursor(n, t, min(digits, rational.MaxDigits))
	if err := c.settle(ctx, n); err != nil {
		return nil, nil, err
	}
	return n, c, nil
}

func (m *Motion) checkRange(from, to *big.Int, digits int) error {
	switch {
	case digits < 0 || digits > rational.MaxDigits:
		return invalid("the digits must be from 0 to %d", rational.MaxDigits)
	case from == nil || to == nil || from.Sign() < 0:
		return invalid("a collision's number must not be negative or nil")
	case from.Cmp(m.count) > 0 || to.Cmp(m.count) > 0:
		return invalid("that is past the last collision: there are %s", bigmul.Decimal(m.count))
	case from.Cmp(to) > 0:
		return invalid("the range of collisions runs backwards")
	case digits == 0:
		return gcdCost(m.exactBits(to)).Within(gcdCost(rational.MaxDigits * log2Of10))
	}
	return nil
}

// exactBits estimates the length of the exact velocities after collision n.
func (m *Motion) exactBits(n *big.Int) float64 {
	size, _ := n.Float64()
	return math.Ceil(size/2) * float64(m.total.BitLen())
}

// Cost estimates the work of [Motion.States]. It is 0 for an empty range.
func (m *Motion) Cost(from, to *big.Int, digits int) Cost {
	if from == nil || to == nil || from.Cmp(to) > 0 {
		return 0
	}
	rows, _ := new(big.Int).Sub(to, from).Float64()
	rows++
	places := float64(m.light.Num().BitLen() + m.light.Denom().BitLen() + m.heavy.Num().BitLen() + m.heavy.Denom().BitLen())
	if digits == 0 {
		// The work of a row grows as the square of its number.
		first, last := gcdCost(m.exactBits(from)+places), gcdCost(m.exactBits(to)+places)
		return Cost(rows * (1e-5 + 2*float64(first+last)))
	}
	bits := float64(startBits(to, digits))
	// Long decimals take many products to write, and a value far from 1 takes a
	// long power of ten.
	row := products(15+10*math.Log2(max(bits/256, 1)), bits) + products(12, m.system.ratioBits()+places)
	// Positions of many digits can put a value that near to a tie.
	return products(6*float64(from.BitLen()), bits+places) + buildCost(m.system) + Cost(rows)*row
}
