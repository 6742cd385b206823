package report

import (
	"fmt"
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
)

// A plan is the studies of a report.
type plan struct {
	drawn               []collide.Method // those that have figures of their own
	searches, roundings []allowance
	drifts              []precision.DriftStudy
	growths             []precision.GrowthStudy
	bits                []precision.BitsStudy
	powers              precision.PowersStudy
	formulas            []collide.Mode
}

const (
	// MaxCompared is how many arithmetics a page can show.
	MaxCompared = 24
	maxDrawn    = 4

	// DefaultBudget leaves 25 s for the studies, which settles float64 with coefficients.
	DefaultBudget = 25 + pageCost
)

// A budget first pays for what has a fixed size: the page, the drift studies and the
// reserve. The first maxShared of what is left is shared out as below, so that every
// study grows with it. The rest goes to settling every N, which never has enough.
const (
	// pageCost draws about five figures as SVG, each at two widths.
	pageCost collide.Cost = 1
	// reserve gives the searches and the powers their least sizes, and follows one miscount.
	reserve                              collide.Cost = 0.1
	reserveForSearches, reserveForPowers              = reserve / 2, reserve / 4
	maxShared, maxBudget                 collide.Cost = 40, 4 * 3600
)

// The shares when the user names the methods. Each is split evenly among them.
const (
	chosenGrowth = 0.12 // an exponent needs several octaves of N
	chosenHard   = 0.10 // the hard N find a miscount far past where every N can be settled
	chosenBits   = 0.10
	chosenPowers = 0.06 // ten times as much would gain one more power
)

// The shares in the usual report. Those of growth and of the searches are for each method.
const (
	usualBits   = 0.08
	usualPowers = 0.05
	usualGrowth = 0.008
	// cheapSearch is for a format that miscounts within a few thousand N, or in which the
	// bound clears nearly every N.
	cheapSearch = 0.001
	// longSearch is for float32 to nearest, whose miscounts are tallied, and for float64.
	longSearch = 0.01
	// hardSearch steps float64's hard N, so that it has a miscount to show even when the
	// first is not settled. The main example has twice as much.
	hardSearch = 0.03
)

// The usual report draws these two, and the second is its main example.
var (
	single = collide.Method{Mode: collide.Float32}
	double = collide.Method{Mode: collide.Float64}
)

func bigfloat(bits uint) collide.Method { return collide.Method{Mode: collide.Bigfloat, Bits: bits} }

// quadruple has the significand of IEEE binary128.
var quadruple = bigfloat(113)

func newPlan(methods []collide.Method, budget collide.Cost) (p plan, err error) {
	if len(methods) > MaxCompared {
		return p, fmt.Errorf("that is %d combinations, and a report can show %d: name fewer modes, bits, roundings or recurrences", len(methods), MaxCompared)
	}
	followed := methods
	if methods == nil {
		followed = threeWays(single, double)
	}
	for _, m := range followed {
		p.drifts = append(p.drifts, usualDrift(m))
	}
	fixed := pageCost + costOf(p.drifts) + reserve
	if err := fixed.Within(budget); err != nil {
		return p, err
	}
	left := min(fixed.Left(budget), maxBudget)
	if methods == nil {
		p.compareUsual(left, min(left, maxShared))
	} else {
		p.compare(methods, left, min(left, maxShared))
	}
	return p, nil
}

// compare gives each of the user's methods an equal share.
func (p *plan) compare(methods []collide.Method, left, shared collide.Cost) {
	p.drawn = methods[:min(len(methods), maxDrawn)]
	count := collide.Cost(len(methods))
	forEvery := left - shared*(chosenGrowth+chosenHard+chosenBits+chosenPowers) + reserveForSearches
	for _, m := range methods {
		p.growths = append(p.growths, growthWithin(m, commonBy(m), shared*chosenGrowth/count))
		p.searches = append(p.searches, allowance{m, forEvery / count, shared * chosenHard / count, commonBy(m) > maxTallied})
	}
	ways := groupsOf(p.drawn, func(m collide.Method) string { return subjectOf(m).Way() })
	for _, alike := range ways { // the bits needed do not depend on the format
		p.bits = append(p.bits, bitsWithin(alike[0], shared*chosenBits/collide.Cost(len(ways))))
	}
	p.powers = powersWithin(methods, shared*chosenPowers+reserveForPowers)
}

// compareUsual gives most of the budget to settling float64.
func (p *plan) compareUsual(left, shared collide.Cost) {
	half, brain := collide.Method{Mode: collide.Float16}, collide.Method{Mode: collide.Bfloat16}
	p.drawn, p.formulas = []collide.Method{single, double}, []collide.Mode{single.Mode, double.Mode}
	p.bits = append(p.bits, bitsWithin(single, shared*usualBits))
	p.powers = powersWithin(usualTimed, shared*usualPowers+reserveForPowers)
	for _, m := range slices.Concat(threeWays(single, double), otherRoundings(double)) {
		p.growths = append(p.growths, growthWithin(m, commonBy(m), shared*usualGrowth))
	}
	for _, m := range threeWays(bigfloat(8), bigfloat(11), bigfloat(16), single, double, quadruple, half, brain) {
		// Of the searches' reserve, float32's three have half, and the 15 of narrow formats the most of the rest.
		a := allowance{m, shared*cheapSearch + reserveForSearches/50, 0, false}
		switch {
		case m.Mode == single.Mode:
			a.forEvery = shared*longSearch + reserveForSearches/2/3
		case m == double:
			a = allowance{m, shared * longSearch, 2 * shared * hardSearch, true}
		case m.Mode == double.Mode:
			a = allowance{m, shared * longSearch, shared * hardSearch, true}
		case m.Bits == quadruple.Bits:
			a = allowance{m, shared * cheapSearch, 0, true}
		}
		p.searches = append(p.searches, a)
	}
	for _, m := range otherRoundings(brain, half, single) {
		p.roundings = append(p.roundings, allowance{m, shared * cheapSearch, 0, true})
	}
	for _, m := range otherRoundings(double) {
		p.roundings = append(p.roundings, allowance{m, shared * longSearch, 0, true})
	}
	unspent := left + costOf(p.drifts) + reserveForSearches + reserveForPowers - p.cost()
	p.searches[slices.IndexFunc(p.searches, func(a allowance) bool { return a.method == double })].forEvery += max(0, unspent)
}

// threeWays returns each format with each of the three usual recurrences.
func threeWays(formats ...collide.Method) (all []collide.Method) {
	for _, m := range formats {
		for _, m.Recurrence = range []collide.Recurrence{"", collide.Quotient, collide.Reflection} {
			all = append(all, m)
		}
	}
	return all
}

// otherRoundings returns each format with each rounding but the nearest.
func otherRoundings(formats ...collide.Method) (all []collide.Method) {
	for _, m := range formats {
		for _, m.Rounding = range collide.Roundings()[1:] {
			all = append(all, m)
		}
	}
	return all
}

var usualTimed = []collide.Method{quadruple, double, single, {Mode: collide.Float64, Formula: true}, {Mode: collide.Float32, Formula: true}}

// cost is the most that the plan's studies may spend.
func (p plan) cost() collide.Cost {
	return costOf(p.searches) + costOf(p.roundings) + costOf(p.drifts) + costOf(p.growths) + costOf(p.bits) + p.powers.Cost()
}
