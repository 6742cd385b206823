package plots

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/rational"
)

// lossSteps is the number of equal steps across the axis, between which the curve is refined.
const lossSteps = 100

// A lossCurve is the count at each of many losses, 1 − e.
type lossCurve struct {
	system  collide.System
	widest  *big.Rat     // the loss at the axis's left end
	samples []lossSample // by rising loss
	top     *big.Float   // the greatest count in the picture
}

type lossSample struct {
	share float64  // of the widest loss
	count *big.Int // nil if endless
}

func (s lossSample) endless() bool { return s.count == nil }

// loss is a short decimal, so that the CSV can give it exactly.
func (c *lossCurve) loss(share float64) *big.Rat {
	return new(big.Rat).Mul(c.widest, big.NewRat(int64(math.Round(share*1e10)), 1e10))
}

func withLoss(s collide.System, loss *big.Rat) (collide.System, error) {
	setup := s.Setup()
	setup.Restitution = rational.FromRat(new(big.Rat).Sub(big.NewRat(1, 1), loss))
	return s.With(setup)
}

func (c *lossCurve) sample(ctx context.Context, share float64) (lossSample, error) {
	s, err := withLoss(c.system, c.loss(share))
	if err != nil {
		return lossSample{}, err
	}
	count, err := collide.Count(ctx, s, collide.Method{}, nil)
	if errors.Is(err, collide.ErrEndless) {
		return lossSample{share: share}, nil
	}
	return lossSample{share, count}, err
}

// newLossCurve goes from no loss to a little past the collapse, or else to e = 0.
func newLossCurve(ctx context.Context, s collide.System, progress collide.Progress) (*lossCurve, error) {
	_, critical, err := collide.CriticalRestitution(ctx, s, shownDigits, collide.Block)
	if err != nil {
		return nil, err
	}
	c := &lossCurve{system: s, widest: big.NewRat(1, 1), top: big.NewFloat(1)}
	if critical.Sign() > 0 && critical.Float64() < 0.5 {
		c.widest = rational.FromRat(new(big.Rat).Mul(critical.Rat(), big.NewRat(135, 100))).Round(2).Rat()
		if last, err := c.sample(ctx, 1); err != nil || !last.endless() { // this start needs more to collapse
			c.widest = big.NewRat(1, 1)
		}
	}
	var even []lossSample
	var counts []*big.Int
	for i := range lossSteps + 1 {
		sample, err := c.sample(ctx, float64(i)/lossSteps)
		if err != nil {
			return nil, err
		}
		if even = append(even, sample); !sample.endless() {
			counts = append(counts, sample.count)
		}
		if progress != nil {
			progress(float64(i) / (2 * lossSteps))
		}
	}
	if slices.SortFunc(counts, (*big.Int).Cmp); len(counts) == len(even) {
		c.top.SetInt(plus(counts[len(counts)-1], 1))
	} else if len(counts) > 0 {
		c.top.SetInt(plus(new(big.Int).Lsh(counts[len(counts)/2], 2), 1))
	}
	c.samples = even[:1:1]
	for i, next := range even[1:] {
		if err := c.refine(ctx, next); err != nil {
			return nil, err
		}
		if progress != nil {
			progress(0.5 + float64(i+1)/(2*lossSteps))
		}
	}
	return c, nil
}

// refine adds a sample, and first any others that the eye or the label of the collapse needs.
func (c *lossCurve) refine(ctx context.Context, next lossSample) error {
	last := c.samples[len(c.samples)-1]
	step := next.share - last.share
	if last.endless() != next.endless() && step > 1e-8 || math.Abs(c.height(next)-c.height(last)) > 0.012 && step > 1e-3 {
		middle, err := c.sample(ctx, last.share+step/2)
		if err == nil {
			err = c.refine(ctx, middle)
		}
		if err != nil {
			return err
		}
		return c.refine(ctx, next)
	}
	c.samples = append(c.samples, next)
	return nil
}

// height is a count as a share of the top, or 2 if it is more than that.
func (c *lossCurve) height(s lossSample) float64 {
	if s.endless() {
		return 2
	}
	return min(2, scene.Float64(scene.Over(new(big.Float).SetInt(s.count), c.top)))
}

// rises reports whether the count has left the picture just before a sample.
func (c *lossCurve) rises(edge int) bool { return c.height(c.samples[edge-1]) > 1 }
