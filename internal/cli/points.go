package cli

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/heap"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/internal/settings"
)

const rangeHelp = `Any one number may be a range A..B, which stands for the whole numbers in it.
--points P takes P exact values instead, evenly spaced from A to B. With --log
they are apart by a constant factor, and rounded to six digits.`

// A point is a command's settings, with one value for the setting that varies.
type point struct {
	value  string // of that setting, or else of the masses
	texts  settings.Texts
	system collide.System
	method collide.Method
}

// A pointList is one point, a range of them, or the values of stdin.
type pointList struct {
	settings.Range
	masses string // as they were given
	values iter.Seq[string]
	read   func(value string) (point, error)
}

func (l pointList) single() bool { return l.Setting == "" }

// pointFlags are the flags of an experiment and a method, of which any one may be a
// range. So may any other that [addSetting] has added.
type pointFlags struct {
	systemFlags
	methods methodFlags
	spacing settings.Spacing
}

func addPoints(cmd *cobra.Command, methods methodFlags) *pointFlags {
	f := &pointFlags{systemFlags: addExperiment(cmd), methods: methods}
	methods.add(cmd)
	addWhole(cmd, &f.spacing.Points, "points", "take `P` values of the range, with both its ends (default: its whole numbers)", 2, settings.MaxPoints)
	cmd.Flags().BoolVar(&f.spacing.Log, "log", false, "space those values by a constant factor")
	return f
}

// list returns the one point or the range that was given, which is yet to be checked.
func (f *pointFlags) list(args []string) (l pointList, err error) {
	texts := f.texts(args)
	varies, err := texts.MassesName()
	if len(args) > 1 {
		return l, settings.ErrManySystems
	} else if err != nil {
		return l, err
	}
	l.masses = strings.TrimSpace(texts[varies])
	if l.Range, err = texts.Range(f.spacing); err != nil {
		return l, err
	} else if l.single() {
		l.Len, l.Number = 1, func(int) string { return l.masses }
	} else {
		varies = l.Setting
	}
	l.values = func(yield func(string) bool) {
		for i := 0; i < l.Len && yield(l.Text(i)); {
			i++
		}
	}
	l.read, err = f.reader(texts, varies)
	return l, err
}

// reader returns what makes a point from a value. The masses can come by the million,
// so for them all else is read once.
func (f *pointFlags) reader(texts settings.Texts, varies collide.Setting) (func(value string) (point, error), error) {
	prepare := func(texts settings.Texts) (p point, masses string, read settings.Reader, err error) {
		if masses, read, err = texts.Systems(); err != nil {
			return p, "", nil, err
		}
		methods, err := f.methods.read(texts.Lists())
		return point{texts: texts, method: append(methods, collide.Method{})[0]}, masses, read, err
	}
	if isMasses(varies) {
		common, _, read, err := prepare(texts)
		return func(value string) (p point, err error) {
			p, p.value = common, value
			p.system, err = read(value)
			return p, err
		}, err
	}
	return func(value string) (point, error) {
		texts := maps.Clone(texts)
		texts[varies] = value
		p, masses, read, err := prepare(texts)
		if p.value = value; err == nil {
			p.system, err = read(masses)
		}
		return p, err
	}, nil
}

func isMasses(name collide.Setting) bool {
	s, ok := settings.Named(name)
	return ok && s.Group == settings.Masses
}

// estimate reads a few points that stand for the whole list, and gives add each with
// the number that it stands for. Work mostly rises with the value, so each of a few
// bands is taken at its last.
func (l pointList) estimate(add func(p point, n float64) error) error {
	const bands = 32
	if err := l.visit(l.Text(0), func(point) error { return nil }); err != nil {
		return err
	}
	for end, left := l.Len, min(bands, l.Len); left > 0; left-- {
		width := end / left
		if err := l.visit(l.Text(end-1), func(p point) error { return add(p, float64(width)) }); err != nil {
			return err
		}
		end -= width
	}
	return nil
}

// check finds the first bad point before any work starts, on every core. It takes a little
// time for each, so call it once the estimate fits the budget. Masses between good ones are good.
func (l pointList) check(ctx context.Context, accept func(point) error) error {
	if l.single() || isMasses(l.Setting) {
		return nil
	}
	return schedule.InOrder(ctx, l.values, 64, runtime.GOMAXPROCS(0)+1, func(ctx context.Context, value string, _ schedule.Then) error {
		return cmp.Or(ctx.Err(), l.visit(value, accept))
	})
}

// visit reads the point of a value, and names it in an error.
func (l pointList) visit(value string, use func(point) error) error {
	p, err := l.read(value)
	if err == nil {
		err = use(p)
	}
	return l.blame(value, err)
}

// blame names the value, unless the error is in a setting that is good or bad by itself.
func (l pointList) blame(value string, err error) error {
	if err == nil || l.single() {
		return err
	}
	apart := []collide.Setting{collide.SettingMode, precision.SettingLoop, precision.SettingStep}
	if blamed := settings.Blamed(err); blamed != l.Setting && slices.Contains(apart, blamed) {
		return err
	}
	return fmt.Errorf("at %s in the range: %w", shorten(value), err)
}

// each does the work of every point, on every core if the memory has room for that.
// Whatever the work prints or shares, it must pass to then. The cost is that of the
// whole list, and the bytes are the most that one point needs.
func (l pointList) each(ctx context.Context, cost collide.Cost, bytes float64, do func(ctx context.Context, p point, then schedule.Then) error) error {
	readAndDo := func(ctx context.Context, value string, then schedule.Then) error {
		p, err := l.read(value)
		if err != nil {
			return err
		}
		return do(ctx, p, then)
	}
	if l.Len == 1 {
		return readAndDo(ctx, slices.Collect(l.values)[0], func(step func() error) error { return step() })
	}
	workers := runtime.GOMAXPROCS(0) + 1 // one may be waiting for its rows to be printed
	if memory.Check(float64(workers)*bytes) != nil {
		workers = 1
	} else if bytes < 1<<20 {
		defer heap.Relax()()
	}
	const batchCost = 2e-3
	batchSize := max(1, min(256, l.Len/workers, int(min(256, batchCost*float64(l.Len)/float64(cost+1e-9)))))
	return schedule.InOrder(ctx, l.values, batchSize, workers, readAndDo)
}
