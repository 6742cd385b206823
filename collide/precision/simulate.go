package precision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/step"
	"example.com/galperin/rational"
)

// A Loop is one frame of a simulator: one of the names below, or its body, such as
//
//	x += a*dt; X += b*dt; if x + w >= X { collide() }; if x <= 0 { bounce(); x = 0 }
//
// The language is that of a [collide.Recurrence], with if, else, comparisons, &&, ||, !,
// abs, min and max. The light block has the face nearest the wall at x, the width w and
// the velocity a, and the heavy one has X, W and b. collide() runs the recurrence, and
// bounce() negates a. Each counts one collision.
type Loop string

// The named loops, which [Loop.Text] spells out.
const (
	Crossing    Loop = "crossing"    // collides whenever the light block is past the heavy one's face
	Overlap     Loop = "overlap"     // collides only while the blocks overlap
	Clamped     Loop = "clamped"     // is Crossing, but puts the light block back on the wall
	Approaching Loop = "approaching" // is Crossing, but leaves alone what is already parting
)

// Loops lists the named loops, the default first.
func Loops() (loops []Loop) {
	for _, name := range step.LoopNames() {
		loops = append(loops, Loop(name))
	}
	return loops
}

// Name returns the loop's name, or the label that its body starts with, or "".
func (l Loop) Name() string {
	if parsed, err := step.ParseLoop(string(l)); err == nil {
		return parsed.Name
	}
	return ""
}

// Text returns the loop's body. It is empty if l is not valid.
func (l Loop) Text() string {
	if parsed, err := step.ParseLoop(string(l)); err == nil {
		return parsed.Text
	}
	return ""
}

// The settings of a [Simulation], beside those of its system and its method.
const (
	SettingStep       collide.Setting = "dt"
	SettingLoop       collide.Setting = "loop"
	SettingLightWidth collide.Setting = "light-width"
	SettingHeavyWidth collide.Setting = "heavy-width"
)

// A Simulation moves the blocks in time steps, as most programs do. It ends after a frame
// with no collision in which 0 ≤ a ≤ b, or in which x > X + W and a ≥ 0. It does not end
// if a frame changes nothing, a value stops being finite, or the count passes 8⌈N⌉ + 16.
type Simulation struct {
	System collide.System // elastic; its places are those of the faces nearest the wall
	Method collide.Method // a rounded mode or [collide.Rational]; no mode means [collide.Float64]
	Loop   Loop           // empty means [Crossing]
	Step   rational.Number

	LightWidth, HeavyWidth rational.Number
}

// A Fault is the first thing to go wrong in a simulation.
type Fault string

// The faults.
const (
	Repeat   = Fault(step.Repeat) // collide() while a ≤ b, or bounce() while a ≥ 0
	Order    = Fault(step.Order)  // the first collision is not of the true kind
	Tunnel   = Fault(step.Tunnel) // the light block has passed through the heavy one
	Stall    = Fault(step.Stall)  // a frame changed nothing
	Rounding = Fault("rounding")  // none of those happened, and yet the count is wrong
)

// An Outcome is the result of a simulation.
type Outcome struct {
	Count *big.Int // nil if the run does not end
	True  *big.Int // the certified count of [Simulation.Points]
	Fault Fault    // empty if nothing went wrong
	// Wrong is just before the collision that was the fault, or else after its frame.
	// It is zero for [Rounding], which has no frame.
	Wrong Frame
	Last  Frame
}

// A Frame is a simulation at some point within one pass of its loop.
type Frame struct {
	Number                         uint64       // from 1
	Collisions                     uint64       // so far
	Kind                           collide.Kind // if this is at a collision
	LightX, HeavyX, LightV, HeavyV Value
}

// A Value is a Float, or in the rational mode a Rat. It has neither if it is not finite.
type Value struct {
	Float *big.Float
	Rat   *big.Rat
}

func frameOf(s step.Snapshot, atCollision bool) Frame {
	f := Frame{s.Frame, s.Count, "", Value(s.Values[2]), Value(s.Values[3]), Value(s.Values[0]), Value(s.Values[1])}
	if atCollision {
		if f.Kind = collide.Block; s.Wall {
			f.Kind = collide.Wall
		}
	}
	return f
}

func (s Simulation) method() collide.Method {
	s.Method.Mode = cmp.Or(s.Method.Mode, collide.Float64)
	return withDefaultBits(s.Method, s.System)
}

func blame(setting collide.Setting, format string, args ...any) error {
	return &collide.SettingError{Settings: []collide.Setting{setting}, Err: fmt.Errorf(format, args...)}
}

