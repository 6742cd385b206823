package plots

import (
	"cmp"
	"context"
	"math"
	"math/big"

	"example.com/galperin/internal/biglog"
)

// A shot is what one frame shows.
type shot struct {
	moment
	logSlowdown float64 // log₁₀ of the seconds of film for a unit of time
	blurred     bool    // the light block is too quick for the frames
}

// shots returns the frames of a film of so many seconds, or of as many as it needs.
func (m *motion) shots(ctx context.Context, seconds float64) ([]shot, error) {
	last, err := m.last(ctx, 1)
	if err != nil {
		return nil, err
	}
	c := newClock(m, last[0].Time.Log10()*math.Ln10)
	start, length := c.seconds(c.from), c.seconds(c.to)-c.seconds(c.from)
	frames := int(math.Round(framesPerSecond * cmp.Or(seconds, length)))
	m.taken, m.steps = 0, 2*(frames+1) // to find each frame, and to draw it

	offsets := make([]*big.Float, frames+1)
	offsets[0] = big.NewFloat(-2)
	for i := 1; i <= frames; i++ {
		offsets[i] = c.offset(c.invert(start + length*float64(i)/float64(frames)))
	}
	moments, err := m.sample(ctx, offsets...)
	if err != nil {
		return nil, err
	}
	shots := make([]shot, len(moments))
	for i, at := range moments {
		elapsed := new(big.Float).Sub(offsets[max(i, 1)], offsets[max(i, 1)-1])
		const around = 4 // frames each way, so that the blur does not flicker
		hits := new(big.Int).Sub(moments[min(i+around, frames)].Collision, moments[max(i-around, 0)].Collision)
		shots[i] = shot{at, -biglog.Log10(elapsed) - math.Log10(framesPerSecond), hits.Cmp(big.NewInt(around)) > 0}
	}
	return shots, nil
}

// A clock shares out the seconds of a film. The burst lasts about 1/N, which no
// float64 can tell from t*, so time is measured by s, where t − t* = sinh(s)/N.
// That is linear in the burst and logarithmic on both sides of it.
//
// The seconds up to s are a sum of rising functions, each of which slows one
// part of the story: see [clock.seconds].
type clock struct {
	logN     float64 // natural, and 0 for N < 1
	from, to float64 // the s of the first and the last frame

	approach, zoom, burst, wait float64 // the weights of the parts
}

const (
	steadyTime  = 3  // time after t* that runs at its own pace, before a long wait is hurried
	longestFilm = 30 // seconds: a bound on the sum of the parts
)

// newClock takes the natural logarithm of the last collision's time.
func newClock(m *motion, logLast float64) clock {
	c := clock{logN: max(0, m.system.Log10N()*math.Ln10)}
	logEnd := logLast + math.Log(1.15) // of the offset of the last frame
	if logLast < 10 {
		logEnd = math.Log(max(2, 1.15*(math.Exp(logLast)-2)+0.7))
	}
	c.from, c.to = -c.asinh(math.Ln2), c.asinh(logEnd)
	c.wait = min(steadyTime, 4/max(1, logEnd-math.Log(steadyTime)))
	if !m.atMost(4) {
		c.approach = min(0.25*c.logN, 0.7)
		c.zoom = min(max(0, c.logN-3)/3, 3)
		c.burst = min(math.Exp(c.logN)/2, 8)
	}
	return c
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

func (c clock) offset(s float64) *big.Float {
	log2 := max(c.logOffset(s), -c.logN-50) / math.Ln2
	whole := math.Floor(log2)
	x := big.NewFloat(math.Copysign(math.Exp2(log2-whole), s))
	return x.SetMantExp(x, int(whole))
}

// seconds returns the place in the film of s, counted from the closest approach.
func (c clock) seconds(s float64) float64 {
	log := c.logOffset(s)
	steady := min(math.Exp(log), steadyTime)
	sum := steady +
		c.approach*math.Asinh(20*steady) + // the first and last 20 collisions, at 1/n from t*
		c.zoom*min(math.Abs(s/c.from), 1)/2 + // the powers of ten down to the burst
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
