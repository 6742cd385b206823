package step

import (
	"cmp"
	"math"
	"math/big"

	"example.com/galperin/internal/bigmul"
)

// A Simulator moves the blocks in time steps: it runs its Loop, frame after frame, until
// one of the endings of [running.after]. Its numbers are each rounded once, to nearest.
type Simulator struct {
	Arithmetic      // whose Program is that of collide()
	Exact      bool // in fractions, whatever the Arithmetic
	Loop       *Loop
	System
	BlockFirst bool // the true first collision is of the blocks

	LightAt, HeavyAt, LightWidth, HeavyWidth, Step Fraction

	UntilFault bool // stop soon after the first fault
	// Spend is told the nominal seconds of the work, about once a millisecond, and before
	// any one operation that is longer. Show, if not nil, is given the blocks just
	// after each collision. An error from either stops the run.
	Spend func(seconds float64) error
	Show  func(Snapshot) error
}

// A Fault is a way in which a run is seen to go wrong, without knowing the true count.
type Fault string

// The faults.
const (
	Repeat Fault = "repeat" // a collision of things that are already parting
	Order  Fault = "order"  // the first collision is not of the true kind
	Tunnel Fault = "tunnel" // the light block has passed through the heavy one
	Stall  Fault = "stall"  // a frame changed nothing
)

// A Value is a Float, or in an exact run a Rat. It has neither if it is not finite.
type Value struct {
	Float *big.Float
	Rat   *big.Rat
}

// A Snapshot is a run at some point in a frame.
type Snapshot struct {
	Frame, Count uint64
	Wall         bool     // the collision, if it is of one, is with the wall
	Values       [4]Value // a, b, x and X
}

// An Outcome is how far a run got.
type Outcome struct {
	Last  Snapshot
	Ends  bool
	Fault Fault    // the first, or ""
	Wrong Snapshot // just before the collision that was the Fault, or after its frame
}

// A machine holds the values of a loop.
type machine interface {
	// frames runs until the run is over.
	frames(r *running)
	value(v int) Value
}

// A running is what every machine keeps count of.
type running struct {
	*Simulator
	Outcome
	machine           machine
	frame, count, cap uint64
	unspent           float64
	over              bool
	err               error
}

// Run returns how far it got even if it was stopped. Its own errors are [ErrTooLong]
// and [ErrZeroDivisor].
func (s Simulator) Run() (Outcome, error) {
	m, err := s.newMachine()
	if err != nil {
		return Outcome{}, err
	}
	return s.runOn(m)
}

func (s Simulator) runOn(m machine) (Outcome, error) {
	n, ok := ceilRoot(s.Ratio)
	if !ok {
		return Outcome{}, ErrTooLong
	}
	r := &running{Simulator: &s, machine: m, cap: countCap(n)}
	m.frames(r)
	r.Last = r.snapshot(false)
	if r.err == nil {
		r.err = s.Spend(r.unspent)
	}
	return r.Outcome, r.err
}

func (s Simulator) newMachine() (machine, error) {
	if s.Exact {
		f, err := newFractions(s)
		return general{f}, err
	}
	f, err := newFloats(s)
	switch {
	case err != nil:
		return nil, err
	case !s.inHardware():
		return general{f}, nil
	case s.Format.is(Float32):
		return newHardware[float32](s, f), nil
	}
	return newHardware[float64](s, f), nil
}

func (s Simulator) inHardware() bool {
	return !s.Exact && s.Rounding == Nearest && (s.Format.is(Float32) || s.Format.is(Float64)) && s.fitsDoubles() && s.body().fitsDoubles()
}

// body is the arithmetic of the loop. Its random bits are not those of the step.
func (s Simulator) body() Arithmetic {
	return Arithmetic{s.Format, s.Rounding, mix(s.Seed), s.Loop.Program}
}

// start returns the first Vars of the loop.
func (s Simulator) start() []Fraction {
	return []Fraction{s.Light, s.Heavy, s.LightAt, s.HeavyAt, s.LightWidth, s.HeavyWidth, s.Step}
}

// Seconds is the nominal time of a run with so many frames and collisions.
func (s Simulator) Seconds(frames, collisions float64) float64 {
	commands := float64(len(s.Loop.code))
	if !s.Exact { // a position that takes longer than this to change its exponent has stalled
		frames = min(frames, collisions+math.Exp2(float64(s.Format.Bits)+2))
	}
	switch {
	case s.Exact: // The fractions grow by the ratio's length at every other collision, and half of the frames come first.
		bits := collisions / 2 * float64(max(s.Ratio.Num.BitLen(), s.Ratio.Den.BitLen()))
		return frames*commands*bigmul.GCDSeconds(0) + (frames/8*commands+collisions*2)*bigmul.GCDSeconds(bits)
	case s.inHardware():
		return frames*2*flightSeconds + collisions*commands*operationSeconds
	}
	return (frames*commands*2/3 + collisions*float64(len(s.Program.Ops))/4) * floatSeconds(s.Format)
}

func (r *running) snapshot(wall bool) Snapshot {
	s := Snapshot{Frame: r.frame, Count: r.count, Wall: wall}
	for v := range s.Values {
		s.Values[v] = r.machine.value(v)
	}
	return s
}

func (r *running) note(f Fault, wall bool) {
	if r.Fault == "" {
		r.Fault, r.Wrong = f, r.snapshot(wall)
	}
}

// colliding counts a collision that is about to be made. It is short enough to be inlined.
func (r *running) colliding(wall, parting bool) {
	if parting || r.count == 0 {
		r.examine(wall, parting)
	}
	r.count++
}

func (r *running) examine(wall, parting bool) {
	if parting {
		r.note(Repeat, wall)
	} else if !(wall && r.WallFirst || !wall && r.BlockFirst) {
		r.note(Order, wall)
	}
}

func (r *running) collided(wall bool) {
	if r.Show != nil && r.err == nil {
		r.stop(r.Show(r.snapshot(wall)))
	}
}

// facts are what decides whether a run goes on after a frame.
type facts struct {
	quiet   bool // it had no collision
	parted  bool // 0 ≤ a ≤ b
	passed  bool // x > X + W and a ≥ 0
	changed bool
	finite  bool
}

// after ends a frame.
func (r *running) after(f facts) {
	switch {
	case f.quiet && f.parted:
		r.Ends = true
	case f.quiet && f.passed:
		r.note(Tunnel, false)
		r.Ends = true
	case f.quiet && !f.changed:
		r.note(Stall, false)
	case r.count > r.cap || !f.finite || r.UntilFault && r.Fault != "":
	default:
		return
	}
	r.over = true
}

// work adds to what is to be spent.
func (r *running) work(seconds float64) {
	if r.unspent += seconds; r.unspent > 1e-3 {
		r.stop(r.Spend(r.unspent))
		r.unspent = 0
	}
}

func (r *running) stop(err error) {
	if err != nil {
		r.over, r.err = true, cmp.Or(r.err, err)
	}
}
