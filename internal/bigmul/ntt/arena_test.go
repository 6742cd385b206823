package ntt

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLoansNeverOverlapAndMergeAgain(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var loans [][]uint64
	giveBack := func(i int) {
		if slices.ContainsFunc(loans[i], func(mark uint64) bool { return mark != loans[i][0] }) || int(loans[i][0]>>32) != len(loans[i]) {
			t.Fatal("a loan was overwritten")
		}
		release(loans[i])
		loans = slices.Delete(loans, i, i+1)
	}
	for round := range 2000 {
		loan := borrow(Unit * (1 + r.IntN(300)))
		for i := range loan {
			loan[i] = uint64(len(loan))<<32 + uint64(round)
		}
		for loans = append(loans, loan); r.IntN(50) < len(loans); {
			giveBack(r.IntN(len(loans)))
		}
		giveUp() // which must wait for the last loan
	}
	for len(loans) > 0 {
		giveBack(0)
	}
	arena.Lock()
	for _, region := range arena.regions {
		if !slices.Equal(region.free, []span{{0, len(region.words)}}) {
			t.Errorf("with nothing lent, a region is in pieces: %v", region.free)
		}
	}
	arena.Unlock()
	if giveUp(); len(arena.regions) != 0 {
		t.Error("idle memory was kept")
	}
}
