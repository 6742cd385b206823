package problem

import (
	"fmt"
	"slices"
)

// shared returns the symptoms that are in every list, in the order of the first.
func shared(lists [][]string) []string {
	return slices.DeleteFunc(slices.Clone(lists[0]), func(symptom string) bool {
		return slices.ContainsFunc(lists[1:], func(list []string) bool { return !slices.Contains(list, symptom) })
	})
}

// symptoms returns what is true of a failed run's output, the most telling first.
// Each follows "the program", or is empty.
func (r *Run) symptoms() (symptoms []string) {
	want, _ := integers(r.Answer)
	got, wellFormed := r.numbers()
	switch {
	case wellFormed && got == nil:
		symptoms = append(symptoms, "leaves no output")
	case !wellFormed:
		symptoms = append(symptoms, "prints something that is not a plain integer")
	}
	if r.crashed() || r.Cut() || !wellFormed {
		return symptoms
	}
	excess, common := len(got)-len(want), min(len(got), len(want))
	if excess == 0 {
		return r.Case.symptoms(got)
	}
	if slices.Equal(got[:common], want[:common]) {
		symptoms = append(symptoms, either(excess > 0, "goes on after the right output", "stops part way through the right output"))
	}
	too := either(excess > 0, "too many", "too few")
	return append(symptoms, fmt.Sprintf("prints %s %s", counted(max(excess, -excess), "number"), too), "prints "+too+" numbers")
}
