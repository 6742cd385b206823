package engine

import (
	"context"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// The table of digits has the first few powers of 100, and those next to the ratio.
const firstRungs, digitsAhead = 8, 4

// addDigits adds all that has to do with powers of 100 and the digits of π.
func (p *playback) addDigits(ctx context.Context, e *Experiment) error {
	k, side := nearestPower(p.System)
	spells := side == 0 && p.System.IsTextbook()

	pi, err := piDigits(ctx, max(k+2, firstRungs)+digitsAhead)
	if err != nil {
		return err
	}
	for i := range counterDigits {
		if i >= firstRungs && (i < k-1 || i > k+1) {
			continue
		}
		s, _ := collide.FromRatio(rational.MustParse(powerOf100(i))) // it is positive
		count, err := collide.Count(ctx, s, collide.Method{}, nil)
		if err != nil {
			return err
		}
		e.Ladder = append(e.Ladder, Rung{powerOf100(i), numtext.Power(float64(2*i), 1), bigmul.Decimal(count), spells && i == k})
	}
	longest := len(e.Ladder[len(e.Ladder)-1].Digits)
	e.Ladder = append(e.Ladder, Rung{Label: "π’s digits", Digits: pi[:longest+digitsAhead] + "…"})

	switch {
	case !spells || !strings.HasPrefix(pi, bigmul.Decimal(p.Count)):
	case k < counterDigits:
		withPoint := pi[:1] + "." + pi[1:k+1+digitsAhead] + "…"
		cut := k + 1 + min(k, 1)
		e.Outcome, e.Pi = "The count spells π = ", []string{withPoint[:cut], withPoint[cut:]}
	default:
		e.Outcome = fmt.Sprintf("The count spells the first %d digits of π.", k+1)
	}
	return nil
}

func powerOf100(k int) string {
	if k < 3 {
		return "1" + strings.Repeat("00", k)
	}
	return "1e" + strconv.Itoa(2*k)
}

// piDigits returns the first n digits of π, without the point.
func piDigits(ctx context.Context, n int) (string, error) {
	scale := rational.Exactly(bigmul.Pow(big.NewInt(10), uint64(n-1)))
	for bits := uint(4*n + 64); ; bits *= 2 {
		pi, err := rational.Pi(ctx, bits, nil)
		if err != nil {
			return "", err
		}
		if digits, ok := pi.Mul(scale, bits).Floor(); ok {
			return bigmul.Decimal(digits), nil
		}
	}
}
