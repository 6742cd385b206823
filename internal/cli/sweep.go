package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/settings"
	"example.com/galperin/internal/step"
	"example.com/galperin/internal/table"
	"example.com/galperin/rational"
)

func sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep A..B --mode MODE",
		Short: "List every N in a range that a rounded mode miscounts",
		Long: `Step every N from A to B, for masses 1 and N², in a rounded mode, and list those
that it gets wrong, beside the true count and the margin: the distance from π/θ
to the nearest integer. In CSV and JSON, a run that does not end has no count.

With --sieve, an N whose margin is more than a proved bound on the drift is not
stepped, since it cannot be miscounted. The rows are the same, and in float64
they come hundreds of times sooner.

Rows come in order as they are found. A sweep uses every core and has no limit
unless given a --budget, so it prints its estimate first. If interrupted, it
says how to resume.

` + stepHelp,
		Example: `  galperin sweep 1..3000 --mode float32
  galperin sweep 1..1e6 --mode bigfloat --bits 16 --first
  galperin sweep 1..2100000 --mode float64 --sieve
  galperin sweep 1..100 --mode float16 --rounding up --recurrence reflection
  galperin sweep 1..3e6 --mode float64 --shard 2/8 --format csv > part2.csv`,
	}
	s := sweeping{cmd: cmd}
	readMethod := methodFlags{usage: "the `mode` to test", rounded: true, bits: "enough for B"}.addOne(cmd)
	cmd.Flags().BoolVar(&s.First, "first", false, "stop at the first miscount")
	cmd.Flags().BoolVar(&s.Sieve, "sieve", false, "step only the N that a proved bound on the drift cannot clear")
	shard := cmd.Flags().String("shard", "1/1", "sweep only part `I/COUNT`, of COUNT parts of equal work")
	budget := addBudget(cmd, collide.Cost(math.Inf(1)))
	s.output = addTable(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := s.read(args, *shard, readMethod); err != nil {
			return err
		}
		if err := s.open(); err != nil {
			return err
		}
		s.sayLimit()
		if err := s.Cost().Within(*budget); err != nil {
			if !s.Sieve {
				return overBudget(err, "try --sieve, raise --budget, or sweep less")
			}
			return overBudget(err, "raise --budget, or sweep less")
		}
		s.sayEstimate()
		return s.run()
	}
	return cmd
}

// A sweeping is one run of the sweep command.
type sweeping struct {
	cmd                  *cobra.Command
	precision.SweepStudy // with its bits filled in
	steppable            precision.Range
	output               *tableFlags
	out                  *table.Writer

	done    precision.Range // settled and printed
	stepped uint64          // of those
	wrong   int             // of those

	laterStepped, laterWrong []uint64 // the N past those, while a row waits to be written
}

func (s *sweeping) read(args []string, shard string, readMethod func() (collide.Method, error)) error {
	if len(args) != 1 {
		return errors.New("sweep takes one range of N, as in 1..10000")
	}
	from, to, err := settings.ReadWholeEnds(args[0])
	if err != nil {
		return err
	} else if from.Sign() <= 0 {
		return fmt.Errorf("the range %s starts below 1, and a mass must be positive", shorten(args[0]))
	}
	if s.Method, err = readMethod(); err != nil {
		return err
	}
	i, count, err := parseShard(shard)
	if err != nil {
		return err
	}
	if s.Method.Mode == collide.Bigfloat && s.Method.Bits == 0 {
		// The default goes by the whole range, so that all its shards agree.
		last, err := collide.FromN(rational.FromInt(to))
		if err != nil {
			return err
		}
		s.Method.Bits = collide.DefaultBits(last)
	}
	s.Span = precision.Span{From: from, To: to}
	s.SweepStudy = s.Shard(i, count)
	s.steppable = s.Steppable()
	return nil
}

// parseShard reads I/COUNT.
func parseShard(text string) (i, count int64, err error) {
	part, parts, ok := strings.Cut(text, "/")
	if !ok || strings.Contains(parts, "/") {
		return 0, 0, fmt.Errorf("%q is not a shard: write I/COUNT, as in 2/8", shorten(text))
	}
	if count, err = parseWhole("the number of shards", parts, 1, 1e18); err != nil {
		return 0, 0, err
	}
	if i, err = parseWhole("I", part, 1, count); err != nil {
		return 0, 0, fmt.Errorf("there is no shard %s: %w", shorten(text), err)
	}
	return i, count, nil
}

func (s *sweeping) name() string { return s.Method.Describe(collide.System{}) }

// sayLimit says from where the sieve is of no use, and why.
func (s *sweeping) sayLimit() {
	if !s.Sieve {
		return
	}
	switch from, why := s.SieveLimit(); {
	case why == nil:
	case from == s.steppable.From:
		say(s.cmd, "the sieve can clear nothing, so every N is stepped: %v", why)
	default:
		say(s.cmd, "the sieve can clear nothing from N = %d up, so every such N is stepped: %v", from, why)
	}
}

