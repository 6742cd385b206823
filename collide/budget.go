package collide

import (
	"context"
	"fmt"
	"math"
	"sync"
)

// Unlimited is the budget that allows any work. A budget is the most that some work
// may [Cost], and wherever one is taken, zero means that there is none.
const Unlimited Cost = 0

// Left returns what remains of a budget once c is spent, which is +Inf without a limit.
// That is an amount to share out, and no budget: zero then means nothing.
func (c Cost) Left(budget Cost) Cost {
	if budget == Unlimited || math.IsInf(float64(budget), 1) {
		return Cost(math.Inf(1))
	}
	return budget - c
}

// Within returns a [*BudgetError] if c is more than the budget, and nil if not.
func (c Cost) Within(budget Cost) error {
	if c.Left(budget) >= 0 {
		return nil
	}
	return &BudgetError{Cost: c, Budget: budget}
}

// A BudgetError reports work that was refused before it began, or that proved
// to need more precision than its budget had room for.
type BudgetError struct {
	Cost, Budget Cost
}

func (e *BudgetError) Error() string {
	about := "about "
	if e.Cost > 1e300 {
		about = ""
	}
	return fmt.Sprintf("over budget: this would take %s%v, and the budget is %v", about, e.Cost, e.Budget)
}

// WithBudget returns a context that holds all the work done with it to a budget, and
// to any that ctx had. [Count] is charged its estimate, which allows for one attempt
// at the usual precision. A system very near a tie needs more, and each further attempt
// is charged before it starts. One that does not fit ends the work with a [*BudgetError].
func WithBudget(ctx context.Context, budget Cost) context.Context {
	return context.WithValue(ctx, accountKey{}, &account{budget: budget, outer: accountOf(ctx)})
}

// Charge takes the cost of work that is about to start from the context's budget, if it
// has one. If too little is left, it takes nothing, and returns a [*BudgetError].
func Charge(ctx context.Context, cost Cost) error { return accountOf(ctx).charge(cost) }

// chargeRetry is Charge for an attempt that no estimate allowed for.
func chargeRetry(ctx context.Context, cost Cost) error {
	if err := Charge(ctx, cost); err != nil {
		return fmt.Errorf("so near a tie that it needs more precision, and %w", err)
	}
	return nil
}

type accountKey struct{}

type account struct {
	sync.Mutex
	spent, budget Cost
	outer         *account
}

func accountOf(ctx context.Context) *account {
	a, _ := ctx.Value(accountKey{}).(*account)
	return a
}

func (a *account) charge(cost Cost) error {
	if a == nil {
		return nil
	}
	a.Lock()
	defer a.Unlock()
	if err := (a.spent + cost).Within(a.budget); err != nil {
		return err
	}
	if err := a.outer.charge(cost); err != nil {
		return err
	}
	a.spent += cost
	return nil
}
