package engine

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"
	"sort"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/settings"
)

// The track is the exact states that the pictures are drawn through: every
// collision of a short run or both ends of a long one, and samples at even
// steps of play. Where an exact state costs more than a frame may, play moves
// between them, so that a frame takes the same work at any ratio.
const (
	mostHits, endHits          = 400, 40
	fewestSamples, mostSamples = 24, 80
	endSamples                 = 8
	drawnDigits                = 6
)

// layTrack finds the track, unless that has been done.
func (p *playback) layTrack(ctx context.Context, progress collide.Progress) error {
	if p.track != nil {
		return nil
	}
	track, err := p.hits(ctx)
	if err != nil {
		return err
	}
	// If few samples can be afforded, they go where collisions are left out, and among the last, which may be far apart.
	samples := int(max(fewestSamples, min(trackCost/p.jump, mostSamples)))
	seconds := spread(0, p.Seconds(), samples)
	if samples < mostSamples/2 && p.Shown.Cmp(big.NewInt(mostHits)) > 0 {
		seconds = append(spread(track[endHits].At, track[endHits+1].At, samples)[:samples-1], spread(track[endHits+1].At, p.Seconds(), endSamples)...)
	}
	for i, second := range seconds {
		sample, err := p.sample(ctx, second)
		if err != nil {
			return err
		}
		track = append(track, sample)
		progress(float64(i+1) / float64(len(seconds)))
	}
	slices.SortStableFunc(track, func(a, b placed) int { return compareCounts(a.count, b.count) })
	for i := 1; i < len(track); i++ {
		before, now := &track[i-1], &track[i]
		now.At = max(now.At, before.At) // they are rounded
		before.Swept = compareCounts(before.count, now.count) != 0 &&
			(now.count == nil || now.Hit == "" || new(big.Int).Sub(now.count, before.count).Cmp(one) > 0)
	}
	p.track = track
	return nil
}

// spread returns n even steps from one second to another, which is the last.
func spread(from, to float64, n int) (seconds []float64) {
	for i := 1; i < n; i++ {
		seconds = append(seconds, from+(to-from)*float64(i)/float64(n))
	}
	return append(seconds, to)
}

var one = big.NewInt(1)

// compareCounts takes nil for infinity.
func compareCounts(a, b *big.Int) int {
	switch {
	case a == b:
		return 0
	case a == nil:
		return 1
	case b == nil:
		return -1
	}
	return a.Cmp(b)
}

// hits returns the start, the track's collisions, and any collapse.
func (p *playback) hits(ctx context.Context) (track []placed, _ error) {
	spans := [][2]*big.Int{{new(big.Int), p.Shown}}
	if p.Shown.Cmp(big.NewInt(mostHits)) > 0 {
		spans = [][2]*big.Int{{new(big.Int), big.NewInt(endHits)}, {new(big.Int).Sub(p.Shown, big.NewInt(endHits)), p.Shown}}
	}
	for _, span := range spans {
		for state, err := range p.Motion.States(ctx, span[0], span[1], p.Digits) {
			if err != nil {
				return nil, err
			}
			hit := p.place(state, p.timeOf(state))
			hit.Hit, hit.Collision = string(state.Kind), bigmul.Decimal(state.Collision)
			track = append(track, hit)
		}
	}
	if !p.Collapses {
		return track, nil
	}
	state, err := p.Motion.Last(ctx, p.Digits)
	if err != nil {
		return nil, err
	}
	collapse := p.place(state, p.timeOf(state))
	collapse.Hit, collapse.Collision = string(state.Kind), settings.Last
	return append(track, collapse), nil
}

// sample returns the exact state at a second of play.
func (p *playback) sample(ctx context.Context, second float64) (placed, error) {
	t := p.timeAt(second)
	state, err := p.Motion.At(ctx, t, drawnDigits)
	if err != nil {
		return placed{}, err
	}
	at := p.place(state, t)
	at.At = second
	return at, nil
}

// between returns a state between the two of the track that are around a second of play.
// Its count is exact unless it is swept.
func (p *playback) between(second float64) placed {
	i := sort.Search(len(p.track), func(i int) bool { return p.track[i].At > second })
	switch {
	case second <= 0:
		return p.track[0]
	case i == len(p.track):
		return p.track[i-1]
	}
	at, next := p.track[i-1], p.track[i]
	share := (second - at.At) / (next.At - at.At)
	move := func(x *float64, to float64) { *x += share * (to - *x) }
	move(&at.Light, next.Light)
	move(&at.Heavy, next.Heavy)
	move(&at.LightGap, next.LightGap)
	move(&at.HeavyGap, next.HeavyGap)
	move(&at.logZoom, next.logZoom)
	if at.Swept {
		at.PhaseY = math.Abs(at.PhaseY)
		move(&at.PhaseX, next.PhaseX)
		move(&at.PhaseY, math.Abs(next.PhaseY))
		at.count = p.countBetween(at.count, cmp.Or(next.count, at.count), share)
	}
	at.At = second
	return at
}

// countBetween moves by even factors from the nearer end of the run, as the clock does.
func (p *playback) countBetween(a, b *big.Int, share float64) *big.Int {
	if p.Count == nil || new(big.Int).Add(a, b).Cmp(p.Count) < 0 {
		return geometric(a, b, share)
	}
	left := geometric(new(big.Int).Sub(p.Count, b), new(big.Int).Sub(p.Count, a), 1-share)
	return left.Sub(p.Count, left)
}

// geometric returns about low·(high/low)^share, from low to high.
func geometric(low, high *big.Int, share float64) *big.Int {
	log2 := func(n *big.Int) float64 {
		return numtext.Log10(new(big.Float).SetInt(new(big.Int).Add(n, one))) * math.Log2(10)
	}
	whole, part := math.Modf(log2(low) + share*(log2(high)-log2(low)))
	n, _ := new(big.Float).SetMantExp(big.NewFloat(math.Exp2(part)), int(whole)).Int(nil)
	return clamp(n.Sub(n, one), low, high)
}

// clamp returns a copy of n, moved to within low..high. A nil high is no limit.
func clamp(n, low, high *big.Int) *big.Int {
	switch {
	case n.Cmp(low) < 0:
		n = low
	case compareCounts(n, high) > 0:
		n = high
	}
	return new(big.Int).Set(n)
}
