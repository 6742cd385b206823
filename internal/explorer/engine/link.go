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
	Fallback Settings `json:"fallback"` // the masses to use if the link's are refused
	Faults   []string `json:"faults"`   // why any of its parts were left out
}

var momentNames = []collide.Setting{"collision", "t"}

// In a link a comma can only group thousands, even where typing it is refused.
var thousands = regexp.MustCompile(`\b[1-9]\d{0,2}(,\d{3})+(\b|[eE])`)

// readLink splits a fragment, and leaves the values to their own readers. One
// that names no masses changes the page's default, and any other the textbook's.
func readLink(fragment string, pageDefault Settings) Link {
	link, values := Link{Settings: Settings{}}, Settings{}
	for pair := range strings.SplitSeq(strings.TrimPrefix(fragment, "#"), "&") {
		if err := addPair(values, pair); err != nil && len(link.Faults) < mostFaults {
			link.Faults = append(link.Faults, err.Error())
		}
	}
	if masses, _ := values.MassesName(); masses == "" {
		maps.Copy(link.Settings, pageDefault)
	}
	maps.Copy(link.Settings, values)
	for _, name := range momentNames {
		delete(link.Settings, name)
	}
	masses, _ := pageDefault.MassesName()
	link.Moment, link.Fallback = Moment{values["collision"], values["t"]}, Settings{masses: pageDefault[masses]}
	return link
}

// mostFaults is as many as a notice has room for.
const mostFaults = 3

// addPair adds the value of NAME=VALUE, if there is one.
func addPair(values Settings, pair string) error {
	key, escaped, _ := strings.Cut(pair, "=")
	name := collide.Setting(key)
	setting, _ := settings.Named(name)
	value, err := url.PathUnescape(escaped) // a + is itself, as in 1e+30
	value = strings.TrimSpace(value)
	masses, _ := values.MassesName()
	switch isMoment := slices.Contains(momentNames, name); {
	case pair == "":
		return nil
	case setting.Label == "" && !isMoment:
		return fmt.Errorf("%q is not a setting", numtext.Shorten(key))
	case err != nil:
		return fmt.Errorf("%s has a %% that is not an escape", name)
	case values[name] != "":
		return fmt.Errorf("%s is given twice", name)
	case value == "":
		return fmt.Errorf("%s has no value", name)
	case isMoment && values["collision"]+values["t"] != "":
		return errors.New("it names both a collision and a time")
	case !isMoment && setting.Group == settings.Masses && masses != "":
		return fmt.Errorf("it gives the masses as both %s and %s", masses, name)
	case name != collide.SettingRecurrence:
		value = thousands.ReplaceAllStringFunc(value, func(n string) string { return strings.ReplaceAll(n, ",", "") })
	}
	values[name] = value
	return nil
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
