package collide

import (
	"context"
	"errors"
	"math"
	"math/big"

	"example.com/galperin/internal/memory"
)

// Cost estimates the work of [Count]. It is +Inf if Count would refuse its arguments.
func (m Method) Cost(s System) Cost {
	c, err := m.counterFor(s)
	if err != nil {
		return Cost(math.Inf(1))
	}
	return c.cost(s, m)
}

// ErrDoesNotEnd is the result of a rounded run in which a velocity stops being
// finite, or whose count passes 8⌈N⌉ + 16.
var ErrDoesNotEnd = errors.New("does not end")

// ErrEndless is a certified answer: the blocks collide infinitely often. That takes
// a restitution below 1. [CollapseTime] tells whether they do so in a finite time.
var ErrEndless = errors.New("the collisions never end")

// Count returns the number of collisions as the method finds it, [ErrEndless] or
// [ErrDoesNotEnd]. Its cost is charged to the context: see [WithBudget].
// One that would not fit the process's memory is refused before it starts.
func Count(ctx context.Context, s System, m Method, progress Progress) (*big.Int, error) {
	c, err := m.counterFor(s)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	cost := c.cost(s, m)
	if err := Charge(ctx, cost); err != nil {
		return nil, err
	}
	if err := memory.Check(m.memory(s, cost)); err != nil {
		return nil, err
	}
	return c.count(ctx, s, m, progress)
}

func (m Method) counterFor(s System) (counter, error) {
	if err := m.Validate(); err != nil {
		return counter{}, err
	}
	c, _ := m.Mode.counter()
	if m.isClosed() && !s.countsAsTextbook() {
		c.cost, c.count = crossingCost, crossingCount
	}
	if s.isEmpty() {
		return c, errNoSystem
	} else if s.irrational != nil {
		c.cost, c.count = irrationalCost, irrationalCount
	}
	return c, m.Accepts(s)
}

// Accepts returns an error if the method has no meaning for the system's setup.
func (m Method) Accepts(s System) error {
	switch {
	case m.Mode.Certified():
	case !s.Elastic():
		return SettingMode.invalid("%s steps elastic collisions only: a restitution below 1 needs the mode closed, leap or rational", m.Mode)
	case m.Formula && !s.countsAsTextbook():
		return SettingFormula.invalid("the formula ⌈π/θ⌉ − 1 is for a light block at rest and a heavy one that comes to meet it")
	}
	return nil
}
