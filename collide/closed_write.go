package collide

import (
	"context"
	"io"
	"math"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/memory"
	"example.com/galperin/internal/schedule"
	"example.com/galperin/rational"
)

// WriteCount writes the certified count in decimal, with no newline. The count is
// decided before its first digit is written, and the digits are written as they
// are made. For N = 10^k that takes less time and memory than [Count] and a conversion.
func WriteCount(ctx context.Context, w io.Writer, s System, progress Progress) error {
	if k, ok := s.powerOfTen(); ok && k >= leastPower && s.IsTextbook() {
		if err := memory.Check(Method{}.Memory(s)); err != nil {
			return err
		}
		digits, err := piDecimals(ctx, &piSource{progress: progress.part(0, piShare)}, k, progress.part(piShare, 1))
		if err != nil {
			return err
		}
		if digits != nil {
			defer digits.Release()
			return writePi(schedule.Interruptible(ctx, w), digits)
		}
	}
	count, err := Count(ctx, s, Method{}, progress.part(0, 0.8))
	if err != nil {
		return err
	}
	return bigmul.WriteDecimal(schedule.Interruptible(ctx, w), count, progress.part(0.8, 1).report)
}

const (
	// piShare is the part of the time that comes before the decimal digits.
	piShare = 0.87
	// leastPower is the least k whose count is read from the digits of π. The count is
	// ⌊πN⌋ if πN is 2/N or more below an integer, and piDecimals shows far more than that.
	leastPower = 100
)

// piDecimals prepares the first k digits of π after the point. It returns nil, about
// once in 2^19, unless it can show that π·10^k is 2^−21 or more from every integer.
//
// The fraction is below π − 3 by less than 2^−32 of the last digit, and Rest is within
// 2^−24 of what follows the digits in that fraction.
func piDecimals(ctx context.Context, source *piSource, k int, progress Progress) (*bigmul.Digits, error) {
	bits := bigmul.FractionBits(k)
	pi, err := source.get(ctx, uint(bits)+guard)
	if err != nil {
		return nil, err
	}
	fraction, ok := pi.Shift(bits).Floor()
	if !ok {
		return nil, nil
	}
	words := fraction.Bits()
	digits := bigmul.NewDigits(fraction.SetBits(words[:len(words)-1]), k, progress.report) // the top word is the 3
	if math.Abs(digits.Rest-0.5) > 0.5-0x1p-20 {
		digits.Release()
		return nil, nil
	}
	return digits, nil
}

func writePi(w io.Writer, decimals *bigmul.Digits) error {
	if _, err := io.WriteString(w, "3"); err != nil {
		return err
	}
	for text := range decimals.Forward {
		if _, err := w.Write(text); err != nil {
			return err
		}
	}
	return nil
}

// powerOfTen returns the k ≥ 0 with N = 10^k, if the system was given by a power of
// 10 or of 100. It builds no long number.
func (s System) powerOfTen() (k int, ok bool) {
	k = int(math.Round(max(s.Log10N(), 0)))
	tens := int64(k)
	if !s.isN {
		tens *= 2
	}
	for _, p := range [...]struct{ base, exp int64 }{{10, tens}, {100, tens / 2}} {
		power, err := rational.FromInt64(p.base).Pow(p.exp)
		if err != nil || p.base == 100 && tens%2 != 0 {
			break
		}
		// Equal bases cancel, and the sizes are 0 only if nothing else is left.
		if rest, err := s.value.Quo(power); err == nil && rest.Sign() > 0 {
			if num, den := rest.Size(); num+den == 0 {
				return k, true
			}
		}
	}
	return 0, false
}
