package engine

import (
	"math"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
)

// The costs here are in seconds of WebAssembly, which has no vectors and no
// long multiplication. Its floating point is nearly as quick as the processor's.
const integerSlowdown, floatSlowdown = 10, 2

const (
	frameCost   collide.Cost = 0.003 // the most that a frame of play may spend on an exact state
	trackCost   collide.Cost = 0.3   // what is spent on samples for the track, beyond the fewest
	unaskedCost collide.Cost = 3     // longer work is offered first
	longestCost collide.Cost = 3600  // and longer than this is refused
)

// An offer is work that waits for the user's word.
type offer collide.Cost

func (o offer) Error() string { return "this would take about " + collide.Cost(o).String() }

// afford returns nil if the work may start, and otherwise an offer or a refusal.
func (r request) afford(cost collide.Cost) error {
	if err := cost.Within(longestCost); err != nil || r.Allowed || cost <= unaskedCost {
		return err
	}
	return offer(cost)
}

// slowdownAt is integerSlowdown, and more where the processor would multiply by transforms.
func slowdownAt(s collide.System) collide.Cost {
	return integerSlowdown * collide.Cost(1+min(math.Abs(s.Log10N())/10_000, 3))
}

func openingCost(s collide.System) collide.Cost {
	return slowdownAt(s) * (scene.BuildCost(s) + (fewestSamples+4)*scene.JumpCost(s))
}
