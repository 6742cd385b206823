package plots

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"

	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/testenv"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

var formats = []Format{PNG, SVG, PDF, EPS}

// sample plots the points on logarithmic axes, in every style.
func sample(points plotter.XYs) *Figure {
	p := newPanel("𝑁 = 10ᵏ", "π − count/𝑁")
	logAxis(&p.X)
	logAxis(&p.Y)
	p.add(Series{Name: "area", Points: points, Fill: theme.Tint(theme.Sky, 0.3)})
	p.add(Series{Name: "10⁻¹⁰⁰⁰", Points: points, Line: dashed(grey, 1), Marker: nthLook(1).marker(2)})
	p.add(Series{Name: "leap", Points: points, Marker: nthLook(4).hollow(4)})
	return newFigure("A sample of π", "with a subtitle", p)
}

func ordinary() *Figure { return sample(plotter.XYs{{X: 0, Y: 0}, {X: 1, Y: -700}, {X: 3, Y: -1000}}) }

func render(t *testing.T, f *Figure, format Format, on Page) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := f.Write(&b, format, on); err != nil {
		t.Fatalf("%s: %v", format, err)
	}
	return b.Bytes()
}

// texts parses an SVG and returns its runs of text.
func texts(t *testing.T, svg []byte) []string {
	t.Helper()
	var doc struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg, &doc); err != nil {
		t.Fatal(err)
	}
	return doc.Texts
}

func TestSameBytesEveryTime(t *testing.T) {
	t.Parallel()
	on, slide := Page{DPI: testenv.Cases(50, Screen().DPI)}, Slides()
	slide.DPI = testenv.Cases(20, slide.DPI)
	for _, format := range formats {
		f := ordinary()
		first := render(t, f, format, on)
		render(t, f, format, slide)
		if !bytes.Equal(first, render(t, f, format, on)) || !bytes.Equal(first, render(t, ordinary(), format, on)) {
			t.Errorf("%s differs from one writing to the next", format)
		}
	}
}

func TestTitleAppearsAsTyped(t *testing.T) {
	f := ordinary()
	f.Title = `<b> & (a^2_i \n "x" $5 %s`
	if got := texts(t, render(t, f, SVG, Page{})); got[0] != f.Title {
		t.Errorf("the title is %q", got[0])
	}
	render(t, f, PDF, Page{})
}

func TestOnlyAnSVGTakesALetterThatTheFontLacks(t *testing.T) {
	f := ordinary()
	f.Title = "원주율 원 \x01 é Ж 10⁻⁹"
	for _, format := range []Format{PNG, PDF, EPS} {
		if err := f.Write(io.Discard, format, Page{}); err == nil || !strings.Contains(err.Error(), `lacks "원주율\x01"`) {
			t.Errorf("%s: error %v", format, err)
		}
	}
	// These letters are square, and larger than the labels.
	f.Title = strings.Repeat("원", 99)
	if line := []rune(texts(t, render(t, f, SVG, Paper()))[0]); line[0] != '원' || vg.Length(len(line))*Paper().TextSize > Paper().Width {
		t.Errorf("a line has %d letters: %s", len(line), string(line))
	}
}

func TestAnEmptyPanelIsAnError(t *testing.T) {
	for _, panel := range []*Panel{nil, {}} {
		f := ordinary()
		f.Panels = append(f.Panels, panel)
		_, sizeErr := f.TextSize(Page{})
		for _, err := range []error{sizeErr, f.Write(io.Discard, SVG, Page{})} {
			if err == nil || !strings.Contains(err.Error(), "panel 1") {
				t.Errorf("got %v", err)
			}
		}
	}
}

func TestNoDataPanics(t *testing.T) {
	t.Parallel()
	for name, points := range map[string]plotter.XYs{
		"none":     nil,
		"one":      {{X: 1, Y: 1}},
		"constant": {{X: 1, Y: 5}, {X: 2, Y: 5}},
		"zero":     {{X: 1, Y: math.Log10(0)}, {X: 2, Y: math.Log10(0)}},
		"negative": {{X: 1, Y: math.Log10(-1)}, {X: 2, Y: 0}},
		"close":    {{X: 1, Y: 1e6}, {X: math.Nextafter(1, 2), Y: 1e6 + 1e-9}},
	} {
		for _, format := range formats {
			if b := render(t, sample(points), format, Page{DPI: 30}); format != PNG && bytes.Contains(b, []byte("NaN")) {
				t.Errorf("%s: NaN in the %s", name, format)
			}
		}
	}
}

func TestUnsuitableStyleIsAnError(t *testing.T) {
	f := ordinary()
	f.Panels[0].Y.Scale = plot.LogScale{}
	_, sizeErr := f.TextSize(Page{})
	for _, err := range []error{sizeErr, f.Write(io.Discard, SVG, Page{})} {
		if err == nil || !strings.Contains(err.Error(), "log scale") {
			t.Errorf("got %v", err)
		}
	}
}

func TestPageSizes(t *testing.T) {
	t.Parallel()
	config, err := png.DecodeConfig(bytes.NewReader(render(t, ordinary(), PNG, Slides())))
	if err != nil || config.Width != 2560 || config.Height != 1440 {
		t.Errorf("a slide is %d × %d: %v", config.Width, config.Height, err)
	}
	for cause, on := range map[string]Page{
		"width":      {Width: -1},
		"height":     {Height: 1e9},
		"resolution": {DPI: math.NaN()},
		"text size":  {TextSize: vg.Length(math.Inf(1))},
		"pixels":     {Width: 100 * vg.Inch, DPI: 1000},
	} {
		if err := ordinary().Write(io.Discard, PNG, on); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v: got %v, want an error about the %s", on, err, cause)
		}
	}
}
