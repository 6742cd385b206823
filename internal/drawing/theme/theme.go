// Package theme is the colours that the figures, the animation and the explorer share.
// It imports only the standard library.
package theme

import (
	"fmt"
	"image/color"
	"math"
)

// The hues are Okabe and Ito's, which colour-blind readers can tell apart.
var (
	Blue      = color.NRGBA{0x00, 0x72, 0xb2, 0xff}
	Vermilion = color.NRGBA{0xd5, 0x5e, 0x00, 0xff}
	Green     = color.NRGBA{0x00, 0x9e, 0x73, 0xff}
	Purple    = color.NRGBA{0xcc, 0x79, 0xa7, 0xff}
	Orange    = color.NRGBA{0xe6, 0x9f, 0x00, 0xff}
	Sky       = color.NRGBA{0x56, 0xb4, 0xe9, 0xff}

	Ink   = color.NRGBA{0x1a, 0x1a, 0x1a, 0xff}
	Grey  = color.NRGBA{0x66, 0x66, 0x66, 0xff}
	Faint = color.NRGBA{0xe6, 0xe6, 0xe6, 0xff}
)

// What the colours stand for, in every picture of one experiment.
var (
	Heavy, Light      = Blue, Vermilion
	BlockHit, WallHit = Blue, Vermilion // a wall hit's line is also dashed
	Wall              = Tint(Ink, 0.45)
	EndZone           = Tint(Green, 0.3)  // the velocities at which nothing meets again
	Chords            = Tint(Sky, 0.35)   // chords too many to draw
	Swept             = Tint(Light, 0.3)  // where the light block is too quick to draw
	RealWedge         = Tint(Orange, 0.3) // as against its mirror images
)

// Tint mixes a share of c with white. It is opaque, since EPS has no transparency.
func Tint(c color.NRGBA, share float64) color.NRGBA {
	mix := func(v uint8) uint8 { return uint8(math.Round(255 - share*(255-float64(v)))) }
	return color.NRGBA{mix(c.R), mix(c.G), mix(c.B), 0xff}
}

// Hex spells an opaque colour for CSS, as #0072b2.
func Hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
