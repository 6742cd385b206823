package cli

import (
	"cmp"
	"fmt"
	"iter"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/table"
	"example.com/galperin/rational"
)

// trace prints each collision of a run, and beside it the true one of that number.
func (s simulating) trace(p point, digits int) error {
	columns := table.Named("collision", "kind", "frame", "t", "light_x", "heavy_x", "light_v", "heavy_v",
		"true_t", "true_light_x", "true_heavy_x", "true_light_v", "true_heavy_v")
	t, openErr := s.output.open(columns...)
	simulation, err := simulationAt(p)
	if err := cmp.Or(err, openErr); err != nil {
		return err
	}
	ctx := s.cmd.Context()
	points, _ := simulation.Points() // it is valid
	truth, err := collide.Start(ctx, points, nil)
	if err != nil {
		return err
	}
	// The heavy block's face is a width beyond its point, and is rounded only after that is added.
	first, count, trueDigits := big.NewInt(1), truth.Count(), digits
	if digits > 0 && simulation.LightWidth.Sign() > 0 {
		trueDigits += 30
	}
	if err := collide.Charge(ctx, 2*truth.Cost(first, count, trueDigits)); err != nil {
		return fmt.Errorf("a trace has a row for each of %s collisions: %w", shorten(decimal(count)), err)
	}
	nextTrue, stop := iter.Pull2(truth.States(ctx, first, count, trueDigits))
	defer stop()

	o, err := simulation.Run(ctx, s.progress, func(f precision.Frame) error {
		time := new(big.Rat).SetUint64(f.Number)
		row := []any{f.Collisions, f.Kind, f.Number, fractionText(time.Mul(time, simulation.Step.Rat()), digits)}
		for _, v := range []precision.Value{f.LightX, f.HeavyX, f.LightV, f.HeavyV} {
			row = append(row, valueText(v, digits))
		}
		if count.Cmp(new(big.Int).SetUint64(f.Collisions)) >= 0 {
			due, err, _ := nextTrue()
			if err != nil {
				return err
			}
			face := rational.FromRat(new(big.Rat).Add(due.HeavyX.Rat(), simulation.LightWidth.Rat()))
			for _, x := range []rational.Number{due.Time, due.LightX, face, due.LightV, due.HeavyV} {
				row = append(row, fractionText(x.Rat(), digits))
			}
		}
		return t.Row(row...)
	})
	if err := t.Close(err); err != nil || o.Fault == "" {
		return err
	}
	say(s.cmd, "%s\n%s", countSentence(o), faultSentence(o))
	return nil
}

// valueText is empty for a value that is not finite.
func valueText(v precision.Value, digits int) string {
	switch {
	case v.Rat != nil:
		return fractionText(v.Rat, digits)
	case v.Float == nil:
		return ""
	case isExtreme(v.Float):
		return v.Float.Text('x', -1)
	}
	return numberOf(v.Float, digits).String()
}
