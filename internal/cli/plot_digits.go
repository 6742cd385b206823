package cli

import (
	"github.com/spf13/cobra"

	"example.com/galperin/plots"
)

func digitsFigure(cmd *cobra.Command) figureBuilder {
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.Long = `Draw count/N closing in on π for N = B^0 … B^K, and its error beside B^−k,
marked by each mode that counted that far. By default B is 10 and K is 12.

The modes are stepped for 1 s, or for all that --budget allows. 'digits --plot'
steps for longer, and prints the table too.`
	cmd.Example = `  galperin plot digits -o pi.png
  galperin plot digits 1000 -o pi.pdf --preset paper
  galperin plot digits 8 --modes float32,float64 -o miscounts.svg`
	readDigits := addDigits(cmd)

	return func(args []string) (*plots.Figure, error) {
		options, err := readDigits(args)
		if err != nil {
			return nil, err
		}
		if !cmd.Flags().Changed("budget") {
			options.Spend = 1
		}
		table, err := countDigits(cmd, options)
		if err != nil {
			return nil, err
		}
		return plots.Digits(cmd.Context(), table)
	}
}
