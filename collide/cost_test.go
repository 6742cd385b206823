package collide

import (
	"errors"
	"math/big"
	"testing"

	"example.com/galperin/rational"
)

// R = 1 + 2/√5 has π/θ = 5 exactly, and this R is that to 20,000 bits.
func TestANearTieIsChargedToTheBudget(t *testing.T) {
	const bits = 20_000
	den := new(big.Int).Lsh(one, bits)
	num := new(big.Int).Lsh(one, 2*bits+2)
	num.Sqrt(num.Quo(num, big.NewInt(5))).Add(num, den)
	s, _ := FromRatio(rational.FromFraction(num, den))
	estimate := Method{}.Cost(s)

	_, err := Count(WithBudget(t.Context(), 2*estimate), s, Method{}, nil)
	if refusal, ok := errors.AsType[*BudgetError](err); !ok || refusal.Cost <= refusal.Budget {
		t.Errorf("with twice the estimate: error %v", err)
	}
	if count, err := Count(WithBudget(t.Context(), 60), s, Method{}, nil); err != nil || count.Int64() != 4 {
		t.Errorf("with a minute: count %v, error %v", count, err)
	}
	ordinary, _ := FromN(rational.MustParse("1e1000"))
	if _, err := Count(WithBudget(t.Context(), Method{}.Cost(ordinary)), ordinary, Method{}, nil); err != nil {
		t.Errorf("an ordinary system was charged more than its estimate: %v", err)
	}
}

// The collapse is at exactly 2.5, and this collision is before it by about 2^−n.
func TestALateTieInATraceIsChargedToTheBudget(t *testing.T) {
	m, n := must(Start(t.Context(), must(with("5", "- - - 13/6 1/8")), nil)), rat("1e30").Num()
	if _, err := m.After(WithBudget(t.Context(), 0.02), n, 1); !errors.As(err, new(*BudgetError)) {
		t.Errorf("to one digit: %v", err)
	}
	if state, err := m.After(WithBudget(t.Context(), 0.02), n, 2); err != nil || state.Time.String() != "2.5" {
		t.Errorf("to two digits: %v, %v", state.Time, err)
	}
}

func TestAHundredMillionDigitsFitAMinuteAndABillionFitEightGiB(t *testing.T) {
	if cost := (Method{}).Cost(withN("1e100000000")); cost.Within(60) != nil {
		t.Errorf("10^8 digits cost %v", cost)
	}
	if bytes := (Method{}).Memory(withN("1e1000000000")); bytes > 7<<30 {
		t.Errorf("10^9 digits need %.3g bytes", bytes)
	}
}
