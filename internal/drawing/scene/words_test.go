package scene

import (
	"strings"
	"testing"

	"example.com/galperin/collide"
	"example.com/galperin/internal/settings"
)

func TestExplain(t *testing.T) {
	for fragment, want := range map[string]string{
		"ratio=100&restitution=0":                            "by t = 2.01, and then rest at the wall. With these masses, collapse begins at a restitution of 0.66942148760330579.",
		"ratio=100&light-v=50&restitution=0.3":               "this start and this wall restitution, collapse begins at a restitution of 0.3202614379084967",
		"ratio=9&wall-restitution=0.1":                       "begins at a wall restitution of 0.25.",
		"ratio=9&restitution=1/4&light-v=3":                  "no collapse",
		"ratio=1&restitution=0.1715&wall-restitution=0.1715": "equal, collapse begins at a restitution of 0.1715728752538099.",
		"ratio=100&restitution=0.9&wall-restitution=0.5":     "at every restitution",
		"N=1e50&restitution=0.999":                           "restitution of 1-4e-50.",
	} {
		texts := settings.Texts{}
		for field := range strings.SplitSeq(fragment, "&") {
			name, text, _ := strings.Cut(field, "=")
			texts[collide.Setting(name)] = text
		}
		s, _ := texts.System()
		if got, err := Explain(t.Context(), s); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, %v", fragment, got, err)
		}
	}
}
