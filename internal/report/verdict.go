package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/galperin/collide"
)

// verdict states the findings in plain text, leaving out what was not measured.
func (f Findings) verdict() []string {
	sentences := []string{
		searchVerdict(f.SearchesOf(collide.Float32)),
		searchVerdict(f.SearchesOf(collide.Float64)),
		f.powersVerdict(),
		f.lawsVerdict(),
		f.costVerdict(),
	}
	return slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
}

// SearchesOf returns the searches of one mode.
func (f Findings) SearchesOf(mode collide.Mode) []Search {
	return where(f.Searches, func(s Search) bool { return s.Mode == mode })
}

func where[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(x T) bool { return !keep(x) })
}

// searchVerdict sums up the searches of one format, which cover the same N.
func searchVerdict(searches []Search) string {
	name, covered := searches[0].Name(), searches[0].Searched
	var wrong, clear, proved []string
	for _, s := range searches {
		if s.N == nil {
			clear = append(clear, string(s.Recurrence))
			continue
		}
		text := fmt.Sprintf("N = %d with %s", *s.N, s.Recurrence)
		if wrong == nil && s.Count != nil {
			text += fmt.Sprintf(" (%d collisions for %d)", *s.Count, *s.True)
		}
		if wrong = append(wrong, text); s.Exhaustive {
			proved = append(proved, string(s.Recurrence))
		}
	}
	switch {
	case wrong == nil:
		return fmt.Sprintf("%s made no miscount in a search of %s. That proves nothing about other N; a larger --budget searches further.", name, covered)
	case len(proved) == len(searches):
		return fmt.Sprintf("%s first miscounts at %s. These are the first, by exhaustion: the search stepped %s.", name, listed(wrong), covered)
	}
	text := fmt.Sprintf("%s miscounts %s.", name, listed(wrong))
	if clear != nil {
		text += fmt.Sprintf(" No miscount was found with %s.", listed(clear))
	}
	if proved != nil {
		text += fmt.Sprintf(" With %s that is the first. Otherwise the", listed(proved))
	} else {
		text += " The"
	}
	return text + fmt.Sprintf(" search is not exhaustive, and may have missed a smaller N: it stepped %s.", covered)
}

// powersOf returns the counts that a method made, in order of k.
func (f Findings) powersOf(m collide.Method) []Power {
	return where(f.Powers, func(p Power) bool { return p.method == m && p.Status != collide.Skipped })
}

// streak says how far a method is right at N = 10^k, or is empty if it was never right.
func (f Findings) streak(m collide.Method) string {
	counts := f.powersOf(m)
	switch wrong := slices.IndexFunc(counts, func(p Power) bool { return p.Status != collide.Agrees }); {
	case len(counts) == 0 || wrong == 0:
		return ""
	case wrong < 0:
		return fmt.Sprintf("is right as far as it was run, to 10^%d", counts[len(counts)-1].K)
	default:
		return fmt.Sprintf("is right at 10^%d and wrong at 10^%d", counts[wrong-1].K, counts[wrong].K)
	}
}

func (f Findings) powersVerdict() string {
	single, double := f.streak(collide.Method{Mode: collide.Float32}), f.streak(collide.Method{Mode: collide.Float64})
	if single == "" || double == "" {
		return ""
	}
	return fmt.Sprintf("Among the powers of ten, which spell π, float32 %s; float64 %s.", single, double)
}

func (f Findings) lawsVerdict() string {
	var sentences []string
	if w := f.Witness; w != nil {
		sentences = append(sentences, fmt.Sprintf("With %s, %s miscounts N = %d because its angle drifts by %.3g of a collision, where the margin is %.3g.",
			w.Recurrence, w.Name(), w.N, math.Abs(w.Drift), w.Margin))
	}
	for _, g := range f.Growth {
		if g.Mode == collide.Float64 && g.Recurrence == collide.Coefficients && g.Slope != nil {
			sentences = append(sentences, fmt.Sprintf("The drift of float64 grows as N^(%s).", g.Fit))
		}
	}
	if ordinary, hard := f.Bits[0], f.Bits[1]; ordinary.Slope != nil && hard.Slope != nil {
		sentences = append(sentences, fmt.Sprintf("Doubling N takes %s more bits, or %s at a hard N.", ordinary.Fit, hard.Fit))
	}
	return strings.Join(sentences, " ")
}

func (f Findings) costVerdict() string {
	stepped, closed := f.powersOf(collide.Method{Mode: collide.Float64}), f.powersOf(collide.Method{Mode: collide.Closed})
	if len(stepped) == 0 {
		return ""
	}
	last, furthest := stepped[len(stepped)-1], closed[len(closed)-1]
	same := closed[slices.IndexFunc(closed, func(p Power) bool { return p.K == last.K })]
	return fmt.Sprintf("Stepping N = 10^%d in float64 took %s. The certified closed form took %s for that N, and %s for N = 10^%d.",
		last.K, seconds(*last.Seconds), seconds(*same.Seconds), seconds(*furthest.Seconds), furthest.K)
}
