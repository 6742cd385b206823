package cli

import (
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
	"example.com/galperin/internal/precision"
	"example.com/galperin/internal/step"
	"example.com/galperin/rational"
)

func sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep A..B --mode MODE",
		Short: "List every N in a range that a rounded mode miscounts",
		Long: `Step every N from A to B, for masses 1 and N², in a rounded mode, and list those
that it gets wrong, beside the true count and the margin: the distance from π/θ
to the nearest integer. In CSV and JSON, a run that does not end has no count.

Rows come in order as they are found. A sweep uses every core and has no limit
unless given a --budget, so it prints its estimate first. If interrupted, it
says how to resume.`,
		Example: `  galperin sweep 1..3000 --mode float32
  galperin sweep 1..1e6 --mode bigfloat --bits 16 --first
  galperin sweep 2088001..2092000 --mode float64 --recurrence reflection
  galperin sweep 1..3e6 --mode float64 --shard 2/8 --format csv > part2.csv`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	s := sweeping{cmd: cmd}
	addRoundedMode(cmd, &s.method.Mode)
	addRounding(cmd, &s.method)
	cmd.Flags().Lookup("bits").Usage = "precision of bigfloat (default: enough for B)"
	cmd.Flags().BoolVar(&s.first, "first", false, "stop at the first miscount")
	shard := cmd.Flags().String("shard", "1/1", "sweep only part `I/COUNT`, of COUNT parts of equal work")
	budget, format := addBudget(cmd, collide.Cost(math.Inf(1))), addFormat(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s.format = *format
		if err := s.read(args, *shard); err != nil {
			return err
		}
		if err := s.span.Cost(s.arithmetic()).Within(*budget); err != nil {
			return overBudget(err, "raise --budget, or sweep less")
		}
		s.sayEstimate()
		return s.run()
	}
	return cmd
}

// addRoundedMode adds a --mode that offers only the rounded modes. It takes a
// certified one too, so that the refusal can say why.
func addRoundedMode(cmd *cobra.Command, mode *collide.Mode) {
	rounded := texts(slices.DeleteFunc(collide.Modes(), collide.Mode.Certified))
	cmd.Flags().StringVar((*string)(mode), "mode", "", "`name` of the arithmetic to test: "+strings.Join(rounded, ", "))
	complete(cmd, "mode", rounded)
}

// A sweeping is one run of the sweep command.
type sweeping struct {
	cmd    *cobra.Command
	method collide.Method // with its bits filled in
	span   precision.Span
	first  bool
	format format

	done  precision.Range // stepped and printed
	wrong uint64          // rows printed
}

func (s *sweeping) read(args []string, shard string) error {
	if len(args) != 1 {
		return errors.New("sweep takes one range of N, as in 1..10000")
	}
	from, to, err := parseRange(strings.TrimSpace(args[0]))
	if err != nil {
		return err
	}
	if err := s.checkMode(); err != nil {
		return err
	}
	// With no budget by default, nothing else would refuse a size that fills the memory.
	if s.method.Bits > 1e7 {
		return errors.New("--bits is too large: the limit in a sweep is 10,000,000")
	}
	i, count, err := parseShard(shard)
	if err != nil {
		return err
	}
	s.span = precision.Span{From: from, To: to}.Shard(i, count)
	if s.method.Mode != collide.Bigfloat || s.method.Bits != 0 {
		return nil
	}
	// The default goes by the whole range, so that all its shards agree.
	last, err := collide.FromN(rational.FromInt(to))
	s.method.Bits = collide.DefaultBits(last)
	return err
}

