package collide

import (
	"context"
	"math"
	"math/big"
	"sort"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/bigmul/fork"
	"example.com/galperin/rational"
)

// The series exp X = Σ X^k/k!, for X = σ√Δ.
//
// Write X as t·ι, where ι² is the sign of Δ, and halve it until |t| < 1: squaring
// undoes that. Then cut t into pieces, each with as many bits as there are zeros before
// them, and multiply their series together. The odd terms of a piece's series,
//
//	s = Σ ι^2k·t^(2k + 1)/(2k + 1)!,
//
// are either short fractions or few, so binary splitting sums them quickly. As |t| ≤ 1,
// each is at most a sixth of the one before, so the tail is less than twice its first
// term. The even terms come to a c ≥ 1 − t²/2 > 0 with c² − ι²s² = exp(tι)·exp(−tι) = 1.
// So c is a square root. What the pieces leave of t is summed term by term.

// exp returns exp(σ√Δ).
func (r ring) exp(ctx context.Context, sigma rational.Enclosure, progress Progress) surd {
	if x := (surd{sigma: sigma}); r.fewTerms(x) {
		return r.binomial(ctx, x, surd{})
	}
	r.precision += 16 // each piece loses a bit or so
	sign, _ := r.disc.Sign()
	signed := ring{r.precision, rational.Exactly(big.NewInt(int64(sign)))} // in which √Δ is ι
	root := r.sqrt(r.mul(r.disc, signed.disc))
	t := r.mul(sigma, root)
	halvings := max(t.Exponent(), 0)
	if sign == 0 || halvings > 40 {
		return unbounded
	}
	t = t.Shift(-halvings)

	z, first := surd{c: unit}, max(-t.Exponent(), leastZeros)
	for point := 2 * first; point < int(r.precision) && !signed.fewTerms(surd{sigma: t}) && ctx.Err() == nil; point *= 2 {
		piece := t.Shift(point).Estimate()
		t = r.sub(t, rational.Exactly(piece).Shift(-point))
		z = signed.times(z, signed.expPiece(ctx, piece, point, int(r.precision)+first))
		progress.report(math.Log2(float64(point/first)) / math.Log2(float64(r.precision)/12/float64(first)+2))
	}
	z = signed.times(z, signed.binomial(ctx, surd{sigma: t}, surd{}))
	for ; halvings > 0 && ctx.Err() == nil; halvings-- {
		z = signed.times(z, z)
	}
	return surd{c: z.c, sigma: r.quo(z.sigma, root)}
}

// expPiece returns exp(tι) to within about 2^−places, for t = a/2^point, in the ring of ι.
func (r ring) expPiece(ctx context.Context, a *big.Int, point, places int) surd {
	zeros := point - new(big.Int).Sub(new(big.Int).Abs(a), one).BitLen() // |t| ≤ 2^−zeros
	if zeros < 0 {
		return unbounded
	}
	terms := 1 + sort.Search(places, func(k int) bool {
		logFactorial, _ := math.Lgamma(float64(2*k + 4))
		return float64(zeros)*float64(2*k+5)+logFactorial/math.Ln2 > float64(places)
	})
	step := bigmul.Mul(a, a)
	if sign, _ := r.disc.Sign(); sign < 0 {
		step.Neg(step)
	}
	s := splitting{ctx: ctx, powers: []*big.Int{step}, shift: 2 * point}
	for ; 1<<len(s.powers) < terms && ctx.Err() == nil; s.powers = append(s.powers, step) {
		step = bigmul.Mul(step, step)
	}
	num, den := s.sum(1, 1+terms)
	if ctx.Err() != nil {
		return unbounded
	}
	// The terms after the first are t·num/den, shifted, and den is (2·terms + 1)!.
	rest := rational.Enclose(num, den, uint(max(places-3*zeros, 32))).Shift(-terms * s.shift)
	t, tail := rational.Exactly(a).Shift(-point), unit.Shift(2-zeros*(2*terms+3)-den.BitLen())
	odd := r.add(t, r.mul(t, rest)).Widen(tail, uint(r.precision))
	square := r.at(precision(max(places-2*zeros, 32))).mul(odd, odd, r.disc)
	if ctx.Err() != nil {
		return unbounded
	}
	return surd{c: r.sqrt(r.add(unit, square)), sigma: odd}
}

// A splitting sums a series in which term k is the one before times A/2^shift/(2k(2k + 1)).
// It holds A^(2^i) for each i.
type splitting struct {
	ctx    context.Context
	powers []*big.Int
	shift  int
}

// sum returns the terms from..to−1, over the one before them, as num/den/2^(shift·(to − from)).
// Once the context is cancelled it returns nonsense, quickly.
func (s splitting) sum(from, to int) (num, den *big.Int) {
	n := to - from
	if n == 1 || n <= 16 && s.shift <= 256 {
		num, den = new(big.Int), big.NewInt(1)
		var x, factor big.Int
		for k := to - 1; k >= from; k-- {
			bigmul.SetMul(num, x.Add(x.Lsh(den, uint(s.shift*(to-1-k))), num), s.powers[0])
			den.Set(x.Mul(den, factor.SetInt64(2*int64(k)*(2*int64(k)+1))))
		}
		return num, den
	}
	level, long := big.NewInt(int64(n-1)).BitLen()-1, n*s.shift > 1<<15
	if level >= len(s.powers) || long && s.ctx.Err() != nil {
		return one, one
	}
	middle := from + 1<<level
	var lateNum, lateDen *big.Int
	fork.If(long, func() { num, den = s.sum(from, middle) }, func() {
		lateNum, lateDen = s.sum(middle, to)
		lateNum = bigmul.Mul(lateNum, s.powers[level])
	})
	num = bigmul.Mul(num, lateDen)
	return num.Add(num.Lsh(num, uint(s.shift*(to-middle))), lateNum), bigmul.Mul(den, lateDen)
}
