package rational

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"

	"example.com/galperin/internal/bigmul"
)

// A Real is a number that may be irrational, as [ParseReal] reads it. It can be
// enclosed as narrowly as is wanted. The zero value is 0.
type Real struct {
	exact   Number   // the value, unless one of these says otherwise
	root    bool     // the value is √|exact|, with exact's sign
	formula *formula // the value is what this encloses
	text    string
}

// A formula is a real number that is known only by its enclosures.
type formula struct {
	// enclose gives the whole line once the context is cancelled.
	enclose func(ctx context.Context, bits uint) Enclosure
	sign    int // 0 if it cannot be told from 0, which only the parser sees
	log10   float64
	leaves  int // the constants and roots in it
}

const (
	maxLeaves = 100     // keeps a formula quick to read and to enclose
	zeroBits  = 1 << 14 // are tried, before a formula is said to be perhaps 0
)

// Real returns x as a Real.
func (x Number) Real() Real { return Real{exact: x, text: x.text} }

// Exact returns x as a Number, if it was made of rationals and roots that cancel.
// Identities such as phi^2-phi = 1 are not seen.
func (x Real) Exact() (_ Number, ok bool) {
	if x.root || x.formula != nil {
		return Number{}, false
	}
	return x.exact, true
}

// Sign returns −1, 0 or 1.
func (x Real) Sign() int { return x.view().sign }

// Log10 estimates log₁₀|x|. It is −Inf for 0.
func (x Real) Log10() float64 { return x.view().log10 }

// Parts returns how many constants and roots x has. Each takes about as long to enclose as π.
func (x Real) Parts() int { return x.view().leaves }

// view returns any Real as a formula.
func (x Real) view() formula {
	n := x.exact
	switch {
	case x.formula != nil:
		return *x.formula
	case x.root:
		size := Number{sign: 1, powers: n.powers}
		return formula{func(_ context.Context, bits uint) Enclosure {
			return size.Enclose(bits).Sqrt(bits).Mul(Enclosure{mid: big.NewInt(int64(n.sign))}, bits)
		}, n.sign, n.Log10() / 2, 1}
	}
	return formula{func(_ context.Context, bits uint) Enclosure { return n.Enclose(bits) }, n.sign, n.Log10(), 0}
}

func (f formula) real() (Real, error) {
	switch {
	case f.sign != 0 && math.Abs(f.log10) >= MaxDigits:
		return Real{}, ErrTooLong
	case f.leaves > maxLeaves:
		return Real{}, syntax("it has more than %d constants and roots", maxLeaves)
	}
	return Real{formula: &f}, nil
}

// Enclose returns an enclosure of x that is good to about the given bits.
func (x Real) Enclose(ctx context.Context, bits uint) (Enclosure, error) {
	return x.view().enclose(ctx, bits+96).Round(bits), ctx.Err()
}

// Between returns two fractions of x's sign with low ≤ x ≤ high, which agree in about
// the given bits.
func (x Real) Between(ctx context.Context, bits uint) (low, high Number, err error) {
	for bits = max(bits, 8); ; bits *= 2 {
		e, err := x.Enclose(ctx, bits)
		if _, ok := e.Sign(); ok || err != nil {
			mid, rad := e.parts()
			end := func(n *big.Int) Number { return FromInt(n).times(two, int64(e.exp)) }
			return end(new(big.Int).Sub(mid, rad)), end(new(big.Int).Add(mid, rad)), err
		}
	}
}

// Near returns a decimal of so many digits that is near x, with no promise about the last.
func (x Real) Near(digits int) Number {
	if x.Sign() == 0 {
		return Number{}
	}
	bits, tens := uint(4*digits+64), int64(x.Log10())
	e, _ := x.Enclose(context.Background(), bits)
	mantissa, _ := e.Quo(Number{sign: 1}.times(ten, tens).Enclose(bits), bits).Mid().Rat(nil)
	return FromRat(mantissa).RoundScaled(big.NewInt(tens), digits)
}

// String returns x as it was written, or else exactly or to 17 digits.
func (x Real) String() string {
	if x.text != "" {
		return x.text
	} else if n, ok := x.Exact(); ok {
		return n.String()
	}
	return x.Near(17).String()
}

