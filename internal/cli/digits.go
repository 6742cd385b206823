package cli

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/table"
	"example.com/galperin/plots"
	"example.com/galperin/rational"
)

func digitsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "digits [K]",
		Short: "Watch the counts for N = 10^0 … 10^K spell π",
		Long: `Count the collisions for N = B^0 … B^K in each mode, beside the digits of π.
By default B is 10 and K is 12. B may be any number above 1, such as 2.5, pi, e,
phi or sqrt(2).

The closed form and π come first. Then the cheapest cells are stepped, for 4 s
or for all that --budget allows. The rest are shown as skipped.`,
		Example: `  galperin digits --plot pi.png
  galperin digits 1000 --modes closed,leap --format csv
  galperin digits 8 --modes float32,float64
  galperin digits 20 --base 2
  galperin digits 12 --base phi --plot phi.png`,
		Args: cobra.MaximumNArgs(1),
	}
	readDigits, output, openPlot := addDigits(cmd), addTable(cmd), addPlot(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := readDigits(args)
		if err != nil {
			return err
		}
		picture, err := openPlot()
		if err != nil {
			return err
		}
		t, err := output.open(digitsColumns(options.Methods, output.Format)...)
		if err != nil {
			return err
		}
		if picture == nil {
			return printDigits(cmd, t, output.Format, collide.DigitsRows(cmd.Context(), options, progress(cmd, "counting")), options.RealBase)
		}
		counts, err := countDigits(cmd, options)
		if err != nil {
			return err
		}
		rows := func(yield func(collide.Row, error) bool) {
			for k := 0; k < len(counts.Rows) && yield(counts.Rows[k], cmd.Context().Err()); {
				k++
			}
		}
		if err := printDigits(cmd, t, output.Format, rows, options.RealBase); err != nil {
			return err
		}
		figure, err := plots.Digits(cmd.Context(), counts)
		if err == nil {
			err = picture.write(figure)
		}
		if err == nil {
			say(cmd, "The figure is in %s.", picture.path)
		}
		return err
	}
	return cmd
}

// addDigits adds the flags that choose a table of digits, and returns their
// reader, which takes K from args if it is there.
func addDigits(cmd *cobra.Command) func(args []string) (collide.DigitsOptions, error) {
	readBase, readMethods, budget := addBase(cmd, "above 1"), addModes(cmd), addBudget(cmd, defaultBudget)
	explainBudget(cmd)
	return func(args []string) (o collide.DigitsOptions, err error) {
		o = collide.DigitsOptions{K: 12, Budget: *budget}
		if cmd.Flags().Changed("budget") {
			o.Spend = *budget
		}
		if len(args) > 0 {
			if o.K, err = parseK(args[0]); err != nil {
				return o, err
			}
		}
		if o.RealBase, err = readBase(); err != nil {
			return o, err
		}
		o.Methods, err = readMethods()
		return o, err
	}
}

func parseK(text string) (int, error) {
	k, err := parseWhole("K", text, 0, math.MaxInt32)
	return int(k), err
}

// addBase adds --base, which must be as the words say, and returns its reader.
func addBase(cmd *cobra.Command, must string) func() (rational.Real, error) {
	text := cmd.Flags().String("base", "10", "the base `B`, which must be "+must)
	return func() (rational.Real, error) {
		base, err := rational.ParseReal(*text)
		switch {
		case err != nil:
			return base, fmt.Errorf("--base: %w", err)
		case base.Sign() == 0:
			return base, errors.New("the base must be " + must)
		}
		return base, nil
	}
}

const digitsAdvice = "lower K or raise --budget; 'count' and 'prove' go much further"

func countDigits(cmd *cobra.Command, options collide.DigitsOptions) (collide.Table, error) {
	counts, err := collide.Digits(cmd.Context(), options, progress(cmd, "counting"))
	return counts, overBudget(err, digitsAdvice)
}

// digitsColumns end, in text, with one for notes.
func digitsColumns(methods []collide.Method, f table.Format) []table.Column {
	columns := []table.Column{{Name: "k"}}
	for _, m := range methods {
		// digitsCells shortens a cell before it paints it.
		columns = append(columns, table.Column{Name: string(m.Mode), Left: true, Whole: true})
	}
	columns = append(columns, table.Column{Name: "pi", Left: true, Whole: true})
	if f == table.Text {
		columns = append(columns, table.Column{Left: true, Whole: true})
	}
	return columns
}

