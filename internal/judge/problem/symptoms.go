package problem

import (
	"cmp"
	"fmt"
	"slices"
)

// sharedSymptom returns the first symptom that every one of the runs shows, or "".
func sharedSymptom(failing []*sample) string {
	shared := failing[0].symptoms()
	for _, r := range failing[1:] {
		own := r.symptoms()
		shared = slices.DeleteFunc(shared, func(symptom string) bool { return !slices.Contains(own, symptom) })
	}
	return cmp.Or(shared...)
}

// symptoms returns what is true of a failed run's output, the most telling first.
// Each follows "the program".
func (o Observation) symptoms() (symptoms []string) {
	want := numbers(o.Case.Output())
	got, wellFormed := integers(o.Output)
	switch {
	case wellFormed && got == nil:
		symptoms = append(symptoms, "leaves no output")
	case !wellFormed:
		symptoms = append(symptoms, "prints something that is not a plain integer")
	}
	if o.Ending != Finished || !wellFormed {
		return symptoms
	}
	excess, common := len(got)-len(want), min(len(got), len(want))
	if excess == 0 {
		return o.Case.symptoms(got)
	}
	if slices.Equal(got[:common], want[:common]) {
		symptoms = append(symptoms, either(excess > 0, "goes on after the right output", "stops part way through the right output"))
	}
	too := either(excess > 0, "too many", "too few")
	return append(symptoms, fmt.Sprintf("prints %s %s", counted(max(excess, -excess), "number"), too), "prints "+too+" numbers")
}
