package settings

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/internal/step"
)

func textsOf(fragment string) Texts {
	all := Texts{}
	for field := range strings.SplitSeq(fragment, "&") {
		name, text, _ := strings.Cut(field, "=")
		all[collide.Setting(name)] = text
	}
	return all
}

func title(s collide.System) string { return strings.TrimSuffix(fmt.Sprint(s, ", ", s.Setup()), ", ") }

func TestRead(t *testing.T) {
	for fragment, want := range map[string]string{
		"N=sqrt(16*100^2)&t=3":                          "N = 400, mass ratio 160000",
		"masses=8:2&heavy-v=-1.0&light-at=2/2":          "N = 2, mass ratio 4",
		"ratio=100&light-v=-3&restitution=1-1e-9":       "N = 10, mass ratio 100, light velocity -3, restitution 1-1e-9",
		"N=1&restitution=1/3+1e-3&light-v=−3":           "N = 1, mass ratio 1, light velocity -3, restitution 1/3+1e-3",
		"N=1&restitution=1e-1&wall-restitution=1 - 1/3": "N = 1, mass ratio 1, restitution 1e-1, wall restitution 1 - 1/3",
	} {
		if s, err := textsOf(fragment).System(); err != nil || title(s) != want {
			t.Errorf("%s: got %q, %v", fragment, title(s), err)
		}
	}
}

func TestAnErrorNamesItsField(t *testing.T) {
	for fragment, want := range map[string][2]string{
		"ratio=sqrt(3)":                            {"ratio", "only a fraction will do"},
		"N=1+sqrt(3)":                              {"N", "only a fraction will do"},
		"N=1&light-v=fast":                         {"light-v", `"fast" is not a number`},
		"N=1&light-at=3&restitution=0.5":           {"light-at", "out of order"},
		"N=1&light-at=0&heavy-at=5":                {"light-at", "behind the wall"},
		"N=1&light-v=-1&heavy-v=-2":                {"heavy-v", "same instant"},
		"N=1&restitution=1-2&wall-restitution=0.5": {"restitution", "from 0 to 1, and 1-2 is not"},
	} {
		_, err := textsOf(fragment).System()
		if string(Blamed(err)) != want[0] || !strings.Contains(err.Error(), want[1]) {
			t.Errorf("%s: got %#v", fragment, err)
		}
	}
}

func TestEachMethodTakesTheSettingsThatItHeeds(t *testing.T) {
	methods, err := Lists{"mode": {"closed", "bigfloat", "float32", "closed"}, "bits": {"8", "2^3", "9"}, "rounding": {"up", "stochastic"}, "seed": {"0"}}.Methods()
	var got []string
	for _, m := range methods {
		got = append(got, MethodFlags(m))
	}
	want := []string{"--mode closed"}
	for _, format := range []string{"bigfloat --bits 8", "bigfloat --bits 9", "float32"} {
		want = append(want, "--mode "+format+" --rounding up", "--mode "+format+" --rounding stochastic --seed 0")
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestASettingThatIsWrongOrUnheededIsBlamed(t *testing.T) {
	for fragment, want := range map[string]collide.Setting{
		"bits=24": "bits", "mode=half": "mode", "mode=bigfloat&bits=1": "bits", "mode=float32&exponent-bits=5": "exponent-bits",
		"mode=leap&rounding=nearest": "rounding", "mode=float32&seed=2": "seed", "mode=float32&recurrence=": "recurrence",
		"mode=float32&formula=true&rounding=up": "rounding", "formula=true": "formula", "mode=float32&recurrence=a = b": "recurrence",
	} {
		if _, err := textsOf(fragment).Method(); Blamed(err) != want || !errors.Is(err, collide.ErrInvalid) {
			t.Errorf("%s: %v is blamed on %q", fragment, err, Blamed(err))
		}
	}
}

func TestADefaultMeansWhatTheLibrarysZeroDoes(t *testing.T) {
	bare := collide.Method{Mode: collide.Float16, Rounding: collide.Stochastic}
	for _, s := range In(Arithmetic) {
		texts := Of(bare)
		if _, given := texts[s.Name]; given || s.Default == "" {
			continue
		}
		texts[s.Name] = s.Default
		if m, err := texts.Method(); err != nil || step.Of(m) != step.Of(bare) {
			t.Errorf("%s: %+v, %v", s.Name, m, err)
		}
	}
}
