package cli

import (
	"strings"
	"testing"
)

// A recorder keeps each write apart.
type recorder []string

func (r *recorder) Write(p []byte) (int, error) {
	*r = append(*r, string(p))
	return len(p), nil
}

func TestEveryWriteEndsOnAWholeRow(t *testing.T) {
	for _, line := range []string{
		"count 1..3000", "count 1..3000 --format json", "hard --up-to 1e150 --format csv", "hard --up-to 1e150",
		"count 1..3000 --format latex", "digits 2100 --modes closed --format markdown",
	} {
		var writes recorder
		if code := Run(t.Context(), strings.Fields(line), nil, &writes, new(strings.Builder)); code != 0 || len(writes) < 3 {
			t.Errorf("%s: exit %d after %d writes", line, code, len(writes))
		}
		for _, w := range writes {
			whole := strings.HasSuffix(w, "\n") || strings.HasSuffix(w, "}")
			if !whole || len(w) > 4096 && strings.Count(w, "\n") > 1 {
				t.Fatalf("%s: a write of %d bytes ends %q", line, len(w), w[max(0, len(w)-20):])
			}
		}
	}
}
