package engine

import (
	"context"
	"errors"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/settings"
	"example.com/galperin/rational"
)

// Read returns the experiment, or the reason why the page could not open it.
func Read(given Settings) (collide.System, error) {
	s, err := given.System()
	if err != nil {
		return s, err
	}
	return s, openingCost(s).Within(longestCost)
}

// accept returns the settings without those that have no effect, if the page can take them.
func accept(given Settings) (Settings, error) {
	given, _ = given.Heeded()
	if _, err := Read(given); err != nil {
		return nil, err
	}
	_, err := readMethod(given)
	return given, err
}

// check sorts what the boxes hold into what is used and what is refused. If they cannot
// all be used, it starts from the fallback and makes each change that it can. So one
// refused value holds back no other, and the blame goes to what was changed.
func (*Engine) check(_ context.Context, r request) (Reply, error) {
	f := &Form{Faults: map[collide.Setting]string{}}
	f.MassesName, _ = r.typed.MassesName()
	used, err := accept(r.typed)
	if err != nil {
		if used, err = accept(r.Fallback); err != nil {
			return Reply{}, err
		}
		// A change that is refused may be good after another, as with the two positions.
		for before := Settings(nil); !maps.Equal(before, used); {
			before = used
			used = f.tryEach(used, r.typed)
		}
	}
	s, err := Read(used)
	if err != nil {
		return Reply{}, err
	}
	f.Settings, f.Spellings = used, spellings(s)
	_, f.Heeded = used.Heeded()
	f.Lower, f.Higher = powersAround(s)
	return Reply{Form: f}, nil
}

func (f *Form) tryEach(used, typed Settings) Settings {
	for _, s := range settings.All {
		trial := maps.Clone(used)
		if s.Name == f.MassesName {
			old, _ := used.MassesName()
			delete(trial, old)
		} else if s.Group == settings.Masses {
			continue
		}
		if trial[s.Name] = typed[s.Name]; typed[s.Name] == "" {
			delete(trial, s.Name)
		}
		if accepted, err := accept(trial); err != nil {
			f.Faults[s.Name] = inOwnWords(err)
		} else {
			used = accepted
			delete(f.Faults, s.Name)
		}
	}
	return used
}

// inOwnWords spares the reader the budget, which the page does not show.
func inOwnWords(err error) string {
	if errors.As(err, new(*collide.BudgetError)) {
		return "it would take this page over an hour"
	}
	return err.Error()
}

// spellings returns the masses in each way of giving them.
func spellings(s collide.System) Settings {
	spell := func(num, den *big.Int) string {
		x := rational.FromFraction(num, den)
		if short := x.Round(6); short.Cmp(x) == 0 {
			return strings.Replace(strings.Replace(short.String(), "e+0", "e", 1), "e+", "e", 1)
		}
		return strings.TrimSuffix(bigmul.Decimal(num)+"/"+bigmul.Decimal(den), "/1")
	}
	num, den := s.Ratio()
	all := Settings{settings.Ratio: spell(num, den), settings.BothMasses: spell(num, one) + ":" + spell(den, one), settings.N: "sqrt(" + spell(num, den) + ")"}
	notSquare := func(n *big.Int) bool { root := bigmul.Sqrt(n); return bigmul.Mul(root, root).Cmp(n) != 0 }
	if !slices.ContainsFunc([]*big.Int{num, den}, notSquare) {
		all[settings.N] = spell(bigmul.Sqrt(num), bigmul.Sqrt(den))
	}
	return all
}

// nearestPower returns the k ≥ 0 whose 100^k is nearest the ratio, and how the ratio compares with that.
func nearestPower(s collide.System) (k, side int) {
	k = max(0, int(math.Round(s.Log10N())))
	num, den := s.Ratio()
	return k, num.Cmp(bigmul.Mul(den, bigmul.Pow(big.NewInt(100), uint64(k))))
}

// powersAround returns the next power of 100 each way. There is none below 1.
func powersAround(s collide.System) (lower, higher string) {
	k, side := nearestPower(s)
	if below := k - 1 + max(side, 0); below >= 0 {
		lower = powerOf100(below)
	}
	return lower, powerOf100(k + 1 + min(side, 0))
}
