package plots

import (
	"cmp"
	"context"
	"math"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/internal/numtext"
)

// A shot is what one frame shows.
type shot struct {
	moment
	logSlowdown float64 // log₁₀ of the seconds of film for a unit of time
	blurred     bool    // the light block is too quick for the frames
}

// shots returns the frames of a film of so many seconds, or of as many as it needs.
func (m *motion) shots(ctx context.Context, seconds float64) ([]shot, error) {
	frames := int(math.Round(framesPerSecond * cmp.Or(seconds, m.Seconds())))
	m.taken, m.steps = 0, 2*(frames+1) // to find each frame, and to draw it

	shots := make([]shot, frames+1)
	for i := range shots {
		var err error
		if shots[i].moment, err = m.atTime(ctx, m.Time(float64(i)/float64(frames))); err != nil {
			return nil, err
		}
	}
	for i := range shots {
		elapsed := new(big.Float).Sub(shots[max(i, 1)].offset, shots[max(i, 1)-1].offset)
		shots[i].logSlowdown = -numtext.Log10(elapsed) - math.Log10(framesPerSecond)
		const around = 4 // frames each way, so that the blur does not flicker
		before, after := shots[max(i-around, 0)].Collision, shots[min(i+around, frames)].Collision
		shots[i].blurred = shots[i].Kind != collide.Collapse && (after == nil || after.Cmp(plus(before, around)) > 0)
	}
	return shots, nil
}