func (s *sweeping) sayEstimate() {
	if s.Len().Sign() == 0 {
		return
	}
	cores := runtime.GOMAXPROCS(0)
	machine := fmt.Sprintf("%d cores", cores)
	if cores == 1 {
		machine = "1 core"
	}
	wait, kernel := s.Wait(cores)
	if kernel != "" {
		machine += " with " + kernel
	}
	if s.First {
		machine += ", if none is wrong"
	}
	say(s.cmd, "estimate for N = %s..%s: %v on %s",
		shorten(decimal(s.From)), shorten(decimal(s.To)), wait, machine)
}

func (s *sweeping) run() error {
	ns := s.steppable
	s.done = precision.Range{From: ns.From, To: ns.From - 1}
	err := s.printMiscounts()
	s.saySummary()
	switch {
	case err == nil && s.First && s.wrong > 0, errors.Is(err, step.ErrZeroDivisor):
	case err != nil && s.done.To < ns.To:
		say(s.cmd, "resume with: %s", s.resumption())
	case err == nil && s.Len().Cmp(new(big.Int).SetUint64(ns.Len())) > 0:
		return unfinished(fmt.Errorf("an N above %d has %w", uint64(step.MaxN), step.ErrTooLong))
	}
	return err
}

// open makes the columns of text wide enough for any row to come.
func (s *sweeping) open() (err error) {
	width := len(strconv.FormatUint(s.steppable.To, 10))
	s.out, err = s.output.open(
		table.Column{Name: "N", Width: width},
		table.Column{Name: "count", Width: len(collide.DoesNotEnd)},
		table.Column{Name: "true", Width: width + 1},
		table.Column{Name: "margin"})
	if err == nil {
		s.out.Heading = "Miscounts of " + s.name() + ", at mass ratio N²"
	}
	return err
}

// printMiscounts makes the sweep. However it ends, stdout then holds the rows of
// s.done and no others, and the table is closed only if there is nothing to resume.
func (s *sweeping) printMiscounts() (err error) {
	last := precision.Batch{Range: s.done}
	for batch, batchErr := range s.Run(s.cmd.Context(), progress(s.cmd, "sweeping")) {
		if err = batchErr; err != nil {
			break
		}
		// The last rows go out with the table's end, so that an end is never all that is left.
		if last, err = batch, s.print(batch); err != nil || batch.To == s.steppable.To || s.First && len(batch.Miscounts) > 0 {
			break
		}
		if err = s.out.Flush(); err != nil {
			break
		}
		s.settle(batch.To)
	}
	switch {
	case err != nil && !errors.Is(err, step.ErrZeroDivisor):
		err = cmp.Or(err, s.out.Suspend())
	case s.output.Format != table.Text || s.wrong+len(s.laterWrong) > 0:
		err = s.out.Close(err)
	}
	if err != nil && last.To == s.steppable.To && len(last.Miscounts) == 0 {
		last.To = last.From - 1
	}
	s.settle(last.To)
	return err
}

func (s *sweeping) print(batch precision.Batch) (err error) {
	s.laterStepped = append(s.laterStepped, batch.Stepped...)
	for _, m := range batch.Miscounts {
		var count any
		if m.Ends {
			count = m.Count
		} else if s.output.Format == table.Text {
			count = collide.DoesNotEnd
		}
		s.laterWrong = append(s.laterWrong, m.N)
		err = s.out.Row(m.N, count, m.True, strconv.FormatFloat(m.Margin, 'e', 5, 64))
	}
	return err
}

// settle moves s.done up to n, or to just before the first row that is not written.
func (s *sweeping) settle(n uint64) {
	s.wrong, s.laterWrong = s.out.Written(), s.laterWrong[s.out.Written()-s.wrong:]
	if len(s.laterWrong) > 0 {
		n = s.laterWrong[0] - 1
	}
	stepped, _ := slices.BinarySearch(s.laterStepped, n+1)
	s.done.To, s.stepped, s.laterStepped = n, s.stepped+uint64(stepped), s.laterStepped[stepped:]
}

func (s *sweeping) saySummary() {
	switch {
	case s.Len().Sign() == 0:
		say(s.cmd, "this shard is empty: the range is too short for so many")
	case s.done.Len() == 0:
	case s.wrong == 0:
		say(s.cmd, "%s is right for every N in %d..%d", s.name(), s.done.From, s.done.To)
	default:
		say(s.cmd, "%s miscounts %d of the %d N in %d..%d", s.name(), s.wrong, s.done.Len(), s.done.From, s.done.To)
	}
	if s.Sieve && s.done.Len() > 0 {
		say(s.cmd, "%d stepped, and %d cleared by proof", s.stepped, s.done.Len()-s.stepped)
	}
}

// resumption is the command that sweeps what is left, of this shard alone.
func (s *sweeping) resumption() string {
	line := fmt.Sprintf("%s %d..%s %s", s.cmd.CommandPath(), s.done.To+1, decimal(s.To), settings.MethodFlags(s.Method))
	for _, flag := range []string{"sieve", "first"} {
		if set, _ := s.cmd.Flags().GetBool(flag); set {
			line += " --" + flag
		}
	}
	if s.output.Format != table.Text {
		line += " --format " + string(s.output.Format)
	}
	if len(s.output.Fields) > 0 {
		line += " --fields " + settings.ShellWord(strings.Join(s.output.Fields, ","))
	}
	if s.output.NoHeader || s.wrong > 0 { // the header went out with the first row
		line += " --no-header"
	}
	return line
}
