package precision

import (
	"math/big"
	"slices"
)

// A polynomial in R has integer coefficients, the constant first and the last
// not 0. Polynomials are never changed once made.
type polynomial []*big.Int

func (p polynomial) trimmed() polynomial {
	for len(p) > 0 && p[len(p)-1].Sign() == 0 {
		p = p[:len(p)-1]
	}
	return p
}

func zeros(n int) polynomial {
	p := make(polynomial, n)
	for i := range p {
		p[i] = new(big.Int)
	}
	return p
}

func (p polynomial) add(q polynomial) polynomial {
	sum := zeros(max(len(p), len(q)))
	for _, term := range []polynomial{p, q} {
		for i, c := range term {
			sum[i].Add(sum[i], c)
		}
	}
	return sum.trimmed()
}

func (p polynomial) mul(q polynomial) polynomial {
	product := zeros(len(p) + len(q))
	var term big.Int
	for i, c := range p {
		for j, d := range q {
			product[i+j].Add(product[i+j], term.Mul(c, d))
		}
	}
	return product.trimmed()
}

func (p polynomial) equal(q polynomial) bool {
	return slices.EqualFunc(p, q, func(c, d *big.Int) bool { return c.Cmp(d) == 0 })
}

// overTop holds p(R)/R^degree, given 1/R. Unlike p(R), that hardly varies over
// a range of large R, so the interval is narrow.
func (p polynomial) overTop(inverseR interval) interval {
	sum := intervalOfInt(p[0])
	for _, c := range p[1:] {
		sum = sum.mul(inverseR).add(intervalOfInt(c))
	}
	return sum
}

// A function of R is a quotient of polynomials. It is not reduced, so its
// denominator is 0 only at an R where something that was divided by is 0.
type function struct{ num, den polynomial }

func constantFunction(x *big.Rat) function {
	return function{polynomial{x.Num()}.trimmed(), polynomial{x.Denom()}}
}

var (
	zeroFunction  = constantFunction(big.NewRat(0, 1))
	oneFunction   = constantFunction(big.NewRat(1, 1))
	ratioFunction = function{polynomial{big.NewInt(0), big.NewInt(1)}, oneFunction.den}
)

func (f function) isZero() bool { return len(f.num) == 0 }

// isWhole reports whether f is plainly an integer at every integer R.
func (f function) isWhole() bool { return f.den.equal(oneFunction.den) }

func (f function) neg() function {
	return function{f.num.mul(polynomial{big.NewInt(-1)}), f.den}
}

func (f function) add(g function) function {
	switch {
	case f.isZero():
		return g
	case g.isZero():
		return f
	case f.den.equal(g.den):
		return function{f.num.add(g.num), f.den}
	}
	return function{f.num.mul(g.den).add(g.num.mul(f.den)), f.den.mul(g.den)}
}

func (f function) mul(g function) function {
	if f.isZero() || g.isZero() {
		return zeroFunction
	}
	return function{f.num.mul(g.num), f.den.mul(g.den)}
}

func (f function) inverse() function { return function{f.den, f.num} }

func (f function) equal(g function) bool { return f.add(g.neg()).isZero() }

// isTooLong limits the work on a step, whose degree can double at each operation.
func (f function) isTooLong() bool {
	const maxDegree, maxBits = 48, 1000
	long := func(c *big.Int) bool { return c.BitLen() > maxBits }
	return max(len(f.num), len(f.den)) > maxDegree+1 || slices.ContainsFunc(f.num, long) || slices.ContainsFunc(f.den, long)
}

// magnitude holds |f(N²)|·N^power for every N in n, which are at least 1.
func (f function) magnitude(n interval, power int) interval {
	if f.isZero() {
		return interval{}
	}
	inverse := n.inverse()
	inverseR := inverse.mul(inverse)
	m := f.num.overTop(inverseR).abs().mul(f.den.overTop(inverseR).abs().inverse())
	if power += 2 * (len(f.num) - len(f.den)); power < 0 {
		n, power = inverse, -power
	}
	for range power {
		m = m.mul(n)
	}
	return m
}
