package scene

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// Endless is the count of a run that never ends.
const Endless = "inf"

// CountText writes a count, which is nil if it is endless.
func CountText(n *big.Int) string {
	if n == nil {
		return Endless
	}
	return bigmul.Decimal(n)
}

// Title names the masses, and what differs from the textbook's setup.
func Title(s collide.System) string {
	if s.IsTextbook() {
		return s.String()
	}
	return s.String() + ", " + s.Setup().String()
}

// Columns names the cells of a state.
func Columns(withEnergy bool) []string {
	names := []string{"collision", "kind", "t", "light_x", "heavy_x", "light_v", "heavy_v"}
	if withEnergy {
		return append(names, "energy", "momentum")
	}
	return names
}

// Cells writes a state, as a row under [Columns].
func Cells(s collide.State, withEnergy bool) []string {
	kind := string(s.Kind)
	if s.InFlight {
		kind = "flight"
	}
	cells := []string{CountText(s.Collision), kind, s.Time.String(), s.LightX.String(), s.HeavyX.String(), s.LightV.String(), s.HeavyV.String()}
	if withEnergy {
		return append(cells, s.Energy.String(), s.Momentum.String())
	}
	return cells
}

// Digits is how many significant digits a value has unless more are asked for.
const Digits = 17

// Explain says of an endless run whether it is a collapse, when, and at what
// restitution such runs begin.
func Explain(ctx context.Context, s collide.System) (string, error) {
	t, collapses, err := collide.CollapseTime(ctx, s, Digits)
	if err != nil {
		return "", err
	}
	text := "The collisions never end, but this is no collapse: the blocks slow down for ever, and never come to rest."
	if collapses {
		text = fmt.Sprintf("This is an inelastic collapse: the blocks collide infinitely often by t = %v, and then rest at the wall.", t)
	}

	u, elastic := s.Setup(), collide.Textbook().Restitution
	given, name, kinds := "these masses", "restitution", []collide.Kind{collide.Block}
	// Only a light block that moves out to meet the heavy one can change the threshold.
	ownStart := u.LightV.Sign() > 0 || s.First() == collide.Wall
	switch {
	case ownStart:
		given = "these masses, this start and this wall restitution"
	case u.Restitution.Cmp(u.WallRestitution) == 0:
		given, kinds = "these masses and both restitutions equal", append(kinds, collide.Wall)
	case u.Restitution.Cmp(elastic) == 0:
		name, kinds = "wall restitution", []collide.Kind{collide.Wall}
	case u.WallRestitution.Cmp(elastic) != 0:
		given = "these masses and this wall restitution"
	}
	e, loss, err := collide.CriticalRestitution(ctx, s, Digits, kinds...)
	if ownStart {
		e, loss, err = collide.CollapseRestitution(ctx, s, Digits)
	}
	threshold := e.String()
	switch {
	case loss.Sign() == 0:
		return fmt.Sprintf("%s With %s, blocks can collapse at every %s.", text, given, name), err
	case loss.Log10() < -6:
		threshold = "1-" + loss.String()
	}
	return fmt.Sprintf("%s With %s, collapse begins at a %s of %s.", text, given, name, threshold), err
}

// Base spells a base so that an exponent can follow it, and returns it too if it is an integer.
func Base(base rational.Real) (name string, whole *big.Int) {
	if exact, ok := base.Exact(); ok {
		if n, ok := exact.Int(); ok {
			return numtext.Shorten(bigmul.Decimal(n)), n
		}
	}
	name = numtext.Shorten(strings.NewReplacer("phi", "φ", "pi", "π").Replace(strings.ToLower(base.String())))
	if strings.ContainsAny(name, "+-*/^ ") {
		name = "(" + name + ")"
	}
	return name, nil
}