func (s *sweeping) checkMode() error {
	const choose = "choose --mode float32, float64 or bigfloat"
	switch mode := s.method.Mode; {
	case mode == "":
		return errors.New("no mode given: " + choose)
	case !slices.Contains(collide.Modes(), mode):
		return fmt.Errorf("unknown mode %q: %s", mode, choose)
	case mode.Certified():
		return fmt.Errorf("%s is a certified mode, which never miscounts: %s", mode, choose)
	}
	return checkRounding(s.cmd, s.method.Mode)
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

func (s *sweeping) arithmetic() (step.Format, step.Recurrence) {
	a := precision.ArithmeticOf(s.method)
	return a.Format, a.Recurrence
}

func (s *sweeping) name() string { return describe(s.method, collide.System{}) }

func (s *sweeping) sayEstimate() {
	if s.span.Len().Sign() == 0 {
		return
	}
	f, rec := s.arithmetic()
	cores := runtime.GOMAXPROCS(0)
	machine := fmt.Sprintf("%d cores", cores)
	if cores == 1 {
		machine = "1 core"
	}
	if f.Hardware {
		machine += " with " + step.Kernel()
	}
	if s.first {
		machine += ", if none is wrong"
	}
	say(s.cmd, "estimate for N = %s..%s: %v on %s",
		shorten(decimal(s.span.From)), shorten(decimal(s.span.To)), s.span.Wait(f, rec, cores), machine)
}

func (s *sweeping) run() error {
	ns := s.span.Steppable()
	s.done = precision.Range{From: ns.From, To: ns.From - 1}
	t := s.newTable(ns)
	err := s.sweep(ns, t)
	if s.format != formatText || s.wrong > 0 {
		err = t.close(err)
	}
	s.saySummary()
	switch {
	case s.first && s.wrong > 0:
	case err != nil && s.done.To < ns.To:
		say(s.cmd, "resume with: %s", s.resumption())
	case err == nil && s.span.Len().Cmp(new(big.Int).SetUint64(ns.Len())) > 0:
		return unfinished(fmt.Errorf("an N above %d has %w", uint64(step.MaxN), step.ErrTooLong))
	}
	return err
}

// newTable makes the columns of text wide enough for any row to come.
func (s *sweeping) newTable(ns precision.Range) *table {
	width := len(strconv.FormatUint(ns.To, 10))
	return newTable(s.cmd, s.format,
		column{name: "N", width: width},
		column{name: "count", width: len(collide.DoesNotEnd)},
		column{name: "true", width: width + 1},
		column{name: "margin"})
}

// sweep prints the miscounts among ns, and keeps s.done up to date.
func (s *sweeping) sweep(ns precision.Range, t *table) error {
	meter := newMeter(s.cmd, "sweeping")
	defer meter.clear()
	var sinceDone, shown float64
	progress := func(collisions uint64) {
		// A run that does not end is longer than expected, so go by what is done.
		sinceDone += float64(collisions)
		shown = max(shown, (s.done.Collisions()+sinceDone)/ns.Collisions())
		meter.set(shown)
	}
	f, rec := s.arithmetic()
	for batch, err := range precision.Sweep(s.cmd.Context(), f, rec, ns.All(), progress) {
		if err != nil {
			return err
		}
		wrong, last := batch.Miscounts, batch.N[len(batch.N)-1]
		if len(wrong) > 0 {
			if s.first {
				wrong, last = wrong[:1], wrong[0].N
			}
			meter.clear()
			if err := s.print(t, wrong); err != nil {
				return err
			}
		}
		s.done.To, sinceDone = last, 0
		if s.first && s.wrong > 0 {
			break
		}
	}
	return nil
}

func (s *sweeping) print(t *table, wrong []precision.Miscount) error {
	if s.format == formatText && s.wrong == 0 {
		printHeading(s.cmd, "Miscounts of "+s.name()+", at mass ratio N²")
	}
	for _, m := range wrong {
		var count string
		if m.Ends {
			count = strconv.FormatUint(m.Count, 10)
		} else if s.format == formatText {
			count = string(collide.DoesNotEnd)
		}
		margin := strconv.FormatFloat(m.Margin, 'e', 5, 64)
		if err := t.row(strconv.FormatUint(m.N, 10), count, strconv.FormatUint(m.True, 10), margin); err != nil {
			return err
		}
	}
	if err := t.flush(); err != nil {
		return err
	}
	s.wrong += uint64(len(wrong))
	return nil
}

func (s *sweeping) saySummary() {
	switch {
	case s.span.Len().Sign() == 0:
		say(s.cmd, "this shard is empty: the range is too short for so many")
	case s.done.Len() == 0:
	case s.wrong == 0:
		say(s.cmd, "%s is right for every N in %d..%d", s.name(), s.done.From, s.done.To)
	default:
		say(s.cmd, "%s miscounts %d of the %d N in %d..%d", s.name(), s.wrong, s.done.Len(), s.done.From, s.done.To)
	}
}

// resumption is the command that sweeps what is left, of this shard alone.
func (s *sweeping) resumption() string {
	line := fmt.Sprintf("%s %d..%s --mode %s", s.cmd.CommandPath(), s.done.To+1, decimal(s.span.To), s.method.Mode)
	if s.method.Mode == collide.Bigfloat {
		line += fmt.Sprintf(" --bits %d", s.method.Bits)
	}
	if s.method.Recurrence != collide.Coefficients {
		line += " --recurrence " + string(s.method.Recurrence)
	}
	if s.first {
		line += " --first"
	}
	if s.format != formatText {
		line += " --format " + string(s.format)
	}
	return line
}
