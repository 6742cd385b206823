package collide

import (
	"context"
	"math"
	"math/big"

	"example.com/galperin/rational"
)

// DigitsOptions says which table [Digits] should make.
type DigitsOptions struct {
	// K is the last exponent: the rows are N = Base^k for k = 0…K.
	K int
	// Base is an integer of at least 2. Zero means 10.
	Base rational.Number
	// Methods are the columns. The closed form and π are found regardless.
	Methods []Method
	// Budget bounds the whole table. Zero means no bound on the closed form.
	Budget Cost
	// CellBudget bounds what the methods may add to the cost of the closed
	// form and π. Zero means whatever is left of Budget, or 4 s without one.
	CellBudget Cost
}

// A Table is the counts for N = Base^k beside the digits of π. Equal numbers in
// a row may be one *big.Int, so copy one before changing it.
type Table struct {
	Base *big.Int
	Rows []Row // Rows[k] is for N = Base^k
}

// A Row compares the methods for one N = Base^K.
type Row struct {
	Comparison
	K  int
	Pi *big.Int // ⌊π·N⌋, certified: the count is this or, rarely, one more
}

// Digits counts the collisions for N = Base^0 … Base^K. It pays for the closed
// form and π first, and returns a [*BudgetError] if they are too much. Then it
// buys the cheapest cells. A cell that is not bought stays empty: it is never
// filled in from the closed form.
func Digits(ctx context.Context, o DigitsOptions, progress Progress) (Table, error) {
	o = o.withDefaults()
	if err := validate(o.Methods); err != nil {
		return Table{}, err
	}
	closed := tableCost(o.Base, o.K)
	base, err := checkPowers(o.Base, o.K, closed, o.Budget)
	if err != nil {
		return Table{}, err
	}

	t := Table{Base: base, Rows: make([]Row, o.K+1)}
	comparisons := make([]*Comparison, len(t.Rows))
	for k := range t.Rows {
		t.Rows[k] = Row{K: k, Comparison: Comparison{System: power(base, k)}}
		comparisons[k] = &t.Rows[k].Comparison
	}
	bought, spent := buy(comparisons, o.Methods, min(o.CellBudget, o.Budget-closed))
	split := float64(closed / (closed + spent))
	if err := t.certify(ctx, progress.part(0, split)); err != nil {
		return Table{}, err
	}
	if err := compare(ctx, bought, spent, progress.part(split, 1)); err != nil {
		return Table{}, err
	}
	return t, nil
}

func (o DigitsOptions) withDefaults() DigitsOptions {
	if o.Base.Sign() == 0 {
		o.Base = rational.FromInt64(10)
	}
	if o.CellBudget == 0 {
		if o.CellBudget = o.Budget; o.Budget == 0 {
			o.CellBudget = 4
		}
	}
	if o.Budget == 0 {
		o.Budget = Cost(math.Inf(1))
	}
	return o
}

// certify finds each row's count and ⌊πN⌋, from the top so that one π serves all.
func (t Table) certify(ctx context.Context, progress Progress) (err error) {
	pi := new(piSource)
	for k := len(t.Rows) - 1; k >= 0; k-- {
		row := &t.Rows[k]
		c := newClosedForm(row.System, pi)
		if row.Count, err = c.count(ctx); err != nil {
			return err
		}
		if row.Pi, err = c.floorPiN(ctx); err != nil {
			return err
		}
		if row.Pi.Cmp(row.Count) == 0 {
			row.Pi = row.Count // the table's memory grows as K²
		}
		progress.report(1 - math.Pow(float64(k)/float64(len(t.Rows)), 2))
	}
	return nil
}

// tableCost bounds the cost of the closed form and π for every row, by pricing
// a few bands of rows each at its last one, so that a huge K is priced at once.
func tableCost(base rational.Number, last int) Cost {
	const bands = 64
	bits := max(float64(last)*base.Log10()*log2Of10, 0)
	cost := piCost(bits)
	for band := 1.0; band <= bands; band++ {
		cost += products(30*(float64(last)+1)/bands, bits*band/bands)
	}
	return cost
}

// checkPowers vets a request about base^0 … base^last, and builds the base
// only once the cost has passed.
func checkPowers(base rational.Number, last int, cost, budget Cost) (*big.Int, error) {
	errBase := invalid("the base must be an integer of at least 2")
	switch {
	case last < 0:
		return nil, invalid("K must not be negative")
	case base.Sign() <= 0 || base.Log10() < 0.3:
		return nil, errBase
	}
	if err := (cost + 16*buildCost(System{value: base})).Within(budget); err != nil {
		return nil, err
	}
	if _, err := base.Pow(int64(last)); err != nil {
		return nil, invalid("the base to the power %d is %v", last, err)
	}
	n, ok := base.Int()
	if !ok {
		return nil, errBase
	}
	return n, nil
}

// power returns the system with N = base^k, for a k that checkPowers has passed.
func power(base *big.Int, k int) System {
	n, _ := rational.FromInt(base).Pow(int64(k))
	return System{value: n, isN: true}
}
