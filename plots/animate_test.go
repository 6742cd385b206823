package plots

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"math/big"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/plot/vg"

	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/testenv"
)

func filmed(t *testing.T, ratio string) (*stage, []shot) {
	t.Helper()
	m, err := newMotion(t.Context(), parseSystem(t, ratio), 1, 0, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	stage, err := newStage(t.Context(), m, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	return stage, stage.shots
}

func TestFramesRunFromTheStartToTheFullCountInOrder(t *testing.T) {
	counts := map[string]int64{"1e-700": 2, "1/5": 2, "1": 3, "3": 5, "100": 31, "1e4": 314, "113^2": 355, "1e12": 3141592}
	for ratio, count := range testenv.Cases(map[string]int64{"1/5": 2, "1": 3, "100": 31}, counts) {
		stage, shots := filmed(t, ratio)
		if first, last := shots[0], shots[len(shots)-1]; first.Time.Sign() != 0 || last.Collision.Int64() != count {
			t.Errorf("ratio %s: the film runs from t = %v to collision %v", ratio, first.Time, last.Collision)
		}
		if len(shots) > framesPerSecond*scene.LongestFilm {
			t.Errorf("ratio %s: %d frames", ratio, len(shots))
		}
		for i, s := range shots {
			light, heavy, _ := stage.Gaps(s.State)
			if !(0 <= light && light <= heavy && wallX+unitGap*vg.Length(heavy)+stage.lightSide+stage.heavySide <= floorEnd) {
				t.Fatalf("ratio %s, frame %d: the gaps are %v and %v", ratio, i, light, heavy)
			}
			if i > 0 && (s.offset.Cmp(shots[i-1].offset) <= 0 || s.Collision.Cmp(shots[i-1].Collision) < 0) {
				t.Fatalf("ratio %s: frame %d goes back", ratio, i)
			}
		}
	}
}

// At t* the collisions come N² to a unit of time, so the slowdown shown there
// must agree with how fast the counter runs.
func TestTheBurstCanBeFollowed(t *testing.T) {
	t.Parallel()
	for ratio, n := range map[string]float64{"1e4": 100, "1e12": 1e6} {
		stage, shots := filmed(t, ratio)
		for i := 1; i < len(shots)-framesPerSecond/2; i++ {
			hits := new(big.Int).Sub(shots[i].Collision, shots[i-1].Collision).Int64()
			if hits > stage.Count.Int64()/100 {
				t.Fatalf("ratio %s: frame %d passes over %d collisions", ratio, i, hits)
			}
			if shots[i-1].offset.Sign() < 0 && shots[i].offset.Sign() >= 0 {
				counted := float64(shots[i+5].Collision.Int64()-shots[i-5].Collision.Int64()) / 10 * framesPerSecond
				if shown := n * n / math.Pow(10, shots[i].logSlowdown); !within(counted/shown, 1, 0.1) {
					t.Errorf("ratio %s: %g collisions a second, where the slowdown implies %g", ratio, counted, shown)
				}
			}
		}
	}
}

func TestGIFEndsWithTheBlocksWhereTheyShouldBe(t *testing.T) {
	var first, second bytes.Buffer
	for _, b := range []*bytes.Buffer{&first, &second} {
		if err := Animate(t.Context(), b, parseSystem(t, "1"), Animation{Width: 480, Duration: time.Second}, nil); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Error("the bytes differ from one filming to the next")
	}
	g, err := gif.DecodeAll(&first)
	if err != nil {
		t.Fatal(err)
	}
	screen, hundredths := image.NewNRGBA(image.Rect(0, 0, g.Config.Width, g.Config.Height)), 0
	for i, patch := range g.Image {
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
		hundredths += g.Delay[i]
	}
	if want := 104 + openingPause + closingPause; hundredths != want || !screen.Opaque() {
		t.Errorf("it runs for %d hundredths of a second, want %d; opaque: %t", hundredths, want, screen.Opaque())
	}
	// A pixel is a point here, and at t = 4 the blocks are back at 1 and 2.
	y := int(stageHeight - floorY - 2)
	if light, heavy := screen.NRGBAAt(int(wallX+unitGap+2), y), screen.NRGBAAt(int(wallX+2*unitGap+26), y); light != theme.Vermilion || heavy != theme.Blue {
		t.Errorf("the blocks' places have the colours %v and %v", light, heavy)
	}
	if between := screen.NRGBAAt(int(wallX+unitGap/2), y); between.B != 255 {
		t.Errorf("the light block left a trail of %v", between)
	}
}

func TestAnimationLimits(t *testing.T) {
	for cause, a := range map[string]Animation{
		"width of -1":   {Width: -1},
		"width of 9999": {Width: 9999},
		"duration":      {Duration: time.Hour},
		"the limit is":  {Width: 3840, Duration: time.Minute},
		"over budget":   {Budget: 1e-9},
	} {
		var b bytes.Buffer
		if err := Animate(t.Context(), &b, parseSystem(t, "1"), a, nil); err == nil || !strings.Contains(err.Error(), cause) || b.Len() > 0 {
			t.Errorf("%+v: wrote %d bytes, with the error %v", a, b.Len(), err)
		}
	}
}
