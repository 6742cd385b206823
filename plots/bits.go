package plots

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
)

// Bits shows the precision that a count needs, and that which is provably enough, for
// ordinary N and for hard N. The fits are drawn on as predictions, to where the hard N
// outgrow float64.
func Bits(ordinary, hard precision.Needs) *Figure {
	p := newPanel("𝑁", "bits of the significand")
	p.aspect = 0.7
	logAxis(&p.X)
	wholeAxis(&p.Y)
	p.grid.Horizontal.Color = nil // the formats are the rules here

	kinds := []struct {
		name string
		precision.Needs
		look
	}{{"hard", hard, nthLook(1)}, {"ordinary", ordinary, nthLook(0)}}
	for _, kind := range kinds {
		s := Series{Name: kind.name + " 𝑁", Marker: kind.marker(1.4), spacing: 2}
		if kind.Fit.Fitted() {
			s.Name += ", " + slopeOf(kind.Fit) + " bits a doubling"
		}
		proved := Series{Name: "provably enough, " + kind.name, Marker: kind.hollow(1.4), spacing: 2.6}
		for _, need := range kind.Points {
			x := math.Log10(float64(need.N))
			s.Points = append(s.Points, plotter.XY{X: x, Y: float64(need.Bits)})
			if need.Enough > 0 {
				proved.Points = append(proved.Points, plotter.XY{X: x, Y: float64(need.Enough)})
			}
		}
		p.addSome(s)
		p.addSome(proved)
	}
	end := predictionEnd(hard.Fit)
	for _, kind := range kinds {
		line := func(from, to float64) plotter.XYs {
			return plotter.XYs{{X: math.Log10(from), Y: kind.Fit.At(from)}, {X: math.Log10(to), Y: kind.Fit.At(to)}}
		}
		if kind.Fit.Fitted() {
			p.add(Series{Points: line(kind.Fit.From, kind.Fit.To), Line: solid(kind.color, 0.8)})
		}
		if kind.Fit.Fitted() && end > kind.Fit.To {
			p.add(Series{Points: line(kind.Fit.To, end), Line: dashed(kind.color, 0.8)})
		}
	}
	if end > hard.Fit.To {
		p.add(Series{Name: "predicted", Line: dashed(grey, 0.8)})
	}
	addFormats(p)

	title := "The bits that a count needs"
	if hard.Fit.Fitted() && ordinary.Fit.Fitted() {
		title = fmt.Sprintf("Doubling 𝑁 takes %.1f more bits, or %.1f at a hard 𝑁", ordinary.Fit.Slope, hard.Fit.Slope)
	}
	f := newFigure(title, massesOfN+" A hard 𝑁 has a margin below 2/𝑁.", p)
	f.record("kind", "N", "bits", "slope", "slope_error", "enough")
	for _, kind := range kinds {
		for _, need := range kind.Points {
			var enough string
			if need.Enough > 0 {
				enough = fmt.Sprint(need.Enough)
			}
			f.record(slices.Concat([]string{kind.name, fmt.Sprint(need.N), fmt.Sprint(need.Bits)}, slopeCells(kind.Fit), []string{enough})...)
		}
	}
	return f
}

// predictionEnd is the N at which a fit passes float64, or 0 if it is too
// uncertain to be carried that far.
func predictionEnd(fit precision.Fit) float64 {
	if !fit.Fitted() || fit.Slope < 1 || fit.SlopeError > 0.1*fit.Slope {
		return 0
	}
	return math.Exp2((56 - fit.Intercept) / fit.Slope)
}

// addFormats rules a line at each hardware format that the data come near.
func addFormats(p *Panel) {
	p.fit()
	p.setY(0, p.Y.Max)
	for _, mode := range []collide.Mode{collide.Float32, collide.Float64} {
		left := plotter.XY{X: p.X.Min, Y: float64(bitsOf(collide.Method{Mode: mode}))}
		if left.Y < p.Y.Max {
			p.add(Series{Points: plotter.XYs{left, {X: p.X.Max, Y: left.Y}}, Line: solid(grey, 0.4)})
			p.remark(left, aboveRight, grey, fmt.Sprintf("%s has %.0f bits", mode, left.Y))
		}
	}
}
