package step

import (
	"fmt"
	"regexp"
	"strings"
)

// otherNames maps what other languages and libraries call a format to its name here.
var otherNames = map[string]string{
	"half": "float16", "single": "float32", "float": "float32", "double": "float64",
	"extended": "float80", "longdouble": "float80", "quad": "float128", "quadruple": "float128",
	"bf16": "bfloat16", "bfloat": "bfloat16", "tensorfloat32": "tf32", "mpfr": "bigfloat",
}

// ofWidth names the usual formats that take so many bits to store.
var ofWidth = map[string]string{
	"4": "e2m1", "6": "e2m3 or e3m2", "8": "e4m3fn or e5m2", "16": "float16 or bfloat16",
	"32": "float32", "64": "float64", "80": "float80", "128": "float128", "256": "e19m236",
}

var (
	layoutWithin = regexp.MustCompile(`e[0-9]+m[0-9]+(fn)?`)
	lastNumber   = regexp.MustCompile(`([0-9]+)[a-z]*$`)
)

// Advice says what to type for a name that is no format's, or returns "" if nothing is near.
func Advice(name string) string {
	name = strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(name))
	layout := layoutWithin.FindString(name)
	for _, near := range []string{name, otherNames[name], layout, strings.TrimSuffix(layout, "fn")} {
		if _, ok := FormatNamed(near); ok {
			return "the nearest is " + near
		}
	}
	if layout != "" {
		return fmt.Sprintf("in eXmY, the exponent bits X are from 2 to %d, and the stored bits Y from 1 to %d", MaxExponentBits, MaxBits-1)
	}
	width := lastNumber.FindStringSubmatch(name)
	switch {
	case width == nil || ofWidth[width[1]] == "":
		return ""
	case strings.HasPrefix(name, "posit") || strings.HasPrefix(name, "dec"):
		return "there are no posits or decimal formats, and the nearest is " + ofWidth[width[1]]
	}
	return "the nearest is " + ofWidth[width[1]]
}
