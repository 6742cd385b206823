package precision

import (
	"context"
	"math"
	"math/big"
	"slices"
	"strconv"
	"sync"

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

// A truth is a whole N with its certified count, and its margin to six digits.
type truth struct {
	n, count uint64
	margin   float64
}

// truthCost is the cost of truthOf.
const truthCost collide.Cost = 4e-6

// truthOf returns what certify does, and is mostly far quicker. The
// distance to the nearest integer moves no faster than x, so if both ends of its
// interval are positive and have the same six digits, the margin has those.
func truthOf(n uint64) truth {
	x, slack := quickTurns(n)
	distance := math.Abs(x - math.Round(x))
	digits := strconv.FormatFloat(distance-slack, 'e', 5, 64)
	if distance <= slack || digits != strconv.FormatFloat(distance+slack, 'e', 5, 64) {
		return certify(n)
	}
	margin, _ := strconv.ParseFloat(digits, 64)
	return truth{n, uint64(x), margin}
}

// certify asks the closed form, which takes microseconds at such an N. With no budget
// and no deadline it cannot fail, and nor can [collide.Hard].
func certify(n uint64) truth {
	count, _ := collide.Count(context.Background(), systemOf(n), collide.Method{}, nil)
	margin, _ := collide.Margin(context.Background(), systemOf(n))
	return truth{n, count.Uint64(), margin.Float64()}
}

// allHard lists the hard N, of which there are only about 4·ln N up to N.
var allHard = sync.OnceValue(func() (ns []uint64) {
	for hard := range collide.Hard(context.Background(), big.NewInt(maxN)) {
		ns = append(ns, hard.N.Uint64())
	}
	return ns
})

// hardUpTo returns the hard N up to a bound, in order. They are not to be changed.
func hardUpTo(bound uint64) []uint64 {
	end, _ := slices.BinarySearch(allHard(), min(bound, maxN)+1)
	return allHard()[:end]
}
