package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/galperin/collide"
)

// verdict answers three questions in plain text, for someone who has read nothing else. It
// says what each term means as it comes, and leaves out what was not measured.
func (f Findings) verdict() []string {
	return []string{f.whereVerdict(), f.whyVerdict(), f.bitsVerdict()}
}

// whereVerdict takes each format with the first step and rounding, and then says how far the others move it.
func (f Findings) whereVerdict() string {
	lead := f.Searches[0]
	searches := where(inPageOrder(f.Searches), func(s Search) bool { return f.inVerdict(s) && s.Way() == lead.Way() })
	var firsts, sentences []string
	for _, s := range where(searches, func(s Search) bool { return s.Exhaustive }) {
		firsts = append(firsts, fmt.Sprintf("N = %d in %s", *s.N, s.Format()))
	}
	if firsts != nil {
		sentences = append(sentences, fmt.Sprintf("With masses 1 and N², a simulation first gets the number of collisions wrong at %s. Every smaller N was simulated, or proved right.", listed(firsts)))
	}
	var further string
	for _, s := range where(searches, func(s Search) bool { return !s.Exhaustive }) {
		text := fmt.Sprintf("%s is right for every N up to %s.", s.Format(), grouped(s.Every))
		if s.N != nil {
			text = fmt.Sprintf("%s is right up to %s and wrong at N = %d, and may first fail between them.", s.Format(), grouped(s.Every), *s.N)
		}
		if sentences = append(sentences, text); s.Every < maxHard {
			further = "A larger --budget searches further."
		}
	}
	way := fmt.Sprintf("That is with each collision computed by the step called “%s”, and %s.", lead.Recurrence, lead.Rounding.Describe())
	return joined(append(sentences, further, way, f.spreadVerdict())...)
}

// inVerdict is false for bigfloat in the usual report, which leaves it to the table.
func (f Findings) inVerdict(s Search) bool {
	return len(f.Roundings) == 0 || s.Mode != collide.Bigfloat
}

// spreadVerdict is about the widest format that was tried in several ways, and settled in all of them.
func (f Findings) spreadVerdict() string {
	formats := where(groupsOf(slices.Concat(f.Searches, f.Roundings), Search.Format), func(of []Search) bool {
		return f.inVerdict(of[0]) && len(of) > 1 && !slices.ContainsFunc(of, func(s Search) bool { return !s.Exhaustive })
	})
	if len(formats) == 0 {
		return ""
	}
	widest := slices.MaxFunc(formats, func(s, t []Search) int { return cmp.Compare(s[0].Bits, t[0].Bits) })
	byN := func(s, t Search) int { return cmp.Compare(*s.N, *t.N) }
	least, most := slices.MinFunc(widest, byN), slices.MaxFunc(widest, byN)
	if *least.N == *most.N {
		return fmt.Sprintf("In %s, every other step and rounding that was tried first fails at the same N.", least.Format())
	}
	return fmt.Sprintf("Over all the steps and roundings tried, %s first fails at anything from N = %d to %d.", least.Format(), *least.N, *most.N)
}

func (f Findings) whyVerdict() string {
	text := "The true count is the last integer below π/arctan(1/N), and for some N that number is very near an integer. " +
		"The distance is the margin. Rounding errors add up until a simulation is ahead of the true motion, or behind it, by part of a collision. " +
		"That is its drift, and when it crosses the margin, the count is wrong."
	if w := f.Witness; w != nil {
		text += fmt.Sprintf(" At N = %d the margin is %.3g, and %s%s drifts by %.3g.", w.N, w.Margin, w.Format(), f.unlessLead(w.Subject), math.Abs(w.Drift))
	}
	if slices.ContainsFunc(f.Searches, func(s Search) bool { return s.N != nil && s.Count == nil }) {
		text += " A narrow format can also overflow or stall, and then the run has no end."
	}
	return text
}

// unlessLead names a step and a rounding, if they are not those that the verdict began with.
func (f Findings) unlessLead(s Subject) string {
	if s.Way() == f.Searches[0].Way() {
		return ""
	}
	return " with " + s.Way()
}

func (f Findings) bitsVerdict() string {
	var have []string
	for _, of := range groupsOf(where(inPageOrder(f.Searches), func(s Search) bool { return s.Mode != collide.Bigfloat }), Search.Format) {
		have = append(have, fmt.Sprintf("%d in %s", of[0].Bits, of[0].Format()))
	}
	meaning := "Bits here are those of the significand"
	if have != nil {
		meaning += ": " + listed(have)
	}
	var proved, measured string
	switch e := f.Enough; {
	case e.WhyNot != nil:
		proved = fmt.Sprintf("No number of bits is proved to be enough, because %s.", *e.WhyNot)
	case e.Constant == nil: // nor does the measured law hold, which leaves out those N
		return meaning + ". More bits do not lessen the error of a cast or of round, so for some N no number of them may be enough."
	default:
		proved = fmt.Sprintf("With p bits, and no limit on the exponent, the drift is proved to stay under about %[1]g·N²/2^p, so log₂(%[1]g·N²/margin) bits are enough.", *e.Constant)
	}
	if e := f.Enough; e.Bits != nil {
		proved += fmt.Sprintf(" For N = %d, the proof takes %d bits.", *e.N, *e.Bits)
	}
	if ordinary, hard := f.Bits[0], f.Bits[1]; ordinary.Slope != nil && hard.Slope != nil {
		measured = fmt.Sprintf("As measured, each doubling of N takes %.1f more bits, or %.1f among the N of the least margins.", *ordinary.Slope, *hard.Slope)
	}
	return joined(meaning+".", proved, measured)
}

// joined makes a paragraph of the sentences that are not empty.
func joined(sentences ...string) string {
	return strings.Join(where(sentences, func(s string) bool { return s != "" }), " ")
}

// inPageOrder has the named formats and then bigfloat, each by its bits.
func inPageOrder(searches []Search) []Search {
	isBig := func(s Search) int { return map[bool]int{true: 1}[s.Mode == collide.Bigfloat] }
	return slices.SortedStableFunc(slices.Values(searches), func(s, t Search) int { return cmp.Or(isBig(s)-isBig(t), cmp.Compare(s.Bits, t.Bits)) })
}
