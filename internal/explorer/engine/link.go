package engine

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/internal/numtext"
	"example.com/galperin/internal/settings"
)

// A Link is what the fragment of the page's address holds. Users store links, so
// whatever readLink accepts today, it must read the same way in every later release.
type Link struct {
	Settings Settings `json:"settings"`
	Moment   Moment   `json:"moment"`
}

var momentNames = []collide.Setting{"collision", "t"}

// In a link a comma can only group thousands, even where typing it is refused.
var thousands = regexp.MustCompile(`\b[1-9]\d{0,2}(,\d{3})+(\b|[eE])`)

// readLink splits a fragment, and leaves the values to their own readers. One
// that names no masses changes the page's default, and any other the textbook's.
func readLink(fragment string, pageDefault Settings) (Link, error) {
	values := Settings{}
	for pair := range strings.SplitSeq(strings.TrimPrefix(fragment, "#"), "&") {
		if pair == "" {
			continue
		}
		key, escaped, _ := strings.Cut(pair, "=")
		name := collide.Setting(key)
		setting, _ := settings.Named(name)
		value, err := url.PathUnescape(escaped) // a + is itself, as in 1e+30
		_, repeated := values[name]
		switch {
		case setting.Label == "" && !slices.Contains(momentNames, name):
			return Link{}, fmt.Errorf("%q is not a setting", numtext.Shorten(key))
		case err != nil:
			return Link{}, fmt.Errorf("%s has a %% that is not an escape", name)
		case repeated:
			return Link{}, fmt.Errorf("%s is given twice", name)
		case strings.TrimSpace(value) == "":
			return Link{}, fmt.Errorf("%s has no value", name)
		}
		if values[name] = strings.TrimSpace(value); name != "recurrence" {
			values[name] = thousands.ReplaceAllStringFunc(values[name], func(n string) string { return strings.ReplaceAll(n, ",", "") })
		}
	}
	link := Link{Settings{}, Moment{values["collision"], values["t"]}}
	if link.Moment.Collision != "" && link.Moment.Time != "" {
		return Link{}, errors.New("it names both a collision and a time")
	}
	if masses, _ := values.MassesName(); masses == "" {
		maps.Copy(link.Settings, pageDefault)
	}
	maps.Copy(link.Settings, values)
	for _, name := range momentNames {
		delete(link.Settings, name)
	}
	return link, nil
}

// String returns the fragment, without its #.
func (l Link) String() string {
	all := pairs(l.Settings, settings.All)
	for i, value := range []string{l.Moment.Collision, l.Moment.Time} {
		all = appendPair(all, momentNames[i], value)
	}
	return strings.Join(all, "&")
}

// motionID is the part of a link that decides the motion.
func motionID(given Settings) string {
	return strings.Join(pairs(given, settings.In(settings.Masses, settings.Start)), "&")
}

func pairs(given Settings, rows []settings.Setting) (all []string) {
	for _, s := range rows {
		all = appendPair(all, s.Name, given[s.Name])
	}
	return all
}

var readable = strings.NewReplacer("+", "%20", "%2F", "/", "%3A", ":")

func appendPair(all []string, name collide.Setting, value string) []string {
	if value == "" {
		return all
	}
	return append(all, string(name)+"="+readable.Replace(url.QueryEscape(value)))
}
