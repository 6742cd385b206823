package report

import (
	"context"
	"fmt"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/rational"
)

// A Loop is the least N at which a simulator's loop goes wrong in float64.
type Loop struct {
	Name  precision.Loop   `json:"loop"`
	Step  string           `json:"dt"`
	Width string           `json:"width"` // of each block
	Every uint64           `json:"every_up_to"`
	N     *uint64          `json:"first_wrong"`
	Fault *precision.Fault `json:"fault"`
	Frame *uint64          `json:"frame"`
	Exact *bool            `json:"wrong_in_fractions"`
}

// Line is the command that explains it.
func (l Loop) Line() string {
	return fmt.Sprintf("galperin simulate %d --dt %s --loop %s --light-width %s --heavy-width %[4]s", *l.N, l.Step, l.Name, l.Width)
}

// WithoutFrames returns the search that the loops are set beside, if the report has it.
func (p page) WithoutFrames() []Search {
	return where(p.Searches, func(s Search) bool { return s.Name() == double.Name() })
}

// tryLoops takes a few hundredths of a second.
func tryLoops(ctx context.Context) (loops []Loop, err error) {
	const step, width, upTo = "0.01", "0.5", 120
	for _, name := range precision.Loops() {
		l := Loop{Name: name, Step: step, Width: width}
		s := precision.Simulation{Loop: name, Step: rational.MustParse(step), LightWidth: rational.MustParse(width), HeavyWidth: rational.MustParse(width)}
		var o precision.Outcome
		for o.Fault == "" && l.Every < upTo {
			l.Every++
			s.System = systemOf(l.Every)
			if o, err = s.Run(ctx, nil, nil); err != nil {
				return nil, err
			}
		}
		if o.Fault != "" {
			s.Method.Mode = collide.Rational
			exact, err := s.Run(ctx, nil, nil)
			if err != nil {
				return nil, err
			}
			l.N, l.Fault, l.Frame, l.Exact = new(l.Every), &o.Fault, &o.Wrong.Number, new(exact.Fault != "")
		}
		loops = append(loops, l)
	}
	return loops, nil
}
