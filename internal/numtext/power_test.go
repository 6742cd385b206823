package numtext

import (
	"math"
	"testing"
)

func TestPowersAreSpeltShortly(t *testing.T) {
	for _, c := range [][2]string{
		{Power(math.Log10(2.5e-7), 4), "2.5×10⁻⁷"}, {Power(2000, 3), "10²⁰⁰⁰"}, {Power(math.Log10(1234), 2), "1200"},
		{Power(math.Log10(9999), 2), "10⁴"}, {TimesPower("-1.0", 1), "−10"}, {TimesPower("11", 2), "11×10²"}, {TimesPower("-2.50", 0), "−2.5"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
