package collide

import (
	"cmp"
	"context"
	"iter"
	"math/big"
	"slices"

	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/rational"
)

// DigitsOptions says which table [Digits] should make.
type DigitsOptions struct {
	// K is the last exponent: the rows are N = Base^k for k = 0…K.
	K int
	// Base is above 1. Zero means 10.
	Base rational.Number
	// RealBase, unless it is zero, takes the place of Base. It may be irrational.
	RealBase rational.Real
	// Methods are the columns. The closed form and π are found regardless.
	Methods []Method
	// Budget bounds the whole table.
	Budget Cost
	// Spend is how much work the methods are given, if the budget has that much left
	// after the closed form and π. Zero means 4 s, and +Inf all that is left.
	Spend Cost
}

// A Table is the counts for N = Base^k beside the digits of π. Equal numbers in
// a row may be one *big.Int, so copy one before changing it.
type Table struct {
	Base rational.Real
	Rows []Row // Rows[k] is for N = Base^k
}

// A Row compares the methods for one N = Base^K.
type Row struct {
	Comparison
	K  int
	Pi *big.Int // ⌊π·N⌋, certified: the count is this or, rarely, one more
}

// Digits counts the collisions for N = Base^0 … Base^K. The closed form and π come
// first, and a [*BudgetError] is returned if they do not fit the budget. Then the
// cheapest cells that fit are run. Any other cell stays empty: it is never filled
// in from the closed form. A table that would not fit the process's memory, which
// grows as K², is refused before it starts.
func Digits(ctx context.Context, o DigitsOptions, progress Progress) (Table, error) {
	plan, err := planDigits(o, o.K+1)
	if err != nil {
		return Table{}, err
	}
	t := Table{Base: plan.base}
	err = plan.run(ctx, progress, func(row Row) bool {
		t.Rows = append(t.Rows, row)
		return true
	})
	if err != nil {
		return Table{}, err
	}
	return t, nil
}

// DigitsRows yields the rows of [Digits] in order, and holds only a few at a
// time. An error is the last thing yielded, and a refusal comes before any row.
func DigitsRows(ctx context.Context, o DigitsOptions, progress Progress) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		plan, err := planDigits(o, 0)
		if err == nil {
			err = plan.run(ctx, progress, func(row Row) bool { return yield(row, nil) })
		}
		if err != nil {
			yield(Row{}, err)
		}
	}
}

// batchRows is how many rows are worked on at once. The first batch thus holds
// every cell that steps for long, and those share the cores.
const batchRows = 64

// A digitsPlan is a table whose cells are chosen, but not yet counted.
type digitsPlan struct {
	base          rational.Real
	rows          []Row
	batches       [][]scheduledCell
	closed, cells Cost
	budget        Cost
}

// planDigits checks the limits for a caller that will keep so many rows.
func planDigits(o DigitsOptions, kept int) (p digitsPlan, err error) {
	o = o.withDefaults()
	if err := validate(o.Methods); err != nil {
		return p, err
	}
	p.base, p.closed, p.budget = o.RealBase, tableCost(o.RealBase, o.K), o.Budget
	if err := checkPowers(p.base, o.K, p.closed, o.Budget); err != nil {
		return p, err
	}
	last, rows, columns := power(p.base, o.K), float64(o.K+1), float64(len(o.Methods)+1)
	// A kept row is half as long as the last on average, but lies among the holes
	// that the work on it leaves in the heap.
	need := Method{}.Memory(last) + rows*columns*250 + last.log2N()/8*(min(rows, batchRows)+1.6*float64(kept))
	if err := memory.Check(need); err != nil {
		return p, err
	}

	p.rows = make([]Row, o.K+1)
	comparisons, exponent := make([]*Comparison, len(p.rows)), map[*Comparison]int{}
	for k := range p.rows {
		p.rows[k] = Row{K: k, Comparison: Comparison{System: power(p.base, k)}}
		comparisons[k] = &p.rows[k].Comparison
		exponent[comparisons[k]] = k
	}
	var cells []scheduledCell
	cells, p.cells = scheduleCells(comparisons, o.Methods, min(o.Spend, p.closed.Left(o.Budget)))
	p.batches = make([][]scheduledCell, o.K/batchRows+1)
	for _, c := range cells {
		i := exponent[c.of] / batchRows
		p.batches[i] = append(p.batches[i], c)
	}
	return p, memory.Check(need + cellsMemory(cells))
}

