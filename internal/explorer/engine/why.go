package engine

import (
	"fmt"
	"math"

	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/numtext"
)

// why explains the count in steps, each a claim and its reason, with this experiment's numbers.
func (p *playback) why() [][2]string {
	logN, logTheta := p.System.Log10N(), -p.System.Log10N()
	if logN < 8 {
		logTheta = math.Log10(p.Theta)
	}
	n, theta := numtext.Power(logN, 4), numtext.Power(logTheta, 4)
	const point = "Draw the velocities V and v of the blocks M and m as one point, (√M·V, √m·v). Its distance from the centre depends only on the energy"
	angle := [2]string{"The masses set one angle, θ.", fmt.Sprintf(
		"The wall reverses v, which is a hop straight up. When the blocks meet, momentum makes the point hop along a line that leans by θ, "+
			"where tan\u00a0θ\u00a0=\u00a0√(m/M)\u00a0=\u00a01/N. Here N is %s, so θ is %s radians, to four digits.", n, theta)}
	if !p.System.Elastic() {
		return [][2]string{{"The point spirals in.", point + ", and here collisions lose some."}, angle,
			{"The count is no longer about πN.", "Each loss shortens the hop. With a small loss the point still gets round, and the blocks part. " +
				"With a large one it falls into the centre first, and the collisions never end."}}
	}
	steps := [][2]string{{"The point stays on a circle.", point + ", which never changes."}, angle,
		{"Every hop cuts off an equal arc, 2θ.", "Two lines that meet on a circle at an angle θ always do. " +
			"The hops stop in the green sector, where both blocks move away from the wall and m cannot catch M."}}
	count := counterText(bigmul.Decimal(p.Count))
	if u := p.System.Setup(); u.LightV.Sign() != 0 || u.HeavyV.Sign() >= 0 {
		return append(steps, [2]string{"This start is part of the way round.", fmt.Sprintf(
			"With m at rest and M coming in, the arcs would fill the whole circle, 2π, and the count would be about π/θ ≈ %s. From this start it is %s.",
			numtext.Power(math.Log10(math.Pi)-logTheta, 4), count)})
	}
	steps = append(steps, [2]string{"The arcs fill the circle, 2π.", fmt.Sprintf(
		"So the count is the last whole number below 2π/2θ = π/θ. Here that is %s. The wedge shows the same thing, as angles θ that fill half a turn.", count)})
	if logN < 0.5 {
		return append(steps, [2]string{"Make M heavier, and π appears.", "A small angle is nearly its own tangent, so θ ≈ 1/N, and the count is about πN. Press ×100."})
	}
	return append(steps, [2]string{"So there are about πN collisions.", fmt.Sprintf(
		"A small angle is nearly its own tangent, so θ ≈ 1/N and π/θ ≈ πN, which is about %s here. When N is a power of 10, that is π with its point moved.",
		numtext.Power(math.Log10(math.Pi)+logN, 4))})
}
