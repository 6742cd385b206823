// Package step follows the blocks collision by collision in rounded
// arithmetic. With a the light block's velocity and b the heavy one's, a run is
//
//	a, b = 0, −1
//	while a > b:
//	    a, b = recurrence(a, b); count++
//	    if a < 0: a = −a; count++
//
// Every operation rounds to nearest even and none is fused, so a run is the
// same on every machine. With too few bits it may stall, cycle or overflow: it
// does not end if a velocity stops being finite or its count passes 8⌈N⌉ + 16.
// Nothing here knows π or the true count.
package step

import (
	"context"
	"errors"
	"math"
	"math/big"
)

// MaxN is the largest N whose cap on the count fits a uint64.
const MaxN = (math.MaxUint64 - 17) / 8

// ErrTooLong reports a system whose N is above MaxN.
var ErrTooLong = errors.New("too many collisions to count one by one")

// A Result is the state of a run.
type Result struct {
	Count        uint64     // collisions so far; the answer only if Ends
	Ends         bool       // the blocks have parted for good
	Light, Heavy *big.Float // velocities; nil unless both are finite
}

// blocks is a pair of velocities in some arithmetic.
type blocks interface {
	// collide makes n collisions, or as many as there are, and returns how many.
	collide(n uint64) uint64
	// colliding reports whether another collision is due.
	colliding() bool
	// velocities returns copies of a and b, or nils unless both are finite.
	velocities() (a, b *big.Float)
}

// A Stepper is a run that its caller advances.
type Stepper struct {
	blocks     blocks
	count, cap uint64
}

// New starts a run for the mass ratio num/den, which is positive, and need be
// neither reduced nor within the format's range. Its only error is ErrTooLong.
func New(f Format, rec Recurrence, num, den *big.Int) (*Stepper, error) {
	n, ok := ceilRoot(num, den)
	if !ok {
		return nil, ErrTooLong
	}
	return &Stepper{blocks: newBlocks(f, rec, num, den), cap: countCap(n)}, nil
}

func newBlocks(f Format, rec Recurrence, num, den *big.Int) blocks {
	switch f {
	case Float32:
		return newHardware(rec, roundedConstants[float32](rec, num, den))
	case Float64:
		return newHardware(rec, roundedConstants[float64](rec, num, den))
	}
	return newSoftware(f.Bits, rec, num, den)
}

// Advance makes exactly n more collisions, of either kind, unless the run is
// over first. It reports whether there are more to make.
func (s *Stepper) Advance(n uint64) bool {
	s.count += s.blocks.collide(min(n, s.cap+1-s.count))
	return s.count <= s.cap && s.blocks.colliding()
}

// State returns the run as it stands just after its latest collision.
func (s *Stepper) State() Result {
	a, b := s.blocks.velocities()
	ends := a != nil && s.count <= s.cap && !s.blocks.colliding()
	return Result{Count: s.count, Ends: ends, Light: a, Heavy: b}
}

// Run steps the mass ratio num/den until the run is over, in constant memory.
// About once a millisecond it looks at ctx and calls progress, which may be
// nil. The error is ctx's or ErrTooLong.
func Run(ctx context.Context, f Format, rec Recurrence, num, den *big.Int, progress func(collisions uint64)) (Result, error) {
	s, err := New(f, rec, num, den)
	if err != nil {
		return Result{}, err
	}
	return s.run(ctx, Seconds(f, rec), progress)
}

// run is Run for a stepper whose collisions take so many seconds each.
func (s *Stepper) run(ctx context.Context, seconds float64, progress func(uint64)) (Result, error) {
	stretch := uint64(1e-3/seconds) + 1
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

// ceilRoot returns ⌈√(num/den)⌉ if that is at most MaxN.
func ceilRoot(num, den *big.Int) (n uint64, ok bool) {
	if num.BitLen()-den.BitLen() > 124 {
		return 0, false
	}
	// n² ≥ R exactly when n² > ⌈R⌉ − 1 = ⌊(num−1)/den⌋.
	z := new(big.Int).Sub(num, big.NewInt(1))
	n = z.Sqrt(z.Quo(z, den)).Uint64() + 1
	return n, n <= MaxN
}
