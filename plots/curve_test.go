package plots

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/testenv"
)

func seriesNamed(t *testing.T, p *Panel, prefix string) *Series {
	t.Helper()
	i := slices.IndexFunc(p.Series, func(s *Series) bool { return strings.HasPrefix(s.Name, prefix) })
	if i < 0 {
		t.Fatalf("no series is named %q", prefix)
	}
	return p.Series[i]
}

func placedAt(t *testing.T, got plotter.XY, x, y float64) {
	t.Helper()
	if !(math.Hypot(got.X-x, got.Y-y) < 1e-9) {
		t.Errorf("a point is at %v, want {%g %g}", got, x, y)
	}
}

func dataIs(t *testing.T, f *Figure, want string) {
	t.Helper()
	var got strings.Builder
	if err := f.WriteCSV(&got); err != nil || got.String() != want {
		t.Errorf("error %v, and the data are\n%s\nwant\n%s", err, &got, want)
	}
}

func TestMarginCarriesTheDriftOnAsAPrediction(t *testing.T) {
	method := collide.Method{Mode: collide.Float32}
	f := Margin(
		Curve{Method: method, Points: []precision.Point{{X: 10, Y: 0.1}}, Wrong: []precision.Point{{X: 1e4, Y: 1e-3}, {X: 1695, Y: 1e-4}}},
		Curve{Method: method, UnitBits: 24, Points: []precision.Point{{X: 16, Y: 64}, {X: 256, Y: 4096}}, Fit: precision.Fit{Slope: 1.5, From: 16, To: 256}})
	p := f.Panels[0]
	placedAt(t, seriesNamed(t, p, "miscounted").Points[1], 4, -3)
	placedAt(t, seriesNamed(t, p, "typical drift").Points[1], math.Log10(256), math.Log10(0x1p-12))
	placedAt(t, seriesNamed(t, p, "predicted").Points[1], p.X.Max, 1.5*p.X.Max+math.Log10(0x1p-24))
	if !slices.Contains(texts(t, render(t, f, SVG, Page{})), "= 1695") || !strings.HasPrefix(f.Title, "float32 miscounts") {
		t.Errorf("the least miscount is not pointed out under %q", f.Title)
	}
	dataIs(t, f, `series,N,margin,drift
right,10,1.00000e-01,
wrong,10000,1.00000e-03,
wrong,1695,1.00000e-04,
drift,16,,3.81470e-06
drift,256,,2.44141e-04
`)
}

func TestMarginNamesOnlyTheLinesThatItDraws(t *testing.T) {
	margins := Curve{Points: []precision.Point{{X: 2, Y: 0.2}, {X: 100, Y: 0.01}}}
	for _, c := range []struct {
		line  []precision.Point
		drawn bool
	}{
		{[]precision.Point{{X: 9, Y: 1.1}, {X: 38, Y: 25}}, true},
		{[]precision.Point{{X: 9, Y: 1e-5}, {X: 38, Y: 1e-4}}, true},
		{[]precision.Point{{X: 9, Y: 0.1}}, false},
		{[]precision.Point{{X: 900, Y: 0.1}, {X: 1000, Y: 0.2}}, false},
	} {
		p := Margin(margins, Curve{Points: c.line, Bound: c.line}).Panels[0]
		lines := slices.DeleteFunc(slices.Clone(p.Series), func(s *Series) bool { return s.Line.Width == 0 })
		within := func(at plotter.XY) bool { return p.Y.Min < at.Y && at.Y < p.Y.Max }
		if c.drawn != (len(lines) == 2) || slices.ContainsFunc(lines, func(s *Series) bool { return !slices.ContainsFunc(s.Points, within) }) {
			t.Errorf("%v makes %d lines, on an axis from %g to %g", c.line, len(lines), p.Y.Min, p.Y.Max)
		}
	}
}

func TestDriftBeyondTheRangeOfFloat64(t *testing.T) {
	wide := Curve{
		Method: collide.Method{Mode: collide.Bigfloat, Bits: 2000, Recurrence: collide.Quotient}, UnitBits: 2000,
		Points: []precision.Point{{X: 2, Y: 0}, {X: 100, Y: 1}}, Fit: precision.Fit{Slope: 1.5, SlopeError: 0.02, From: 2, To: 100},
		Bound: []precision.Point{{X: 100, Y: 1000}},
	}
	f := Drift([]Curve{wide}, nil)
	placedAt(t, seriesNamed(t, f.Panels[0], "2000-bit bigfloat quotient: 1.50 ± 0.02").Points[1], 2, 0)
	dataIs(t, f, `quantity,mode,bits,recurrence,collision,error,error_over_u,exponent,exponent_error,bound_over_u,rounding
angle,bigfloat,2000,quotient,2,0,0,1.5,0.02,,nearest
angle,bigfloat,2000,quotient,100,8.70981e-603,1,1.5,0.02,1000,nearest
`)
}

