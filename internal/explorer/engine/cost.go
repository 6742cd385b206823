package engine

import (
	"math"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/drawing/scene"
)

// The costs here are in seconds of WebAssembly, which has no vectors and no
// long multiplication. Its floating point is nearly as quick as the processor's.
const integerSlowdown, floatSlowdown = 10, 2

const (
	frameCost   collide.Cost = 0.003 // the most that a frame of play may spend on an exact state
	waitCost    collide.Cost = 0.05  // a state that costs more keeps the user waiting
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

// jumpCost estimates the work of finding the state at one time, before the count is
// known. That is a leap, and a few products of the times' length for each bit of N.
func jumpCost(s collide.System) collide.Cost {
	bits := max(0, s.Log10N()*math.Log2(10))
	return 2*collide.Method{Mode: collide.Leap}.Cost(s) + integerSlowdown*collide.Cost(4*bits*bigmul.MulSeconds(2.4*bits))
}

func openingCost(s collide.System) collide.Cost {
	return integerSlowdown*scene.BuildCost(s) + (fewestSamples+4)*jumpCost(s)
}
