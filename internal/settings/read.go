package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/galperin/collide"
	"example.com/galperin/collide/precision"
	"example.com/galperin/internal/step"
)

// Texts are the settings that were given, as they were typed.
type Texts map[collide.Setting]string

// Lists are settings that may each have several values.
type Lists map[collide.Setting][]string

// Lists returns each text as a list of one.
func (t Texts) Lists() Lists {
	lists := Lists{}
	for name, text := range t {
		lists[name] = []string{text}
	}
	return lists
}

// Blame ties an error, if there is one, to a setting.
func Blame(name collide.Setting, err error) error {
	if err == nil {
		return nil
	}
	return &collide.SettingError{Settings: []collide.Setting{name}, Err: err}
}

// Blamed returns the setting that an error is tied to, or "".
func Blamed(err error) collide.Setting {
	if e, ok := errors.AsType[*collide.SettingError](err); ok {
		return e.Settings[0]
	}
	return ""
}

func (s Setting) set(v *values, text string) error {
	if text == "" {
		return Blame(s.Name, errors.New("it is empty"))
	}
	return Blame(s.Name, s.read(v, text))
}

// fill sets those of a group's values that are given.
func (t Texts) fill(v *values, group Group) (changed bool, err error) {
	for _, s := range In(group) {
		if text, given := t[s.Name]; given && err == nil {
			changed, err = true, s.set(v, text)
		}
	}
	return changed, err
}

// A Reader turns the text of the masses into a system.
type Reader func(text string) (collide.System, error)

// MassesName returns the setting that gives the masses. There must be just one.
func (t Texts) MassesName() (name collide.Setting, err error) {
	for _, s := range In(Masses) {
		if _, given := t[s.Name]; given && name != "" {
			return name, ErrManySystems
		} else if given {
			name = s.Name
		}
	}
	if name == "" {
		return "", errors.New("no system given: give N, --ratio R or --masses INCOMING:RESTING")
	}
	return name, nil
}

// ErrManySystems refuses masses that are given twice.
var ErrManySystems = errors.New("more than one system given: give just one of N, --ratio R and --masses INCOMING:RESTING")

// Systems returns the text of the masses, and what reads that or any other such
// text into a system with the start that is given.
func (t Texts) Systems() (text string, read Reader, err error) {
	name, err := t.MassesName()
	if err != nil {
		return "", nil, err
	}
	row, _ := Named(name)
	setup, err := t.setup()
	return strings.TrimSpace(t[name]), func(text string) (collide.System, error) {
		s, err := row.masses(text)
		if err != nil || setup == nil {
			return s, err
		}
		return s.With(*setup)
	}, err
}

// System returns the experiment, whose mass ratio must be a fraction.
func (t Texts) System() (collide.System, error) {
	s, err := t.RealSystem()
	if err != nil {
		return s, err
	}
	name, _ := t.MassesName()
	return s, Blame(name, s.CheckRational())
}

// RealSystem is [Texts.System] for a command that takes an irrational ratio too.
func (t Texts) RealSystem() (collide.System, error) {
	text, read, err := t.Systems()
	if err != nil {
		return collide.System{}, err
	}
	s, err := read(text)
	name, _ := t.MassesName()
	return s, Blame(name, err)
}

// setup returns a start that any masses accept, or nil if none is given.
func (t Texts) setup() (*collide.Setup, error) {
	v := values{Setup: collide.Textbook()}
	if changed, err := t.fill(&v, Start); !changed || err != nil {
		return nil, err
	}
	equal, _ := readN("1")
	_, err := equal.With(v.Setup)
	if e, ok := errors.AsType[*collide.SettingError](err); ok { // of the settings that could mend it, blame one that was given
		err = Blame(e.Settings[max(0, slices.IndexFunc(e.Settings, func(s collide.Setting) bool { return t[s] != "" }))], e.Err)
	}
	return &v.Setup, err
}

// Simulation returns the loop that was given, run on a system by a method.
func (t Texts) Simulation(s collide.System, m collide.Method) (precision.Simulation, error) {
	v := values{simulation: precision.Simulation{System: s, Method: m}}
	if _, given := t[precision.SettingStep]; !given {
		return precision.Simulation{}, Blame(precision.SettingStep, errors.New("no time step given: add --dt, as in --dt 0.01"))
	}
	if _, err := t.fill(&v, Simulator); err != nil {
		return v.simulation, err
	}
	return v.simulation, v.simulation.Validate()
}

// Method returns the way to count. A setting that it would not heed is an error, so
// that no result is taken for something it is not.
func (t Texts) Method() (collide.Method, error) {
	methods, err := t.Lists().Methods()
	if err != nil {
		return collide.Method{}, err
	}
	return methods[0], nil
}

// maxCombinations stops a comparison before it is built. A page or a figure has
// its own, lower limit.
const maxCombinations = 1000

// Methods returns every combination of the values once, with the table's last setting
// varying fastest. Each takes the settings that it heeds. One that none heeds is an error.
func (l Lists) Methods() ([]collide.Method, error) {
	methods := []collide.Method{{}}
	for _, s := range In(Arithmetic) {
		if len(l[s.Name]) == 0 {
			continue
		}
		heeds := func(m collide.Method) bool { return m.Heed(s.Name) == nil }
		if !slices.ContainsFunc(methods, heeds) {
			return nil, methods[len(methods)-1].Heed(s.Name)
		}
		var combined []collide.Method
		for _, m := range methods {
			if !heeds(m) {
				combined = append(combined, m)
				continue
			}
			seen := map[string]collide.Recurrence{}
			for _, text := range l[s.Name] {
				v := values{Method: m}
				if err := s.set(&v, text); err != nil {
					return nil, err
				}
				if err := v.Validate(); err != nil {
					return nil, err
				}
				name := fmt.Sprint(v.Name(), v.Seed)
				if earlier, ok := seen[name]; !ok {
					seen[name], combined = v.Recurrence, append(combined, v.Method)
				} else if p := step.MustParse(string(v.Recurrence)); !p.Equal(step.MustParse(string(earlier))) {
					return nil, Blame(s.Name, fmt.Errorf("two different steps are both called %s: give each a label of its own", p.Name))
				}
				if len(combined) > maxCombinations {
					return nil, fmt.Errorf("over %d combinations are too many to compare", maxCombinations)
				}
			}
		}
		methods = combined
	}
	return methods, nil
}

// Heeded returns the texts without those that their method would not heed, and
// the names of all the settings that it would, given or not.
func (t Texts) Heeded() (kept Texts, names []collide.Setting) {
	kept = maps.Clone(t)
	var v values
	for _, s := range All {
		if s.Group == Arithmetic && v.Heed(s.Name) != nil {
			delete(kept, s.Name)
			continue
		}
		if names = append(names, s.Name); s.Group == Arithmetic && t[s.Name] != "" {
			_ = s.read(&v, t[s.Name]) // Method reports what is wrong with it
		}
	}
	return kept, names
}
