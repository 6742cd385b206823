package scene

import (
	"math"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/internal/numtext"
)

// A clock shares out the seconds of a film among the times of an experiment,
// which it takes as offsets from t*, in the scene's Unit.
//
// The burst may be too brief for a float64 to tell it from t*, so time is measured
// by s, where t − t* = τ·sinh(s). That is linear in the burst and logarithmic on
// both sides of it. The seconds up to s are a sum of rising functions, each of
// which slows one part of the motion.
type clock struct {
	logN     float64 // −ln τ, or 0 if that is negative
	from, to float64 // the s of the first and the last frame

	approach, zoom, burst, wait float64 // the weights of the parts
}

// LongestFilm is a bound on [Scene.Seconds].
const LongestFilm = 30

// steadyTime is the time after t* that runs at its own pace, before a long wait is hurried.
const steadyTime = 3

// newClock runs to a little after the last collision that is shown.
func (s *Scene) newClock(last collide.State) clock {
	c := clock{logN: s.logSharpness() * math.Ln10}
	start, end := Over(s.Since(new(big.Rat)), s.Unit), Over(s.Offset(last), s.Unit)
	logEnd := math.Log(max(2, Float64(start)+3, 1.15*Float64(end)+0.7))
	if Float64(end) > 1e4 {
		logEnd = math.Log(1.15) + numtext.Log10(end)*math.Ln10
	}
	if c.from, c.to = c.place(start), c.asinh(logEnd); s.Collapses {
		c.to = 0.01
	}
	c.wait = min(steadyTime, 4/max(1, logEnd-math.Log(steadyTime)))
	if collisions, _ := s.Shown.Float64(); collisions > 4 {
		c.approach = min(0.25*c.logN, 0.7)
		c.zoom = min(max(0, c.logN-3)/3, 3)
		c.burst = min(collisions/(2*math.Pi), 8)
	}
	return c
}

// Seconds returns the running time that the motion needs.
func (s *Scene) Seconds() float64 { return max(4, s.clock.length()) }

func (c clock) length() float64 { return c.seconds(c.to) - c.seconds(c.from) }

// Time returns the time shown at a share of the film, from 0 to 1.
func (s *Scene) Time(share float64) *big.Rat {
	if share <= 0 {
		return new(big.Rat)
	}
	c := s.clock
	at := c.invert(c.seconds(c.from) + share*c.length())
	log2 := max(c.logOffset(at), -c.logN-50) / math.Ln2
	whole := math.Floor(log2)
	offset := big.NewFloat(math.Copysign(math.Exp2(log2-whole), at))
	return s.TimeAt(Times(offset.SetMantExp(offset, int(whole)), s.Unit))
}

// Share is the inverse of [Scene.Time]. It is from 0 to 1.
func (s *Scene) Share(t *big.Rat) float64 {
	c := s.clock
	at := c.place(Over(s.Since(t), s.Unit))
	return max(0, min((c.seconds(at)-c.seconds(c.from))/c.length(), 1))
}

// place returns the s of an offset.
func (c clock) place(offset *big.Float) float64 {
	return float64(offset.Sign()) * c.asinh(numtext.Log10(offset)*math.Ln10)
}

// asinh returns the s at which ln(t − t*) is the given number.
func (c clock) asinh(logOffset float64) float64 {
	if x := logOffset + c.logN; x < 30 {
		return math.Asinh(math.Exp(x))
	}
	return logOffset + c.logN + math.Ln2
}

// logOffset returns ln|t − t*|.
func (c clock) logOffset(s float64) float64 {
	s = math.Abs(s)
	return s - c.logN + math.Log(-math.Expm1(-2*s)/2)
}

// seconds returns the place in the film of s, counted from t*.
func (c clock) seconds(s float64) float64 {
	log := c.logOffset(s)
	steady := min(math.Exp(log), steadyTime)
	sum := steady +
		c.approach*math.Asinh(20*steady) + // the first and last 20 collisions, at 1/n from t*
		c.zoom*min(math.Abs(s)/c.asinh(math.Ln2), 1)/2 + // the powers of ten down to the burst
		c.burst*math.Atan(math.Sinh(math.Abs(s)))/math.Pi + // the collisions, at an even rate
		c.wait*max(0, log-math.Log(steadyTime)) // the wait for a late last one
	return math.Copysign(sum, s)
}

// invert finds the s at a place in the film, by bisection.
func (c clock) invert(seconds float64) float64 {
	low, high := c.from, c.to
	for range 100 {
		if middle := (low + high) / 2; c.seconds(middle) < seconds {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}
