package collide

import (
	"context"
	"math"
	"math/big"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/rational"
)

// An Outcome is how an exact run ends: the count, and the velocities with which
// the blocks leave. Positive is away from the wall.
type Outcome struct {
	Count        *big.Int
	Light, Heavy *big.Rat
}

// Simulate steps every collision exactly, as the [Rational] mode does, for an
// incoming mass that is ratio times the resting one.
func Simulate(ctx context.Context, ratio *big.Rat, progress Progress) (Outcome, error) {
	if ratio == nil {
		return Outcome{}, invalid("the mass ratio is nil")
	}
	s, err := FromRatio(rational.FromRat(ratio))
	if err != nil {
		return Outcome{}, err
	}
	run, err := stepExactly(ctx, s, progress)
	if err != nil {
		return Outcome{}, err
	}
	den := bigmul.Pow(run.total, (run.count+1)/2)
	return Outcome{
		Count: new(big.Int).SetUint64(run.count),
		Light: new(big.Rat).SetFrac(run.light, den),
		Heavy: new(big.Rat).SetFrac(run.heavy, den),
	}, nil
}

func exactCount(ctx context.Context, s System, _ Method, progress Progress) (*big.Int, error) {
	run, err := stepExactly(ctx, s, progress)
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(run.count), nil
}

// Each pair of collisions lengthens the velocities by the length of the ratio,
// so the work grows as the square of the count.
func exactCost(s System, _ Method) Cost {
	pairs, growth := collisions(s)/2, s.ratioBits()+1
	perBit := 4e-11 * math.Ceil(growth/64)
	if growth > 64*64 {
		perBit = 3 * bigmul.MulSeconds(growth) / growth
	}
	return buildCost(s) + reduceCost(s) + Cost(pairs*(1e-7+perBit*growth*pairs/2))
}

// reduceCost is the cost of bringing the ratio to lowest terms.
func reduceCost(s System) Cost {
	num, den := s.value.Size()
	return 4 * gcdCost(min(num, den)*log2Of10)
}

// An exactRun holds the velocities as integers over total^j, where j counts
// the meetings of the blocks and total is the sum of the masses.
type exactRun struct {
	count               uint64
	light, heavy, total *big.Int
}

// stepExactly never reduces a fraction, since a GCD a step is nearly all the
// cost of the literal loop. With masses m and M, a meeting gives the heavy
// block 2m/(m + M) of the closing speed a − b, and reverses that speed:
//
//	b′ = b + 2m(a − b)/(m + M)        a′ = b′ − (a − b)
func stepExactly(ctx context.Context, s System, progress Progress) (exactRun, error) {
	ratio := new(big.Rat).SetFrac(s.Ratio())
	total := new(big.Int).Add(ratio.Num(), ratio.Denom())
	twiceLight := new(big.Int).Lsh(ratio.Denom(), 1)

	a, b := big.NewInt(0), big.NewInt(-1)
	closing, x, y := big.NewInt(1), new(big.Int), new(big.Int)
	count, expected, work := uint64(0), collisions(s), 0
	for ; closing.Sign() > 0; closing.Sub(a, b) {
		b.Add(bigmul.SetMul(x, b, total), bigmul.SetMul(y, closing, twiceLight))
		a.Sub(b, bigmul.SetMul(x, closing, total))
		count++
		if a.Sign() < 0 {
			a.Neg(a)
			count++
		}
		if work += len(b.Bits()) * len(total.Bits()); work > 1<<18 {
			if err := ctx.Err(); err != nil {
				return exactRun{}, err
			}
			work = 0
			progress.report(math.Pow(float64(count)/expected, 2))
		}
	}
	return exactRun{count: count, light: a, heavy: b, total: total}, nil
}
