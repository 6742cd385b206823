package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/heap"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/table"
)

func proveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prove K",
		Short: "Decide whether the count spells π for every k ≤ K",
		Long: `Decide, for every k ≤ K at once, whether the count for N = B^k is ⌊π·B^k⌋.
It takes one certified expansion of π, and about as long as one count at B^K.

The count is one too many where π·N is so near the next integer that π/θ, which
is a little larger, passes it. Such a k is a finding, and the exit code is 0.`,
		Example: `  galperin prove 1000000
  galperin prove 100 --base 6 --format json`,
		Args: exactly(1, "give K, the last exponent to prove, as in: galperin prove 1000"),
	}
	readBase, budget, format := addBase(cmd, "an integer of at least 2"), addBudget(cmd, defaultBudget), table.Text
	addChoice(cmd, &format, "format", "output", table.Text, table.JSON)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		last, err := parseK(args[0])
		if err != nil {
			return err
		}
		given, err := readBase()
		if err != nil {
			return err
		}
		base, _ := given.Exact() // or else 0, which is refused
		show := progress(cmd, "expanding π")
		proof, err := collide.Prove(cmd.Context(), base, last, *budget, func(done float64) {
			if digits := float64(last) * base.Log10(); digits > 300_000 {
				heap.Widen(digits) // only now is the work known to be within the budget
			}
			show(done)
		})
		switch {
		case err != nil:
			return overBudget(err, "lower K or raise --budget")
		case format == table.JSON:
			return printJSON(cmd, proofJSON(proof))
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), proofText(proof))
		return err
	}
	return cmd
}

func proofText(p collide.Proof) string {
	var text strings.Builder
	base := shorten(decimal(p.Base))
	fmt.Fprintf(&text, "Proved for every k from 0 to %d", p.K)
	if len(p.Exceptions) > 0 {
		fmt.Fprintf(&text, ", except k = %s", strings.ReplaceAll(strings.Trim(fmt.Sprint(p.Exceptions), "[]"), " ", ", "))
	}
	fmt.Fprintf(&text, ":\nthe count for N = %[1]s^k, mass ratio %[1]s^(2k), is ⌊π·%[1]s^k⌋.\n", base)
	if len(p.Exceptions) > 0 {
		text.WriteString("At an exception it is one more.\n")
	}
	if p.Closest == nil {
		return text.String()
	}
	text.WriteString("\nA k fails if the gap from π·N up to the next integer is too small. Of those from 1 that hold:\n")
	line := func(name string, a *collide.Approach) {
		fmt.Fprintf(&text, "  %-18s  k = %d, gap %s, which would fail below %s\n", name, a.K, powerOfTen(a.Log10Gap), powerOfTen(a.Log10Shift))
	}
	line("closest to failing", p.Closest)
	line("smallest gap", p.Narrowest)
	return text.String()
}

func proofJSON(p collide.Proof) any {
	type approach struct {
		K          int    `json:"k"`
		Gap        string `json:"gap"`
		FailsBelow string `json:"fails_below"`
	}
	of := func(a *collide.Approach) *approach {
		if a == nil {
			return nil
		}
		return &approach{a.K, powerOfTen(a.Log10Gap), powerOfTen(a.Log10Shift)}
	}
	return struct {
		Base        string    `json:"base"`
		K           int       `json:"k"`
		Exceptions  []int     `json:"exceptions"`
		Closest     *approach `json:"closest"`
		SmallestGap *approach `json:"smallest_gap"`
	}{decimal(p.Base), p.K, p.Exceptions, of(p.Closest), of(p.Narrowest)}
}

// powerOfTen writes 10^log10.
func powerOfTen(log10 float64) string { return numtext.FromLog(log10, 3) }
