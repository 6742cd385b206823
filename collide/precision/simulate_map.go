package precision

import (
	"context"
	"fmt"
	"math"

	"example.com/galperin/collide"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/rational"
)

// A TimestepStudy runs one simulation at each of some N and some time steps, on every core.
type TimestepStudy struct {
	Simulation // whose masses and Step are replaced
	Ns, Steps  []rational.Number
}

// A TimestepMap is what a [TimestepStudy] found.
type TimestepMap struct {
	TimestepStudy
	Columns []TimestepColumn // one for each of Ns
}

// A TimestepColumn is the runs at one N. It has two time steps that are predicted from
// the light block's top speed, for which all the energy is its own.
type TimestepColumn struct {
	Trials []Trial // one for each of Steps
	// TunnelStep takes it across both widths in one frame. GapStep takes it across the
	// narrowest gap that the heavy block leaves beside the wall. Either may be 0 or not finite.
	TunnelStep, GapStep float64
}

// simulations lists the runs, N by N.
func (t TimestepStudy) simulations() (all []Simulation, err error) {
	if len(t.Ns) == 0 || len(t.Steps) == 0 {
		return nil, fmt.Errorf("%w: a map needs some N and some steps", collide.ErrInvalid)
	}
	for _, n := range t.Ns {
		s := t.Simulation
		if s.System, err = collide.FromN(n); err != nil {
			return nil, err
		}
		if s.System, err = s.System.With(t.System.Setup()); err != nil {
			return nil, err
		}
		for _, s.Step = range t.Steps {
			if err := s.Validate(); err != nil {
				return nil, err
			}
			all = append(all, s)
		}
	}
	return all, nil
}

// Validate returns an [collide.ErrInvalid] if any of the runs cannot be made.
func (t TimestepStudy) Validate() error {
	_, err := t.simulations()
	return err
}

// Cost estimates the work of [TimestepStudy.Run].
func (t TimestepStudy) Cost() (total collide.Cost) {
	all, err := t.simulations()
	if err != nil {
		return refused
	}
	for _, s := range all {
		total += s.Cost()
	}
	return total
}

// Run makes the map. Each run stops at its first fault.
func (t TimestepStudy) Run(ctx context.Context, progress collide.Progress) (TimestepMap, error) {
	all, err := t.simulations()
	if err != nil {
		return TimestepMap{}, err
	}
	meter := schedule.NewMeter(float64(len(all)), progress)
	trials, err := schedule.Map(ctx, all, func(ctx context.Context, s Simulation) (Trial, error) {
		defer meter.Add(1)
		o, err := s.run(ctx, nil, nil, true)
		if err != nil {
			err = fmt.Errorf("at %v and dt = %v: %w", s.System, s.Step, err)
		}
		return Trial{s, true, o.Fault, o.Wrong.Number}, err
	})
	if err != nil {
		return TimestepMap{}, err
	}
	m, u := TimestepMap{TimestepStudy: t}, t.System.Setup()
	a, b, w := u.LightV.Float64(), u.HeavyV.Float64(), t.LightWidth.Float64()
	// No collision changes |x·b − X·a|, which at the wall is the gap times the speed.
	invariant := math.Abs(u.LightAt.Float64()*b - (u.HeavyAt.Float64()-w)*a)
	for i, n := range t.Ns {
		top := math.Hypot(a, n.Float64()*b)
		m.Columns = append(m.Columns, TimestepColumn{trials[i*len(t.Steps):][:len(t.Steps)], (w + t.HeavyWidth.Float64()) / top, invariant / top / top})
	}
	return m, nil
}
