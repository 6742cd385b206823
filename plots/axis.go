package plots

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// wholeAxis puts an axis's ticks at whole numbers only.
func wholeAxis(a *plot.Axis) { a.Tick.Marker = ticks{whole: true} }

// logAxis labels an axis in powers of ten. Its data are then logarithms: the
// scale itself stays linear, so 10⁻¹⁰⁰⁰ is just −1000, and zero is −∞, which a
// series leaves out.
func logAxis(a *plot.Axis) { a.Tick.Marker = ticks{whole: true, log: true} }

// fitAxis leaves a margin round the data, however few or alike they are.
func fitAxis(a *plot.Axis, low, high float64) {
	if !math.IsInf(a.Min, 1) { // as gonum leaves it until a range is set
		return
	}
	if low > high {
		low, high = 0, 1
	}
	if t, ok := a.Tick.Marker.(ticks); ok && t.log && math.Floor(high) <= math.Ceil(low) {
		low, high = math.Floor(low), math.Ceil(high) // show two powers at least
	}
	margin := 0.04 * (high - low)
	if size := math.Abs(high); margin <= 1e-12*size {
		margin = max(1, size/10)
	}
	a.Min, a.Max = low-margin, high+margin
}

// ticks marks an axis at round numbers, as closely as their labels allow.
type ticks struct {
	whole, log bool

	// The layout fills these in: the length of the axis, and how much of that
	// a label takes up.
	length vg.Length
	room   func(label string) vg.Length
}

func (t ticks) Ticks(low, high float64) []plot.Tick {
	span := high - low
	if !(span > 1e-14*math.Abs(high) && span < math.MaxFloat64) {
		return nil
	}
	exponent := int(math.Floor(math.Log10(span))) - 1
	if t.whole {
		exponent = max(exponent, 0)
	}
	if t.whole && !t.log {
		low = max(low, 0) // such an axis counts things, whatever its margin
	}
	for ; ; exponent++ {
		for _, digit := range []float64{1, 2, 5} {
			step := digit * math.Pow(10, float64(exponent))
			if marks := t.every(digit, exponent, low, high); t.fit(marks, step/span) {
				return append(marks, t.minor(step, low, high)...)
			}
		}
	}
}

// every returns the multiples of digit·10^exponent from low to high.
func (t ticks) every(digit float64, exponent int, low, high float64) []plot.Tick {
	var marks []plot.Tick
	step := digit * math.Pow(10, float64(exponent))
	for i := math.Ceil(low/step - 1e-9); i <= high/step+1e-9; i++ {
		value := i*step + 0 // not −0
		var label string
		switch {
		case t.log:
			label = powerOfTen(int(value))
		case value != 0 && (exponent < -4 || exponent > 5):
			label = typesetNumber(strconv.FormatFloat(value, 'e', 11, 64))
		default:
			label = minus(strconv.FormatFloat(value, 'f', max(0, -exponent), 64))
		}
		marks = append(marks, plot.Tick{Value: max(low, min(value, high)), Label: label})
	}
	return marks
}

// fit reports whether the labels have room, a share of the axis apart.
func (t ticks) fit(marks []plot.Tick, share float64) bool {
	if t.room == nil || len(marks) <= 2 {
		return len(marks) <= 7
	}
	for _, m := range marks {
		if t.room(m.Label) > t.length*vg.Length(share) {
			return false
		}
	}
	return len(marks) <= 9 || t.whole && len(marks) <= 14
}

// minor returns the marks at 2 to 9 times each power, where there is room for them.
func (t ticks) minor(step, low, high float64) []plot.Tick {
	if !t.log || step != 1 || float64(t.length)/(high-low) < 24 {
		return nil
	}
	var marks []plot.Tick
	for power := math.Floor(low); power < high; power++ {
		for times := 2.0; times < 10; times++ {
			marks = append(marks, plot.Tick{Value: power + math.Log10(times)})
		}
	}
	return marks
}
