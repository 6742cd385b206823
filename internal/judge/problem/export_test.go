package problem

import "slices"

// RefutedBy reports whether a run shows any part of p to be false.
func (p Pattern) RefutedBy(r *Run) bool {
	return p.rule.refutedBy(r) || p.symptom != "" && r.Failed() && !slices.Contains(r.symptoms(), p.symptom)
}
