package collide_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"example.com/galperin/collide"
	"example.com/galperin/rational"
)

func ExampleCount() {
	s, _ := collide.FromN(rational.MustParse("1e30"))
	count, _ := collide.Count(context.Background(), s, collide.Method{}, nil)
	fmt.Println(s)
	fmt.Println(count)
	// Output:
	// N = 1e+30, mass ratio 1e+60
	// 3141592653589793238462643383279
}

// The more energy the blocks lose, the more often they collide, until they collapse.
func ExampleSystem_With() {
	ctx := context.Background()
	masses, _ := collide.FromN(rational.FromInt64(10))
	for _, e := range []string{"1", "0.9", "0.67", "0.5"} {
		setup := collide.Textbook()
		setup.Restitution = rational.MustParse(e)
		s, _ := masses.With(setup)
		if count, err := collide.Count(ctx, s, collide.Method{}, nil); errors.Is(err, collide.ErrEndless) {
			t, _, _ := collide.CollapseTime(ctx, s, 10)
			fmt.Println("restitution", e, "collapses at time", t)
		} else {
			fmt.Println("restitution", e, "counts", count)
		}
	}
	e, _, _ := collide.CriticalRestitution(ctx, masses, 6, collide.Block)
	fmt.Println("collapse begins at", e)
	// Output:
	// restitution 1 counts 31
	// restitution 0.9 counts 32
	// restitution 0.67 counts 480
	// restitution 0.5 collapses at time 2.032922436
	// collapse begins at 0.669421
}

func ExampleCheck() {
	s, _ := collide.FromN(rational.FromInt64(1695))
	methods := []collide.Method{{Mode: collide.Rational}, {Mode: collide.Float32}}
	const budget = 60 // nominal seconds
	comparison, _ := collide.Check(context.Background(), s, methods, budget, nil)
	for _, cell := range comparison.Cells {
		fmt.Println(cell.Method.Mode, cell.Count, cell.Status)
	}
	// Output:
	// rational 5325 agrees
	// float32 5324 differs
}

func ExampleDigits() {
	table, _ := collide.Digits(context.Background(), collide.DigitsOptions{K: 3}, nil)
	for _, row := range table.Rows {
		fmt.Println(row.K, row.Count, row.Pi)
	}
	// Output:
	// 0 3 3
	// 1 31 31
	// 2 314 314
	// 3 3141 3141
}

func ExampleSimulate() {
	outcome, _ := collide.Simulate(context.Background(), big.NewRat(4, 1), nil)
	fmt.Println(outcome.Count, outcome.Light, outcome.Heavy)
	// Output: 6 88/125 117/125
}

func ExampleMotion() {
	ctx := context.Background()
	s, _ := collide.FromN(rational.FromInt64(2))
	motion, _ := collide.Start(ctx, s, nil)

	const exact = 0
	for state := range motion.States(ctx, big.NewInt(1), big.NewInt(3), exact) {
		fmt.Println(state.Collision, state.Kind, "at time", state.Time)
	}
	state, _ := motion.At(ctx, big.NewRat(2, 1), 5)
	fmt.Println("at time 2 the heavy block is at", state.HeavyX)
	// Output:
	// 1 block at time 1
	// 2 wall at time 13/8
	// 3 block at time 21/11
	// at time 2 the heavy block is at 0.48
}

func ExampleHard() {
	for hard := range collide.Hard(context.Background(), big.NewInt(120)) {
		if hard.N.Int64() > 100 {
			fmt.Println(hard.N, hard.Count, hard.Margin.Scientific(2))
		}
	}
	// Output:
	// 106 333 1.9e-02
	// 113 355 9.2e-03
	// 120 376 1.6e-04
}

func ExampleProve() {
	proof, _ := collide.Prove(context.Background(), rational.FromInt64(6), 1000, 60, nil)
	fmt.Println("the count spells π in base 6 except at k =", proof.Exceptions)
	// Output: the count spells π in base 6 except at k = [1]
}