// Points returns the system that the simulation stands for. Its blocks are points, at
// x and X − w.
func (s Simulation) Points() (collide.System, error) {
	u := s.System.Setup()
	if s.LightWidth.Sign() != 0 {
		u.HeavyAt = rational.FromRat(new(big.Rat).Sub(u.HeavyAt.Rat(), s.LightWidth.Rat()))
	}
	if u.LightAt.Cmp(u.HeavyAt) >= 0 {
		return collide.System{}, blame(SettingLightWidth, "the blocks start inside each other: the light block's position and width add up to the heavy block's position, or more")
	}
	return s.System.With(u)
}

// Validate returns an [collide.ErrInvalid] if the simulation cannot be run.
func (s Simulation) Validate() error {
	_, err := s.loop()
	return err
}

// loop checks everything, and builds no large number.
func (s Simulation) loop() (*step.Loop, error) {
	loop, err := step.ParseLoop(string(s.Loop))
	if err != nil {
		return nil, blame(SettingLoop, "%w", err)
	}
	m := s.method()
	switch err := cmp.Or(m.Validate(), s.System.CheckRational()); {
	case err != nil:
		return nil, err
	case m.Formula || m.Mode.Certified() && m.Mode != collide.Rational:
		return nil, blame(collide.SettingMode, "%s takes no steps: a loop runs in a rounded mode, or in rational", m.Name())
	case !s.System.Elastic():
		return nil, &collide.SettingError{Settings: []collide.Setting{collide.SettingRestitution, collide.SettingWallRestitution},
			Err: errors.New("a loop's collisions are elastic, so it takes no restitution below 1")}
	case s.Step.Sign() <= 0:
		return nil, blame(SettingStep, "the time step must be positive")
	case loop.Name == string(Overlap) && s.LightWidth.Sign() == 0 && s.HeavyWidth.Sign() == 0:
		return nil, blame(SettingLoop, "blocks with no width can never overlap: give --%s or --%s", SettingLightWidth, SettingHeavyWidth)
	}
	for i, x := range []rational.Number{s.Step, s.LightWidth, s.HeavyWidth} {
		setting := []collide.Setting{SettingStep, SettingLightWidth, SettingHeavyWidth}[i]
		if num, den := x.Size(); max(num, den) > 100_000 {
			return nil, blame(setting, "it is too long: the limit here is 100,000 digits")
		} else if x.Sign() < 0 {
			return nil, blame(setting, "a width must not be negative")
		}
	}
	if m.Mode != collide.Rational {
		if err := loop.CheckCasts(step.Of(m).Format); err != nil {
			return nil, blame(SettingLoop, "%w", err)
		}
	}
	_, err = s.Points()
	return loop, err
}

// simulator builds a simulation that is valid.
func (s Simulation) simulator(loop *step.Loop, points collide.System) step.Simulator {
	u, m := s.System.Setup(), s.method()
	built := step.Simulator{
		Exact: m.Mode == collide.Rational, Loop: loop, System: stepped(points), BlockFirst: points.First() == collide.Block,
		LightAt: fractionOf(u.LightAt), HeavyAt: fractionOf(u.HeavyAt),
		LightWidth: fractionOf(s.LightWidth), HeavyWidth: fractionOf(s.HeavyWidth), Step: fractionOf(s.Step),
	}
	if !built.Exact {
		built.Arithmetic = step.Of(m)
	}
	return built
}

// simulationCost is that of building a simulation.
const simulationCost collide.Cost = 3e-5

// Log10Time estimates log₁₀ of the time that the heavy block would take to reach the
// wall, at the greater of the two speeds. It is 0 if neither moves.
func (s Simulation) Log10Time() float64 {
	u := s.System.Setup()
	if u.LightV.Sign() == 0 && u.HeavyV.Sign() == 0 {
		return 0
	}
	return u.HeavyAt.Log10() - max(u.LightV.Log10(), u.HeavyV.Log10())
}

// Memory estimates the most bytes that a run takes. A loop has a number for
// nearly every letter of its text.
func (s Simulation) Memory() float64 {
	m := s.method()
	return m.Memory(s.System) + float64(len(s.Loop.Text()))*float64(m.Bits)/8
}

