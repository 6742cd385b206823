package engine

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var pageDefault = Settings{"ratio": "4", "light-at": "1/2"}

// follow opens a link as the page does. Any faults are the reply's error.
func follow(t *testing.T, fragment string) (Settings, Reply) {
	t.Helper()
	var e Engine
	link := ask(t, &e, Question{Op: "read", Settings: pageDefault, Link: fragment}).Link
	form := ask(t, &e, Question{Op: "check", Settings: link.Settings, Fallback: link.Fallback}).Form
	reply := ask(t, &e, Question{Op: "go", Settings: form.Settings, Moment: link.Moment})
	reply.Error += strings.Join(slices.AppendSeq(link.Faults, maps.Values(form.Faults)), "; ")
	return form.Settings, reply
}

// Users have stored links like these. Add to the list, and change nothing in it.
func TestStoredLinksStillOpen(t *testing.T) {
	for _, link := range []struct{ fragment, collision, time, rounded string }{
		{"", "0", "0", ""},
		{"#collision=1", "1", "1.5", ""},
		{"#ratio=100", "0", "0", ""},
		{"#N=2&collision=0", "0", "0", ""},
		{"#N=2&collision=2", "2", "1.625", ""},
		{"#N=2&collision=turn", "3", "1.9090909090909091", ""},
		{"#t=13/8&N=2&", "2", "1.625", ""},
		{"#masses=8:2&t=1.7", "2", "1.7", ""},
		{"#N=sqrt%283%29&collision=last", "5", "", ""},
		{"#N=sqrt(3)&collision=last", "5", "", ""},
		{"#ratio=16%2A100%5E2&collision=last", "1256", "", ""},
		{"#ratio=16*100^2&collision=last", "1256", "", ""},
		{"#ratio=1%2C000%2C000&collision=1e3", "1000", "", ""},
		{"#N=10%2C100&collision=last", "31730", "", ""},
		{"#N=1e+30&collision=last", "3141592653589793238462643383279", "", ""},
		{"#N=1e30&t=2", "1570796326794896619231321691639", "2", ""},
		{"#ratio=100&light-v=5&collision=last", "26", "", ""},
		{"#ratio=100&light-v=-1&heavy-v=-2&light-at=1&heavy-at=3&collision=last", "32", "", ""},
		{"#ratio=100&restitution=0.9&wall-restitution=0.9&collision=last", "37", "", ""},
		{"#ratio=100&restitution=0&collision=last", "inf", "2.01", ""},
		{"#ratio=100&restitution=0&t=3", "inf", "2.01", ""},
		{"#ratio=1e12&restitution=1-1e-6&collision=last", "3244623", "", ""},
		{"#N=63&mode=float16&bits=20&seed=3", "0", "0", "198"},
		{"#N=100&mode=bfloat16&rounding=stochastic&seed=0", "0", "0", "313"},
		{"#N=1695&mode=float32&collision=last", "5325", "", "5324"},
		{"#N=10&mode=bigfloat&bits=40&exponent-bits=8&rounding=stochastic&seed=7&recurrence=quotient", "0", "0", "31"},
		{"#N=10&mode=float64&recurrence=s%20%3D%20a%20-%20b%3B%20b%20%3D%20b%20%2B%20exact%282/%281%2BR%29%29%2As%3B%20a%20%3D%20b%20-%20s", "0", "0", "31"},
	} {
		settings, opened := follow(t, link.fragment)
		if opened.Error != "" {
			t.Errorf("%s: %+v", link.fragment, opened)
			continue
		}
		row := opened.Frame.Rows[opened.Frame.Row]
		if opened.Frame.Collision != link.collision || link.time != "" && row[2] != link.time {
			t.Errorf("%s opens at %v", link.fragment, row)
		}
		if link.rounded != "" {
			if c := ask(t, new(Engine), Question{Op: "compare", Settings: settings}).Comparison; c == nil || c.Rounded != link.rounded {
				t.Errorf("%s compares as %+v", link.fragment, c)
			}
		}
	}
}

func TestAMomentBetweenCollisionsIsSavedAsFlight(t *testing.T) {
	if csv := ask(t, new(Engine), Question{Op: "rows", Settings: Settings{"N": "2"}, Moment: Moment{Time: "1.7"}}).CSV; !strings.HasPrefix(csv, "collision,kind,t,") || !strings.Contains(csv, "\n2,wall,1.625,0,0.625,1.6,-0.6\n2,flight,1.7,0.12,0.58,1.6,-0.6\n3,block,") {
		t.Error(csv)
	}
}

func TestBrokenLinksNameTheirFault(t *testing.T) {
	for fragment, fault := range map[string]string{
		"#ratoi=100":                   `"ratoi" is not a setting`,
		"#<b>":                         `"<b>" is not a setting`,
		"#ratio=":                      "ratio has no value",
		"#ratio=%zz":                   "not an escape",
		"#ratio=1&ratio=2":             "twice",
		"#ratio=1&N=2":                 "both ratio and N",
		"#ratio=1&collision=1&t=1":     "both a collision and a time",
		"#ratio=1&collision=4":         "past the last collision",
		"#ratio=1&t=-1":                "negative",
		"#ratio=0":                     "zero",
		"#ratio=1e99999999":            "over an hour",
		"#ratio=1&restitution=2":       "restitution",
		"#ratio=1&mode=float":          "not one of the formats",
		"#ratio=1&mode=leap":           "not one of the formats",
		"#N=1&mode=bigfloat&bits=1":    "must be from 2",
		"#N=1&mode=float64&rounding=x": "unknown rounding",
		"#ratio=9&restitution=1/4&light-v=3&collision=last": "for ever",
	} {
		if _, reply := follow(t, fragment); !strings.Contains(reply.Error, fault) {
			t.Errorf("%s: got %q, want %q", fragment, reply.Error, fault)
		}
	}
}

func TestWhatIsGoodInALinkIsOpened(t *testing.T) {
	for fragment, want := range map[string]Settings{
		"#ratio=100&light-v=-3&restitution=o.9":    {"ratio": "100", "light-v": "-3"},
		"#N=12x&ratoi=3&light-v=1":                 {"ratio": "4", "light-v": "1"},
		"#N=3&light-at=7&heavy-at=9&light-v=fast":  {"N": "3", "light-at": "7", "heavy-at": "9"},
		"#N=3&mode=bigfloat&bits=1&rounding=up":    {"N": "3", "mode": "bigfloat", "rounding": "up"},
		"#N=3&light-v=1e999999999&restitution=0.9": {"N": "3", "restitution": "0.9"},
	} {
		if got, reply := follow(t, fragment); !maps.Equal(got, want) || reply.Frame == nil || reply.Error == "" || strings.Contains(reply.Error, "--") {
			t.Errorf("%s opens %v, with %q", fragment, got, reply.Error)
		}
	}
}

func TestAnyTextSurvivesALink(t *testing.T) {
	text := rapid.StringN(1, 20, -1).Filter(func(s string) bool { return s == strings.TrimSpace(s) })
	rapid.Check(t, func(t *rapid.T) {
		written := Link{Settings: Settings{"ratio": text.Draw(t, "ratio"), "recurrence": text.Draw(t, "step")}, Moment: Moment{Time: text.Draw(t, "t")}}
		read := readLink("#"+written.String(), pageDefault)
		if read.Faults != nil || !maps.Equal(read.Settings, written.Settings) || read.Moment != written.Moment {
			t.Fatalf("%s reads as %+v", written, read)
		}
	})
}
