package settings

import (
	"errors"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/rational"
)

// Simulation returns the loop that was given, run on a system by a method.
func (t Texts) Simulation(s collide.System, m collide.Method) (precision.Simulation, error) {
	if _, given := t[precision.SettingStep]; !given {
		return precision.Simulation{}, errors.New("no time step given: add --dt, as in --dt 0.01")
	}
	v := values{simulation: precision.Simulation{System: s, Method: m}}
	for _, s := range In(Simulator) {
		if text, given := t[s.Name]; given {
			if err := s.set(&v, text); err != nil {
				return v.simulation, err
			}
		}
	}
	return v.simulation, v.simulation.Validate()
}

// simulated is a number of a simulation, which checks its range.
func simulated(field func(*precision.Simulation) *rational.Number) access {
	return access{read: func(v *values, text string) (err error) {
		*field(&v.simulation), err = readNumber(Unnamed, text)
		return err
	}}
}