// Cost estimates the work of a usual run, which lasts a few times [Simulation.Log10Time].
// Where the last collision comes very late, [Simulation.Run] finds that out, and charges more.
func (s Simulation) Cost() collide.Cost {
	loop, err := s.loop()
	if err != nil {
		return refused
	}
	cost := s.method().Cost(s.System)
	if cost < 1e3 { // so that its numbers are short enough to build
		frames := 4 * math.Pow(10, s.Log10Time()-s.Step.Log10())
		cost = max(cost, collide.Cost(s.simulator(loop, s.System).Seconds(frames, math.Pi*math.Pow(10, s.System.Log10N()))))
	}
	return cost + simulationCost
}

// Run runs the simulation, in memory that does not grow with the frames. It gives show,
// which may be nil, the blocks just after each collision. The work is charged to the
// context's budget as it is done, and an error from there says how far the run got.
func (s Simulation) Run(ctx context.Context, progress collide.Progress, show func(Frame) error) (Outcome, error) {
	return s.run(ctx, progress, show, false)
}

func (s Simulation) run(ctx context.Context, progress collide.Progress, show func(Frame) error, untilFault bool) (o Outcome, err error) {
	loop, err := s.loop()
	if err != nil {
		return o, err
	}
	points, _ := s.Points()
	a := account{ctx: ctx, progress: progress, points: points, step: s.Step, paid: s.method().Cost(points) + simulationCost}
	if err := cmp.Or(collide.Charge(ctx, a.paid), memory.Check(s.Memory())); err != nil {
		return o, err
	}
	if o.True, err = collide.Count(ctx, points, collide.Method{}, nil); err != nil {
		return o, err
	}
	simulator := s.simulator(loop, points)
	simulator.UntilFault, simulator.Spend, a.seconds = untilFault, a.spend, simulator.Seconds
	if show != nil {
		simulator.Show = func(at step.Snapshot) error { return show(frameOf(at, true)) }
	}
	result, err := simulator.Run()
	o.Fault, o.Last = Fault(result.Fault), frameOf(result.Last, false)
	o.Wrong = frameOf(result.Wrong, o.Fault == Repeat || o.Fault == Order)
	switch _, overBudget := errors.AsType[*collide.BudgetError](err); {
	case overBudget:
		return o, fmt.Errorf("%w; %s", err, a.howFar(o))
	case errors.Is(err, step.ErrTooLong), errors.Is(err, step.ErrZeroDivisor):
		return o, fmt.Errorf("%w: %w at %v", collide.ErrInvalid, err, s.System)
	case err != nil:
		return o, err
	case result.Ends:
		o.Count = new(big.Int).SetUint64(result.Last.Count)
	}
	if o.Fault == "" && (o.Count == nil || o.Count.Cmp(o.True) != 0) {
		o.Fault = Rounding
	}
	return o, nil
}

// An account pays for a run. The true motion tells it what to expect, and never tells
// the run when to stop.
type account struct {
	ctx      context.Context
	progress collide.Progress
	points   collide.System
	step     rational.Number
	seconds  func(frames, collisions float64) float64

	spent, paid collide.Cost
	frames      float64      // until the true last collision
	expected    collide.Cost // or 0 until the frames are known
}

// spend lets a run go on for a moment, within which most end or go wrong. A longer one
// pays for all that is expected of it, and so is refused at once if that is too much.
func (a *account) spend(seconds float64) error {
	if a.spent += collide.Cost(seconds); a.spent > 0.02 && a.expected == 0 {
		if err := a.expect(); err != nil {
			return err
		}
	}
	if a.progress != nil && a.expected > 0 {
		a.progress(min(1, float64(a.spent/a.expected)))
	}
	if due := max(a.spent, a.expected) - a.paid; due > 0 {
		a.paid += due
		return cmp.Or(a.ctx.Err(), collide.Charge(a.ctx, due))
	}
	return a.ctx.Err()
}

func (a *account) expect() error {
	motion, err := collide.Start(a.ctx, a.points, nil)
	if err != nil {
		return err
	}
	last, err := motion.Last(a.ctx, 3)
	collisions, _ := motion.Count().Float64()
	a.frames = max(1, collisions/2, math.Pow(10, last.Time.Log10()-a.step.Log10()))
	a.expected = collide.Cost(a.seconds(a.frames, collisions))
	return err
}

func (a *account) howFar(o Outcome) string {
	text := fmt.Sprintf("the run got to frame %s, with a count of %d", numtext.Grouped(o.Last.Number), o.Last.Collisions)
	if o.Fault != "" {
		text += fmt.Sprintf(" and the fault %q in frame %s", o.Fault, numtext.Grouped(o.Wrong.Number))
	}
	if a.expected > 0 {
		text += fmt.Sprintf(", where the true motion takes about %.3g frames", a.frames)
	}
	return text
}
