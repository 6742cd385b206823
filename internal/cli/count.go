package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/heap"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/table"
)

func countCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count SYSTEM",
		Short: "Count the collisions of one system, a range or a list",
		Long: `Count the collisions, and print the count alone. The default mode is certified.

` + systemHelp + `
Give a range A..B, or - to read a value a line from stdin, for a line of
"VALUE COUNT" each. A column saved from a spreadsheet may have a header.

A rounded mode prints its own count, and warns if the certified one differs. A
table has that one too, in the column "true".
` + stepHelp + `

With a restitution below 1 the count may be inf, and stderr then says why.`,
		Example: `  galperin count 113
  galperin count 1e1000000 > digits.txt
  galperin count --masses 10:3
  galperin count 1..500
  galperin count - --column N < table.csv
  galperin count --ratio 100 --light-v -3 --restitution 0.9
  galperin count 1695 --mode float32
  galperin count 35 --mode float16 --rounding zero --recurrence fused
  galperin count 1e15 --mode float64 --formula`,
	}
	c := counting{cmd: cmd}
	systems, readList := addExperiment(cmd), addList(cmd)
	readMethod := methodFlags{usage: "the `mode` to count in", usual: []collide.Mode{collide.Closed}, formula: true}.addOne(cmd)
	budget, output := addBudget(cmd, defaultBudget), addTable(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		text, read, err := systems.pick(args)
		if err != nil {
			return err
		}
		if c.method, err = readMethod(); err != nil {
			return err
		}
		var refused error
		list, err := readList(text, read, func(s collide.System, n float64) bool {
			c.add(s, n)
			refused = c.method.Accepts(s)
			return c.total <= *budget && refused == nil
		})
		if err := cmp.Or(err, refused); err != nil {
			return err
		}
		if err := c.checkLimits(list, *budget); err != nil {
			return err
		}
		cmd.SetContext(collide.WithBudget(cmd.Context(), *budget)) // cost peaks beside a collapse, which a range's estimate can miss
		if err := c.print(list, *output); err != nil || c.endlessValue == "" {
			return overBudget(err, "raise --budget to allow it")
		}
		if !list.single {
			say(cmd, "%s is the first value whose count is inf.", shorten(c.endlessValue))
		}
		return explain(cmd, c.endless)
	}
	return cmd
}

// A counting is one use of the count command.
type counting struct {
	cmd    *cobra.Command
	method collide.Method
	meter  *meter

	total  collide.Cost // of the whole list
	closed collide.Cost // of the whole list in the closed mode
	memory float64      // of its largest system

	endlessValue string // the first whose count is inf, which is explained after the last row
	endless      collide.System
}

// cost includes the certified count that a rounded one is checked against.
func (c *counting) cost(s collide.System) collide.Cost {
	if c.method.Mode.Certified() {
		return c.method.Cost(s)
	}
	return c.method.Cost(s) + collide.Method{}.Cost(s)
}

// add estimates the work of n systems like s.
func (c *counting) add(s collide.System, n float64) {
	cost := c.cost(s)
	c.total += collide.Cost(n) * cost
	if c.method.Mode != collide.Closed {
		c.closed += collide.Cost(n) * collide.Method{}.Cost(s)
	}
	c.memory = max(c.memory, c.method.Memory(s))
}

// checkLimits refuses a list that does not fit the budget or the memory, and
// names a mode that would be within the budget.
func (c *counting) checkLimits(list systemList, budget collide.Cost) error {
	err, advice := c.total.Within(budget), "raise --budget to allow it"
	if c.method.Mode != collide.Closed && c.closed <= budget {
		advice = "--mode closed would do it, or raise --budget"
	}
	if list.cutAt > 0 {
		return unfinished(fmt.Errorf("over budget: the list would use up its %v by line %d, and was read no further; %s", budget, list.cutAt, advice))
	}
	return cmp.Or(overBudget(err, advice), memory.Check(c.memory))
}