// Pow returns x^n.
func (x Real) Pow(n int64) (Real, error) {
	switch {
	case n == 1:
		return x, nil
	case x.formula == nil || n == 0:
		if x.root && n%2 == 0 {
			x.root, x.exact.sign, n = false, 1, n/2
		}
		power, err := x.exact.Pow(n)
		return Real{exact: power, root: x.root}, err
	case n < 0:
		inverse, err := FromInt64(1).Real().Quo(x)
		if err != nil {
			return Real{}, err
		}
		return inverse.Pow(-max(n, -math.MaxInt64))
	}
	f, sign, exp := x.formula, x.formula.sign, big.NewInt(n)
	if n%2 == 0 {
		sign *= sign
	}
	return formula{func(ctx context.Context, bits uint) Enclosure {
		bits += uint(exp.BitLen()) // each squaring doubles the error so far
		return f.enclose(ctx, bits).pow(exp, bits)
	}, sign, f.log10 * float64(n), f.leaves}.real()
}

// pow returns an enclosure of x^n, for n ≥ 0.
func (x Enclosure) pow(n *big.Int, bits uint) Enclosure {
	z := Enclosure{mid: one}
	for i := n.BitLen() - 1; i >= 0; i-- {
		if z = z.Mul(z, bits); n.Bit(i) == 1 {
			z = z.Mul(x, bits)
		}
	}
	return z
}

// Quo returns x/y.
func (x Real) Quo(y Real) (Real, error) {
	switch {
	case y.formula != nil && y.Sign() == 0:
		return Real{}, syntax("it divides by something that may be 0")
	case y.Sign() == 0:
		return Real{}, errDivideByZero
	}
	return x.product(y, Number.Quo, Enclosure.Quo, -1)
}

func (x Real) mul(y Real) (Real, error) { return x.product(y, Number.Mul, Enclosure.Mul, 1) }

// product returns x·y^n, where n is 1 or −1, given that operation on numbers and on enclosures.
func (x Real) product(y Real, exactly func(x, y Number) (Number, error), roughly func(x, y Enclosure, bits uint) Enclosure, n float64) (Real, error) {
	f, g := x.view(), y.view()
	switch {
	case x.formula == nil && f.sign == 0 || y.formula == nil && g.sign == 0:
		return Real{}, nil
	case f.leaves+g.leaves == 0:
		z, err := exactly(x.exact, y.exact)
		return z.Real(), err
	case x.formula == nil && y.formula == nil:
		xx, xErr := x.Pow(2)
		yy, yErr := y.Pow(2)
		square, err := exactly(xx.exact, yy.exact)
		z := rootOf(square)
		z.exact.sign = f.sign * g.sign
		return z, cmp.Or(xErr, yErr, err)
	}
	return formula{func(ctx context.Context, bits uint) Enclosure {
		return roughly(f.enclose(ctx, bits), g.enclose(ctx, bits), bits)
	}, f.sign * g.sign, f.log10 + n*g.log10, f.leaves + g.leaves}.real()
}

func (x Real) neg() Real {
	if x.formula == nil {
		return Real{exact: x.exact.Neg(), root: x.root}
	}
	f := x.formula
	return Real{formula: &formula{func(ctx context.Context, bits uint) Enclosure { return f.enclose(ctx, bits).Neg() }, -f.sign, f.log10, f.leaves}}
}

// add finds the sign and the size of a sum by enclosing it, and so how many bits cancel.
func (x Real) add(y Real) (Real, error) {
	f, g := x.view(), y.view()
	if f.leaves+g.leaves == 0 {
		z, err := x.exact.Add(y.exact)
		return z.Real(), err
	}
	const start = 128
	sum := func(lost uint) func(context.Context, uint) Enclosure {
		return func(ctx context.Context, bits uint) Enclosure {
			return f.enclose(ctx, bits+lost).Add(g.enclose(ctx, bits+lost), bits+lost)
		}
	}
	for lost := uint(0); lost <= zeroBits; lost = max(256, 4*lost) {
		e := sum(lost)(context.Background(), start)
		if sign, _ := e.Sign(); sign != 0 && e.Sub(e, start).Exponent() < e.Exponent()-start/2 {
			return formula{sum(lost), sign, e.log10(), f.leaves + g.leaves}.real()
		}
	}
	return formula{enclose: sum(0), leaves: f.leaves + g.leaves}.real()
}

