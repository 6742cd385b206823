package precision

import (
	"context"
	"math"
	"strconv"

	"example.com/galperin/collide"
)

// The certified closed form costs more than a short run in a vector lane. So a
// sweep asks it only where float64 cannot prove the answer.

// quickTurns returns x, which is within slack of π/θ for N = n.
//
// The continued fraction of arctan puts 1/θ between N + 1/(3N + 4/(5N)) and
// N + 1/(3N), which differ by under 4/(45N³). So π/θ is within 0.28/N³ of
// π(N + 1/(3N)), and x is that after at most seven roundings, which move it by
// under 2^−50·x. Both terms of slack have room for a few more.
func quickTurns(n uint64) (x, slack float64) {
	N := float64(n)
	x = math.Pi * (N + 1/(3*N))
	return x, 0.3/(N*N*N) + 0x1p-49*x
}

// quickCount returns the true count for N = n, if float64 can prove it.
func quickCount(n uint64) (count uint64, ok bool) {
	x, slack := quickTurns(n)
	if math.Abs(x-math.Round(x)) <= slack {
		return 0, false
	}
	return uint64(x), true
}

// trueCount returns what certifiedCount does, and is mostly far quicker. The
// distance to the nearest integer moves no faster than x, so if both ends of its
// interval are positive and have the same six digits, the margin has those.
func trueCount(ctx context.Context, n uint64) (count uint64, margin float64, err error) {
	x, slack := quickTurns(n)
	distance := math.Abs(x - math.Round(x))
	digits := strconv.FormatFloat(distance-slack, 'e', 5, 64)
	if distance <= slack || digits != strconv.FormatFloat(distance+slack, 'e', 5, 64) {
		return certifiedCount(ctx, n)
	}
	margin, err = strconv.ParseFloat(digits, 64)
	return uint64(x), margin, err
}

// certifiedCount returns the count for N = n, and its margin to six digits.
func certifiedCount(ctx context.Context, n uint64) (count uint64, margin float64, err error) {
	s, err := systemOf(n)
	if err != nil {
		return 0, 0, err
	}
	exact, err := collide.Count(ctx, s, collide.Method{}, nil)
	if err != nil {
		return 0, 0, err
	}
	distance, err := collide.Margin(ctx, s)
	return exact.Uint64(), distance.Float64(), err
}