// printDigits prints nothing if the rows start with an error.
func printDigits(cmd *cobra.Command, t *table.Writer, f table.Format, rows iter.Seq2[collide.Row, error], base rational.Real) error {
	var number func(*big.Int) string
	summary := digitsSummary{statuses: map[collide.Status]int{}}
	for row, err := range rows {
		if number == nil {
			if err != nil {
				return overBudget(err, digitsAdvice)
			}
			number = headDigits(t, f, base) // there are rows, so the base can be built
		}
		if err == nil {
			summary.add(row)
			err = t.Row(digitsCells(cmd, f, row, number)...)
		}
		if err != nil {
			return t.Close(err)
		}
	}
	if err := t.Close(nil); err != nil {
		return err
	}
	summary.say(cmd)
	return nil
}

// headDigits gives the table its heading, and returns what spells its numbers. For
// people, that is in the table's own base, if there are letters for its digits.
func headDigits(t *table.Writer, f table.Format, base rational.Real) func(*big.Int) string {
	name, whole := scene.Base(base)
	written, number := 10, decimal
	if f != table.CSV && f != table.JSON && name != "10" && whole != nil && whole.IsInt64() && whole.Int64() <= 36 {
		written = int(whole.Int64())
		number = func(n *big.Int) string { return n.Text(written) }
	}
	t.Heading = fmt.Sprintf("Collisions for N = %[1]s^k, mass ratio %[1]s^(2k), beside pi = ⌊π·%[1]s^k⌋", name)
	if name != "10" {
		t.Heading += fmt.Sprintf(", written in base %d", written)
		t.Caption = fmt.Sprintf("Collisions for N = %s to the power k, written in base %d.", name, written)
	}
	if f == table.Text {
		return func(n *big.Int) string { return shorten(number(n)) }
	}
	return number
}

// digitsCells spells the numbers that equal π's digits only once.
func digitsCells(cmd *cobra.Command, f table.Format, row collide.Row, number func(*big.Int) string) []any {
	cells, pi := []any{row.K}, number(row.Pi)
	var notes []string
	if row.Count.Cmp(row.Pi) != 0 {
		notes = append(notes, "* one more than pi: π·N is just short of an integer, and π/θ is just past it")
	}
	for _, cell := range row.Cells {
		text := pi
		switch {
		case cell.Status == collide.Skipped && f != table.Text:
			text = ""
		case cell.Count == nil:
			text = string(cell.Status)
		case cell.Count.Cmp(row.Pi) != 0:
			text = number(cell.Count)
		}
		if cell.Status == collide.Differs {
			notes = append(notes, fmt.Sprintf("! %s is wrong", cell.Method.Mode))
		}
		if f == table.Text && cell.Status != collide.Agrees {
			text = paintStatus(cmd, cell.Status, text)
		}
		cells = append(cells, text)
	}
	return append(cells, pi, strings.Join(notes, "  "))
}

// A digitsSummary is what the rows so far show.
type digitsSummary struct {
	last       int
	exceptions []string
	statuses   map[collide.Status]int // of every mode but the closed form
}

func (s *digitsSummary) add(row collide.Row) {
	if s.last = row.K; row.Count.Cmp(row.Pi) != 0 {
		s.exceptions = append(s.exceptions, strconv.Itoa(row.K))
	}
	for _, cell := range row.Cells {
		if cell.Method.Mode != collide.Closed {
			s.statuses[cell.Status]++
		}
	}
}

func (s *digitsSummary) say(cmd *cobra.Command) {
	except := ""
	if s.exceptions != nil {
		except = ", except k = " + strings.Join(s.exceptions, ", ")
	}
	say(cmd, "\nProved for k ≤ %d: the count spells π%s.", s.last, except)
	wrong := s.statuses[collide.Differs] + s.statuses[collide.DoesNotEnd]
	if run := s.statuses[collide.Agrees] + wrong; run > 0 {
		say(cmd, "Independent counts that agree with the closed form: %d of %d.", run-wrong, run)
	}
	if s.statuses[collide.Skipped] > 0 {
		say(cmd, "Skipped as too slow: %d. A larger --budget runs more.", s.statuses[collide.Skipped])
	}
}
