package cli

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/table"
	"example.com/galperin/rational"
)

func hardCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hard --up-to BOUND",
		Short: "List the N that floating point is likeliest to miscount",
		Long: `List every N from 2 to BOUND whose margin, the distance from π/θ to the nearest
integer, is below 2/N. The mass ratio is N². The list comes from π's continued
fraction, and is complete.

An exception is an N whose count is ⌊πN⌋ + 1. Every one is on this list.`,
		Example: `  galperin hard --up-to 1e6
  galperin hard --up-to 1e1000 --exceptions --format csv`,
		Args: exactly(0, "hard takes its bound as a flag, as in: galperin hard --up-to 1e6"),
	}
	upTo := cmd.Flags().String("up-to", "", "the largest N, an integer `BOUND`")
	exceptions := cmd.Flags().Bool("exceptions", false, "list only the N whose count is not ⌊πN⌋")
	budget, output := addBudget(cmd, defaultBudget), addTable(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !cmd.Flags().Changed("up-to") {
			return errors.New("no bound given: give --up-to, as in: galperin hard --up-to 1e6")
		}
		x, err := rational.Parse(*upTo)
		if err != nil {
			return fmt.Errorf("--up-to: %w", err)
		}
		if x.Sign() <= 0 {
			return errors.New("--up-to must be at least 1")
		}
		size, _ := x.Size()
		if err := collide.HardCost(size).Within(*budget); err != nil {
			return overBudget(err, "lower --up-to or raise --budget")
		}
		if err := memory.Check(collide.HardMemory(size)); err != nil {
			return err
		}
		bound, ok := x.Int()
		if !ok {
			return errors.New("--up-to must be an integer")
		}

		show := progress(cmd, "searching")
		t, err := output.open(append(table.Named("N", "count", "margin"), table.Column{Name: "exception", Left: true})...)
		if err != nil {
			return err
		}
		t.Heading = "N with a margin below 2/N, for mass ratio N²; an exception's count is ⌊πN⌋ + 1"
		for hard, err := range collide.Hard(cmd.Context(), bound) {
			if err == nil && (hard.Exception || !*exceptions) {
				err = t.Row(hard.N, hard.Count, hard.Margin.Scientific(6), hard.Exception)
			}
			if err != nil {
				return t.Close(err)
			}
			show(math.Pow(float64(hard.N.BitLen())/float64(bound.BitLen()), 2.5))
		}
		return t.Close(nil)
	}
	return cmd
}
