package collide

import (
	"context"
	"math"
	"math/big"

	"example.com/galperin/rational"
)

// A power of the pair map, in nearly linear time.
//
// Over its mean eigenvalue T/2, the pair map is 1 + E, where E = √Δ/T is small if
// the run is long. Its j-th power is the binomial sum
//
//	(1 + E)^j = Σ X(X − E)(X − 2E)…(X − (k − 1)E)/k!,    X = jE.
//
// If X is small too, a few terms will do. If not, split off what the sum would be
// with E = 0, which is exp X, and which exp.go sums quickly:
//
//	(1 + E)^j = exp(X)·(1 + F)^j,    F = (1 + E)·exp(−E) − 1.
//
// F is about −E²/2, so now jF is small, and a few terms will do.
//
// For the tail, take any g with |Δ| ≤ 4^g, and measure c + σ√Δ by |c| + 2^g·|σ|. The
// measure of a product is at most the product of the measures. Term k + 1 is term k
// times (j − k)E/(k + 1), and all are 0 after term j. So if X measures 1 at most,
// each term after X is at most half the one before, and those from any of them on
// come to twice that one at most. The same holds with E = 0.
//
// Each way is an identity carried out on enclosures, so the choice among them
// decides only how long it takes and how narrow the result is.

// A surd is (c + σ√Δ)·10^tens. Its size can be far beyond what an enclosure holds.
type surd struct {
	c, sigma rational.Enclosure
	tens     *big.Int // nil for 0
}

// unbounded is a surd about which nothing can be decided.
var unbounded = surd{c: unit.Quo(rational.Enclosure{}, guard), sigma: unit.Quo(rational.Enclosure{}, guard)}

// A ring is the arithmetic of surds with one Δ. Its methods that take a context stop
// early, with no meaning, once that is cancelled.
type ring struct {
	precision
	disc rational.Enclosure // Δ
}

// at returns the same ring at another precision.
func (r ring) at(bits precision) ring { return ring{bits, r.disc} }

func (r ring) times(x, y surd) surd {
	if isZero(y.sigma) {
		return surd{r.mul(x.c, y.c), r.mul(x.sigma, y.c), sum(x.tens, y.tens)}
	}
	c := r.add(r.mul(x.c, y.c), r.mul(x.sigma, y.sigma, r.disc))
	if x == y {
		return surd{c, r.mul(x.c, x.sigma).Shift(1), sum(x.tens, x.tens)}
	}
	return surd{c, r.add(r.mul(x.c, y.sigma), r.mul(x.sigma, y.c)), sum(x.tens, y.tens)}
}

// rootExponent returns a g with |Δ| ≤ 4^g.
func (r ring) rootExponent() int { return (r.disc.Exponent() + 1) >> 1 }

// exponent returns an e such that x, without its tens, measures less than 2^e.
func (r ring) exponent(x surd) int {
	return max(x.c.Exponent(), x.sigma.Exponent()+r.rootExponent()) + 1
}

// power returns (1 + σ√Δ)^j for j ≥ 0. It is good to about the ring's precision, if
// σ and Δ are and jσ√Δ is not large.
func (r ring) power(ctx context.Context, sigma rational.Enclosure, j *big.Int, progress Progress) surd {
	sigma, r.disc = sigma.Round(uint(r.precision)+8), r.disc.Round(uint(r.precision)+8)
	e, length, bits := surd{sigma: sigma}, j.BitLen(), int(r.precision)
	fine, small := r.at(r.precision+precision(length)), -r.exponent(e)
	switch {
	case isZero(r.disc):
		return surd{c: unit, sigma: r.mul(sigma, rational.Exactly(j))}
	case !r.isLong(j) || 2*small-length < bits/length+leastZeros: // jF is not small enough
		return fine.bySquaring(ctx, surd{c: unit, sigma: sigma}, j)
	}
	count := surd{c: rational.Exactly(j)}
	x := r.times(e, count)
	if r.fewTerms(x) {
		return r.binomial(ctx, x, e)
	}
	f := fine.times(surd{c: unit, sigma: sigma}, fine.exp(ctx, sigma.Neg(), nil))
	f.c = fine.sub(f.c, unit)
	return r.times(r.exp(ctx, x.sigma, progress), r.binomial(ctx, r.times(f, count), f))
}

// isLong reports whether a series is likely to be quicker than squaring, for a j-th power.
func (p precision) isLong(j *big.Int) bool { return float64(j.BitLen()) > 4*math.Log2(float64(p)) }

// powerProducts is how many products of that many bits cost what a power does, if its
// exponent has the given length.
func powerProducts(length, bits float64) float64 {
	return min(12*length, 28*math.Log2(bits)+6*bits/(length+1))
}

// fewTerms reports whether x is so small that its series is best summed term by term.
func (r ring) fewTerms(x surd) bool { return -r.exponent(x) >= max(int(r.precision)/24, leastZeros) }

// leastZeros is the fewest bits that each term of such a series should gain.
const leastZeros = 8

// binomial returns the binomial sum, where x is a multiple of e or e is 0.
func (r ring) binomial(ctx context.Context, x, e surd) surd {
	if r.exponent(x) > 0 {
		return unbounded
	} else if isZero(x.c) && isZero(x.sigma) {
		return surd{c: unit}
	}
	last := r.exponent(x) - int(r.precision) // so a small σ keeps its significant bits
	total, term := surd{c: unit}, x
	for k := int64(2); r.exponent(term) > last && ctx.Err() == nil; k++ {
		total = surd{c: r.add(total.c, term.c), sigma: r.add(total.sigma, term.sigma)}
		x = surd{c: r.sub(x.c, e.c), sigma: r.sub(x.sigma, e.sigma)}
		short, over := r.at(precision(max(r.exponent(term)+r.exponent(x)-last, 32))), rational.Exactly(big.NewInt(k))
		term = short.times(term, x)
		term = surd{c: short.quo(term.c, over), sigma: short.quo(term.sigma, over)}
	}
	tail := unit.Shift(last + 1)
	return surd{c: total.c.Widen(tail, uint(r.precision)), sigma: total.sigma.Widen(tail.Shift(-r.rootExponent()), uint(r.precision))}
}

// bySquaring returns x^j, and loses about as many bits as j has.
func (r ring) bySquaring(ctx context.Context, x surd, j *big.Int) surd {
	z := surd{c: unit}
	for i := j.BitLen() - 1; i >= 0 && ctx.Err() == nil; i-- {
		if z = r.times(z, z); j.Bit(i) == 1 {
			z = r.times(z, x)
		}
		z = r.rescale(z, z.c.Exponent())
	}
	return z
}
