package rational

import (
	"fmt"
	"math/big"
	"slices"
	"testing"
)

func convergentsOf(x Enclosure) (texts []string) {
	for p, q := range x.Convergents() {
		texts = append(texts, fmt.Sprintf("%v/%v", p, q))
	}
	return texts
}

func TestConvergentsOfARootSolvePellsEquation(t *testing.T) {
	var last *big.Int
	for p, q := range Exactly(two).Sqrt(1000).Convergents() {
		last = q
		qq := new(big.Int).Mul(q, q)
		if p.Mul(p, p).Sub(p, qq.Lsh(qq, 1)).CmpAbs(one) != 0 {
			t.Fatalf("p² − 2q² = %v at q = %v", p, q)
		}
	}
	if last.BitLen() < 490 {
		t.Errorf("1000 bits gave denominators of only %d", last.BitLen())
	}
}

func TestAWiderEnclosureGivesAPrefix(t *testing.T) {
	pi, _ := Pi(t.Context(), 400, nil)
	all := convergentsOf(pi)
	for bits := uint(1); bits < 400; bits++ {
		if some := convergentsOf(pi.Round(bits)); !slices.Equal(some, all[:len(some)]) {
			t.Fatalf("at %d bits: %v", bits, some)
		}
	}
}
