package engine

import (
	"context"
	"math"
	"math/big"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/rational"
)

// A playback is an experiment laid out along the seconds of play.
type playback struct {
	*scene.Scene
	id    string
	jump  collide.Cost
	end   *big.Rat // the time at which play ends
	track []placed // nil until it is needed

	plotted                  rational.Number // the time at which the positions end
	timePower, distancePower int             // marks count in these powers of ten
}

// A placed is a state as the page shows it.
type placed struct {
	Mark
	count              *big.Int // nil from a collapse on
	kind               collide.Kind
	lightWay, heavyWay int
	logZoom            float64
}

func newPlayback(ctx context.Context, settings Settings) (*playback, error) {
	s, err := Read(settings)
	if err != nil {
		return nil, err
	}
	motion, err := collide.Start(ctx, s, nil)
	if err != nil {
		return nil, err
	}
	view, err := scene.New(ctx, s, motion)
	if err != nil {
		return nil, err
	}
	p := &playback{Scene: view, id: motionID(settings), jump: slowdownAt(s) * scene.JumpCost(s), end: view.Time(1)}
	if p.plotted, err = p.plottedTime(ctx); err != nil {
		return nil, err
	}
	p.timePower, p.distancePower = unitFor(p.plotted), unitFor(s.Setup().HeavyAt)
	return p, nil
}

// plottedTime is where the positions end. Only a late last collision is left out,
// since it would squeeze the burst.
func (p *playback) plottedTime(ctx context.Context) (rational.Number, error) {
	before, err := p.Motion.After(ctx, clamp(new(big.Int).Sub(p.Shown, one), new(big.Int), nil), drawnDigits)
	enough := slices.MaxFunc([]*big.Rat{new(big.Rat).Mul(p.Focus, big.NewRat(3, 1)), new(big.Rat).Mul(p.timeOf(before), big.NewRat(5, 4))}, (*big.Rat).Cmp)
	if enough.Sign() > 0 && enough.Cmp(p.end) < 0 {
		return rational.FromRat(enough), err
	}
	return rational.FromRat(p.end), err
}

// unitFor returns a power of ten in which x is short to write.
func unitFor(x rational.Number) int {
	if log := x.Log10(); log < -1 || log > 2.5 {
		return int(math.Floor(log))
	}
	return 0
}

// inUnit returns x ≥ 0 over 10^power, but no more than is far off any picture.
func inUnit(x rational.Number, power int) float64 {
	if x.Sign() == 0 {
		return 0
	}
	return math.Pow(10, min(x.Log10()-float64(power), 100))
}

func (p *playback) timeAt(second float64) *big.Rat {
	return p.Time(max(0, min(second/p.Seconds(), 1)))
}

// timeOf returns a state's time, or one long after play if that is too far off to build.
func (p *playback) timeOf(state collide.State) *big.Rat {
	if state.Time.Sign() > 0 && state.Time.Log10() > rational.FromRat(p.end).Log10()+100 {
		return new(big.Rat).Mul(p.end, big.NewRat(1e18, 1))
	}
	return state.Time.Rat()
}

// place takes the state's time apart from it, since that needs many more digits.
func (p *playback) place(state collide.State, t *big.Rat) placed {
	at := placed{count: state.Collision, kind: state.Kind, lightWay: state.LightV.Sign(), heavyWay: state.HeavyV.Sign()}
	at.At, at.Time, at.Angle = p.Seconds()*p.Share(t), inUnit(rational.FromRat(t), p.timePower), p.angle(t)
	at.Light, at.Heavy = inUnit(state.LightX, p.distancePower), inUnit(state.HeavyX, p.distancePower)
	at.LightGap, at.HeavyGap, at.logZoom = p.Gaps(state)
	at.PhaseX, at.PhaseY = p.Phase(state)
	return at
}

func (p *playback) angle(t *big.Rat) float64 {
	if !p.Unfolds() {
		return 0
	}
	return math.Atan2(1, p.Along(t))
}

// logRate returns the log₁₀ of the time that passes in a second of play.
func (p *playback) logRate(second float64) float64 {
	const half = 0.005
	second = max(half, min(second, p.Seconds()-half))
	passed := new(big.Rat).Sub(p.timeAt(second+half), p.timeAt(second-half))
	return rational.FromRat(passed).Log10() - math.Log10(2*half)
}

// momentAt returns a short decimal for the time within a millisecond of play.
func (p *playback) momentAt(second float64) Moment {
	t := rational.FromRat(p.timeAt(second))
	if t.Sign() == 0 {
		return Moment{Collision: "0"}
	}
	digits := math.Floor(t.Log10()) - math.Floor(p.logRate(second)) + 4
	return Moment{Time: t.Round(int(max(1, digits))).String()}
}
