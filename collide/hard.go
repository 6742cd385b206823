package collide

import (
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/memory"
	"example.com/galperin/rational"
)

// The hard N, found without scanning.
//
// Let N ≥ 2 have a margin below 2/N, and let p be the integer nearest π/θ. As
// 0 < π/θ − πN < π/(3N), it follows that N·|πN − p| < 2 + π/3 < 4.
//
// Take the convergents p₀/q₀, p₁/q₁ and p₂/q₂ of π, one after another, with
// q₁ ≤ N < q₂. Since p₁q₀ − p₀q₁ = ±1, there are integers u and v with
//
//	N = u·q₁ + v·q₀        p = u·p₁ + v·p₀        πN − p = u·e₁ + v·e₀
//
// where e = πq − p. Solving gives ±v = N·e₁ − q₁(πN − p). Here |N·e₁| < 1,
// because |e₁| < 1/q₂, and the other term is below 4q₁/N ≤ 4. So |v| ≤ 4, and
// trying every such v with every u that keeps N in range misses no hard N. The
// multiples of a convergent are v = 0, and the fractions in between v = 1.
//
// A short enclosure discards most of these. The rest are decided in full.
const (
	hardSpread     = 4 // the most that |v| can be
	hardFilterBits = 96
)

// A HardN is an integer N whose margin is below 2/N.
type HardN struct {
	N, Count *big.Int
	Margin   rational.Number // as [Margin] gives it
	// Exception is set if the count is ⌊πN⌋ + 1 rather than ⌊πN⌋. That takes an
	// integer between πN and π/θ, so every such N is hard.
	Exception bool
}

// HardCost estimates the work of [Hard] up to a bound of 10^log10Bound.
func HardCost(log10Bound float64) Cost {
	digits := max(log10Bound, 1)
	bits := 3 * digits * log2Of10
	return piCost(bits) + products(100*digits, bits) + products(2000*digits, bits/30)
}

// HardMemory estimates the most bytes that [Hard] takes, as [HardCost] does its work.
func HardMemory(log10Bound float64) float64 { return bigmul.PeakBytes(3 * log10Bound * log2Of10) }

// Hard yields every N from 2 to bound whose margin is below 2/N, in order.
// These are the N that rounded arithmetic is likeliest to miscount. An error
// ends it.
func Hard(ctx context.Context, bound *big.Int) iter.Seq2[HardN, error] {
	return func(yield func(HardN, error) bool) {
		if err := eachHard(ctx, bound, func(hard HardN) bool { return yield(hard, nil) }); err != nil {
			yield(HardN{}, err)
		}
	}
}

// A convergent is the denominator q of one, and its error πq − p.
type convergent struct {
	q *big.Int
	e rational.Enclosure
}

// eachHard decides, in order, a set of N that includes every hard one, until told to stop.
func eachHard(ctx context.Context, bound *big.Int, yield func(HardN) bool) error {
	if bound == nil {
		return invalid("the bound is nil")
	}
	if err := memory.Check(HardMemory(float64(bound.BitLen()) / log2Of10)); err != nil {
		return err
	}
	// Three times the length of the bound serves decideHard as well.
	source, next := new(piSource), big.NewInt(2)
	for bits := uint(3*bound.BitLen() + 4*guard); next.Cmp(bound) <= 0; bits *= 2 {
		pi, err := source.get(ctx, bits)
		if err != nil {
			return err
		}
		before, last := convergent{}, convergent{new(big.Int), unit.Neg()}
		for p, q := range pi.Convergents() {
			if before.q != nil && q.Cmp(next) > 0 {
				for _, n := range near(before, last, next, q) {
					if n.Cmp(bound) > 0 {
						return nil
					}
					if hard, err := decideHard(ctx, n, source); err != nil || hard.N != nil && !yield(hard) {
						return err
					}
				}
				if next = q; next.Cmp(bound) > 0 {
					return nil
				}
			}
			length := uint(2*q.BitLen() + 2*hardFilterBits)
			e := pi.Mul(rational.Exactly(q), length).Sub(rational.Exactly(p), length)
			before, last = last, convergent{q, e.Round(hardFilterBits)}
		}
	}
	return nil
}

// near returns each N = u·q₁ + v·q₀ with from ≤ N < below that might be hard.
func near(c0, c1 convergent, from, below *big.Int) (found []*big.Int) {
	const bits = hardFilterBits
	for v := int64(-hardSpread); v <= hardSpread; v++ {
		// Start at the least u that reaches from.
		n := new(big.Int).Mul(big.NewInt(v), c0.q)
		u := new(big.Int).Sub(n, from)
		u.Div(u, c1.q).Neg(u)
		n.Add(n, new(big.Int).Mul(u, c1.q))
		e := c0.e.Mul(rational.Exactly(big.NewInt(v)), bits).Add(c1.e.Mul(rational.Exactly(u), bits), bits)
		for ; n.Cmp(below) < 0; n.Add(n, c1.q) {
			// A hard N has −2 − π/3 < N(πN − p) < 2, and 25/8 is more than 2 + π/3.
			low, high := e.Mul(rational.Exactly(n), bits).Bounds()
			if low.Cmp(big.NewFloat(2)) < 0 && high.Cmp(big.NewFloat(-25.0/8)) > 0 {
				found = append(found, new(big.Int).Set(n))
			}
			e = e.Add(c1.e, bits)
		}
	}
	slices.SortFunc(found, (*big.Int).Cmp)
	return slices.CompactFunc(found, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
}

// decideHard returns the zero HardN if n is not hard. For n ≥ 2, π/θ is
// irrational, so the margin is not exactly 2/n, and refining ends.
func decideHard(ctx context.Context, n *big.Int, pi *piSource) (HardN, error) {
	c := newClosedForm(System{value: rational.FromInt(n), isN: true}, pi)
	first := uint(2*n.BitLen() + guard)
	c.estimated = 2 * first
	for bits := first; ; bits *= 2 {
		turns, err := c.turns(ctx, bits)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return HardN{}, err
		}
		count, distance, okCount := marginOf(turns, bits)
		sign, okSign := distance.Mul(rational.Exactly(n), bits).Sub(unit.Shift(1), bits).Sign()
		if !okCount || !okSign {
			continue
		}
		if sign > 0 {
			return HardN{}, nil
		}
		if margin, ok := distance.Decimal(marginDigits); ok {
			floor, err := c.floorPiN(ctx)
			return HardN{N: n, Count: count, Margin: margin, Exception: err == nil && count.Cmp(floor) != 0}, err
		}
	}
}
