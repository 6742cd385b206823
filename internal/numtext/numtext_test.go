package numtext

import (
	"math"
	"math/big"
	"strings"
	"testing"
)

func TestNumbersAreWrittenForPeople(t *testing.T) {
	for _, c := range [][2]string{
		{FromLog(0, 1), "1e+00"},
		{FromLog(math.Log10(2.5e-7), 3), "2.50e-07"},
		{FromLog(math.Log10(9.996)-5000, 3), "1.00e-4999"},
		{FromLog(math.Log10(9.994)+1e6, 3), "9.99e+1000000"},
		{Cut("3141592653", 10), "3141592653"},
		{Cut("31415926535", 9), "3141…6535"},
		{Cut("ααααβββ\xff", 6), "ααα…β\uFFFD"},
		{Shorten(strings.Repeat("12", 25)), "1212121212121212…1212121212121212"},
		{Grouped(4096), "4096"},
		{Grouped("100000"), "100,000"},
		{Grouped(uint64(52_000_000)), "52,000,000"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestLog10(t *testing.T) {
	for text, want := range map[string]float64{
		"1": 0, "-100": 2, "2": math.Log10(2), "1e-1000": -1000, "3e100000": 100000 + math.Log10(3), "0": math.Inf(-1),
	} {
		x, _, _ := big.ParseFloat(text, 10, 100, big.ToNearestEven)
		if got := Log10(x); got != want && !(math.Abs(got-want) < 1e-14*max(1, math.Abs(want))) {
			t.Errorf("Log10(%s) = %v, want %v", text, got, want)
		}
	}
}

func TestABoundRoundsUp(t *testing.T) {
	for x, want := range map[float64]float64{0.4924: 0.5, 0.49: 0.49, 0.496: 0.5, 0.991: 1, 1000.1: 1100, 1.001e-15: 1.1e-15, 0: 1e-300} {
		if got := RoundUp(x, 2); got != want {
			t.Errorf("%g rounds up to %g", x, got)
		}
	}
}
