package plots

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/step"
)

// A Curve is a size against N, or against the number of a collision.
type Curve = precision.Curve

const log10Of2 = math.Ln2 / math.Ln10

func slopeOf(f precision.Fit) string {
	return minus(fmt.Sprintf("%.2f ± %.2f", f.Slope, max(f.SlopeError, 0.01)))
}

// slopeCells are the slope and its error for the CSV.
func slopeCells(f precision.Fit) []string {
	if !f.Fitted() {
		return []string{"", ""}
	}
	return []string{rounded(f.Slope), rounded(f.SlopeError)}
}

// powerLaw returns the ends of a fit to log₂ Y.
func powerLaw(f precision.Fit, from, to float64) []precision.Point {
	return []precision.Point{{X: from, Y: math.Exp2(f.At(from))}, {X: to, Y: math.Exp2(f.At(to))}}
}

// rounded spells a measurement for the CSV, to six digits.
func rounded(x float64) string { return fmt.Sprintf("%.6g", x) }

// whole spells a whole number in full.
func whole(x float64) string { return fmt.Sprintf("%.0f", x) }

// bitsOf is a method's precision, or 0 if it has none.
func bitsOf(m collide.Method) int {
	format, _ := step.FormatNamed(string(m.Mode))
	return int(cmp.Or(format.Bits, m.Bits))
}

// logLog places points on logarithmic axes, with each Y taken times 2^twos.
func logLog(points []precision.Point, twos int) plotter.XYs {
	placed := make(plotter.XYs, len(points))
	for i, p := range points {
		placed[i] = plotter.XY{X: math.Log10(p.X), Y: math.Log10(p.Y) + float64(twos)*log10Of2}
	}
	return placed
}

// place is logLog for some points of a curve, in its own unit.
func place(c Curve, points ...precision.Point) plotter.XYs { return logLog(points, -int(c.UnitBits)) }

// newLogPanel returns a panel with both axes logarithmic.
func newLogPanel(xLabel, yLabel string) *Panel {
	p := newPanel(xLabel, yLabel)
	logAxis(&p.X)
	logAxis(&p.Y)
	return p
}

const massesOfN = "Masses 1 and 𝑁²."
