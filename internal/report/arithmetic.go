package report

import (
	"slices"

	"example.com/galperin/collide"
	"example.com/galperin/internal/precision"
)

// An Arithmetic says what a finding is about.
type Arithmetic struct {
	Mode         collide.Mode       `json:"mode"`
	Bits         uint               `json:"bits"`
	Recurrence   collide.Recurrence `json:"recurrence"` // its short name
	Rounding     collide.Rounding   `json:"rounding" csv:"last"`
	ExponentBits uint               `json:"exponent_bits" csv:"last"` // 0 if the range is all but unbounded

	of precision.Arithmetic
}

func arithmeticOf(a precision.Arithmetic) Arithmetic {
	return Arithmetic{collide.Mode(a.Format.Name), a.Format.Bits, collide.Recurrence(a.Program.Name), collide.Rounding(a.Rounding.String()), a.Format.ExponentBits, a}
}

// arithmetic lets generic code reach the field in any finding.
func (a Arithmetic) arithmetic() Arithmetic { return a }

// Name is as short as can be, as in "float16 up quotient".
func (a Arithmetic) Name() string { return precision.MethodOf(a.of).Name() }

// Format names the format, as "float32" or "113-bit bigfloat".
func (a Arithmetic) Format() string { return formatName(a.of.Format) }

// Way names the rest, as "quotient" or "quotient rounded up".
func (a Arithmetic) Way() string { return way(a.Recurrence, a.Rounding) }

func way(step collide.Recurrence, r collide.Rounding) string {
	if r == collide.Nearest {
		return string(step)
	}
	return string(step) + " " + r.Describe()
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
