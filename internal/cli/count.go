package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/heap"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/internal/table"
)

func countCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count SYSTEM",
		Short: "Count the collisions of one system, a range or a list",
		Long: `Count the collisions, and print the count alone. The default mode is certified.

` + systemHelp + realHelp + "\n\n" + rangeHelp + `
Or give - as the system, to read a value a line from stdin. A column saved from a
spreadsheet may have a header. Either way, there is a line of "VALUE COUNT" each.

` + quantitiesHelp + `

A rounded mode prints its own count, and warns if the certified one differs. A
table has that one too, in the column "true".
` + stepHelp + `

With a restitution below 1 the count may be inf, and stderr then says why.`,
		Example: `  galperin count 113
  galperin count 1e1000000 > digits.txt
  galperin count --masses 10:3
  galperin count 1..500
  galperin count 10 --restitution 0.5..1 --points 11
  galperin count 1e50 --fields count,nearest,top_speed
  galperin count - --column N < table.csv
  galperin count --ratio 100 --light-v -3 --restitution 0.9
  galperin count 1695 --mode float32
  galperin count 35 --mode float16 --rounding zero --recurrence fused
  galperin count 1e15 --mode float64 --formula`,
	}
	c := counting{cmd: cmd}
	points := addPoints(cmd, methodFlags{usage: "the `mode` to count in", usual: []collide.Mode{collide.Closed}, formula: true})
	stdin, readDigits, budget, output := addList(cmd), addPrecision(cmd), addBudget(cmd, defaultBudget), addTable(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		list, err := points.list(args)
		if err != nil {
			return err
		}
		if c.digits, err = readDigits(); err != nil {
			return err
		}
		c.budget = *budget
		if err := c.open(*output, list); err != nil {
			return err
		}
		if list, err = c.plan(list, stdin); err != nil {
			return err
		}
		cmd.SetContext(collide.WithBudget(cmd.Context(), *budget)) // cost peaks beside a collapse, which a range's estimate can miss
		if err := c.print(list); err != nil || c.endless.value == "" {
			return overBudget(err, raiseBudget)
		}
		if !list.single() {
			say(cmd, "%s is the first value whose count is inf.", shorten(c.endless.value))
		}
		return explain(cmd, c.endless.system)
	}
	return cmd
}

// A counting is one use of the count command.
type counting struct {
	cmd    *cobra.Command
	budget collide.Cost
	digits int // of the quantities, and 0 for exact

	out    *table.Writer
	wanted []int // of the quantities
	bare   bool  // text, with no header
	alone  bool  // that text is one count

	total  collide.Cost // of the whole list
	closed collide.Cost // of the whole list in the closed mode
	memory float64      // of its largest system

	endless point // the first whose count is inf, which is explained after the last row
}

// open starts the table, and settles which quantities are wanted.
func (c *counting) open(output tableFlags, list pointList) (err error) {
	if c.bare = output.Format == table.Text && len(output.Fields) == 0; c.bare {
		output.Format = table.Bare
	}
	if c.alone = c.bare && list.single() && list.masses != "-"; c.alone {
		output.Fields = []string{"count"}
	}
	columns := []table.Column{
		{Name: "value", Typed: true},
		{Name: "count", Whole: true},
		{Name: "true", Whole: true, Optional: c.bare || collide.Mode(c.cmd.Flag("mode").Value.String()).Certified()},
	}
	for _, q := range quantities {
		columns = append(columns, table.Column{Name: q.name, Optional: true, Whole: c.digits > 0})
	}
	if c.out, err = output.open(columns...); err != nil {
		return err
	}
	for i, q := range quantities {
		if c.out.Wants(q.name) {
			c.wanted = append(c.wanted, i)
		}
	}
	if flags := c.cmd.Flags(); c.wanted == nil && (flags.Changed("digits") || flags.Changed("exact")) {
		return errors.New("a count is always exact: --digits and --exact are for the other --fields")
	}
	return nil
}

// cost includes the certified count that a rounded one is checked against.
func (c *counting) cost(p point, method collide.Method) collide.Cost {
	cost := method.Cost(p.system)
	if !method.Mode.Certified() {
		cost += collide.Method{}.Cost(p.system)
	}
	if c.wanted != nil {
		cost += quantitiesCost(p.system)
	}
	return cost
}

func (c *counting) accept(p point) error {
	if c.wanted != nil {
		return cmp.Or(p.method.Accepts(p.system), p.system.CheckRational())
	}
	return p.method.Accepts(p.system)
}

// add estimates the work of n points like p.
func (c *counting) add(p point, n float64) error {
	c.total += collide.Cost(n) * c.cost(p, p.method)
	if p.method.Mode != collide.Closed {
		c.closed += collide.Cost(n) * c.cost(p, collide.Method{})
	}
	c.memory = max(c.memory, p.method.Memory(p.system))
	return c.accept(p)
}

