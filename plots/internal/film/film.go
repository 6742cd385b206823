// Package film turns frames of flat colour on white into a small GIF. It keeps
// only the pixels of a frame that differ from the one before.
package film

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
)

// A Reel is a film being made. Its frames must all be opaque and of one size.
type Reel struct {
	gif     gif.GIF
	palette color.Palette
	nearest map[color.RGBA]uint8
	shown   *image.RGBA // the latest frame
}

// unchanged is the index of the transparent colour.
const unchanged = 0

// New returns a reel for frames in a few inks. Its palette has tints of each
// ink, and mixtures of each two, for the smoothed edges between them.
func New(inks ...color.NRGBA) *Reel {
	const tints, mixtures = 20, 4
	white := color.NRGBA{255, 255, 255, 255}
	r := &Reel{palette: color.Palette{unchanged: color.Transparent, white}, nearest: map[color.RGBA]uint8{}}
	for i, ink := range inks {
		for step := 1; step <= tints; step++ {
			r.palette = append(r.palette, mix(white, ink, step, tints))
		}
		for _, other := range inks[:i] {
			for step := 1; step < mixtures; step++ {
				r.palette = append(r.palette, mix(other, ink, step, mixtures))
			}
		}
	}
	return r
}

// mix goes from a towards b by so many steps of a whole way.
func mix(a, b color.NRGBA, steps, whole int) color.NRGBA {
	part := func(a, b uint8) uint8 { return uint8((int(a)*(whole-steps) + int(b)*steps + whole/2) / whole) }
	return color.NRGBA{part(a.R, b.R), part(a.G, b.G), part(a.B, b.B), 255}
}

// Add appends a frame, to be shown for so many hundredths of a second.
func (r *Reel) Add(frame *image.RGBA, delay int) {
	if r.shown == nil {
		r.shown = image.NewRGBA(frame.Rect)
		r.gif.Config = image.Config{ColorModel: r.palette, Width: frame.Rect.Dx(), Height: frame.Rect.Dy()}
	}
	box := changed(r.shown, frame)
	if box.Empty() {
		r.Hold(delay)
		return
	}
	patch := image.NewPaletted(box, r.palette)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if c := frame.RGBAAt(x, y); c != r.shown.RGBAAt(x, y) {
				patch.SetColorIndex(x, y, r.index(c))
			}
		}
	}
	copy(r.shown.Pix, frame.Pix)
	r.gif.Image = append(r.gif.Image, patch)
	r.gif.Delay = append(r.gif.Delay, delay)
	r.gif.Disposal = append(r.gif.Disposal, gif.DisposalNone)
}

// Hold shows the latest frame for longer.
func (r *Reel) Hold(delay int) { r.gif.Delay[len(r.gif.Delay)-1] += delay }

// WriteGIF writes the film, which loops for ever.
func (r *Reel) WriteGIF(w io.Writer) error { return gif.EncodeAll(w, &r.gif) }

func (r *Reel) index(c color.RGBA) uint8 {
	i, known := r.nearest[c]
	if !known {
		i = uint8(1 + r.palette[1:].Index(c))
		r.nearest[c] = i
	}
	return i
}

// changed returns the least rectangle outside which two frames are alike.
func changed(a, b *image.RGBA) (box image.Rectangle) {
	for y := range a.Rect.Dy() {
		if bytes.Equal(a.Pix[y*a.Stride:][:a.Stride], b.Pix[y*b.Stride:][:b.Stride]) {
			continue
		}
		left, right := 0, a.Rect.Dx()-1
		for a.RGBAAt(left, y) == b.RGBAAt(left, y) {
			left++
		}
		for a.RGBAAt(right, y) == b.RGBAAt(right, y) {
			right--
		}
		box = box.Union(image.Rect(left, y, right+1, y+1))
	}
	return box
}
