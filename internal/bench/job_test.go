package main

import (
	"io"
	"math"
	"strings"
	"testing"

	"example.com/galperin/collide"
)

func fixed(name string, seconds float64, answer string) contender {
	return contender{name, func(*lab) (result, error) {
		return result{seconds: seconds, mib: 20, answer: answer, ending: answer + "\n"}, nil
	}}
}

func TestReportGivesRatiosAndMarksAMiss(t *testing.T) {
	j := job{ours: fixed("ours", 0.5, "7"), mib: 30, estimate: 2, ending: "7", peers: []peer{
		{contender: fixed("slow", 2, "7"), target: 3},
		{contender: fixed("quick", 1, "7"), target: 3, memoryTimes: 1},
		{contender: fixed("small", 0.1, "8"), target: 0.125, yardstick: true},
	}}
	var out strings.Builder
	if err := j.report(&out, nil); err != nil {
		t.Fatal(err)
	}
	want := "| `ours` | 500 ms | 20 MiB | **4** | slow | 2 s | 20 MiB | 4× | within 30 MiB: met; at least 3 times as fast: met |\n" +
		"|  | | | | quick | 1 s | 20 MiB | 2× | at least 3 times as fast: **missed**; within 1× its memory: met |\n" +
		"|  | | | | small | 100 ms | 20 MiB | 0.2× | at most 8 times as long: met |\n"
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
	_, err := pythonScript("GMP", "none.py", []string{"gmpy2"}).run(l)
	if err == nil || !strings.Contains(err.Error(), "python3-gmpy2") {
		t.Errorf("got %v", err)
	}
}

func TestAWrongEndingFailsTheJob(t *testing.T) {
	if err := (job{ours: fixed("ours", 1, "314"), ending: "15"}).report(io.Discard, nil); err == nil {
		t.Error("no error")
	}
}

func TestEstimatesAreReadFromARefusal(t *testing.T) {
	for _, seconds := range []float64{2e-5, 0.04, 3.5, 180, 9000} {
		refusal := collide.Cost(seconds).Within(1e-9).Error()
		if got := parseEstimate(refusal); math.Abs(got/seconds-1) > 0.01 {
			t.Errorf("%s: read as %g s", refusal, got)
		}
	}
	if got := parseEstimate("unknown flag: --budget"); got != 0 {
		t.Errorf("no estimate is read as %g s", got)
	}
}
