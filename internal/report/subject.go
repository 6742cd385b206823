package report

import (
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

// A Subject is the method that a finding is about, and the columns that name it.
type Subject struct {
	Mode         collide.Mode     `json:"mode"`
	Bits         uint             `json:"bits"`
	Recurrence   string           `json:"recurrence"` // its short name
	Rounding     collide.Rounding `json:"rounding" csv:"last"`
	ExponentBits uint             `json:"exponent_bits" csv:"last"` // 0 if the range is all but unbounded

	method collide.Method
}

func subjectOf(m collide.Method) Subject {
	a := step.Of(m)
	return Subject{m.Mode, a.Format.Bits, a.Program.Name, collide.Rounding(a.Rounding.String()), a.Format.ExponentBits, m}
}

// subject lets generic code reach the field in any finding.
func (s Subject) subject() Subject { return s }

// Name is as short as can be, as in "float16 up quotient".
func (s Subject) Name() string { return s.method.Name() }

// Format names the format, as "float32" or "113-bit bigfloat".
func (s Subject) Format() string {
	return collide.Method{Mode: s.Mode, Bits: s.method.Bits, ExponentBits: s.method.ExponentBits}.Name()
}

// Way names the rest, as "quotient" or "quotient rounded up".
func (s Subject) Way() string {
	if s.Rounding == collide.Nearest {
		return s.Recurrence
	}
	return s.Recurrence + " " + s.Rounding.Describe()
}

func where[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(x T) bool { return !keep(x) })
}

// groupsOf gathers the findings that share a key, in the order in which each key first comes.
func groupsOf[T any, K comparable](findings []T, key func(T) K) (groups [][]T) {
	index := map[K]int{}
	for _, f := range findings {
		if _, seen := index[key(f)]; !seen {
			index[key(f)], groups = len(groups), append(groups, nil)
		}
		groups[index[key(f)]] = append(groups[index[key(f)]], f)
	}
	return groups
}
