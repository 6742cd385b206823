package plots

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/schedule"
)

// MaxSystems is the most systems that one figure compares.
const MaxSystems = 6

// runSamples is how many pairs of collisions stand for a run that is too long to draw in full.
const runSamples = 100

// A run is one of the motions that a figure compares, with the moments that it draws.
type run struct {
	*motion
	name    string
	moments []moment // the start, and then every collision or only some pairs
	sampled bool
	reach   *big.Float // how far from t* the burst is shown

	// The velocities that are drawn as 1. Unless a figure chooses others, they are those
	// that each block would have with all the energy, if there is any.
	heavyUnit, lightUnit *big.Float
}

// newRuns finds every collision of a system that has so many at most.
func newRuns(ctx context.Context, systems []collide.System, most int64, budget collide.Cost, progress collide.Progress) ([]*run, error) {
	if len(systems) == 0 || len(systems) > MaxSystems {
		return nil, meaningless(fmt.Sprintf("this figure takes from 1 to %d systems", MaxSystems))
	}
	cost := DrawCost
	for _, s := range systems {
		if err := s.CheckRational(); err != nil {
			return nil, err
		}
		cost += scene.BuildCost(s) + (runSamples+4)*scene.JumpCost(s)
	}
	if err := cost.Within(budget); err != nil {
		return nil, err
	}
	meter := schedule.NewMeter(float64(len(systems)), progress)
	runs, err := schedule.Map(ctx, systems, func(ctx context.Context, s collide.System) (*run, error) {
		m, err := newMotion(ctx, s, runSamples+2, 0, budget, meter.Part(1))
		if err != nil {
			return nil, err
		}
		r := &run{motion: m, sampled: !m.atMost(most), heavyUnit: big.NewFloat(1), lightUnit: big.NewFloat(1)}
		if m.Speed.Sign() > 0 {
			r.heavyUnit, r.lightUnit = scene.Over(m.Speed, m.N), m.Speed
		}
		if err := r.sample(ctx); err != nil {
			return nil, err
		}
		r.reach = r.findReach()
		return r, nil
	})
	if err != nil {
		return nil, err
	}
	for _, r := range runs {
		r.name, _, _ = strings.Cut(masses(r.System), ", ")
		if r.System.Setup().String() != systems[0].Setup().String() {
			r.name = conditions(r.System)
		}
	}
	return runs, nil
}

// sample takes a pair wherever it takes one collision, since the two kinds alternate.
func (r *run) sample(ctx context.Context) (err error) {
	if !r.sampled {
		r.moments, err = r.hits(ctx, new(big.Int), r.Shown, r.Burst)
		return err
	}
	r.moments, err = r.hits(ctx, new(big.Int), big.NewInt(2), r.Burst)
	for i := int64(1); i <= runSamples && err == nil; i++ {
		n := new(big.Int).Mul(r.Shown, big.NewInt(i))
		if n.Quo(n, big.NewInt(runSamples)); plus(n, -1).Cmp(r.moments[len(r.moments)-1].Collision) > 0 || i == runSamples {
			var pair []moment
			pair, err = r.hits(ctx, plus(n, -1), n, r.Burst)
			r.moments = append(r.moments, pair...)
		}
	}
	return err
}

// findReach returns a few τ or, with losses, the time since the heavy block began to slow.
func (r *run) findReach() *big.Float {
	reach, start := scene.Times(r.Burst, big.NewFloat(burstReach)), share(r.Float(r.moments[0].HeavyV), r.heavyUnit)
	i := slices.IndexFunc(r.moments, func(at moment) bool { return share(r.Float(at.HeavyV), r.heavyUnit) > start+0.15 })
	if i >= 0 && !r.System.Elastic() {
		if early := scene.Times(r.moments[i].offset, big.NewFloat(-1.5)); early.Cmp(reach) > 0 {
			return early
		}
	}
	return reach
}

// burstReach is how many τ are shown on each side of t*.
const burstReach = 4

// share returns x over a unit. It is kept far inside float64's range, for clipping.
func share(x, unit *big.Float) float64 {
	return max(-1e4, min(scene.Float64(scene.Over(x, unit)), 1e4))
}

// lineOf gives each of several runs a colour, a width and dashes of its own.
func lineOf(i int, width vg.Length) draw.LineStyle {
	l := nthLook(i)
	l.dashes = [][]vg.Length{nil, {3.5, 1.5}, {1, 1}}[i%3]
	return l.line(width * vg.Length(1+0.6*float64(i/3)))
}

// describe states the one system, or what several have in common.
func describe(runs []*run) string {
	if len(runs) == 1 {
		return runs[0].summary()
	}
	text := "The mass ratio is " + unbroken("𝑀/𝑚 = 𝑁²")
	if setup := strings.SplitN(conditions(runs[0].System), ", ", 3); len(setup) == 3 {
		text += ", with " + setup[2]
	}
	return text + "."
}

func allElastic(runs []*run) bool {
	return !slices.ContainsFunc(runs, func(r *run) bool { return !r.System.Elastic() })
}
