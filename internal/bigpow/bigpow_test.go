package bigpow

import "testing"

func TestExp10(t *testing.T) {
	for x, want := range map[float64]string{
		0: "1.000000000000000e+00", 0.5: "3.162277660168379e+00", -322: "1.000000000000000e-322", 1000: "1.000000000000000e+1000",
	} {
		if got := Exp10(x).Text('e', 15); got != want {
			t.Errorf("Exp10(%v) = %s, want %s", x, got, want)
		}
	}
}
