package rational

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"example.com/galperin/internal/bigmul"
)

// machinPi returns π·2^bits, within 2, as 16·arctan(1/5) − 4·arctan(1/239).
func machinPi(bits uint) *big.Int {
	const guard = 32
	sum := new(big.Int)
	for _, part := range [][2]int64{{16, 5}, {-4, 239}} {
		power := new(big.Int).Lsh(big.NewInt(part[0]*part[1]), bits+guard)
		for k := int64(0); power.Sign() != 0; k++ {
			power.Quo(power, big.NewInt(part[1]*part[1]))
			sum.Add(sum, new(big.Int).Quo(power, big.NewInt((2*k+1)*(1-k%2*2))))
		}
	}
	return sum.Rsh(sum, guard)
}

func TestPiHoldsMachinsValueTightly(t *testing.T) {
	const most = 70000
	truth := Enclosure{mid: machinPi(most + 200), exp: -(most + 200)}.Mid()
	for bits := uint(1); bits <= most; bits += 1 + bits/40 {
		pi, err := Pi(t.Context(), bits, nil)
		low, high := pi.Bounds()
		if err != nil || low.Cmp(truth) >= 0 || high.Cmp(truth) <= 0 {
			t.Fatalf("π is outside its enclosure at %d bits (error %v)", bits, err)
		}
		if width := new(big.Float).Sub(high, low); width.MantExp(nil) > -int(bits) {
			t.Fatalf("at %d bits the enclosure is %.3g wide", bits, width)
		}
	}
}

func TestMillionDigitsOfPi(t *testing.T) {
	var reports []float64
	const bits = 3321929 + 64
	pi, err := Pi(t.Context(), bits, func(done float64) { reports = append(reports, done) })
	if err != nil {
		t.Fatal(err)
	}
	digits, _ := pi.Mul(Exactly(bigmul.Pow(big.NewInt(10), 1e6)), bits).Floor()
	got := fmt.Sprintf("%x", sha256.Sum256([]byte(bigmul.Decimal(digits)+"\n")))
	if want := "146e73fb1076ed23827cd8c6dedb70a7d5de8126aa29c643f5e59d489aa4f4fa"; got != want {
		t.Errorf("hash = %s, want %s", got, want)
	}
	if !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
		t.Errorf("progress does not rise to 1: %.2f", reports)
	}
	for i, done := range reports[1:] {
		if done-reports[i] > 0.25 {
			t.Errorf("progress jumps from %.2f to %.2f", reports[i], done)
		}
	}
}

func TestPiStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reports := 0
	_, err := Pi(ctx, 1<<24, func(float64) { reports++; cancel() })
	if !errors.Is(err, context.Canceled) || reports > 100 {
		t.Errorf("error %v after %d reports", err, reports)
	}
}
