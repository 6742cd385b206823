package collide

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// A Status is how a method's count compares with the closed form.
type Status string

// The statuses of a [Cell].
const (
	Agrees     Status = "agrees"
	Differs    Status = "differs"
	DoesNotEnd Status = "does not end"
	Skipped    Status = "skipped" // the budget did not reach it
)

// A Cell is one method's result for one system.
type Cell struct {
	Method Method
	Status Status
	Count  *big.Int // nil if the run was skipped or does not end
	Cost   Cost
}

// A Comparison is the certified count of a system, and what each method made of it.
type Comparison struct {
	System System
	Count  *big.Int // by the closed form
	Cells  []Cell   // one for each method, in the order asked
}

// Check counts in each method and compares with the closed form. It pays for
// the closed form first, and returns a [*BudgetError] if that is too much. The
// rest of the budget buys the cheapest methods, and the others are skipped.
func Check(ctx context.Context, s System, methods []Method, budget Cost, progress Progress) (Comparison, error) {
	if err := validate(methods); err != nil {
		return Comparison{}, err
	}
	closed := Method{}.Cost(s)
	if err := closed.Within(budget); err != nil {
		return Comparison{}, err
	}
	c := Comparison{System: s}
	bought, spent := buy([]*Comparison{&c}, methods, budget-closed)
	split := float64(closed / (closed + spent))

	var err error
	if c.Count, err = Count(ctx, s, Method{}, progress.part(0, split)); err != nil {
		return Comparison{}, err
	}
	if err := compare(ctx, bought, spent, progress.part(split, 1)); err != nil {
		return Comparison{}, err
	}
	return c, nil
}

func validate(methods []Method) error {
	for _, m := range methods {
		if err := m.Validate(); err != nil {
			return err
		}
	}
	return nil
}

// A purchase is a cell that the budget reaches.
type purchase struct {
	*Cell
	of *Comparison
}

func (m Method) isClosed() bool { return m.Mode == Closed || m.Mode == "" }

// buy gives each comparison its cells, all skipped so far, and returns the
// cheapest that fit the budget. The closed form is already paid for.
func buy(comparisons []*Comparison, methods []Method, budget Cost) (bought []purchase, spent Cost) {
	var offers []purchase
	for _, c := range comparisons {
		c.Cells = make([]Cell, len(methods))
		for i, m := range methods {
			c.Cells[i] = Cell{Method: m, Status: Skipped, Cost: m.Cost(c.System)}
			if offer := (purchase{&c.Cells[i], c}); m.isClosed() {
				bought = append(bought, offer)
			} else if offer.Cost <= budget {
				offers = append(offers, offer)
			}
		}
	}
	slices.SortStableFunc(offers, func(a, b purchase) int { return cmp.Compare(a.Cost, b.Cost) })
	for _, offer := range offers {
		if spent+offer.Cost > budget {
			break
		}
		bought, spent = append(bought, offer), spent+offer.Cost
	}
	return bought, spent
}

// compare fills the cells on every core, the dearest first so that the cores
// finish together. Each comparison already has its certified count, which a
// method sees nothing of: it is only compared afterwards.
func compare(ctx context.Context, bought []purchase, total Cost, progress Progress) error {
	var mu sync.Mutex
	var done float64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range slices.Backward(bought) {
		if p.Method.isClosed() {
			p.Count, p.Status = p.of.Count, Agrees
			continue
		}
		var before float64
		advance := func(now float64) {
			mu.Lock()
			defer mu.Unlock()
			done, before = done+(now-before)*float64(p.Cost/total), now
			progress.report(done)
		}
		group.Go(func() error {
			defer advance(1)
			return p.fill(ctx, advance)
		})
	}
	return group.Wait()
}

func (p purchase) fill(ctx context.Context, progress Progress) (err error) {
	p.Count, err = Count(ctx, p.of.System, p.Method, progress)
	switch {
	case errors.Is(err, ErrDoesNotEnd):
		p.Status = DoesNotEnd
	case err != nil:
		return err
	case p.Count.Cmp(p.of.Count) == 0:
		p.Status = Agrees
	default:
		p.Status = Differs
	}
	return nil
}
