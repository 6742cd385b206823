package biglog

import (
	"math"
	"math/big"
	"testing"
)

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

func TestExp10(t *testing.T) {
	for x, want := range map[float64]string{
		0: "1.000000000000000e+00", 0.5: "3.162277660168379e+00", -322: "1.000000000000000e-322", 1000: "1.000000000000000e+1000",
	} {
		if got := Exp10(x).Text('e', 15); got != want {
			t.Errorf("Exp10(%v) = %s, want %s", x, got, want)
		}
	}
}
