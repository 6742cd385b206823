package precision

import (
	"context"
	"errors"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
	"example.com/galperin/rational"
)

// A Trial is a simulation with one thing changed, run as far as its first fault.
type Trial struct {
	Simulation
	Made  bool // or else it would have taken too long
	Fault Fault
	Frame uint64 // of the fault, if it has one
}

// Right reports whether the trial was made, and gave the true count with no fault.
func (t Trial) Right() bool { return t.Made && t.Fault == "" }

// try runs a trial, unless it proves to cost more than the limit.
func (s Simulation) try(ctx context.Context, limit collide.Cost, progress collide.Progress) (Trial, error) {
	o, err := s.run(collide.WithBudget(ctx, limit), progress, nil, true)
	if _, tooLong := errors.AsType[*collide.BudgetError](err); tooLong {
		return Trial{Simulation: s}, nil
	}
	return Trial{s, true, o.Fault, o.Wrong.Number}, err
}

// A Diagnosis holds the trials that show what is to blame for a fault, and what cures it.
type Diagnosis struct {
	// Finer is the same loop in exact fractions, or if those are too long, with far
	// more bits. It is nil for a simulation that is itself exact.
	Finer *Trial
	Casts bool // the loop has casts, which round in any mode
	// Approaching is that loop in place of the simulation's, unless that is the same.
	Approaching *Trial
	// Steps are a tenth as long each time, or for a stall ten times as long. They stop
	// at one that is right, or too slow, and after three.
	Steps []Trial
}

// Diagnose varies a simulation that went wrong. It takes about as long as the simulation
// itself for each trial, or a second if that is more, and up to ten seconds for Finer.
func (s Simulation) Diagnose(ctx context.Context, fault Fault, progress collide.Progress) (d Diagnosis, err error) {
	loop, err := s.loop()
	if err != nil {
		return d, err
	}
	d.Casts = len(loop.Casts) > 0
	try := func(changed Simulation, limit collide.Cost) (t Trial) {
		if err == nil {
			t, err = changed.try(ctx, limit, progress)
		}
		return t
	}
	limit := max(1, 2*s.Cost())
	if m := s.method(); m.Mode != collide.Rational {
		in := func(finer collide.Method, limit collide.Cost) Trial {
			s := s
			s.Method = finer // with the default recurrence, since all are equal but for rounding
			return try(s, min(limit, max(1, 4*s.Cost())))
		}
		bits := step.Of(m).Format.Bits
		t := in(collide.Method{Mode: collide.Rational}, 0.5)
		if !t.Made {
			t = in(collide.Method{Mode: collide.Bigfloat, Bits: min(max(256, 4*bits), collide.MaxBits)}, 10)
		}
		if !t.Made && 2*bits <= step.Float64.Bits && loop.CheckCasts(step.Float64) == nil {
			t = in(collide.Method{Mode: collide.Float64}, 10)
		}
		d.Finer = &t
	}
	if other := s; s.Loop.Name() != string(Approaching) {
		other.Loop = Approaching
		d.Approaching = new(try(other, limit))
	}
	factor := rational.MustParse("0.1")
	if fault == Stall {
		factor = rational.FromInt64(10)
	}
	for range 3 {
		s.Step, _ = s.Step.Mul(factor) // which is far too short to overflow
		t := try(s, limit)
		if d.Steps = append(d.Steps, t); !t.Made || t.Right() {
			break
		}
	}
	return d, err
}