func (x Real) sqrt() (Real, error) {
	f := x.view()
	switch {
	case f.sign < 0:
		return Real{}, syntax("it has the root of a negative number")
	case f.leaves == 0:
		return rootOf(x.exact), nil
	case f.sign == 0:
		return Real{}, syntax("it has the root of something that may be 0 or negative")
	}
	return formula{func(ctx context.Context, bits uint) Enclosure { return f.enclose(ctx, bits).Sqrt(bits) }, 1, f.log10 / 2, f.leaves + 1}.real()
}

// rootOf returns √x for x ≥ 0, as a rational if x is short and a square.
func rootOf(x Number) Real {
	if num, den := x.Size(); num+den <= shortSumDigits {
		p, q := x.Fraction()
		square := bigmul.Mul(p, q)
		if root := bigmul.Sqrt(square); bigmul.Mul(root, root).Cmp(square) == 0 {
			return FromFraction(root, q).Real()
		}
	}
	return Real{exact: x, root: true}
}

// constant returns the number of that name, if there is one.
func constant(name string) (_ Real, ok bool) {
	leaf := func(near float64, enclose func(context.Context, uint) Enclosure) (Real, bool) {
		return Real{formula: &formula{enclose, 1, math.Log10(near), 1}}, true
	}
	switch name {
	case "pi", "π":
		return leaf(math.Pi, func(ctx context.Context, bits uint) Enclosure {
			if pi, err := Pi(ctx, bits, nil); err == nil {
				return pi
			}
			return wholeLine
		})
	case "phi", "φ":
		return leaf(math.Phi, func(_ context.Context, bits uint) Enclosure {
			return Enclosure{mid: big.NewInt(5)}.Sqrt(bits).Add(Enclosure{mid: one}, bits).Shift(-1)
		})
	case "e":
		return leaf(math.E, encloseE)
	}
	return Real{}, false
}

// encloseE sums 1/k! for k ≤ n. The rest of the series is less than 1/n!.
func encloseE(ctx context.Context, bits uint) Enclosure {
	// split returns p/q = Σ 1/((from + 1)…k) for from < k ≤ to, with q = (from + 1)…to.
	var split func(from, to int64) (p, q *big.Int)
	split = func(from, to int64) (p, q *big.Int) {
		if to-from == 1 || ctx.Err() != nil {
			return big.NewInt(1), big.NewInt(to)
		}
		p1, q1 := split(from, (from+to)/2)
		p2, q2 := split((from+to)/2, to)
		return p2.Add(p2, bigmul.Mul(p1, q2)), bigmul.Mul(q1, q2)
	}
	n := int64(1)
	for length := 0.0; length < float64(bits); length += math.Log2(float64(n)) {
		n++
	}
	p, q := split(0, n)
	if ctx.Err() != nil {
		return wholeLine
	}
	return Enclosure{mid: p.Add(p, q), rad: one}.Quo(Enclosure{mid: q}, bits)
}

// Irrational returns the error with which x is refused where only a rational will
// do. It offers a fraction near x, and matches [ErrSyntax].
func (x Real) Irrational() error {
	near := x.Near(17)
	if math.Abs(x.Log10()) < 6 {
		size := Number{sign: 1, powers: near.powers}
		for num, den := range size.Enclose(128).Convergents() {
			if fraction := FromFraction(num, den); math.Abs(fraction.Float64()/size.Float64()-1) < 1e-7 {
				if fraction.sign = x.Sign(); den.Cmp(one) > 0 {
					near = fraction
				}
				break
			}
		}
	}
	return irrationalError(fmt.Sprintf("%s is irrational, or not known to be a fraction, and only a fraction will do here: try %v", quoteShort(x.String()), near))
}

type irrationalError string

func (e irrationalError) Error() string        { return string(e) }
func (e irrationalError) Is(target error) bool { return target == ErrSyntax }
