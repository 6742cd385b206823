package precision

import (
	"math"
	"math/big"
)

// The bound is evaluated in float64, and every operation is moved one place to
// the safe side. One operation to nearest errs by less than that, whether or not
// it underflows or overflows, and the call keeps it from being fused with the
// next. A NaN spreads to the result, and fails the test that would accept it.

func up(x float64) float64   { return math.Nextafter(x, math.Inf(1)) }
func down(x float64) float64 { return math.Nextafter(x, math.Inf(-1)) }

// addUp, mulUp and quoUp are at least the exact sum, product and quotient.
func addUp(x, y float64) float64 { return up(float64(x + y)) }
func mulUp(x, y float64) float64 { return up(float64(x * y)) }
func quoUp(x, y float64) float64 { return up(float64(x / y)) }

// An interval holds some real number.
type interval struct{ low, high float64 }

// around holds a number that was rounded once to x.
func around(x float64) interval { return interval{down(x), up(x)} }

func intervalOfInt(n *big.Int) interval {
	x, _ := n.Float64()
	return around(x)
}

func (x interval) add(y interval) interval {
	return interval{down(float64(x.low + y.low)), addUp(x.high, y.high)}
}

func (x interval) mul(y interval) interval {
	p, q, r, s := x.low*y.low, x.low*y.high, x.high*y.low, x.high*y.high
	return interval{down(min(p, q, r, s)), up(max(p, q, r, s))}
}

// inverse is 1/x, for a positive number x.
func (x interval) inverse() interval {
	return interval{max(0, down(1/x.high)), quoUp(1, max(0, x.low))}
}

func (x interval) abs() interval {
	return interval{max(0, x.low, -x.high), max(-x.low, x.high)}
}
