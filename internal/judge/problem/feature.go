package problem

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A feature is one fact about an input or its right answer. Every case of a
// problem lists the same ones in the same order, the plainest first.
type feature struct {
	value int

	holds, fails string // the wording of a truth, whose value is 1 or 0
	format, unit string // the wording of a number, which takes the place of %s

	// minBound is the least lower bound that a partial rule may have. Most faults
	// take a few moves to show, and the fewest that were seen to do so are seldom
	// the fewest that can.
	minBound int
}

func truth(value bool, holds, fails string) feature {
	return feature{value: either(value, 1, 0), holds: holds, fails: fails, minBound: math.MinInt}
}

func number(value int, format, unit string, minBound int) feature {
	return feature{value: value, format: format, unit: unit, minBound: minBound}
}

// exactOnly keeps f out of partial rules.
func (f feature) exactOnly() feature {
	f.minBound = math.MaxInt
	return f
}

// A condition bounds the feature at an index.
type condition struct{ index, least, most int }

func (c condition) holds(features []feature) bool {
	return c.least <= features[c.index].value && features[c.index].value <= c.most
}

// negated returns the opposite of a condition that has a single bound.
func (c condition) negated() condition {
	if c.most == math.MaxInt {
		return condition{c.index, math.MinInt, c.least - 1}
	}
	return condition{c.index, c.most + 1, math.MaxInt}
}

// extent returns the narrowest condition on a feature that all of the runs meet.
func extent(index int, runs []*Run) condition {
	c := condition{index, math.MaxInt, math.MinInt}
	for _, r := range runs {
		c.least, c.most = min(c.least, r.features()[index].value), max(c.most, r.features()[index].value)
	}
	return c
}

// meeting returns the runs that meet c.
func (c condition) meeting(runs []*Run) []*Run {
	return slices.DeleteFunc(slices.Clone(runs), func(r *Run) bool { return !c.holds(r.features()) })
}

// sharedBounds returns the tightest bounds that all of the runs keep, and that one
// of the others misses by a single step. Otherwise the true bound might lie
// anywhere in the gap.
func sharedBounds(runs, others []*Run) (bounds []condition) {
	for i := range runs[0].features() {
		c := extent(i, runs)
		if len(condition{i, c.least - 1, c.least - 1}.meeting(others)) > 0 {
			bounds = append(bounds, condition{i, c.least, math.MaxInt})
		}
		if len(condition{i, c.most + 1, c.most + 1}.meeting(others)) > 0 {
			bounds = append(bounds, condition{i, math.MinInt, c.most})
		}
	}
	return bounds
}

// words returns c as a clause. If the runs that meet it have one value, it names that.
func (c condition) words(runs []*Run) string {
	f, met := runs[0].features()[c.index], extent(c.index, c.meeting(runs))
	switch {
	case f.format == "":
		return either(met.least == 1, f.holds, f.fails)
	case met.least == met.most:
		return fmt.Sprintf(f.format, counted(met.least, f.unit))
	case c.most == math.MaxInt:
		return fmt.Sprintf(f.format, "at least "+counted(c.least, f.unit))
	case c.least == math.MinInt:
		return fmt.Sprintf(f.format, "at most "+counted(c.most, f.unit))
	}
	return fmt.Sprintf(f.format, fmt.Sprintf("from %d to %s", c.least, counted(c.most, f.unit)))
}

// counted returns a number with its unit, if it has one.
func counted(n int, unit string) string {
	return strings.TrimSpace(fmt.Sprint(n, " ", unit, either(unit == "" || n == 1, "", "s")))
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
