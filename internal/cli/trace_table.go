package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/heap"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/internal/settings"
	"example.com/galperin/internal/table"
)

// printAll prints the rows of every point as one table. In a range, a point that cannot
// be traced as asked has a row that says so, and fails the command only after the last row.
func (t *tracing) printAll(list pointList, output *tableFlags) error {
	if err := list.estimate(func(p point, _ float64) error { return t.accept(p) }); err != nil {
		return err
	}
	out, err := t.open(list, output)
	if err != nil {
		return err
	}
	cost, bytes, err := t.plan(list)
	if err != nil {
		return err
	}
	if t.digits > 0 && t.digits < 1000 {
		defer heap.Relax()()
	}

	var failure error
	printed, done := false, 0
	err = list.each(collide.WithBudget(t.cmd.Context(), t.budget), cost, bytes, func(ctx context.Context, p point, then schedule.Then) error {
		own, rows := t.of(ctx, p, list), 0
		own.row = func(cells ...any) error {
			if rows++; hasValue(list) {
				cells = append([]any{p.value}, cells...)
			}
			return then(func() error {
				printed = true
				return out.Row(cells...)
			})
		}
		err := own.print()
		if stopsAll(err) || err != nil && list.single() {
			return err
		} else if rows == 0 && !list.single() {
			_ = own.row(nil, "none")
		}
		return then(func() error {
			if own.warning != "" {
				say(t.cmd, "%s", own.warning)
			}
			if done++; err != nil && failure == nil {
				failure = list.blame(p.value, err)
			}
			t.progress(float64(done) / float64(list.Len))
			return nil
		})
	})
	if err != nil && !printed {
		return err
	}
	return out.Close(cmp.Or(err, failure))
}

// of returns the tracing of one point. In a range, the progress is told by the points done.
func (t tracing) of(ctx context.Context, p point, list pointList) *tracing {
	if t.ctx, t.point = ctx, p; !list.single() {
		t.progress = func(float64) {}
	}
	return &t
}

// stopsAll reports whether an error is more than one point's own.
func stopsAll(err error) bool {
	return errors.As(err, new(*collide.BudgetError)) || errors.As(err, new(*memory.Error)) || errors.Is(err, context.Canceled)
}

func (t *tracing) accept(p point) error {
	time, timed := p.texts[settings.AtTime.Name]
	var timeErr error
	if timed && !p.method.Mode.Certified() {
		timeErr = errors.New("a rounded run has velocities but no times, so it has no --at-time")
	} else if timed {
		_, timeErr = settings.ReadTime("--at-time", time)
	}
	return cmp.Or(timeErr, p.system.CheckRational(), p.method.Accepts(p.system))
}

// plan refuses a range that is over budget or has a bad point. It returns the cost of
// the whole, and the memory of one point.
func (t *tracing) plan(list pointList) (total collide.Cost, bytes float64, err error) {
	if list.single() {
		return 0, 0, nil
	}
	ctx := collide.WithBudget(t.cmd.Context(), t.budget)
	err = list.estimate(func(p point, n float64) error {
		own := t.of(ctx, p, list)
		if err := own.print(); stopsAll(err) {
			return err
		}
		total, bytes = total+collide.Cost(n)*own.cost, max(bytes, p.system.Memory(schedule.Ahead*t.digits)) // with the rows that wait
		return nil
	})
	if err = cmp.Or(err, overBudget(total.Within(t.budget), "take fewer values or fewer collisions of each, or raise --budget")); err != nil {
		return 0, 0, err
	}
	return total, bytes, list.check(ctx, t.accept)
}

// hasValue reports whether the table starts with the setting that varies. A time has its column already.
func hasValue(list pointList) bool { return !list.single() && list.Setting != settings.AtTime.Name }

// open starts the table, and settles whether the energy and the invariant are wanted.
func (t *tracing) open(list pointList, output *tableFlags) (*table.Writer, error) {
	p, _ := list.read(list.Text(0)) // as it has been already
	names, heading := append(scene.Columns(true), "invariant"), scene.Title(p.system)
	if !p.method.Mode.Certified() {
		names, heading = roundedColumns, heading+", in "+p.method.Describe(p.system)
	}
	columns := table.Named(names...)
	for i := range columns[1:] {
		// Digits that were asked for by number are all shown.
		c := &columns[1+i]
		c.Left, c.Whole = true, t.digits > 0
		c.Optional = c.Name == "invariant" || !t.energy && (c.Name == "energy" || c.Name == "momentum")
	}
	if hasValue(list) {
		columns = slices.Insert(columns, 0, table.Column{Name: "value", Typed: true})
		heading = fmt.Sprintf("%s, and so on for each value of %s", heading, list.Setting)
	}
	out, err := output.open(columns...)
	if err == nil {
		out.Heading, t.energy, t.invariant = heading, out.Wants("energy", "momentum"), out.Wants("invariant")
	}
	return out, err
}
