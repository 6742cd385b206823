package plots

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/bigmul"
	"example.com/galperin/internal/bigpow"
	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/numtext"
)

// typesetNumbers applies [typesetNumber] to each word.
func typesetNumbers(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		number, comma := strings.CutSuffix(word, ",")
		if words[i] = typesetNumber(number); comma {
			words[i] += ","
		}
	}
	return minus(strings.Join(words, " "))
}

// masses states them, as in "𝑁 = 10⁶, mass ratio 𝑀/𝑚 = 10¹²".
func masses(s collide.System) string {
	n, ratio, _ := strings.Cut(typesetNumbers(s.String()), " mass ratio ")
	if !strings.HasPrefix(ratio, "≈") {
		ratio = "= " + ratio
	}
	return unbroken("𝑁"+strings.TrimPrefix(n, "N")) + " mass ratio " + unbroken("𝑀/𝑚 "+ratio)
}

// conditions states the masses, and whatever differs from the textbook experiment.
func conditions(s collide.System) string {
	if s.IsTextbook() {
		return masses(s)
	}
	text := masses(s)
	for clause := range strings.SplitSeq(typesetNumbers(s.Setup().String()), ", ") {
		number := strings.LastIndex(clause, " ") // stays on the line of the word before it
		text += ", " + clause[:number] + unbroken(clause[number:])
	}
	return text
}

// summary states the system and its count, in a sentence.
func (m *motion) summary() string {
	const most = 18
	count := "Endless collisions"
	if m.Count != nil {
		switch digits := bigmul.Decimal(m.Count); {
		case digits == "0":
			count = "No collision"
		case digits == "1":
			count = "One collision"
		case len(digits) > most:
			count = fmt.Sprintf("%s collisions (%d digits)", grouped(m.Count, most), len(digits))
		default:
			count = grouped(m.Count, most) + " collisions"
		}
	}
	return count + " at " + conditions(m.System) + "."
}

// A scale multiplies what an axis shows, to bring it into float64's range and to keep its ticks short.
type scale struct {
	factor *big.Float
	name   string // empty for 1
}

// scaleFor returns the power of ten that brings the greatest of some values near 1 in
// size, unless it is already within so many powers of that.
func scaleFor(powers float64, values ...*big.Float) scale {
	log := math.Inf(-1)
	for _, x := range values {
		log = max(log, math.Floor(numtext.Log10(x)))
	}
	if math.Abs(log) <= powers || math.IsInf(log, -1) {
		return scale{factor: big.NewFloat(1)}
	}
	return scale{bigpow.Exp10(-log), powerOfTen(int(-log))}
}

func (s scale) of(x *big.Float) float64 { return scene.Float64(scene.Times(x, s.factor)) }

// label names the axis of a quantity.
func (s scale) label(quantity string) string {
	if s.name == "" {
		return quantity
	}
	return quantity + " × " + s.name
}
