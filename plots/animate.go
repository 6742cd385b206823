package plots

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"time"

	"gonum.org/v1/plot/vg/draw"

	"example.com/galperin/collide"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/memory"
	"example.com/galperin/plots/internal/film"
)

// An Animation is how [Animate] should film a system. The zero value will do.
type Animation struct {
	// Width is in pixels, from 200 to 3840, and 800 if zero.
	Width int

	// Duration is the running time, from 1 second to 2 minutes. If zero, it is
	// from 4 to 30 seconds, as the collisions need.
	Duration time.Duration

	// Budget bounds the estimated work of finding the states and drawing them. Zero means no limit.
	Budget collide.Cost
}

const (
	framesPerSecond = 25
	maxFilmPixels   = 1.2e9 // in all the frames, which are held until they are written

	frameSeconds, pixelSeconds = 2e-3, 1.5e-8 // the nominal cost of drawing a frame

	// The first and last frames are held still, for so many hundredths of a second.
	openingPause = 80
	closingPause = 250
)

// Animate writes a GIF of the blocks, with the number of collisions so far and
// the circle of [Phase] beside them. Time slows through the burst, and the gaps
// are magnified as they close. Both factors are shown. Every frame is drawn from
// the exact state at its time, so the blocks never pass through each other. A
// collapse ends the film, with the counter at ∞.
//
// Nothing reaches w unless every frame could be drawn. Progress may be nil.
func Animate(ctx context.Context, w io.Writer, s collide.System, a Animation, progress collide.Progress) error {
	a.Width = cmp.Or(a.Width, 800)
	frames := framesPerSecond * cmp.Or(a.Duration.Seconds(), scene.LongestFilm)
	pixels := float64(a.Width*a.Width) * float64(stageHeight/stageWidth)
	switch {
	case a.Width < 200 || a.Width > 3840:
		return fmt.Errorf("a width of %d pixels is out of range: it must be from 200 to 3840", a.Width)
	case a.Duration != 0 && (a.Duration < time.Second || a.Duration > 2*time.Minute):
		return fmt.Errorf("a duration of %v is out of range: it must be from 1s to 2m", a.Duration)
	case frames*pixels > maxFilmPixels:
		return fmt.Errorf("at a width of %d pixels the limit is %.0f seconds: lower the width or the duration",
			a.Width, math.Floor(maxFilmPixels/(framesPerSecond*pixels)))
	}
	m, err := newMotion(ctx, s, int(frames), collide.Cost(frames*(frameSeconds+pixels*pixelSeconds)), a.Budget, nil)
	if err != nil {
		return err
	}
	stage, err := newStage(ctx, m, a.Duration.Seconds(), progress)
	if err != nil {
		return err
	}

	if err := memory.Check(pixels * (12 + float64(len(stage.shots)))); err != nil { // three whole frames, and a byte a pixel of the rest
		return err
	}
	dpi := float64(a.Width) / stageWidth.Dots(1)
	backdrop := layer(stage.drawBackdrop).Image(dpi)
	frame := image.NewRGBA(backdrop.Rect)
	reel := film.New(ink, theme.Blue, theme.Vermilion, theme.Green, theme.Sky)
	for i, shot := range stage.shots {
		if err := ctx.Err(); err != nil {
			return err
		}
		before := stage.shots[max(0, i-1)]
		layer(func(c draw.Canvas) { stage.drawNewChords(c, before, shot) }).Paint(backdrop, dpi)
		copy(frame.Pix, backdrop.Pix)
		layer(func(c draw.Canvas) { stage.drawShot(c, shot) }).Paint(frame, dpi)
		reel.Add(frame, 100/framesPerSecond)
		if i == 0 {
			reel.Hold(openingPause)
		}
		m.meter.Add(1)
	}
	reel.Hold(closingPause)
	return reel.WriteGIF(w)
}
