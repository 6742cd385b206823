// Package testenv tells tests how thorough to be, and finds the outside programs
// that some of them use. GALPERIN_TEST_ALL=1, which .ci/run sets, asks for everything.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

func all() bool { return os.Getenv("GALPERIN_TEST_ALL") != "" }

// Cases returns full if GALPERIN_TEST_ALL is set, and otherwise few. They may be
// counts of seeded cases, limits of a search, or lists of inputs.
func Cases[T any](few, full T) T {
	if all() {
		return full
	}
	return few
}

// Program returns the path of the named program. Without one the test is
// skipped, or fails if GALPERIN_TEST_ALL is set.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, err)
	}
	return path
}

// Missing ends a test that lacks a program, as [Program] does.
func Missing(t testing.TB, why error) {
	t.Helper()
	if all() {
		t.Fatal(why)
	}
	t.Skip(why)
}
