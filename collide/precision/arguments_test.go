package precision

import (
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"example.com/galperin/collide"
)

// A call is one function of the package, of which only the error is kept.
type call func(ctx context.Context, m collide.Method, n uint64, progress collide.Progress) error

var stepping = map[string]call{
	"Sweep": func(ctx context.Context, m collide.Method, n uint64, p collide.Progress) (err error) {
		for _, err = range Sweep(ctx, m, 1, n, p) {
		}
		return err
	},
	"Sieve": func(ctx context.Context, m collide.Method, n uint64, p collide.Progress) (err error) {
		for _, err = range Sieve(ctx, m, 1, n, p) {
		}
		return err
	},
	"Drift": func(ctx context.Context, m collide.Method, n uint64, p collide.Progress) error {
		_, err := Drift(ctx, m, n, p)
		return err
	},
	"BitsNeeded": func(ctx context.Context, m collide.Method, n uint64, p collide.Progress) error {
		_, err := BitsNeeded(ctx, m, n, p)
		return err
	},
	"MarginCurves": func(ctx context.Context, m collide.Method, n uint64, p collide.Progress) error {
		_, _, err := MarginCurves(ctx, m, n, p)
		return err
	},
	"DriftCurves": func(ctx context.Context, m collide.Method, n uint64, p collide.Progress) error {
		_, _, err := DriftCurves(ctx, m, n, p)
		return err
	},
	"BitsCurves": func(ctx context.Context, m collide.Method, n uint64, p collide.Progress) error {
		_, _, err := BitsCurves(ctx, m, n, p)
		return err
	},
}

func TestBadArgumentsAreInvalid(t *testing.T) {
	for name, f := range stepping {
		for _, c := range []struct {
			m collide.Method
			n uint64
		}{
			{collide.Method{Mode: collide.Float64}, 0},
			{collide.Method{Mode: collide.Float64, Rounding: "sideways"}, 10},
			{collide.Method{Mode: collide.Float64, Recurrence: "a, b = b, a"}, 10},
		} {
			if err := f(t.Context(), c.m, c.n, nil); !errors.Is(err, collide.ErrInvalid) {
				t.Errorf("%s of %+v: %v", name, c, err)
			}
		}
	}
	for _, m := range []collide.Method{{}, {Mode: collide.Leap}, {Mode: "half"}, {Mode: collide.Float64, Formula: true}, {Mode: collide.Bigfloat, Bits: 1}} {
		if _, err := DriftBound(m, 10); !errors.Is(err, collide.ErrInvalid) {
			t.Errorf("%+v: %v", m, err)
		}
	}
	for _, n := range []uint64{1, math.MaxUint64} {
		if _, err := BitsEnough(t.Context(), collide.Method{}, n); !errors.Is(err, collide.ErrInvalid) {
			t.Errorf("the bits for N = %d: %v", n, err)
		}
	}
}

func TestStepWithNoValueAtSomeNIsInvalid(t *testing.T) {
	m := collide.Method{Mode: collide.Float64, Recurrence: "u = (a + R*b)/(1+R) + exact(0/(R - 49)); a, b = 2*u - a, 2*u - b"}
	for name, f := range stepping {
		if err := f(t.Context(), m, 7, nil); !errors.Is(err, collide.ErrInvalid) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestLongWorkReportsProgressAndStops(t *testing.T) {
	for name, f := range stepping {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		if err := f(ctx, collide.Method{Mode: collide.Float64}, 1e12, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestProgressRisesToTheWhole(t *testing.T) {
	for name, f := range stepping {
		var done float64
		err := f(t.Context(), collide.Method{Mode: collide.Float32}, 1000, func(now float64) {
			if now < done {
				t.Errorf("%s: progress fell from %g to %g", name, done, now)
			}
			done = now
		})
		// A sieve may find fewer N in doubt than it expects, and a search of bits may end sooner.
		if err != nil || done < 0.98 && name != "Sieve" && name != "BitsNeeded" {
			t.Errorf("%s ends at %g, with error %v", name, done, err)
		}
	}
}

func TestWorkKeepsToTheContextsBudget(t *testing.T) {
	for name, f := range stepping {
		err := f(collide.WithBudget(t.Context(), 1), collide.Method{Mode: collide.Float64}, 1e12, nil)
		if _, ok := errors.AsType[*collide.BudgetError](err); !ok {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRunThatOverflowsHasNoDriftAndNoBound(t *testing.T) {
	m := collide.Method{Mode: collide.Float16, Recurrence: collide.Quotient}
	if _, err := Drift(t.Context(), m, 41, nil); !errors.Is(err, collide.ErrDoesNotEnd) {
		t.Errorf("the drift: %v", err)
	}
	if _, err := DriftBound(m, 41); !errors.Is(err, ErrNoBound) {
		t.Errorf("the bound: %v", err)
	}
}

func TestBoundIsNeverRoundedToZero(t *testing.T) {
	if bound, err := DriftBound(collide.Method{Mode: collide.Bigfloat, Bits: 5000}, 10); !(bound > 0 && bound < 1e-290) || err != nil {
		t.Errorf("the bound at 5000 bits is %g, error %v", bound, err)
	}
}
