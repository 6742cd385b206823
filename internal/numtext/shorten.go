package numtext

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Cut takes the middle out of a text of more than so many letters, to leave that many
// with the ellipsis. They must be at least 3.
func Cut(text string, letters int) string {
	if utf8.RuneCountInString(text) <= letters {
		return text
	}
	head, tail := letters/2, (letters-1)/2
	end := []rune(text[max(0, len(text)-utf8.UTFMax*tail):])
	return fmt.Sprintf("%.*s…%s", head, text, string(end[len(end)-tail:]))
}

// Shorten cuts a very long number or word for a message. It leaves a short sentence whole.
func Shorten(text string) string {
	if len(text) <= 48 || strings.Contains(text, " ") && len(text) < 200 {
		return text
	}
	return Cut(text, 33)
}
