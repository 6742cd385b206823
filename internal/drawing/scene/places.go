package scene

import (
	"math"
	"math/big"

	"example.com/galperin/collide"
)

// Names returns what to call the blocks. The one further from the wall need not be the heavier.
func Names(s collide.System) (heavy, light string) {
	switch p, q := s.Ratio(); {
	case p.Cmp(q) > 0:
		return "heavy block", "light block"
	case s.Setup().LightV.Sign() == 0 && s.Setup().HeavyV.Sign() < 0:
		return "incoming block", "resting block"
	}
	return "outer block", "inner block"
}

// Sides returns the blocks' sides, in the unit of [Scene.Gaps]. A side grows with
// the mass, but far more slowly.
func Sides(s collide.System) (light, heavy float64) {
	side := func(logN float64) float64 { return (24 + 30*math.Tanh(max(0, logN)/1.5)) / 58 }
	return side(-s.Log10N()), side(s.Log10N())
}

// Gaps returns the blocks' distances from the wall as drawn, where the heavy one
// starts at 2 and stays below 3.5, and the log₁₀ of their magnification. One
// factor scales both, so their order is the true one.
func (s *Scene) Gaps(state collide.State) (light, heavy, logZoom float64) {
	const near, nearest, far = 0.7, 0.35, 2.5
	logX := state.HeavyX.Log10() - s.System.Setup().HeavyAt.Log10() + math.Log10(2)
	switch depth := s.logSharpness(); {
	case logX < math.Log10(near) && depth > -math.Log10(nearest):
		// The heavy block turns back at about 10^−depth, which is drawn as the
		// nearest. With losses it may go on, and is then seen to reach the wall.
		capped := max(logX, -depth-0.2)
		share := (math.Log10(near) - capped) / (math.Log10(near) + depth)
		logZoom = math.Log10(near) + share*math.Log10(nearest/near) - capped
	case logX > math.Log10(far):
		logZoom = math.Log10(far+1-1/(1+math.Pow(10, logX)-far)) - logX
	}
	if heavy = math.Pow(10, logX+logZoom); heavy > 0 {
		light = heavy * min(1, math.Pow(10, state.LightX.Log10()-state.HeavyX.Log10()))
	}
	return light, heavy, logZoom
}

// Phase returns (√M·V, √m·v), scaled to put the start on the unit circle, unless nothing moves.
func (s *Scene) Phase(state collide.State) (x, y float64) {
	if s.Speed.Sign() == 0 {
		return 0, 0
	}
	return Float64(Over(Times(s.N, s.Float(state.HeavyV)), s.Speed)), Float64(Over(s.Float(state.LightV), s.Speed))
}

// Unfolds reports whether the mirrored path is straight, and crosses anything.
// It is then drawn as the line at height 1, going left.
func (s *Scene) Unfolds() bool { return s.System.Elastic() && s.Count.Sign() > 0 }

// Parallel reports whether that line is parallel to the wall's side of the wedge,
// so that collision n is on the ray at the angle nθ.
func (s *Scene) Parallel() bool { return s.System.Setup().LightV.Sign() == 0 }

// Along returns where on that line the point is at time t.
func (s *Scene) Along(t *big.Rat) float64 {
	return Float64(Over(rounded(new(big.Rat).Sub(s.Focus, t)), s.Burst))
}

// SideAngle returns the angle of the ray that collision n is on. The real wedge
// is between the rays 0 and 1.
func (s *Scene) SideAngle(n *big.Int) float64 {
	turned := Float64(Over(new(big.Float).SetInt(n), s.N))
	if s.Theta > 1e-9 {
		turned = s.Theta * float64(n.Int64())
	}
	if s.Parallel() {
		return turned
	}
	start := s.System.Setup()
	onLine := math.Atan2(1, s.Along(new(big.Rat)))
	fromWall := math.Atan(Float64(Over(s.Float(start.LightAt), Times(s.N, s.Float(start.HeavyAt)))))
	if s.System.First() == collide.Wall {
		return turned + onLine + fromWall - s.Theta
	}
	return turned + onLine - fromWall
}

// PhaseCaption, PositionsCaption and WedgeCaption say what each picture shows,
// in a sentence that can also be its title.
func (s *Scene) PhaseCaption() string {
	if s.System.Elastic() {
		return "Each collision is a hop round the circle of constant energy"
	}
	return "Energy is lost, so the velocities spiral in"
}

func (s *Scene) PositionsCaption() string {
	switch {
	case s.Collapses:
		return "Inelastic collapse: endless collisions in a finite time"
	case s.Sharp() && !s.Stops:
		return "The collisions come in a burst, as the heavy block turns back"
	}
	return "The blocks’ distances from the wall"
}

func (s *Scene) WedgeCaption() string {
	if s.Parallel() {
		return "One collision for each multiple of θ that falls short of π"
	}
	return "One collision for each side that the straight path crosses"
}

// Sharp reports whether there is a burst that needs magnifying.
func (s *Scene) Sharp() bool {
	return s.Shown.Cmp(big.NewInt(Few)) > 0 && s.Focus.Sign() > 0 && s.logSharpness() > 0.55
}
