package collide

import (
	"fmt"

	"example.com/galperin/internal/bigmul"
)

// A Cost is an amount of work in nominal seconds. It comes from a fixed
// formula and never from a clock, so a budget allows the same work on every
// machine. A cost too large for a float64 is +Inf.
type Cost float64

// String gives the cost in a unit that suits it, such as "3.5 s" or "12 years".
func (c Cost) String() string {
	const minute, hour, day, year = 60, 3600, 86400, 31557600
	amount, unit := float64(c), "s"
	switch {
	case c > 1e300:
		return "more than 1e+292 years"
	case c >= 2*year:
		amount, unit = amount/year, "years"
	case c >= 2*day:
		amount, unit = amount/day, "days"
	case c >= 2*hour:
		amount, unit = amount/hour, "hours"
	case c >= 2*minute:
		amount, unit = amount/minute, "minutes"
	case c < 1e-3:
		amount, unit = amount*1e6, "µs"
	case c < 1:
		amount, unit = amount*1e3, "ms"
	}
	if amount >= 10 && amount < 1e5 {
		return fmt.Sprintf("%.0f %s", amount, unit)
	}
	return fmt.Sprintf("%.2g %s", amount, unit)
}

// products is the cost of n products of integers of the given bits, each with
// the bookkeeping of an enclosure.
func products(n, bits float64) Cost {
	return Cost(n * (3e-7 + bigmul.MulSeconds(max(bits, 1))))
}

// buildCost is the cost of writing out the system's ratio.
func buildCost(s System) Cost { return products(2, s.ratioBits()/2) }

// gcdCost is the cost of reducing one fraction whose parts have the given bits.
func gcdCost(bits float64) Cost { return Cost(bigmul.GCDSeconds(bits)) }
