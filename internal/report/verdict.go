package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/galperin/collide"
)

// verdict states the findings in plain text, leaving out what was not measured.
func (f Findings) verdict() (sentences []string) {
	formats := groupsOf(f.Searches, Search.Format)
	if len(f.Roundings) > 0 { // the usual report leaves bigfloat to its table, and leads with float32
		formats = where(formats, func(of []Search) bool { return of[0].Mode != collide.Bigfloat })
	}
	for _, searches := range formats {
		sentences = append(sentences, searchVerdict(searches))
	}
	for i, s := range sentences {
		if strings.Contains(s, "hard N") {
			sentences[i] += " " + whatIsHard
			break
		}
	}
	sentences = append(sentences, f.roundingsVerdict(), f.powersVerdict(), f.lawsVerdict(), f.boundVerdict(), f.costVerdict())
	return slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
}

// searchVerdict sums up the searches of one format.
func searchVerdict(searches []Search) string {
	var sentences, firsts []string
	subject := searches[0].Format()
	for _, s := range where(searches, func(s Search) bool { return s.Exhaustive }) {
		text := fmt.Sprintf("N = %d with %s", *s.N, s.Way())
		if s.Count == nil {
			text += " (the run does not end)"
		} else if firsts == nil {
			text += fmt.Sprintf(" (%d collisions for %d)", *s.Count, *s.True)
		}
		firsts = append(firsts, text)
	}
	if firsts != nil {
		sentences = []string{fmt.Sprintf("%s first miscounts at %s. Every smaller N was stepped, or proved right.", subject, listed(firsts))}
		subject = "It"
	}
	var further string
	for _, s := range where(searches, func(s Search) bool { return !s.Exhaustive }) {
		text := fmt.Sprintf("%s made no miscount with %s in a search of %s.", subject, s.Way(), s.Searched)
		if s.N != nil {
			text = fmt.Sprintf("%s miscounts N = %d with %s, and perhaps a smaller N: the search covered %s.", subject, *s.N, s.Way(), s.Searched)
		}
		if sentences, subject = append(sentences, text), "It"; s.Every < maxHard {
			further = " A larger --budget searches further."
		}
	}
	return strings.Join(sentences, " ") + further
}

// roundingsVerdict compares the roundings in the widest format where each has a proved first miscount.
func (f Findings) roundingsVerdict() string {
	for _, searches := range slices.Backward(groupsOf(f.ByRounding(), Search.Format)) {
		if slices.ContainsFunc(searches, func(s Search) bool { return !s.Exhaustive }) {
			continue
		}
		var firsts []string
		for _, s := range searches {
			firsts = append(firsts, fmt.Sprintf("N = %d %s", *s.N, s.Rounding.Describe()))
		}
		return fmt.Sprintf("With %s, %s first miscounts at %s.", searches[0].Recurrence, searches[0].Format(), listed(firsts))
	}
	return ""
}

// ByRounding returns the searches of Roundings, and for each format its search to nearest.
func (f Findings) ByRounding() (all []Search) {
	for _, others := range groupsOf(f.Roundings, Search.Format) {
		nearest := where(f.Searches, func(s Search) bool { return s.Format() == others[0].Format() && s.Recurrence == others[0].Recurrence })
		all = slices.Concat(all, nearest, others)
	}
	return all
}

// powersOf returns the counts that a method of that name made, in order of k.
func (f Findings) powersOf(method string) []Power {
	return where(f.Powers, func(p Power) bool { return p.Method == method && p.Status != collide.Skipped })
}

// streak says how far a method is right at N = 10^k, or is empty if it was never right.
func (f Findings) streak(method string) string {
	counts := f.powersOf(method)
	switch wrong := slices.IndexFunc(counts, func(p Power) bool { return p.Status != collide.Agrees }); {
	case len(counts) == 0 || wrong == 0:
		return ""
	case wrong < 0:
		return fmt.Sprintf("is right as far as it was run, to 10^%d", counts[len(counts)-1].K)
	default:
		return fmt.Sprintf("is right at 10^%d and wrong at 10^%d", counts[wrong-1].K, counts[wrong].K)
	}
}

