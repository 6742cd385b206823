// Package scene decides how one experiment is shown, for the figures, the
// animation and the explorer: when its burst of collisions is, how time slows
// through that, and where a state is drawn. It draws nothing, and nothing here is
// certified. The states themselves come from [collide.Motion].
//
// In the coordinates (N·HeavyX, LightX) the blocks are one point, which bounces
// like a ray of light in a wedge of angle θ = arctan(1/N). Mirrored at each
// elastic bounce, its path is a straight line. That passes nearest to the corner
// at a time t*, and half of its collisions come within a time τ of t*, where τ is
// that least distance over the speed. In the textbook experiment t* is 2 and τ is
// 1/N. With losses, the times of a few collisions take the place of these formulas.
package scene

import (
	"context"
	"math"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// A Scene is a motion with the scales that it is shown at.
type Scene struct {
	System collide.System
	Motion *collide.Motion
	N      *big.Float // rounded
	Theta  float64    // 0 if it underflows

	// Count is nil if the collisions are endless. Shown is the count, or the
	// collision after which the rest are not worth drawing.
	Count, Shown *big.Int

	// Stops says that after Shown the blocks seem to be at rest at the wall.
	// Collapses says that they truly come to rest there, at the time Focus.
	Stops, Collapses bool

	Focus *big.Rat   // t*, which may be before the start
	Burst *big.Float // τ
	Unit  *big.Float // the time over which the picture changes, outside the burst
	Speed *big.Float // √(R·HeavyV² + LightV²) at the start

	// Digits is how many a time needs, to be placed within the burst.
	Digits int

	clock    clock
	leastLog float64 // of a value that any magnification could show
}

// Few is the most collisions that can be followed one by one.
const Few = 12

// setupDigits returns the length of the longest number in the start and the restitutions.
func setupDigits(s collide.System) (digits float64) {
	u := s.Setup()
	for _, x := range []rational.Number{u.LightV, u.HeavyV, u.LightAt, u.HeavyAt, u.Restitution, u.WallRestitution} {
		num, den := x.Size()
		digits = max(digits, num, den)
	}
	return digits
}

// BuildCost is the work of writing out an experiment's numbers, and scaling by them.
// A count that their sizes decide does none of that, but a picture does.
func BuildCost(s collide.System) collide.Cost {
	return collide.Cost(50 * bigmul.MulSeconds(max(math.Abs(s.Log10N()), setupDigits(s))*math.Log2(10)))
}

// JumpCost estimates the work of finding the state at one time, before the count is known.
// That is a search and a power of the pair map, which together cost little more than a leap.
// A long number in the setup lengthens the times, as much as it would as a mass ratio.
func JumpCost(s collide.System) collide.Cost {
	ratio, err := rational.FromInt64(10).Pow(int64(setupDigits(s)))
	if err != nil {
		return collide.Cost(math.Inf(1))
	}
	alike, _ := collide.FromRatio(ratio)
	leap, leaps := collide.Method{Mode: collide.Leap}, collide.Cost(1.5)
	if !s.Elastic() {
		leaps = 4 // the scale takes powers of its own
	}
	return leaps*max(leap.Cost(s), leap.Cost(alike)) + BuildCost(s)/50
}

// New takes the motion that [collide.Start] gives for the system. It costs up to
// four jumps to a collision.
func New(ctx context.Context, system collide.System, motion *collide.Motion) (*Scene, error) {
	if err := memory.Check(system.Memory(1)); err != nil {
		return nil, err
	}
	s := &Scene{System: system, Motion: motion, Count: motion.Count(), Shown: motion.Count()}
	s.N = Quotient(system.Ratio())
	s.N.Sqrt(s.N)
	s.Theta = math.Atan2(1, Float64(s.N))
	s.aimAtStraightPath()
	if !system.Elastic() {
		if err := s.aimAtCollisions(ctx); err != nil {
			return nil, err
		}
	}
	s.leastLog = -1000 - 4*float64(s.Digits) - math.Abs(system.Log10N()) - math.Abs(numtext.Log10(s.Unit)) + min(0, system.Setup().HeavyAt.Log10())
	last, err := motion.After(ctx, s.Shown, s.Digits)
	if err != nil {
		return nil, err
	}
	s.clock = s.newClock(last)
	return s, nil
}

// aimAtStraightPath sets the scales that the start would have without losses.
func (s *Scene) aimAtStraightPath() {
	start := s.System.Setup()
	heavy, light := Times(s.N, Quotient(start.HeavyV.Fraction())), Quotient(start.LightV.Fraction())
	squared := new(big.Float).Add(Times(heavy, heavy), Times(light, light))
	if s.Speed = new(big.Float).Sqrt(squared); squared.Sign() == 0 {
		s.aim(new(big.Rat), big.NewFloat(1))
		return
	}
	product := func(x, y rational.Number) *big.Rat { return new(big.Rat).Mul(x.Rat(), y.Rat()) }
	turning := new(big.Rat).Sub(product(start.LightAt, start.HeavyV), product(start.HeavyAt, start.LightV))
	burst := Over(Times(s.N, rounded(turning.Abs(turning))), squared)
	if focus := s.Motion.ClosestApproach(); burst.Sign() > 0 {
		s.aim(focus, burst)
	} else { // the point flies straight out of the corner
		s.aim(focus, rounded(new(big.Rat).Abs(focus)))
	}
}

func (s *Scene) aim(focus *big.Rat, burst *big.Float) {
	s.Focus, s.Burst, s.Unit = focus, burst, burst
	if s.System.Log10N() < 0 { // then τ is the wait for the last collision
		s.Unit = Times(burst, s.N)
	}
	if half := Times(rounded(new(big.Rat).Abs(focus)), big.NewFloat(0.5)); half.Cmp(s.Unit) > 0 {
		s.Unit = half
	}
	s.Digits = 17 + int(s.logSharpness())
}

// logSharpness is log₁₀ of how much briefer the burst is than the rest, or 0.
func (s *Scene) logSharpness() float64 { return max(0, numtext.Log10(Over(s.Unit, s.Burst))) }

// Since returns a time as an offset from t*.
func (s *Scene) Since(t *big.Rat) *big.Float { return rounded(new(big.Rat).Sub(t, s.Focus)) }

// Offset returns the time of a state since t*.
func (s *Scene) Offset(state collide.State) *big.Float { return s.Since(state.Time.Rat()) }

// TimeAt returns the time t* + offset, or the start if that is later.
func (s *Scene) TimeAt(offset *big.Float) *big.Rat {
	t, _ := offset.Rat(nil)
	if t.Add(t, s.Focus).Sign() < 0 {
		return new(big.Rat)
	}
	return t
}

// Float rounds a value of a state. With losses that may be too small to build, and is then 0.
func (s *Scene) Float(x rational.Number) *big.Float {
	if x.Log10() < s.leastLog {
		return new(big.Float)
	}
	return Quotient(x.Fraction())
}

// Quotient rounds num/den, whatever their lengths, to a little more than a float64 holds.
func Quotient(num, den *big.Int) *big.Float {
	return Over(new(big.Float).SetPrec(96).SetInt(num), new(big.Float).SetPrec(96).SetInt(den))
}

func rounded(x *big.Rat) *big.Float { return Quotient(x.Num(), x.Denom()) }

// Times, Over and Float64 scale a value before it has to fit a float64.
func Times(x, y *big.Float) *big.Float { return new(big.Float).Mul(x, y) }
func Over(x, y *big.Float) *big.Float  { return new(big.Float).Quo(x, y) }

func Float64(x *big.Float) float64 {
	f, _ := x.Float64()
	return f
}
