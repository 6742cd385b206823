package engine

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/settings"
	"example.com/galperin/rational"
)

// describe needs the track.
func (p *playback) describe(ctx context.Context, given Settings) (_ *Experiment, err error) {
	light, heavy := scene.Sides(p.System)
	e := &Experiment{
		ID: p.id, Summary: scene.Title(p.System), Masses: p.masses(), Why: p.why(), Total: p.total(),
		Widest:  counterText(bigmul.Decimal(cmp.Or(p.Count, p.Shown))),
		Endless: p.Count == nil, Seconds: p.Seconds(),
		LightSize: light / max(light, heavy), HeavySize: heavy / max(light, heavy), Theta: p.Theta,
		Dense: p.Shown.Cmp(big.NewInt(100)) > 0,
		Axes: Axes{
			TimeLabel: axisLabel("time", p.timePower), TimeEnd: inUnit(p.plotted, p.timePower),
			DistanceLabel: axisLabel("distance from the wall", p.distancePower),
		},
		Captions: map[string]string{"phase": p.PhaseCaption() + ".", "positions": p.PositionsCaption() + "."},
		Commands: p.commands(given),
	}
	for _, at := range p.track {
		e.Track = append(e.Track, at.Mark)
	}
	e.Sides, e.Captions["wedge"] = p.wedge()
	if e.Outcome, err = p.outcome(ctx); err != nil {
		return nil, err
	}
	return e, p.addDigits(ctx, e)
}

func (p *playback) masses() string {
	log := 2 * p.System.Log10N()
	if ratio := rational.FromFraction(p.System.Ratio()); ratio.Round(4).Cmp(ratio) != 0 {
		return "M ≈ " + numtext.Power(log, 4) + " m"
	}
	return strings.Replace("M = "+numtext.Power(log, 4)+" m", "= 1 m", "= m", 1)
}

func (p *playback) total() string {
	switch {
	case p.Count == nil:
		return "The collisions never end."
	case p.Count.Cmp(one) == 0:
		return "1 collision in all."
	}
	return counterText(bigmul.Decimal(p.Count)) + " collisions in all."
}

func (p *playback) outcome(ctx context.Context) (string, error) {
	switch {
	case p.Count == nil:
		return scene.Explain(ctx, p.System)
	case p.Speed.Sign() == 0:
		return "Nothing ever meets: both blocks are at rest.", nil
	case p.Count.Sign() == 0:
		return "Nothing ever meets: neither block moves towards the wall, and they draw no closer.", nil
	}
	return "That was the last collision: nothing moves towards the wall, and the blocks draw no closer.", nil
}

// wedge returns every side that the path crosses, or past 100, every 10^j-th.
func (p *playback) wedge() (sides []Side, caption string) {
	switch {
	case !p.System.Elastic():
		return nil, "A bounce that loses energy is not a reflection, so this path cannot be unfolded."
	case !p.Unfolds():
		return nil, "This path crosses no side of the wedge."
	}
	caption = p.WedgeCaption() + "."
	power := max(0, len(bigmul.Decimal(p.Count))-2)
	if power > 0 {
		caption += fmt.Sprintf(" One side in %s is drawn.", numtext.Power(float64(power), 1))
	}
	stride := bigmul.Pow(big.NewInt(10), uint64(power))
	last := int(new(big.Int).Quo(p.Count, stride).Int64())
	kinds := []collide.Kind{collide.Wall, collide.Block}
	if p.System.First() == collide.Wall {
		kinds[0], kinds[1] = kinds[1], kinds[0]
	}
	every := 10
	if power == 0 && last <= 12 {
		every = 1
	} else if power == 0 && last <= 40 {
		every = 5
	}
	for i := 0; i <= last; i++ {
		n := new(big.Int).Mul(stride, big.NewInt(int64(i)))
		side := Side{Angle: p.SideAngle(n), Collision: bigmul.Decimal(n)}
		if power == 0 {
			side.Kind = string(kinds[i%2])
		}
		if i > 0 && i%every == 0 {
			side.Label = numtext.Power(rational.FromInt(n).Log10(), 2)
		}
		sides = append(sides, side)
	}
	return sides, caption
}

// commands are those that draw this experiment.
func (p *playback) commands(given Settings) []Command {
	flags := given.Flags(settings.Masses, settings.Start)
	plot := func(name, kind string) Command {
		return Command{name, fmt.Sprintf("galperin plot %s %s -o %[1]s.pdf --preset paper", kind, flags)}
	}
	commands := []Command{plot("Velocities", "phase"), plot("Positions", "positions")}
	if p.Unfolds() {
		commands = append(commands, plot("The wedge", "wedge"))
	}
	return append(commands, plot("The blocks", "setup"), Command{"An animation", "galperin animate " + flags + " -o blocks.gif"})
}
