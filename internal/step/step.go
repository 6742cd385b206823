// Package step follows the blocks collision by collision in a rounded
// [Arithmetic]. With a the light block's velocity and b the heavy one's, a run is
//
//	while a > b:
//	    a, b = step(a, b); count++
//	    if a < 0: a = −a; count++
//
// The step is a [Program], parsed from its text. Each of its operations is
// rounded once, so a run is the same on every machine. With too few bits it may
// stall, cycle or overflow: it does not end if a velocity stops being finite or
// its count passes 8⌈N⌉ + 16. Nothing here knows π or the true count.
package step

import (
	"context"
	"errors"
	"math"
	"math/big"

	"example.com/galperin/internal/bigmul"
)

// MaxN is the largest N whose cap on the count fits a uint64.
const MaxN = (math.MaxUint64 - 17) / 8

// ErrTooLong reports a system whose N is above MaxN.
var ErrTooLong = errors.New("too many collisions to count one by one")

// A System is a positive mass ratio and a start. None of its numbers need be
// within a format's range.
type System struct {
	Ratio, Light, Heavy Fraction
	// WallFirst says that the first collision is with the wall. If not, it is of
	// the blocks if Light > Heavy, and otherwise there is none. That collision is
	// made whatever the velocities round to.
	WallFirst bool
}

// Textbook returns the mass ratio num/den with the velocities 0 and −1.
func Textbook(num, den *big.Int) System {
	return System{Ratio: Fraction{num, den}, Light: whole(0), Heavy: whole(-1)}
}

// A Result is the state of a run.
type Result struct {
	Count        uint64     // collisions so far; the answer only if Ends
	Ends         bool       // the blocks have parted for good
	Light, Heavy *big.Float // velocities; nil unless both are finite
}

// A Stepper is a run that its caller advances.
type Stepper struct {
	state      *software
	engine     engine // nil if there is none
	count, cap uint64
	firstDue   bool // the first collision, which was decided exactly
	wallFirst  bool
}

// New starts a run. Its error is ErrTooLong or ErrZeroDivisor.
func (a Arithmetic) New(s System) (*Stepper, error) {
	n, ok := ceilRoot(s.Ratio)
	if !ok {
		return nil, ErrTooLong
	}
	state, err := newSoftware(a, s.Ratio, s.Light, s.Heavy)
	if err != nil {
		return nil, err
	}
	due := s.WallFirst || bigmul.Mul(s.Light.Num, s.Heavy.Den).Cmp(bigmul.Mul(s.Heavy.Num, s.Light.Den)) > 0
	return &Stepper{state: state, engine: a.newEngine(state), cap: countCap(n), firstDue: due && state.finite(), wallFirst: s.WallFirst}, nil
}

// Advance makes exactly n more collisions, of either kind, unless the run is
// over first. It reports whether there are more to make.
func (s *Stepper) Advance(n uint64) bool {
	end := s.count + min(n, s.cap+1-s.count)
	for s.count < end && s.more() {
		if s.engine != nil && !s.firstDue {
			if made := s.engine.advance(s.state, end-s.count); made > 0 {
				s.count += made
				continue
			}
		}
		s.state.collide(s.WallNext())
		s.count, s.firstDue = s.count+1, false
	}
	return s.more()
}

func (s *Stepper) more() bool { return s.firstDue || s.count <= s.cap && s.state.colliding() }

// WallNext reports whether the next collision, if one is due, is with the wall.
// In a rounded run the two kinds need not alternate.
func (s *Stepper) WallNext() bool {
	if s.firstDue {
		return s.wallFirst
	}
	return s.state.wallNext()
}

// State returns the run as it stands just after its latest collision.
func (s *Stepper) State() Result {
	if !s.state.finite() {
		return Result{Count: s.count}
	}
	return Result{s.count, s.count <= s.cap && !s.more(), s.state.value(0), s.state.value(1)}
}

// Run steps a system until the run is over, in constant memory. About once a
// millisecond it looks at ctx and calls progress, which may be nil, with the
// count so far. The error is ctx's or that of [Arithmetic.New].
func (a Arithmetic) Run(ctx context.Context, system System, progress func(collisions uint64)) (Result, error) {
	s, err := a.New(system)
	if err != nil {
		return Result{}, err
	}
	return s.run(ctx, a.stretch(), progress)
}

// stretch is about a millisecond of collisions.
func (a Arithmetic) stretch() uint64 { return uint64(1e-3/a.Seconds()) + 1 }

func (s *Stepper) run(ctx context.Context, stretch uint64, progress func(uint64)) (Result, error) {
	for ctx.Err() == nil {
		if !s.Advance(stretch) {
			return s.State(), nil
		}
		if progress != nil {
			progress(s.count)
		}
	}
	return Result{}, ctx.Err()
}

// countCap is the largest count of a run that ends, for ⌈N⌉ = n ≤ MaxN.
func countCap(n uint64) uint64 { return 8*n + 16 }

// ceilRoot returns ⌈√R⌉ if that is at most MaxN.
func ceilRoot(R Fraction) (n uint64, ok bool) {
	if R.Num.BitLen()-R.Den.BitLen() > 124 {
		return 0, false
	}
	// n² ≥ R exactly when n² > ⌈R⌉ − 1 = ⌊(num−1)/den⌋.
	z := new(big.Int).Sub(R.Num, one)
	n = z.Sqrt(z.Quo(z, R.Den)).Uint64() + 1
	return n, n <= MaxN
}