// run yields the rows until told to stop.
func (p digitsPlan) run(ctx context.Context, progress Progress, yield func(Row) bool) error {
	ctx = WithBudget(ctx, p.budget)
	if err := Charge(ctx, p.closed); err != nil {
		return err
	}
	pi := new(piSource) // the last row's serves them all
	if _, err := pi.get(ctx, uint(p.rows[len(p.rows)-1].System.log2N())+guard); err != nil {
		return err
	}
	work := schedule.NewMeter(p.closed+p.cells, progress)
	certified := work.Part(p.closed)
	for rows := range slices.Chunk(p.rows, batchRows) {
		for i := range rows {
			if err := rows[i].certify(ctx, pi); err != nil {
				return err
			}
			share := float64(rows[i].K+1) / float64(len(p.rows))
			certified(share * share)
		}
		if err := runCells(ctx, p.batches[rows[0].K/batchRows], work); err != nil {
			return err
		}
		for _, row := range rows {
			for i, cell := range row.Cells {
				if cell.Status == Agrees {
					row.Cells[i].Count = row.Count // a kept row then holds one long number
				}
			}
			if !yield(row) {
				return nil
			}
		}
		p.batches[rows[0].K/batchRows] = nil
		clear(rows)
	}
	return nil
}

func (o DigitsOptions) withDefaults() DigitsOptions {
	if o.Base.Sign() == 0 {
		o.Base = rational.FromInt64(10)
	}
	if o.RealBase.Sign() == 0 {
		o.RealBase = o.Base.Real()
	}
	// The powers of an integer are quickest to build from its own digits.
	if base, ok := o.RealBase.Exact(); ok && lengthBits(base) < 1e6 {
		if n, ok := base.Int(); ok {
			o.RealBase = rational.FromInt(n).Real()
		}
	}
	o.Spend = cmp.Or(o.Spend, 4)
	return o
}

// certify finds the row's count and ⌊πN⌋.
func (r *Row) certify(ctx context.Context, pi *piSource) (err error) {
	own := newClosedForm(r.System, pi) // which builds a rational N once for both questions
	ask := func(name string, question func(closedForm, context.Context) (*big.Int, error)) (*big.Int, error) {
		return r.System.decide(ctx, Method{}, name, func(s System) (*big.Int, error) {
			if r.System.irrational != nil {
				return question(newClosedForm(s, pi), ctx)
			}
			return question(own, ctx)
		})
	}
	if r.Count, err = ask("the count", closedForm.count); err != nil {
		return err
	}
	if r.Pi, err = ask("⌊πN⌋", closedForm.floorPiN); err == nil && r.Pi.Cmp(r.Count) == 0 {
		r.Pi = r.Count
	}
	return cmp.Or(err, ctx.Err())
}

// tableCost bounds the cost of the closed form and π for every row, by taking
// a few bands of rows each at its last one, so that a huge K is refused at once.
func tableCost(base rational.Real, last int) Cost {
	const bands = 64
	first := power(base, 1)
	bits, each := max(float64(last)*first.log2N(), 0), 30.0
	cost := piCost(bits)
	if first.irrational != nil {
		each = 2 * (each + enclosingProducts(base))
	} else {
		bits = max(bits, float64(last)*first.valueBits())
	}
	for band := 1.0; band <= bands; band++ {
		cost += products(each*(float64(last)+1)/bands, bits*band/bands)
	}
	return cost
}

// checkPowers checks a request about base^0 … base^last. It compares the base with 1,
// which may build it, only once the cost has passed.
func checkPowers(base rational.Real, last int, cost, budget Cost) error {
	errBase, first := invalid("the base must be above 1"), power(base, 1)
	switch {
	case last < 0:
		return invalid("K must not be negative")
	case base.Sign() <= 0 || base.Log10() < -0.01:
		return errBase
	}
	if err := (cost + 16*buildCost(System{value: first.value})).Within(budget); err != nil {
		return err
	}
	if _, err := base.Pow(int64(last)); err != nil {
		return invalid("the base to the power %d is %v", last, err)
	}
	if err := memory.Check(Method{}.Memory(first)); err != nil {
		return err
	}
	least := first.value // the base or its square
	if first.irrational != nil {
		least, _, _ = base.Between(context.Background(), tieBits)
	}
	if least.Cmp(rational.FromInt64(1)) <= 0 {
		return errBase
	}
	return nil
}

// power returns the system with N = base^k, which is empty if checkPowers would refuse it.
func power(base rational.Real, k int) System {
	n, _ := base.Pow(int64(k))
	s, _ := FromRealN(n)
	return s
}
