package collide

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	"example.com/galperin/internal/numtext"
	"example.com/galperin/rational"
)

// A Setup is all of an experiment but its masses. Begin from [Textbook], and give
// the result to [System.With]. The blocks are points, the wall is at 0, and
// positive is away from it.
type Setup struct {
	LightV, HeavyV   rational.Number // any velocities
	LightAt, HeavyAt rational.Number // 0 < LightAt < HeavyAt
	// The blocks part at Restitution times the speed at which they met, and the
	// light block leaves the wall at WallRestitution times its speed. Each is
	// from 0 to 1.
	Restitution, WallRestitution rational.Number
}

var textbook = Setup{
	HeavyV:  rational.FromInt64(-1),
	LightAt: rational.FromInt64(1), HeavyAt: rational.FromInt64(2),
	Restitution: rational.FromInt64(1), WallRestitution: rational.FromInt64(1),
}

// Textbook returns the setup that a [System] has unless it is given another: the
// light block rests at 1, the heavy one comes from 2 at speed 1, and no energy is lost.
func Textbook() Setup { return textbook }

// String names what differs from the textbook, as in "light velocity -3, restitution 0.9".
func (u Setup) String() string {
	var parts []string
	add := func(name string, value, usual rational.Number) {
		if value.Cmp(usual) != 0 {
			parts = append(parts, name+" "+shortNumber(value))
		}
	}
	add("light velocity", u.LightV, textbook.LightV)
	add("heavy velocity", u.HeavyV, textbook.HeavyV)
	add("light block at", u.LightAt, textbook.LightAt)
	add("heavy block at", u.HeavyAt, textbook.HeavyAt)
	add("restitution", u.Restitution, textbook.Restitution)
	add("wall restitution", u.WallRestitution, textbook.WallRestitution)
	return strings.Join(parts, ", ")
}

// shortNumber writes x as it was typed, without the middle if that is long.
func shortNumber(x rational.Number) string {
	text, _ := x.MarshalText()
	return numtext.Shorten(string(text))
}

// An experiment is a setup other than the textbook's, with what follows from it.
type experiment struct {
	Setup
	first   Kind
	elastic bool
	// outlook is the fate as far as a short precision shows it, for costs.
	outlook func() fate
}

// maxRestitutionDigits lets a restitution be built before any cost is known.
const maxRestitutionDigits = 1_000_000

// With returns the system of the same masses with another setup. It builds no large
// number. It refuses the one start that has no defined outcome, which brings both
// blocks to the wall at one instant.
func (s System) With(u Setup) (System, error) {
	if err := cmp.Or(checkRestitution(SettingRestitution, u.Restitution), checkRestitution(SettingWallRestitution, u.WallRestitution)); err != nil {
		return System{}, err
	}
	if u.LightV.HasLongSum() || u.HeavyV.HasLongSum() || u.LightAt.HasLongSum() || u.HeavyAt.HasLongSum() {
		return System{}, invalid("a sum in a velocity or a position is too long past 20,000 digits")
	}
	first, err := u.firstKind()
	if err != nil {
		return System{}, err
	}
	if s.experiment = nil; u.String() != "" || s.isEmpty() {
		if err := s.CheckRational(); err != nil {
			return System{}, err
		}
		elastic := u.Restitution.Cmp(textbook.Restitution) == 0 && u.WallRestitution.Cmp(textbook.WallRestitution) == 0
		s.experiment = &experiment{Setup: u, first: first, elastic: elastic}
		s.experiment.outlook = sync.OnceValue(s.survey)
	}
	return s, nil
}

func checkRestitution(setting Setting, e rational.Number) error {
	name := strings.ReplaceAll(string(setting), "-", " ")
	if num, den := e.Size(); max(num, den) > maxRestitutionDigits {
		return setting.invalid("the %s is too long: the limit is 1,000,000 digits", name)
	} else if e.Sign() < 0 || e.Cmp(rational.FromInt64(1)) > 0 {
		return setting.invalid("the %s must be from 0 to 1, and %s is not", name, shortNumber(e))
	}
	return nil
}

// firstKind checks the places, and returns the kind of the first collision.
func (u Setup) firstKind() (Kind, error) {
	start := []Setting{SettingHeavyAt, SettingLightAt, SettingHeavyV, SettingLightV}
	places := start[:2]
	toWall, closing := u.LightV.Sign() < 0, u.LightV.Cmp(u.HeavyV) > 0
	switch {
	case u.LightAt.Sign() <= 0:
		return "", SettingLightAt.invalid("the light block is at or behind the wall: it must start beyond 0")
	case u.HeavyAt.Sign() <= 0:
		return "", SettingHeavyAt.invalid("the heavy block is at or behind the wall: it must start beyond 0")
	case u.LightAt.Cmp(u.HeavyAt) >= 0:
		return "", &SettingError{places, errors.New("the blocks are out of order: the heavy block must start further from the wall than the light one")}
	case !toWall && !closing:
		return "", nil
	case !toWall:
		return Block, nil
	case !closing:
		return Wall, nil
	}
	// Both make for the wall. The blocks meet first if the heavy one would be there sooner.
	light, lightErr := u.LightAt.Quo(u.LightV.Neg())
	heavy, heavyErr := u.HeavyAt.Quo(u.HeavyV.Neg())
	if err := cmp.Or(lightErr, heavyErr); err != nil {
		return "", &SettingError{start, fmt.Errorf("the time that a block takes to reach the wall is %v", err)}
	}
	switch light.Cmp(heavy) {
	case -1:
		return Wall, nil
	case 1:
		return Block, nil
	}
	return "", &SettingError{start, errors.New("both blocks would reach the wall at the same instant, and a collision of all three has no defined outcome: change a position or a velocity")}
}

// Setup returns how the blocks start, and their restitutions.
func (s System) Setup() Setup {
	if s.IsTextbook() {
		return textbook
	}
	return s.experiment.Setup
}

// IsTextbook reports whether the system's setup equals [Textbook].
func (s System) IsTextbook() bool { return s.experiment == nil }

// Elastic reports whether both restitutions are 1.
func (s System) Elastic() bool { return s.IsTextbook() || s.experiment.elastic }

// First returns the kind of the first collision, which is empty if there is none.
// After it, [Block] and [Wall] alternate.
func (s System) First() Kind {
	if s.IsTextbook() {
		return Block
	}
	return s.experiment.first
}

// countsAsTextbook reports whether the setup differs from the textbook's only in
// its places and its scale, which do not change the count.
func (s System) countsAsTextbook() bool {
	return s.IsTextbook() || s.Elastic() && s.First() == Block && s.experiment.LightV.Sign() == 0
}

// lead is 1 if a bounce off the wall comes before the blocks first meet, and else 0.
func (s System) lead() int64 {
	if s.First() == Wall {
		return 1
	}
	return 0
}

// kind returns the kind of collision n ≥ 1, of which odd is the lowest bit.
func (s System) kind(odd uint) Kind {
	if int64(odd) == s.lead() {
		return Wall
	}
	return Block
}

// lawBits estimates the bits in the masses and the restitutions, and startBits those
// in the velocities.
func (s System) lawBits() float64 {
	u := s.Setup()
	return s.ratioBits() + lengthBits(u.Restitution, u.WallRestitution)
}

func (s System) startBits() float64 { return lengthBits(s.Setup().LightV, s.Setup().HeavyV) }

// lengthBits estimates the bits that the numbers take to write down.
func lengthBits(numbers ...rational.Number) (bits float64) {
	for _, x := range numbers {
		num, den := x.Size()
		bits += (num + den) * log2Of10
	}
	return bits
}
