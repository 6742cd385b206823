package report

import (
	"context"
	"fmt"
	"math"

	"example.com/galperin/collide"
	"example.com/galperin/internal/precision"
)

// results are what the experiments found. The lists hold each format in turn,
// and within it each recurrence.
type results struct {
	searches []precision.Miscounts
	drifts   []precision.DriftCurves // float32 and float64
	growths  []precision.Growth      // likewise
	bits     precision.Bits
	powers   *precision.Powers
	formulas []Formula
	witness  *precision.Witness // nil if there is no miscount to follow
}

func tryFormulas(ctx context.Context, hard precision.HardN) (formulas []Formula, err error) {
	for _, mode := range []collide.Mode{collide.Float32, collide.Float64} {
		wrong, err := hard.FormulaMiscount(ctx, mode)
		if err != nil {
			return nil, err
		}
		f := Formula{Mode: mode, HardUpTo: mostHard}
		if wrong != nil {
			f.N, f.Count, f.True = &wrong.N, &wrong.Count, &wrong.True
		}
		formulas = append(formulas, f)
	}
	return formulas, nil
}

// confirm counts each search's first miscount again by leaps, which share
// neither π nor arctan with the closed form.
func (r results) confirm(ctx context.Context) error {
	for _, s := range r.searches {
		if len(s.Each) == 0 {
			continue
		}
		first := s.Each[0]
		count, err := precision.Count(ctx, first.N, collide.Method{Mode: collide.Leap})
		if err != nil {
			return err
		}
		if count != first.True {
			return fmt.Errorf("two certified modes disagree at N = %d, which is a fault in galperin: %d and %d", first.N, first.True, count)
		}
	}
	return nil
}

// follow picks the widest arithmetic whose first miscount is by one, and follows that.
func (r *results) follow(ctx context.Context) error {
	var chosen *precision.Miscounts
	for i, s := range r.searches {
		byOne := len(s.Each) > 0 && s.Each[0].Ends && math.Abs(float64(s.Each[0].Count)-float64(s.Each[0].True)) == 1
		if byOne && (chosen == nil || s.Format.Bits > chosen.Format.Bits) {
			chosen = &r.searches[i]
		}
	}
	if chosen == nil {
		return nil
	}
	w, err := precision.Follow(ctx, chosen.Arithmetic, chosen.Each[0])
	r.witness = &w
	return err
}
