package collide

import (
	"context"
	"math"
	"math/big"
	"slices"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/memory"
	"example.com/galperin/rational"
)

// Every k at once, from one expansion of π.
//
// Call the distance from πN up to the next integer the gap. Since
// 0 < π/θ − πN < π/(3N), the count is ⌊πN⌋ wherever the gap is at least 2/N.
// For N = B^k the gap is the fraction in (4 − π)·B^k, so if 4 − π has the
// digits c₁c₂c₃… in base B,
//
//	gap(k) = (c[k+1] + gap(k+1))/B
//
// Run backwards from 0, some way past K, that gives a lower bound on every gap.
// It is run in float64. All its terms are positive, and each step rounds at
// most five times, so the digit j places after k counts for at most (1 + 2^−53)^5j
// times its worth. For j ≤ 1100 that factor is below 1 + 2^−40. The later digits, even
// with it, add less than 2^−1000, and so does underflow, since each step halves
// what came before. Neither depends on K. A result of 2^−100 or more
// therefore proves every k with B^k ≥ 2^200. The first few k, and any whose gap
// comes out smaller, are decided one by one from the closed form.
const (
	clearGap  = 0x1p-100
	clearBits = 200
)

// A Proof says for which k ≤ K the count at N = Base^k is ⌊π·Base^k⌋.
type Proof struct {
	Base *big.Int
	K    int
	// Exceptions lists, in order, each k where the count is one more than that.
	Exceptions []int
	// Of the other k from 1, Closest has the least gap beside its shift, and
	// Narrowest the least gap of all. They are nil if there is no such k.
	Closest, Narrowest *Approach
}

// An Approach is how near one k comes to failing, which it would if its gap
// were less than its shift. The logarithms are estimates, good to about 10^−5.
type Approach struct {
	K          int
	Log10Gap   float64 // from πN up to the next integer
	Log10Shift float64 // from πN up to π/θ
}

// Prove decides for every k from 0 to last whether the count at N = base^k is
// ⌊π·base^k⌋. It returns a [*BudgetError] if that costs more than the budget.
func Prove(ctx context.Context, base rational.Number, last int, budget Cost, progress Progress) (Proof, error) {
	errBase := invalid("the base must be an integer of at least 2")
	if base.Sign() <= 0 || base.Log10() < 0.3 {
		return Proof{}, errBase
	} else if err := checkPowers(base.Real(), last, proveCost(base, last), budget); err != nil {
		return Proof{}, err
	}
	b, whole := base.Int()
	if !whole {
		return Proof{}, errBase
	}
	if err := memory.Check(bigmul.PeakBytes(proveBits(base, last))); err != nil {
		return Proof{}, err
	}
	ctx = WithBudget(ctx, budget)
	if err := Charge(ctx, proveCost(base, last)); err != nil {
		return Proof{}, err
	}
	proof := Proof{Base: b, K: last, Exceptions: []int{}}
	pi := &piSource{progress: progress.part(0, 0.8)}

	first := 1 + min(spanning(base), last) // the first k that the scan covers
	var doubtful []int
	if first <= last {
		gaps := gapScan{k: last + spanning(base), first: first, last: last, least: 1}
		if err := gaps.run(ctx, b, pi, progress); err != nil {
			return Proof{}, err
		}
		if doubtful = gaps.doubtful; gaps.leastAt > 0 {
			proof.note(base, gaps.leastAt, math.Log10(gaps.least))
		}
	}
	for k := first - 1; k >= 0; k-- {
		doubtful = append(doubtful, k)
	}
	pi.progress = nil
	for _, k := range doubtful {
		holds, gap, err := decidePower(ctx, newClosedForm(power(rational.FromInt(b).Real(), k), pi))
		switch {
		case err != nil:
			return Proof{}, err
		case !holds:
			proof.Exceptions = append(proof.Exceptions, k)
		case k > 0:
			proof.note(base, k, gap.Log10())
		}
	}
	slices.Sort(proof.Exceptions)
	return proof, nil
}

// spanning returns how many digits in the base make up more than clearBits.
func spanning(base rational.Number) int {
	return int(clearBits/max(base.Log10()*log2Of10, 1)) + 1
}

