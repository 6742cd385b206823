package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/numtext"
)

// searched says exactly which N a search settles.
func searched(s precision.Search) string {
	text := "every N ≤ " + grouped(s.Every)
	if beyond := len(s.Beyond()); beyond > 0 {
		text += fmt.Sprintf(", then only the %d hard N up to %s", beyond, grouped(s.HardUpTo))
	}
	return text
}

// grouped spells a bound with commas. A particular N goes without, so that it
// can be searched for and pasted into a command.
var grouped = numtext.Grouped[uint64]

// bound spells a bound in little room, as a power of ten if it is large and round.
func bound(n uint64) string {
	if text := strconv.FormatFloat(float64(n), 'e', -1, 64); n >= 1e7 && len(text) <= len("1.5e+07") {
		return text
	}
	return grouped(n)
}

// italic sets N as a figure does, and keeps it with its bound.
func italic(text string) string {
	return strings.NewReplacer("N ≤ ", "𝑁\u00a0≤\u00a0", "N ", "𝑁 ").Replace(text)
}

// listed joins phrases as "a, b and c".
func listed(phrases []string) string {
	last := len(phrases) - 1
	if last < 1 {
		return strings.Join(phrases, "")
	}
	return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
}

func seconds(s float64) string { return collide.Cost(s).String() }

// String gives the slope as "1.51 ± 0.02".
func (f Fit) String() string {
	if f.Slope == nil {
		return "not fitted"
	}
	return plusMinus(*f.Slope, *f.Error)
}

// plusMinus rounds a value and its error to the error's first digit, or its
// first two if it starts with 1.
func plusMinus(x, standardError float64) string {
	places := int(max(0, min(math.Ceil(-math.Log10(standardError/2)), 3)))
	if standardError < 5e-4 {
		return fmt.Sprintf("%.3f", x)
	}
	return fmt.Sprintf("%.*f ± %.*f", places, x, places, standardError)
}

// about spells an estimate to two digits.
func about(x float64) string {
	switch rounded := numtext.Round(x, 2); {
	case 10 <= x && x < 1e5:
		return grouped(uint64(rounded))
	case 0.01 <= x && x < 10:
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return strconv.FormatFloat(x, 'e', 1, 64)
}

// atMost spells an upper bound to two digits.
func atMost(x float64) string { return about(numtext.RoundUp(x, 2)) }
