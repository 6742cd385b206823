package collide

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/internal/testenv"
	"example.com/galperin/rational"
)

func written(t *testing.T, s System) string {
	var text strings.Builder
	if err := WriteCount(t.Context(), &text, s, nil); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// Six nines follow the 761st decimal of π, which leaves that count to the closed form.
func TestWriteCountWritesTheCount(t *testing.T) {
	var systems []System
	for _, n := range []string{"113", "1e-200", "2e200", "100^100", "1000^100", "10^201/10", "1e200/3", "7^30000"} {
		systems = append(systems, withN(n), must(FromRatio(rational.MustParse(n))))
	}
	moving := Textbook()
	moving.LightV = rational.MustParse("1e200")
	systems = append(systems, must(withN("1e200").With(moving)))
	for k := 90; k < 1500; k += testenv.Cases(11, 1) { // either way it meets 761
		systems = append(systems, withN(fmt.Sprint("1e", k)), must(FromRatio(rational.MustParse(fmt.Sprint("1e", k)))))
	}
	for _, s := range systems {
		if written(t, s) != count(s, Method{}) {
			t.Errorf("%v: the written count differs", s)
		}
	}
	for k, certain := range map[int]bool{760: true, 761: false, 762: true} {
		if digits, _ := piDecimals(t.Context(), new(piSource), k, nil); (digits != nil) != certain {
			t.Errorf("%d decimals: certain is not %v", k, certain)
		}
	}
	for _, s := range []System{withN("1e300"), withN("100^150"), must(FromRatio(rational.MustParse("100^300")))} {
		if k, ok := s.powerOfTen(); !ok || k != 300 {
			t.Errorf("%v is not seen to be 10^300", s)
		}
	}
}

func TestWrittenPowersOfTenHaveTheKnownHashes(t *testing.T) {
	for n, want := range map[string]string{
		"1e1000":    "d44ce06c363142fc34b6e119a644dbcf76f9ea2667b23eb73cd640a289fa6aae",
		"1e10000":   "8521293b0bc01e7894d2823513fccfefef9260c35ed8d0520bf09b54b042fccf",
		"1e100000":  "f7d178630063434a5e3303b32e9b53fcc16d383ee753bebe92b3fb8f5b5ddae2",
		"1e1000000": "146e73fb1076ed23827cd8c6dedb70a7d5de8126aa29c643f5e59d489aa4f4fa",
	} {
		if got := fmt.Sprintf("%x", sha256.Sum256([]byte(written(t, withN(n))+"\n"))); got != want {
			t.Errorf("%s: hash %s, want %s", n, got, want)
		}
	}
}

type writerFunc func() error

func (f writerFunc) Write(p []byte) (int, error) { return len(p), f() }

func TestWriteCountEndsOnAFailedWriteOrAnEndedContext(t *testing.T) {
	for _, s := range []System{withN("1e50000"), withN("2e200000")} { // several writes, on any kernel
		full, writes := errors.New("the disk is full"), 0
		if err := WriteCount(t.Context(), writerFunc(func() error { writes++; return full }), s, nil); err != full || writes != 1 {
			t.Errorf("%v: error %v after %d writes", s, err, writes)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if err := WriteCount(ctx, writerFunc(func() error { cancel(); return nil }), s, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%v: error %v after a cancel", s, err)
		}
		var reports []float64
		err := WriteCount(t.Context(), writerFunc(func() error { return nil }), s, func(done float64) { reports = append(reports, done) })
		if err != nil || !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
			t.Errorf("%v: error %v, progress %.2f", s, err, reports)
		}
	}
}
