package plots

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	stdfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/testenv"
	"example.com/galperin/plots/internal/page"
)

// A proof is a canvas that keeps where each letter's ink falls.
// It knows nothing of how labels are placed.
type proof struct {
	*page.Page
	labels []label
	toPage []func(vg.Point) vg.Point // the last applies
	open   bool                      // the last label may get more letters
}

type label struct {
	text     string
	letters  []vg.Rectangle
	smallest vg.Length
}

func (p *proof) transform(t func(vg.Point) vg.Point) {
	outer := p.toPage[len(p.toPage)-1]
	p.toPage[len(p.toPage)-1] = func(at vg.Point) vg.Point { return outer(t(at)) }
}

func (p *proof) Push()                 { p.toPage = append(p.toPage, p.toPage[len(p.toPage)-1]) }
func (p *proof) Pop()                  { p.toPage, p.open = p.toPage[:len(p.toPage)-1], false }
func (p *proof) Translate(by vg.Point) { p.transform(by.Add) }
func (p *proof) Scale(x, _ float64) {
	p.transform(func(at vg.Point) vg.Point { return at.Scale(vg.Length(x)) })
}

func (p *proof) Rotate(angle float64) {
	sin, cos := vg.Length(math.Sin(angle)), vg.Length(math.Cos(angle))
	p.transform(func(at vg.Point) vg.Point { return vg.Point{X: cos*at.X - sin*at.Y, Y: sin*at.X + cos*at.Y} })
}

func (p *proof) FillMeaning(face font.Face, at vg.Point, shown, meant string) {
	if !p.open {
		p.labels, p.open = append(p.labels, label{smallest: vg.Length(math.Inf(1))}), true
	}
	l, toPage := &p.labels[len(p.labels)-1], p.toPage[len(p.toPage)-1]
	l.text, l.smallest = l.text+meant, min(l.smallest, distance(toPage(vg.Point{}), toPage(vg.Point{Y: face.Font.Size})))
	for _, r := range shown {
		glyph, _ := face.Face.GlyphIndex(nil, r)
		bounds, _, _ := face.Face.GlyphBounds(nil, glyph, 1000, stdfont.HintingNone)
		corner := func(c fixed.Point26_6) vg.Point {
			return toPage(at.Add(vg.Point{X: vg.Length(c.X), Y: -vg.Length(c.Y)}.Scale(face.Font.Size / 1000)))
		}
		if a, b := corner(bounds.Min), corner(bounds.Max); !bounds.Empty() {
			l.letters = append(l.letters, vg.Rectangle{Min: vg.Point{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, Max: vg.Point{X: max(a.X, b.X), Y: max(a.Y, b.Y)}})
		}
		at.X += face.Width(string(r))
	}
}

func (l label) touches(other label) bool {
	return slices.ContainsFunc(l.letters, func(a vg.Rectangle) bool {
		return slices.ContainsFunc(other.letters, func(b vg.Rectangle) bool { return overlap(grown(a, 0.3, 0.1), b) })
	})
}

var presets = map[string]Page{"screen": Screen(), "paper": Paper(), "slides": Slides()}

// proofread checks a figure's text on every preset.
func proofread(t *testing.T, f *Figure) {
	t.Helper()
	for preset, on := range presets {
		f.Lettered = preset == "paper"
		l, err := f.layOut(on.withDefaults())
		if err != nil {
			t.Fatal(err)
		}
		sheet := vg.Rectangle{Max: l.size.Scale(l.zoom)}
		p := &proof{Page: page.New(sheet.Max.X, sheet.Max.Y), toPage: []func(vg.Point) vg.Point{vg.Point{}.Add}}
		l.draw(p)
		for i, a := range p.labels {
			if slices.ContainsFunc(a.letters, func(r vg.Rectangle) bool { return !contains(sheet, r.Min) || !contains(sheet, r.Max) }) {
				t.Errorf("%s: %q leaves the page", preset, a.text)
			}
			if a.smallest < 6.99 || strings.Contains(a.text, "NaN") || strings.Contains(a.text, "Inf") {
				t.Errorf("%s: %q has letters of %.1f points, or is not finite", preset, a.text, a.smallest)
			}
			if j := slices.IndexFunc(p.labels[:i], a.touches); j >= 0 {
				t.Errorf("%s: %q overlaps %q", preset, a.text, p.labels[j].text)
			}
		}
		for _, fr := range l.frames {
			placed := fr.notes()
			for _, n := range fr.panel.notes {
				if !slices.ContainsFunc(placed, func(s spot) bool { return s.note == n }) {
					t.Errorf("%s: the point of %q is off its axes", preset, n.text)
				}
			}
		}
	}
}

// printsInGrey checks that no two entries of a legend differ by colour alone.
func printsInGrey(t *testing.T, f *Figure) {
	t.Helper()
	shade := func(c color.Color) int { return int(greyOf(color.NRGBAModel.Convert(c).(color.NRGBA)).R) }
	for i := range f.Panels {
		entries := f.entries(i)
		for j, a := range entries {
			for _, b := range entries[:j] {
				alike := (a.Fill == nil) == (b.Fill == nil) && a.Marker.Shape == b.Marker.Shape && slices.Equal(a.Line.Dashes, b.Line.Dashes) &&
					max(a.Line.Width, b.Line.Width) <= 1.5*min(a.Line.Width, b.Line.Width)
				if alike && (a.Fill == nil || math.Abs(float64(shade(a.Fill)-shade(b.Fill))) < 20) {
					t.Errorf("%q and %q look alike in grey", a.Name, b.Name)
				}
			}
		}
	}
}

func fitsAJournal(t *testing.T, f *Figure) {
	t.Helper()
	proofread(t, f)
	printsInGrey(t, f)
	for _, format := range []Format{PDF, SVG} {
		if size := len(render(t, f, format, Paper())); size > 300e3 {
			t.Errorf("the %s has %d bytes", format, size)
		}
	}
}

// eachFigure visits every kind of figure, for systems on both sides of every change in how one is drawn.
func eachFigure(t *testing.T, visit func(t *testing.T, f *Figure)) {
	systems := slices.Concat([]string{
		"1", "16", "1e12", "3", "100", "1e4",
		"1e-700", "1/5", "17", "170", "1025", "1040", "318^2", "319^2", "1273^2", "1274^2", "1e100",
	}, otherExperiments)
	for _, text := range testenv.Cases([]string{"1e12", otherExperiments[0]}, systems) {
		for kind, figure := range systemFigures {
			if kind == "restitution" && strings.Contains(text, " restitution") {
				continue
			}
			t.Run(kind+" "+text, func(t *testing.T) {
				t.Parallel()
				s := parseSystem(t, text)
				switch f, err := figure(t.Context(), s, 0, nil); {
				case err == nil:
					visit(t, f)
				case !errors.Is(err, collide.ErrInvalid) || s.Elastic() && s.First() != "":
					t.Error(err)
				}
			})
		}
	}
	methods := twelveMethods()
	drift := powerCurve(methods[0], 1, 1.5, 1e4)
	margins := Curve{Method: methods[0], Wrong: []precision.Point{{X: 1695, Y: 1e-4}}}
	for n := 2.0; n < testenv.Cases(6e3, 6e4); n++ {
		margins.Points = append(margins.Points, plotter.XY{X: n, Y: math.Abs(math.Remainder(math.Pi/math.Atan(1/n), 1))})
	}
	figures := map[string]*Figure{
		"digits 3": drawDigits(t, 3, "10"), "digits 20": drawDigits(t, 20, "10"), "digits 1000": drawDigits(t, 1000, "10"),
		"digits in base 2": drawDigits(t, 12, "2"), "digits miscounted": drawDigits(t, 6, "10", methods[0], methods[2], collide.Method{Mode: collide.Leap}),
		"drift 2": sampleDrift(methods[:2]), "drift 3": sampleDrift(methods[9:]), "drift 12": sampleDrift(methods),
		"accuracy 2": sampleAccuracy(methods[:2]), "accuracy 12": sampleAccuracy(methods),
		"margin": Margin(margins, drift), "bits": Bits(sampleNeeds(1.5), sampleNeeds(2.5)),
	}
	for _, name := range testenv.Cases([]string{"digits miscounted", "drift 3", "accuracy 12", "margin", "bits"}, slices.Sorted(maps.Keys(figures))) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			visit(t, figures[name])
		})
	}
}