// plan reads stdin if that is asked for. It refuses a list that has a bad point, or does
// not fit the budget or the memory.
func (c *counting) plan(list pointList, stdin *columnReader) (_ pointList, err error) {
	switch {
	case list.masses != "-":
		if err = stdin.checkUnused(list.masses); err == nil {
			err = list.estimate(c.add)
		}
	case !list.single():
		err = errors.New("a list and a range: only one setting may vary at a time")
	default:
		list, err = stdin.readAll(list, func(p point) error {
			if err := c.add(p, 1); err != nil || c.total <= c.budget {
				return err
			}
			return unfinished(fmt.Errorf("over budget: the list would use up its %v by line %d, and was read no further; %s", c.budget, stdin.line, c.advice()))
		})
	}
	if err := cmp.Or(err, overBudget(c.total.Within(c.budget), c.advice()), memory.Check(c.memory)); err != nil {
		return list, err
	}
	return list, list.check(c.cmd.Context(), c.accept)
}

// advice names a mode that would be within the budget.
func (c *counting) advice() string {
	if c.closed > 0 && c.closed <= c.budget {
		return "--mode closed would do it, or raise --budget"
	}
	return raiseBudget
}

// print prints the count of every point. In a list, a rounded run that does not end
// is a line like any other, and fails the command only after the last line.
func (c *counting) print(list pointList) error {
	work := schedule.NewMeter(c.total, progress(c.cmd, "counting"))
	var unended error
	err := list.each(c.cmd.Context(), c.total, c.memory, func(ctx context.Context, p point, then schedule.Then) error {
		if c.alone && p.method.Mode == collide.Closed && p.system.IsTextbook() {
			// It may be far too long to copy, so it is printed as its digits are made.
			heap.Widen(p.system.Log10N())
			err := collide.WriteCount(ctx, c.cmd.OutOrStdout(), p.system, work.Part(c.total))
			if err == nil {
				_, err = fmt.Fprintln(c.cmd.OutOrStdout())
			}
			return err
		}
		r, err := c.count(ctx, p, work)
		if err == nil && list.single() {
			err = r.unended
		}
		if err != nil {
			return err
		}
		return then(func() error {
			unended = cmp.Or(unended, r.unended)
			return c.printRow(p, r)
		})
	})
	return c.out.Close(cmp.Or(err, unended))
}

// A result is what is printed for one point.
type result struct {
	count, certified string
	quantities       []any
	unended          error
}

func (c *counting) count(ctx context.Context, p point, work *schedule.Meter[collide.Cost]) (r result, err error) {
	share := c.cost(p, p.method)
	if share > 0.1 && p.method.Mode.Certified() {
		heap.Widen(p.system.Log10N())
	}
	progress := work.Part(share)
	defer progress(1)
	r.count, err = countText(ctx, p.system, p.method, progress)
	if r.certified = r.count; !p.method.Mode.Certified() && (err == nil || errors.Is(err, collide.ErrDoesNotEnd)) {
		unended := err
		if r.certified, err = countText(ctx, p.system, collide.Method{}, func(float64) {}); unended != nil {
			r.count, r.unended = string(collide.DoesNotEnd), fmt.Errorf("%s %w at %v; the certified count is %s, and --mode closed finds it",
				p.method.Describe(p.system), unended, scene.Title(p.system), shorten(r.certified))
		}
	}
	if err == nil && c.wanted != nil {
		r.quantities, err = measure(ctx, p.system, c.wanted, c.digits)
	}
	return r, err
}

// countText returns the count in decimal. In the closed mode, that last step takes
// about a fifth of the time.
func countText(ctx context.Context, s collide.System, method collide.Method, progress collide.Progress) (string, error) {
	counted := 1.0
	if method.Mode == collide.Closed {
		counted = 0.8
	}
	count, err := collide.Count(ctx, s, method, func(done float64) { progress(done * counted) })
	if errors.Is(err, collide.ErrEndless) {
		return scene.Endless, nil
	} else if err != nil {
		return "", err
	}
	text := bigmul.DecimalWithProgress(count, func(done float64) { progress(counted + done*(1-counted)) })
	return text, ctx.Err()
}

// printRow first warns if a rounded mode's count is wrong.
func (c *counting) printRow(p point, r result) error {
	if r.unended == nil && r.count != r.certified {
		say(c.cmd, "warning: %s miscounts %v: the certified count is %s", p.method.Describe(p.system), scene.Title(p.system), r.certified)
	}
	if r.count == scene.Endless && c.endless.value == "" {
		c.endless = p
	}
	if err := c.out.Row(append([]any{p.value, r.count, r.certified}, r.quantities...)...); err != nil || !c.bare || !isTerminal(c.cmd.OutOrStdout()) {
		return err
	}
	return c.out.Flush()
}