func (c *counting) print(list systemList, output tableFlags) error {
	c.meter = newMeter(c.cmd, "counting")
	defer c.meter.clear()
	stdout, bare := c.cmd.OutOrStdout(), output.Format == table.Text && len(output.Fields) == 0
	if bare && list.single {
		return c.printAlone(list)
	} else if bare {
		output.Format = table.Bare
	}
	// The bar goes on below each line that is watched as it comes.
	watched, meter := bare && isTerminal(stdout), c.meter
	if watched {
		meter = nil
	}
	t, err := output.open(meter,
		table.Column{Name: "value", Typed: true},
		table.Column{Name: "count", Whole: true},
		table.Column{Name: "true", Whole: true, Optional: bare || c.method.Mode.Certified()})
	if err != nil {
		return err
	}
	return t.Close(c.each(list, func(value, count, certified string) error {
		if err := t.Row(value, count, certified); err != nil || !watched {
			return err
		}
		c.meter.clear()
		return t.Flush()
	}))
}

// printAlone prints one count, which may be far too long to copy.
func (c *counting) printAlone(list systemList) error {
	stdout := c.cmd.OutOrStdout()
	for _, s := range list.all {
		if c.method.Mode == collide.Closed && s.IsTextbook() {
			return writeCount(c.cmd.Context(), stdout, s, c.meter)
		}
	}
	return c.each(list, func(_, count, _ string) error {
		c.meter.clear()
		_, _ = io.WriteString(stdout, count) // the error is kept
		_, err := io.WriteString(stdout, "\n")
		return cannotPrint(err)
	})
}

// each prints the count of every system. In a list, a rounded run that does not end
// is a line like any other, and fails the command only after the last line.
func (c *counting) each(list systemList, print func(value, count, certified string) error) error {
	var spent collide.Cost
	var unended error
	for value, s := range list.all {
		share := c.cost(s)
		if share > 0.1 && c.method.Mode.Certified() {
			heap.Widen(s.Log10N())
		}
		text, err := c.countText(s, func(done float64) { c.meter.set(float64((spent + collide.Cost(done)*share) / c.total)) })
		certified := text
		if !c.method.Mode.Certified() && (err == nil || errors.Is(err, collide.ErrDoesNotEnd)) {
			certified, err = c.certify(s, text, err)
		}
		if errors.Is(err, collide.ErrDoesNotEnd) && !list.single {
			text, err, unended = string(collide.DoesNotEnd), nil, cmp.Or(unended, err)
		}
		if err == nil {
			err = print(value, text, certified)
		}
		if text == scene.Endless && c.endlessValue == "" {
			c.endlessValue, c.endless = value, s
		}
		if err != nil {
			return err
		}
		spent += share
		c.meter.set(float64(spent / c.total))
	}
	return unended
}

// countText returns the count in decimal. In the closed mode, that last step takes
// about a fifth of the time.
func (c *counting) countText(s collide.System, progress collide.Progress) (string, error) {
	counted := 1.0
	if c.method.Mode == collide.Closed {
		counted = 0.8
	}
	count, err := collide.Count(c.cmd.Context(), s, c.method, func(done float64) { progress(done * counted) })
	if errors.Is(err, collide.ErrEndless) {
		return scene.Endless, nil
	} else if err != nil {
		return "", err
	}
	text := bigmul.DecimalWithProgress(count, func(done float64) { progress(counted + done*(1-counted)) })
	return text, c.cmd.Context().Err()
}

// certify returns the certified count, and warns if a rounded mode's count differs.
// It adds it to the error of a run that does not end.
func (c *counting) certify(s collide.System, count string, unended error) (string, error) {
	n, err := collide.Count(c.cmd.Context(), s, collide.Method{}, nil)
	certified := decimal(n)
	switch {
	case err != nil:
		return "", err
	case unended != nil:
		return certified, fmt.Errorf("%s %w at %v; the certified count is %s, and --mode closed finds it",
			c.method.Describe(s), unended, scene.Title(s), shorten(certified))
	case count != certified:
		c.meter.clear()
		say(c.cmd, "warning: %s miscounts %v: the certified count is %s", c.method.Describe(s), scene.Title(s), certified)
	}
	return certified, nil
}