func TestEveryFigureFitsAJournal(t *testing.T) {
	t.Parallel()
	eachFigure(t, fitsAJournal)
}

func TestProofreadingFindsAnOverlap(t *testing.T) {
	p := &proof{Page: page.New(100, 100), toPage: []func(vg.Point) vg.Point{vg.Point{}.Add}}
	for _, x := range []vg.Length{0, 6, 40} {
		lettering(8, ink).Handler.Draw(p, "12", lettering(8, ink), vg.Point{X: x})
	}
	if len(p.labels) != 3 || !p.labels[0].touches(p.labels[1]) || p.labels[1].touches(p.labels[2]) {
		t.Errorf("the labels are %v", p.labels)
	}
}

func TestAShortRunHasEveryCollisionNumberedAndMarked(t *testing.T) {
	for text, count := range map[string]int{"1": 3, "3": 5, "16": 12} {
		for _, figure := range []systemFigure{Phase, Positions, Wedge} {
			f := drawRatio(t, figure, text)
			p := f.Panels[0]
			for n := 1; n <= count; n++ {
				if !slices.ContainsFunc(p.notes, func(note note) bool { return note.text == strconv.Itoa(n) }) {
					t.Errorf("%q at ratio %s lacks the number %d", f.Title, text, n)
				}
			}
			marked := 0
			for _, s := range p.Series {
				for _, at := range s.Points {
					if s.Marker.Radius > 0 && p.X.Min <= at.X && at.X <= p.X.Max && p.Y.Min <= at.Y && at.Y <= p.Y.Max {
						marked++
					}
				}
			}
			if marked < count {
				t.Errorf("%q at ratio %s marks %d of %d collisions", f.Title, text, marked, count)
			}
		}
	}
}

func TestGreyHasNoColour(t *testing.T) {
	f := drawRatio(t, Wedge, "16")
	for _, f.Grey = range []bool{false, true} {
		drawn, err := f.draw(Paper(), PNG)
		if err != nil {
			t.Fatal(err)
		}
		if coloured := hasColour(drawn.Image(72)); coloured == f.Grey {
			t.Errorf("grey is %t, and coloured is %t", f.Grey, coloured)
		}
	}
}

func hasColour(img *image.RGBA) bool {
	for pixel := range slices.Chunk(img.Pix, 4) {
		if pixel[0] != pixel[1] || pixel[1] != pixel[2] {
			return true
		}
	}
	return false
}

func TestPanelsAreLetteredOnlyIfThereAreSeveral(t *testing.T) {
	for ratio, want := range map[string]string{"16": "[]", "1e4": "[(a) (b)]"} {
		f := drawRatio(t, Phase, ratio)
		f.Lettered = true
		letters := slices.DeleteFunc(texts(t, render(t, f, SVG, Paper())), func(s string) bool { return s != "(a)" && s != "(b)" })
		if got := fmt.Sprint(letters); got != want {
			t.Errorf("ratio %s has the letters %s", ratio, got)
		}
	}
}