// proveBits is the length of the expansion of π.
func proveBits(base rational.Number, last int) float64 {
	return (float64(last) + float64(spanning(base))) * max(base.Log10()*log2Of10, 1)
}

func proveCost(base rational.Number, last int) Cost {
	digits, bitsEach := float64(last)+float64(spanning(base)), max(base.Log10()*log2Of10, 1)
	bits := digits * bitsEach
	cost := piCost(bits) + products(12, bits) + products(30, bitsEach) + Cost(4e-9*digits)
	if base.Log10() != 1 {
		cost += products(2*math.Log2(bits), bits)
	}
	return cost
}

// note keeps a k that holds, if it is the closest or the narrowest so far.
func (p *Proof) note(base rational.Number, k int, log10Gap float64) {
	log10N := float64(k) * base.Log10()
	a := &Approach{K: k, Log10Gap: log10Gap, Log10Shift: math.Log10(math.Pi/3) - log10N}
	if n := math.Pow(10, log10N); n < 1000 {
		a.Log10Shift = math.Log10(math.Pi/math.Atan(1/n) - math.Pi*n)
	}
	if p.Closest == nil || a.Log10Gap-a.Log10Shift < p.Closest.Log10Gap-p.Closest.Log10Shift {
		p.Closest = a
	}
	if p.Narrowest == nil || a.Log10Gap < p.Narrowest.Log10Gap {
		p.Narrowest = a
	}
}

// decidePower reports whether the count is ⌊πN⌋, and the gap.
func decidePower(ctx context.Context, c closedForm) (holds bool, gap rational.Number, err error) {
	count, err := c.count(ctx)
	for bits := c.bits; err == nil; bits *= 2 {
		var x rational.Enclosure
		x, err = c.piN(ctx, bits)
		if floor, ok := x.Floor(); ok && err == nil {
			if gap, ok := rational.Exactly(floor).Add(unit, bits).Sub(x, bits).Decimal(8); ok {
				return count.Cmp(floor) == 0, gap, nil
			}
		}
	}
	return false, gap, err
}

// A gapScan bounds each gap from below, as k falls.
type gapScan struct {
	k           int
	gap         float64
	overBase    float64
	first, last int // the k to report on
	doubtful    []int
	least       float64 // of the gaps that are not doubtful
	leastAt     int
}

func (s *gapScan) run(ctx context.Context, base *big.Int, pi *piSource, progress Progress) error {
	s.overBase = quotient(one, base)
	if base.Cmp(big.NewInt(10)) == 0 {
		return s.runInDecimal(ctx, pi, progress.part(0.8, 1))
	}
	scale := bigmul.Pow(base, uint64(s.k))
	var digits *big.Int // ⌊(4 − π)·base^k⌋
	for bits := uint(scale.BitLen() + guard); digits == nil; bits *= 2 {
		x, err := pi.get(ctx, bits)
		if err != nil {
			return err
		}
		digits, _ = unit.Shift(2).Sub(x, bits).Mul(rational.Exactly(scale), bits).Floor()
	}
	all := s.k
	take := func(share float64) {
		if s.take(share); s.k%(1<<16) == 0 {
			progress.report(1 - 0.2*float64(s.k)/float64(all))
		}
	}
	return expansion{base: base, take: take, powers: map[int]*big.Int{}}.split(ctx, digits, all)
}

// runInDecimal takes each digit of 4 − π as 9 less that of π.
func (s *gapScan) runInDecimal(ctx context.Context, pi *piSource, progress Progress) error {
	digits, err := piDecimals(ctx, pi, s.k, progress)
	for digits == nil {
		if err != nil {
			return err
		}
		s.k++
		digits, err = piDecimals(ctx, pi, s.k, progress)
	}
	defer digits.Release()
	for text := range digits.Backward {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, digit := range slices.Backward(text) {
			s.take(float64('9'-digit) * 0.1)
		}
	}
	return nil
}

// take steps back over one digit, given as a fraction of the base.
func (s *gapScan) take(share float64) {
	s.k--
	s.gap = share + s.gap*s.overBase
	switch {
	case s.gap >= s.least || s.k > s.last || s.k < s.first:
	case s.gap < clearGap:
		s.doubtful = append(s.doubtful, s.k)
	default:
		s.least, s.leastAt = s.gap, s.k
	}
}
