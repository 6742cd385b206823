package theme

import "math"

// A Speller writes 10^log to some significant digits, in its medium's own way.
type Speller func(log float64, digits int) string

// Pace says that time is slowed 10^log times.
func Pace(log float64, spell Speller) string {
	return factor(log, spell, "real time", "time slowed", "time sped up")
}

// Zoom says that the gaps are magnified 10^log times.
func Zoom(log float64, spell Speller) string {
	return factor(log, spell, "gaps to scale", "gaps magnified", "gaps shrunk")
}

func factor(log float64, spell Speller, one, above, below string) string {
	switch size := spell(math.Abs(log), 2); {
	case size == "1":
		return one
	case log > 0:
		return above + " " + size + " times"
	default:
		return below + " " + size + " times"
	}
}
