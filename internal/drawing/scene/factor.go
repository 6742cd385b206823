package scene

import (
	"math"

	"example.com/galperin/internal/numtext"
)

// Pace says that time is slowed 10^log times.
func Pace(log float64) string { return factor(log, "real time", "time slowed", "time sped up") }

// Zoom says that the gaps are magnified 10^log times.
func Zoom(log float64) string { return factor(log, "gaps to scale", "gaps magnified", "gaps shrunk") }

func factor(log float64, one, above, below string) string {
	switch size := numtext.Power(math.Abs(log), 2); {
	case size == "1":
		return one
	case log > 0:
		return above + " " + size + " times"
	default:
		return below + " " + size + " times"
	}
}
