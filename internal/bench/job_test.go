package main

import (
	"strings"
	"testing"
)

func fixed(name string, seconds float64, answer string) contender {
	return contender{name, func(*lab) (result, error) { return result{seconds, 20, answer}, nil }}
}

func TestReportGivesRatiosAndMarksAMiss(t *testing.T) {
	j := job{ours: fixed("ours", 0.5, "7"), mib: 30, peers: []peer{
		{contender: fixed("slow", 2, "7"), reach: 3},
		{contender: fixed("quick", 1, "7"), reach: 3},
	}}
	var out strings.Builder
	if err := j.report(&out, nil); err != nil {
		t.Fatal(err)
	}
	want := "| `ours` | 500 ms | 20 MiB | slow | 2 s | 4× | 30 MiB met, 3× met |\n|  | | | quick | 1 s | 2× | 3× **missed** |\n"
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}

func TestADifferentAnswerGetsNoRatio(t *testing.T) {
	j := job{ours: fixed("ours", 1, "7"), peers: []peer{{contender: fixed("wrong", 2, "8")}}}
	var out strings.Builder
	if err := j.report(&out, nil); err == nil || strings.Contains(out.String(), "×") {
		t.Errorf("error %v, output %q", err, &out)
	}
}

func TestAMissingPeerNamesItsPackage(t *testing.T) {
	l := &lab{pythons: []string{"no-such-python"}}
	_, err := pythonScript("Arb", "none.py", []string{"flint"}).run(l)
	if err == nil || !strings.Contains(err.Error(), "python-flint") {
		t.Errorf("got %v", err)
	}
}
