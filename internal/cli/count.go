package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
)

func countCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count SYSTEM",
		Short: "Count the collisions of one system, a range or a list",
		Long: `Count the collisions, and print the count alone. The default mode is certified.

` + systemHelp + `
Give a range A..B, or - to read a value a line from stdin, for a line of
"VALUE COUNT" each.

A rounded mode prints its own count, and warns if the certified one differs.`,
		Example: `  galperin count 113
  galperin count 1e1000000 > digits.txt
  galperin count --masses 10:3
  galperin count 1..500
  galperin count 1695 --mode float32
  galperin count 1e15 --mode float64 --formula`,
	}
	c := counting{cmd: cmd, method: collide.Method{Mode: collide.Closed}}
	systems := addSystem(cmd)
	addChoice(cmd, &c.method.Mode, "mode", "how to count", collide.Modes()...)
	addRounding(cmd, &c.method)
	cmd.Flags().BoolVar(&c.method.Formula, "formula", false, "evaluate ⌈π/θ⌉ − 1 naively in the rounded mode, instead of stepping")
	budget, format := addBudget(cmd, defaultBudget), addFormat(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		text, read, err := systems.pick(args)
		if err != nil {
			return err
		}
		if err := checkRounding(cmd, c.method.Mode); err != nil {
			return err
		}
		if c.method.Formula && cmd.Flags().Changed("recurrence") {
			return errors.New("--formula takes no steps, so it has no --recurrence")
		}
		list, err := readList(cmd, text, read)
		if err != nil {
			return err
		}
		c.total = list.total(cost(c.method))
		if err := c.afford(list, *budget); err != nil {
			return err
		}
		return c.run(list, *format)
	}
	return cmd
}

// A counting is one run of the count command.
type counting struct {
	cmd    *cobra.Command
	method collide.Method
	total  collide.Cost // of the whole list
	meter  *meter
}

// cost includes the certified count that a rounded one is checked against.
func cost(m collide.Method) func(collide.System) collide.Cost {
	return func(s collide.System) collide.Cost {
		if m.Mode.Certified() {
			return m.Cost(s)
		}
		return m.Cost(s) + collide.Method{}.Cost(s)
	}
}

// afford refuses a list that is over budget, and names a mode that is not.
func (c *counting) afford(list systemList, budget collide.Cost) error {
	err := c.total.Within(budget)
	if err != nil && list.total(cost(collide.Method{})).Within(budget) == nil {
		return overBudget(err, "--mode closed would do it, or raise --budget")
	}
	return overBudget(err, "raise --budget to allow it")
}

func (c *counting) run(list systemList, f format) error {
	c.meter = newMeter(c.cmd, "counting")
	defer c.meter.clear()
	if f != formatText {
		t := newTable(c.cmd, f, column{name: "value"}, column{name: "count"})
		return t.close(c.each(list, func(value, count string) error { return t.row(value, count) }))
	}
	out := bufio.NewWriterSize(c.cmd.OutOrStdout(), 1<<16)
	watched := isTerminal(c.cmd.OutOrStdout())
	err := c.each(list, func(value, count string) error {
		if !list.single {
			out.WriteString(value + " ")
		}
		out.WriteString(count)
		if err := out.WriteByte('\n'); err != nil || !watched {
			return cannotPrint(err)
		}
		c.meter.clear()
		return cannotPrint(out.Flush())
	})
	return cmp.Or(err, cannotPrint(out.Flush()))
}

// each prints the count of every system. In a list, a run that does not end is
// a line like any other, and fails the command only after the last line.
func (c *counting) each(list systemList, print func(value, count string) error) error {
	var spent collide.Cost
	var endless error
	price := cost(c.method)
	for value, s := range list.all {
		share := price(s)
		if share > 0.1 && c.method.Mode.Certified() {
			widenHeap(s.Log10N())
		}
		text, err := c.spell(s, func(done float64) { c.meter.set(float64((spent + collide.Cost(done)*share) / c.total)) })
		if errors.Is(err, collide.ErrDoesNotEnd) && !list.single {
			text, err, endless = string(collide.DoesNotEnd), nil, cmp.Or(endless, err)
		}
		if err == nil {
			err = print(value, text)
		}
		if err != nil {
			return err
		}
		spent += share
		c.meter.set(float64(spent / c.total))
	}
	return endless
}

// spell returns the count in decimal. In the closed mode, that last step takes
// about a fifth of the time.
func (c *counting) spell(s collide.System, progress collide.Progress) (string, error) {
	counted := 1.0
	if c.method.Mode == collide.Closed {
		counted = 0.8
	}
	count, err := c.count(s, func(done float64) { progress(done * counted) })
	if err != nil {
		return "", err
	}
	text := bigmul.DecimalTelling(count, func(done float64) { progress(counted + done*(1-counted)) })
	return text, c.cmd.Context().Err()
}

// count warns if a rounded mode is wrong.
func (c *counting) count(s collide.System, progress collide.Progress) (*big.Int, error) {
	ctx := c.cmd.Context()
	count, err := collide.Count(ctx, s, c.method, progress)
	if c.method.Mode.Certified() || err != nil && !errors.Is(err, collide.ErrDoesNotEnd) {
		return count, err
	}
	certified, certifiedErr := collide.Count(ctx, s, collide.Method{}, nil)
	switch {
	case certifiedErr != nil:
		return nil, certifiedErr
	case err != nil:
		return nil, fmt.Errorf("%s %w at %v; the certified count is %s, and --mode closed finds it",
			describe(c.method, s), err, s, shorten(decimal(certified)))
	case count.Cmp(certified) != 0:
		c.meter.clear()
		say(c.cmd, "warning: %s miscounts %v: the certified count is %s", describe(c.method, s), s, decimal(certified))
	}
	return count, nil
}