// stepping names the rounded methods that stepped through powers of ten.
func (f Findings) stepping() (names []string) {
	for _, of := range groupsOf(f.Powers, func(p Power) string { return p.Method }) {
		if m := of[0].method; !m.Mode.Certified() && !m.Formula && f.streak(of[0].Method) != "" {
			names = append(names, of[0].Method)
		}
	}
	return names
}

func (f Findings) powersVerdict() string {
	var streaks []string
	for _, name := range f.stepping() {
		streaks = append(streaks, name+" "+f.streak(name))
	}
	if streaks == nil || len(streaks) > maxDrawn {
		return ""
	}
	return fmt.Sprintf("Among the powers of ten, which spell π, %s.", strings.Join(streaks, "; "))
}

// widest returns the first of the findings that have the most bits.
func widest[T interface{ subject() Subject }](findings []T) (T, bool) {
	if len(findings) == 0 {
		return *new(T), false
	}
	return slices.MaxFunc(findings, func(s, t T) int { return cmp.Compare(s.subject().Bits, t.subject().Bits) }), true
}

func (f Findings) lawsVerdict() string {
	var sentences []string
	if w := f.Witness; w != nil {
		sentences = append(sentences, fmt.Sprintf("With %s, %s miscounts N = %d because its angle drifts by %.3g of a collision, where the margin is %.3g.",
			w.Way(), w.Format(), w.N, math.Abs(w.Drift), w.Margin))
	}
	if g, ok := widest(where(f.Growth, func(g GrowthLaw) bool { return g.Slope != nil })); ok {
		sentences = append(sentences, fmt.Sprintf("The drift of %s grows as N^(%s).", g.Name(), g.Fit))
	}
	if ordinary, hard := f.Bits[0], f.Bits[1]; ordinary.Slope != nil && hard.Slope != nil {
		sentences = append(sentences, fmt.Sprintf("With %s, doubling N takes %s more bits, or %s at a hard N.",
			way(ordinary.Recurrence, ordinary.Rounding), ordinary.Fit, hard.Fit))
	}
	return strings.Join(sentences, " ")
}

func (f Findings) boundVerdict() string {
	b, ok := widest(where(f.Bounds, func(b Bound) bool { return b.Proved != nil && *b.Measured > 0 }))
	if !ok {
		return ""
	}
	text := fmt.Sprintf("At N = %.0f, the drift of %s with %s is proved to be at most %s collisions, which is %s times what was measured.",
		*b.N, b.Format(), b.Way(), atMost(*b.Proved), about(*b.Proved / *b.Measured))
	if w := f.Witness; w != nil && w.EnoughBits != nil {
		text += fmt.Sprintf(" By such a bound, %d bits are certainly enough for N = %d with %s, if the exponent has no limit.", *w.EnoughBits, w.N, w.Way())
	}
	return text
}

// costVerdict times the closed form beside the furthest count that was stepped and right.
func (f Findings) costVerdict() string {
	stepped := where(f.Powers, func(p Power) bool { return p.Status == collide.Agrees && slices.Contains(f.stepping(), p.Method) })
	if len(stepped) == 0 {
		return ""
	}
	closed := f.powersOf(string(collide.Closed))
	last, furthest := slices.MaxFunc(stepped, func(p, q Power) int { return cmp.Compare(p.K, q.K) }), closed[len(closed)-1]
	same := closed[slices.IndexFunc(closed, func(p Power) bool { return p.K == last.K })]
	return fmt.Sprintf("Stepping N = 10^%d in %s took %s. The certified closed form took %s for that N, and %s for N = 10^%d.",
		last.K, last.Method, seconds(*last.Seconds), seconds(*same.Seconds), seconds(*furthest.Seconds), furthest.K)
}