func TestBitsPredictsOnlyFromAGoodFit(t *testing.T) {
	for slopeError, predicts := range map[float64]bool{0.1: true, 1: false} {
		hard := precision.Needs{Points: []precision.Need{{N: 100, Bits: 17}}, Fit: precision.Fit{Slope: 2.5, SlopeError: slopeError, From: 16, To: 1024}}
		f := Bits(precision.Needs{}, hard)
		placedAt(t, seriesNamed(t, f.Panels[0], "hard").Points[0], 2, 17)
		shown := texts(t, render(t, f, SVG, Page{}))
		if slices.Contains(shown, "predicted") != predicts || slices.Contains(shown, "float64 has 53 bits") != predicts {
			t.Errorf("with an error of %g the figure says %q", slopeError, shown)
		}
	}
}

func TestAccuracySetsSteppingApart(t *testing.T) {
	double := collide.Method{Mode: collide.Float64}
	powers := []precision.Power{
		{K: 2, Method: double, Status: collide.Agrees, Seconds: 1e-6, Digits: 3},
		{K: 16, Method: double, Status: collide.Differs, Seconds: 1e-5, Digits: 16},
		{K: 999, Method: double, Status: collide.Skipped},
	}
	if f := Accuracy(powers); len(f.Panels) != 1 {
		t.Errorf("%d panels", len(f.Panels))
	}
	f := Accuracy(append(powers, precision.Power{K: 999, Method: collide.Method{Mode: collide.Closed}, Status: collide.Agrees, Seconds: 0.01, Digits: 1000}))
	placedAt(t, seriesNamed(t, f.Panels[0], "float64").Points[0], -6, 3)
	if cross := f.Panels[0].Series[1]; cross.Marker.Shape != (crossShape{}) || cross.Points[0] != (plotter.XY{X: -5, Y: 16}) {
		t.Errorf("the wrong count is drawn as %+v", cross)
	}
	placedAt(t, seriesNamed(t, f.Panels[1], "closed").Points[0], -2, 3)
	dataIs(t, f, "method,seconds,digits,status,k,N\nfloat64,1e-06,3,agrees,2,1e2\nfloat64,1e-05,16,differs,16,1e16\nclosed,0.01,1000,agrees,999,1e999\n")
}

func TestCurvesOfAnyDataCanBeDrawn(t *testing.T) {
	t.Parallel()
	nan, inf := math.NaN(), math.Inf(1)
	fits := []precision.Fit{{}, {Slope: 2, From: 1, To: 10}, {Intercept: -1e9, Slope: 2, From: 1, To: inf}, {Intercept: nan, Slope: nan, From: 1, To: 2}}
	for i, points := range [][]precision.Point{
		nil, {{X: 1, Y: 1}}, {{X: 5, Y: 2}, {X: 5, Y: 2}}, {{}, {X: 10}}, {{X: -1, Y: -1}}, {{X: nan, Y: inf}, {X: 1e308, Y: 1e-308}},
	} {
		for _, fit := range testenv.Cases(fits[i%len(fits):][:1], fits) {
			c := Curve{Points: points, Wrong: points, Bound: points, Fit: fit}
			needs, powers := precision.Needs{Fit: fit}, []precision.Power{}
			for _, p := range points {
				needs.Points = append(needs.Points, precision.Need{N: uint64(p.X), Bits: uint(p.Y), Enough: uint(p.Y)})
				powers = append(powers, precision.Power{Status: collide.Agrees, Seconds: p.X, Digits: p.Y}, precision.Power{Status: collide.Differs, Seconds: p.X, Digits: p.Y})
			}
			for _, f := range []*Figure{Margin(c, c), Drift([]Curve{c}, []Curve{c}), Bits(needs, needs), Accuracy(powers)} {
				if svg := string(render(t, f, SVG, Paper())); strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
					t.Errorf("%q of %v and %v has a number that is not finite", f.Title, points, fit)
				}
			}
		}
	}
}

func TestNoColourComesTwiceAmongFive(t *testing.T) {
	methods := append(twelveMethods(), collide.Method{Mode: collide.Bigfloat, Bits: 3})
	for i := range len(methods) - 5 {
		colours := map[color.NRGBA]bool{theme.Sky: true} // which is a second blue
		for _, l := range looksOf(methods[i : i+5]) {
			colours[l.color] = true
		}
		if len(colours) != 6 {
			t.Errorf("from %s on, the colours are %v", methods[i].Name(), colours)
		}
	}
}

func TestTwelveArithmeticsAreToldApart(t *testing.T) {
	methods := twelveMethods()
	looks := looksOf(methods)
	for i, l := range looks {
		if slices.ContainsFunc(looks[:i], func(other look) bool { return other.shape == l.shape }) {
			t.Errorf("%s has the marker of an earlier method", methods[i].Name())
		}
	}
	for _, f := range []*Figure{sampleDrift(methods), sampleAccuracy(methods)} {
		shown := texts(t, render(t, f, SVG, Paper()))
		for _, m := range methods {
			if !slices.ContainsFunc(shown, func(text string) bool { return strings.Split(text, ":")[0] == m.Name() }) {
				t.Errorf("%q does not name %s", f.Title, m.Name())
			}
		}
	}
}
