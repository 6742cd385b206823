package collide

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"testing"

	"example.com/galperin/internal/testenv"
	"example.com/galperin/rational"
)

func TestCheckRunsTheCheapestAndFillsNothingElse(t *testing.T) {
	s := withN("1695")
	methods := []Method{{Mode: Bigfloat, Bits: 1e6}, {Mode: Float32}, {Mode: Closed}, {Mode: Bigfloat, Bits: 8}, {Mode: Leap}}
	last := 0.0
	c := must(Check(t.Context(), s, methods, 1, func(done float64) { last = done }))
	var got []Status
	for _, cell := range c.Cells {
		got = append(got, cell.Status)
		if (cell.Count == nil) != (cell.Status == Skipped || cell.Status == DoesNotEnd) {
			t.Errorf("%+v", cell)
		}
	}
	if want := []Status{Skipped, Differs, Agrees, DoesNotEnd, Agrees}; !slices.Equal(got, want) || last < 0.999 {
		t.Errorf("got %v, want %v; progress ended at %g", got, want, last)
	}
	if _, err := Check(t.Context(), withN("1e150000000"), methods, 1, nil); !errors.As(err, new(*BudgetError)) {
		t.Errorf("got %v", err)
	}
}

func TestTheDefaultBudgetReachesFarEnough(t *testing.T) {
	comparisons := make([]*Comparison, 13)
	for k := range comparisons {
		comparisons[k] = &Comparison{System: power(rational.FromInt64(10).Real(), k)}
	}
	cells, _ := scheduleCells(comparisons, []Method{{Mode: Leap}, {Mode: Rational}, {Mode: Bigfloat}, {Mode: Float64}}, 4)
	for mode, k := range map[Mode]int{Leap: 12, Float64: 8, Bigfloat: 5, Rational: 4} {
		if !slices.ContainsFunc(cells, func(p scheduledCell) bool { return p.Method.Mode == mode && p.of == comparisons[k] }) {
			t.Errorf("%s does not reach k = %d", mode, k)
		}
	}
}

func TestDigitsSpellPi(t *testing.T) {
	const pi = "314159265358979323846264338327950288419716939937510"
	table := must(Digits(t.Context(), DigitsOptions{K: 50, Methods: []Method{{Mode: Leap}}}, nil))
	for k, row := range table.Rows {
		if want := pi[:k+1]; row.Pi.String() != want || row.Count.String() != want || row.Cells[0].Count.String() != want {
			t.Errorf("k = %d: %+v", k, row)
		}
	}
}

func TestDigitsRowsComeInOrderAndCanBeLeft(t *testing.T) {
	options := DigitsOptions{K: 3 * batchRows, Methods: []Method{{Mode: Leap}, {Mode: Closed}}}
	pi := must(Count(t.Context(), power(rational.FromInt64(10).Real(), options.K), Method{}, nil)).String()
	k := 0
	for row, err := range DigitsRows(t.Context(), options, nil) {
		if err != nil || row.K != k || row.Pi.String() != pi[:k+1] || row.Cells[0].Status != Agrees || row.Cells[1].Count.String() != pi[:k+1] {
			t.Fatalf("k = %d: %+v, %v", k, row, err)
		}
		if k++; k > 2*batchRows {
			break
		}
	}
	if k != 2*batchRows+1 {
		t.Errorf("only %d rows", k)
	}
}

func TestOnlyThreeSmallBasesAreOffByOne(t *testing.T) {
	for base := int64(2); base <= 16; base++ {
		var got, want []int
		for _, row := range must(Digits(t.Context(), DigitsOptions{K: 12, Base: rational.FromInt64(base)}, nil)).Rows {
			if row.Count.Cmp(row.Pi) != 0 {
				got = append(got, row.K)
			}
		}
		if base == 6 || base == 7 || base == 14 {
			want = []int{1}
		}
		if !slices.Equal(got, want) {
			t.Errorf("base %d: off at %v", base, got)
		}
	}
}

func TestAbsurdTablesAreRefusedAtOnce(t *testing.T) {
	for base, k := range map[string]int{"10": 999999999, "2": math.MaxInt32, "1e199999999": 2} {
		_, digitsErr := Digits(t.Context(), DigitsOptions{K: k, Base: rational.MustParse(base), Budget: 10}, nil)
		_, proveErr := Prove(t.Context(), rational.MustParse(base), k, 10, nil)
		if !errors.As(digitsErr, new(*BudgetError)) || !errors.As(proveErr, new(*BudgetError)) {
			t.Errorf("base %s: %v; %v", base, digitsErr, proveErr)
		}
	}
}

func TestProveEqualsBruteForce(t *testing.T) {
	bases := map[string]int{"10": 800, "2": testenv.Cases(300, 900), "6": 300, "7": 200, "14": 100, "113": 90, "1e19": 12, "2^64": 9, "1e70": 5, "3": 0, "5": 1, "9^1e4/3^19999": 300}
	for hard := range Hard(t.Context(), rat(testenv.Cases("1e100", "1e400")).Num()) {
		if hard.Exception && hard.N.BitLen()%300 < 3 {
			bases[hard.N.String()] = 3 // its gap at k = 1 can be below float64's range
		}
	}
	for text, last := range bases {
		base := rational.MustParse(text)
		pi := must(rational.Pi(t.Context(), uint(float64(last+2)*base.Log10()*log2Of10)+200, nil)).Mid()
		exceptions, narrowest, least := []int{}, 0, big.NewFloat(1)
		for _, row := range must(Digits(t.Context(), DigitsOptions{K: last, Base: base}, nil)).Rows {
			n, _ := row.System.value.Int()
			gap := new(big.Float).Mul(pi, new(big.Float).SetInt(n))
			gap.Sub(new(big.Float).SetInt(new(big.Int).Add(row.Pi, one)), gap)
			if row.Count.Cmp(row.Pi) != 0 {
				exceptions = append(exceptions, row.K)
			} else if row.K > 0 && gap.Cmp(least) < 0 {
				narrowest, least = row.K, gap
			}
		}
		proof := must(Prove(t.Context(), base, last, 60, nil))
		if !slices.Equal(proof.Exceptions, exceptions) || (proof.Narrowest == nil) != (narrowest == 0) {
			t.Fatalf("base %s: %+v, want exceptions %v", text, proof, exceptions)
		}
		if want, _ := least.Float64(); narrowest > 0 && (proof.Narrowest.K != narrowest || math.Abs(proof.Narrowest.Log10Gap-math.Log10(want)) > 1e-5) {
			t.Errorf("base %s: narrowest %+v, want %g at k = %d", text, proof.Narrowest, want, narrowest)
		}
	}
}

// No known stretch of π has enough nines to be doubtful, so this makes one up.
func TestALongRunOfNinesIsDoubtful(t *testing.T) {
	scan := gapScan{k: 1000, first: 61, last: 900, least: 1, overBase: 0.1}
	for place := 1000; place > 0; place-- {
		if place > 300 && place <= 700 {
			scan.take(0)
		} else {
			scan.take(0.5)
		}
	}
	// At k the gap is 0.56·10^(k − 700), which is below 2^−100 up to k = 670.
	slices.Sort(scan.doubtful)
	if len(scan.doubtful) != 371 || scan.doubtful[0] != 300 || scan.doubtful[370] != 670 {
		t.Errorf("doubtful: %v", scan.doubtful)
	}
}
