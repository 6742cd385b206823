package plots

import (
	"context"
	"math"
	"math/big"
	"strconv"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/schedule"
)

// A motion fetches the states that the figures of one system and the animation plot.
type motion struct {
	*scene.Scene
	meter *schedule.Meter[float64] // of the work: mostly calls to the Motion
}

// DrawCost is the nominal cost of laying out and writing one figure.
const DrawCost collide.Cost = 0.3

// shownDigits is the precision of a plotted value, which is all that a float64 holds.
const shownDigits = 17

// newMotion refuses at once if so many jumps to a collision or a time, and the
// drawing, would cost more than the budget.
func newMotion(ctx context.Context, s collide.System, jumps int, drawing, budget collide.Cost, progress collide.Progress) (*motion, error) {
	if err := s.CheckRational(); err != nil {
		return nil, err
	}
	if err := (drawing + scene.BuildCost(s) + collide.Cost(2+jumps)*scene.JumpCost(s)).Within(budget); err != nil {
		return nil, err
	}
	exact, err := collide.Start(ctx, s, nil)
	if err != nil {
		return nil, err
	}
	shown, err := scene.New(ctx, s, exact)
	return &motion{shown, schedule.NewMeter(float64(jumps), progress)}, err
}

// states returns the state after each collision of from..to, which may be none.
func (m *motion) states(ctx context.Context, from, to *big.Int, digits int) (all []collide.State, _ error) {
	defer m.meter.Add(1)
	if from.Cmp(to) > 0 {
		return nil, nil
	}
	for state, err := range m.Motion.States(ctx, from, to, digits) {
		if err != nil {
			return nil, err
		}
		all = append(all, state)
	}
	return all, nil
}

// all returns the start, and the state after every collision that is shown.
func (m *motion) all(ctx context.Context) ([]collide.State, error) {
	return m.states(ctx, new(big.Int), m.Shown, shownDigits)
}

// upTo returns the states after a few collisions, the last of which is n.
func (m *motion) upTo(ctx context.Context, n *big.Int, few int64) ([]collide.State, error) {
	return m.states(ctx, plus(n, 1-few), n, shownDigits)
}

func plus(n *big.Int, k int64) *big.Int { return new(big.Int).Add(n, big.NewInt(k)) }

// atMost reports whether no more collisions than that are shown.
func (m *motion) atMost(collisions int64) bool { return m.Shown.Cmp(big.NewInt(collisions)) <= 0 }

// maxMilestones is the most collisions that are picked out from a long run.
const maxMilestones = 100

// milestones returns the multiples of 10^power up to the last collision shown,
// for the least power that leaves few enough.
func (m *motion) milestones() (multiples []*big.Int, power int) {
	if !m.atMost(maxMilestones) {
		power = len(bigmul.Decimal(m.Shown)) - 2
	}
	stride := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(power)), nil)
	for n := stride; n.Cmp(m.Shown) <= 0; n = new(big.Int).Add(n, stride) {
		multiples = append(multiples, n)
	}
	return multiples, power
}

// milestoneName spells i·10^power.
func milestoneName(i, power int) string {
	if power < 3 {
		return strconv.Itoa(i) + strings.Repeat("0", power)
	}
	mantissa, exponent := numtext.SplitLog(math.Log10(float64(i)), 3)
	return numtext.TimesPower(mantissa, exponent+power)
}
