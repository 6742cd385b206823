package collide

import (
	"context"
	"errors"
	"math/big"
	"runtime"
	"slices"

	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/schedule"
)

// A Status is how a method's count compares with the closed form.
type Status string

// The statuses of a [Cell].
const (
	Agrees     Status = "agrees"
	Differs    Status = "differs"
	DoesNotEnd Status = "does not end"
	Skipped    Status = "skipped" // it did not fit the budget, or see [Method.Accepts]
)

// A Cell is one method's result for one system.
type Cell struct {
	Method Method
	Status Status
	Count  *big.Int // nil if the run was skipped, is endless or does not end
	Cost   Cost
}

// A Comparison is the certified count of a system, and what each method made of it.
type Comparison struct {
	System System
	Count  *big.Int // by the closed form, and nil if the run is endless
	Cells  []Cell   // one for each method, in the order asked
}

// Check counts in each method and compares with the closed form. The closed form
// comes first, and a [*BudgetError] is returned if it does not fit the budget.
// Then the cheapest methods that fit are run, and the others are skipped. Work that
// would not fit the process's memory is refused before it starts.
func Check(ctx context.Context, s System, methods []Method, budget Cost, progress Progress) (Comparison, error) {
	if err := validate(methods); err != nil {
		return Comparison{}, err
	}
	if s.isEmpty() {
		return Comparison{}, errNoSystem
	}
	closed := Method{}.Cost(s)
	if err := closed.Within(budget); err != nil {
		return Comparison{}, err
	}
	c := Comparison{System: s}
	cells, spent := scheduleCells([]*Comparison{&c}, methods, closed.Left(budget))
	if err := memory.Check(max(Method{}.Memory(s), cellsMemory(cells))); err != nil {
		return Comparison{}, err
	}
	work := schedule.NewMeter(closed+spent, progress)
	ctx = WithBudget(ctx, budget)
	var err error
	if c.Count, err = Count(ctx, s, Method{}, work.Part(closed)); err != nil && !errors.Is(err, ErrEndless) {
		return Comparison{}, err
	}
	if err := runCells(ctx, cells, work); err != nil {
		return Comparison{}, err
	}
	progress.report(1)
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

// A scheduledCell is a cell that fits the budget.
type scheduledCell struct {
	*Cell
	of *Comparison
}

func (m Method) isClosed() bool { return m.Mode == Closed || m.Mode == "" }

// scheduleCells gives each comparison its cells, all skipped so far, and returns
// the cheapest that fit the budget, in order of cost, with their total.
func scheduleCells(comparisons []*Comparison, methods []Method, budget Cost) ([]scheduledCell, Cost) {
	var cells []scheduledCell
	for _, c := range comparisons {
		c.Cells = make([]Cell, len(methods))
		for i, m := range methods {
			c.Cells[i] = Cell{Method: m, Status: Skipped, Cost: m.Cost(c.System)}
			if cell := (scheduledCell{&c.Cells[i], c}); cell.addedCost() <= budget && m.Accepts(c.System) == nil {
				cells = append(cells, cell)
			}
		}
	}
	return schedule.Cheapest(cells, budget, scheduledCell.addedCost)
}

// addedCost is nothing for the closed form, which is found in any case.
func (c scheduledCell) addedCost() Cost {
	if c.Method.isClosed() {
		return 0
	}
	return c.Cost
}

// cellsMemory estimates the bytes of runCells, which has a cell on each core.
func cellsMemory(cells []scheduledCell) (bytes float64) {
	var needs []float64
	for _, c := range cells {
		if !c.Method.isClosed() {
			needs = append(needs, c.Method.Memory(c.of.System))
		}
	}
	slices.Sort(needs)
	for _, need := range needs[max(0, len(needs)-runtime.GOMAXPROCS(0)):] {
		bytes += need
	}
	return bytes
}

// runCells fills the cells. Each comparison already has its certified count,
// which a method sees nothing of: it is only compared afterwards.
func runCells(ctx context.Context, cells []scheduledCell, work *schedule.Meter[Cost]) error {
	_, err := schedule.Map(ctx, cells, func(ctx context.Context, c scheduledCell) (_ struct{}, err error) {
		progress := work.Part(c.addedCost())
		defer progress(1)
		return struct{}{}, c.fill(ctx, progress)
	})
	return err
}

func (c scheduledCell) fill(ctx context.Context, progress Progress) (err error) {
	count := c.of.Count
	if !c.Method.isClosed() {
		count, err = Count(ctx, c.of.System, c.Method, progress)
	}
	switch over, isOver := errors.AsType[*BudgetError](err); {
	case isOver: // it needed more precision than was estimated, and stays skipped
		c.Cost = over.Cost
	case errors.Is(err, ErrDoesNotEnd):
		c.Status = DoesNotEnd
	case err != nil && !errors.Is(err, ErrEndless):
		return err
	case count == c.of.Count || count != nil && c.of.Count != nil && count.Cmp(c.of.Count) == 0:
		c.Status, c.Count = Agrees, count
	default:
		c.Status, c.Count = Differs, count
	}
	return nil
}
