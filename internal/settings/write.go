package settings

import (
	"regexp"
	"strings"

	"example.com/galperin/collide"
)

// Of returns the settings of a method that are not at their defaults.
func Of(m collide.Method) Texts {
	t := Texts{}
	for _, s := range In(Arithmetic) {
		if text := s.write(values{Method: m}); text != "" && text != s.Default {
			t[s.Name] = text
		}
	}
	return t
}

// Flags writes the settings of some groups for a POSIX shell.
func (t Texts) Flags(groups ...Group) string {
	var words []string
	for _, s := range In(groups...) {
		switch text := t[s.Name]; {
		case text == "":
		case s.Name == N:
			words = append(words, ShellWord(text))
		case s.Switch:
			words = append(words, "--"+string(s.Name))
		default:
			words = append(words, "--"+string(s.Name), ShellWord(text))
		}
	}
	return strings.Join(words, " ")
}

// MethodFlags writes the flags that choose a method.
func MethodFlags(m collide.Method) string { return Of(m).Flags(Arithmetic) }

// ShellWord quotes text, if a POSIX shell would not take it as it is.
func ShellWord(text string) string {
	if regexp.MustCompile(`^[\w./,:+=@-]+$`).MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
