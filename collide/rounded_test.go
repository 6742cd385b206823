package collide

import (
	"context"
	"errors"
	"runtime"
	"testing"

	"pgregory.net/rapid"
)

func outcome(s System, m Method) string {
	n, err := Count(context.Background(), s, m, nil)
	if errors.Is(err, ErrDoesNotEnd) {
		return err.Error()
	}
	return must(n, err).String()
}

func TestKnownRoundedCounts(t *testing.T) {
	bits := func(n uint, r Recurrence) Method { return Method{Mode: Bigfloat, Bits: n, Recurrence: r} }
	for _, c := range []struct {
		method  Method
		n, want string
	}{
		{Method{Mode: Float32}, "1695", "5324"},
		{Method{Mode: Float32, Recurrence: Quotient}, "1243", "3904"},
		{Method{Mode: Float32, Recurrence: Reflection}, "1130", "3549"},
		{Method{Mode: Float32}, "1e5", "314159"},
		{Method{Mode: Float32}, "1e6", "3141262"},
		{Method{Mode: Float32}, "1e7", "31243725"},
		{Method{Mode: Float64}, "1e7", "31415926"},
		{Method{Mode: Float64}, "2089946", "6565759"},
		{Method{Mode: Float64}, "5175099", "16258052"},
		{Method{Mode: Float64}, "6900132", "21677404"},
		{Method{Mode: Float64, Recurrence: Quotient}, "3450066", "10838701"},
		{Method{Mode: Float64, Recurrence: Reflection}, "2089946", "6565759"},
		{bits(8, ""), "6", "18"}, {bits(11, ""), "63", "198"}, {bits(16, ""), "113", "354"}, {bits(20, ""), "120", "377"},
		{bits(8, ""), "1000", "does not end"},
		{bits(8, Quotient), "1088", "does not end"},
		{bits(8, Reflection), "272", "does not end"},
		{Method{Mode: Bigfloat}, "33215", "104348"},
		{Method{Mode: Bigfloat, Formula: true}, "52746197", "165707065"},
		{Method{Mode: Bigfloat, Formula: true}, "1e30", "3141592653589793238462643383279"},
		{Method{Mode: Float32, Formula: true}, "1e50", "does not end"},
	} {
		if got := outcome(withN(c.n), c.method); got != c.want {
			t.Errorf("%+v at N = %s: %s, want %s", c.method, c.n, got, c.want)
		}
	}
}

func TestTheFormulaMiscountsInFloat64(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("math.Atan may differ by a bit")
	}
	for n, want := range map[string]string{"1": "3", "52746197": "165707064", "1e15": "3141592653589792"} {
		if got := outcome(withN(n), Method{Mode: Float64, Formula: true}); got != want {
			t.Errorf("N = %s: %s, want %s", n, got, want)
		}
	}
}

func TestBigfloatCountsAsTheHardwareDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Multiples of 113 are where float32 goes wrong.
		s := rapid.SampledFrom([]System{withRatio(drawRatio(t, 1e6)), integerN(113 * rapid.Int64Range(8, 25).Draw(t, "multiple"))}).Draw(t, "system")
		r := rapid.SampledFrom(Recurrences()).Draw(t, "recurrence")
		for mode, bits := range map[Mode]uint{Float32: 24, Float64: 53} {
			hard, soft := outcome(s, Method{Mode: mode, Recurrence: r}), outcome(s, Method{Mode: Bigfloat, Bits: bits, Recurrence: r})
			if hard != soft {
				t.Fatalf("%v with %s: %s counts %s, and bigfloat %s", s, r, mode, hard, soft)
			}
		}
	})
}
