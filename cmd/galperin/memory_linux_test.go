package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"example.com/galperin/internal/testenv"
)

// largeJobs take much memory, each in its own way. A number in braces is drawn
// from between that and twice that. The first few are the ones always run.
var largeJobs = []string{
	"count 1e{2000000}",
	"count --ratio 1e-{10000000} --mode float64",
	"count 2 --mode bigfloat --bits {10000000}",

	"digits {6000} --format csv --modes closed",
	"count 7^{2000000} --format json",
	"count --ratio 3^{3300000}",
	"count 1e{2000000}+1",
	"count pi*1e{1000000}",
	"count 1e{300000} --fields nearest,top_speed,margin",
	"count 1e-{10000000}",
	"count 1e{2000000} --light-v 3",
	"count 10 --light-v 1e-{2000000}",
	"count 10 --light-v 1e-{6600000} --mode rational",
	"count 10 --light-v 1e-{6600000} --mode float32",
	"count 10 --restitution 0.9 --heavy-v -1e{2000000}",
	"count 1e{1000000} --mode leap",
	"count 1e-{3300000} --mode leap",
	"count 1e-{6600000} --mode rational",
	"count 1e-{2000000} --mode bigfloat",
	"count 1e-{6600000} --mode float16 --recurrence s=a-b;b+=exact(2*R*R*R/(R*R*R*(1+R)))*s;a=b-s",
	"count 2 --mode bigfloat --bits {10000000} --recurrence quotient --rounding stochastic",
	"count 2 --mode bigfloat --bits {3300000} --formula",
	"simulate 2 --dt 1/3 --mode bigfloat --bits {3300000} --format csv",
	"count 1e{2000000} --mode bigfloat --bits 64 --formula",
	"count 1e-{10000000} --mode float64 --formula",
	"check 1e-{2000000}",
	"check 2 --bits {10000000}",
	"digits 2 --base 1e{1000000} --modes closed",
	"digits 1 --modes bigfloat --bits {10000000}",
	"digits {6000} --modes closed --plot pi.svg --data pi.csv",
	"prove {2000000}",
	"prove {6600000} --base 2",
	"hard --up-to 1e{600000}",
	"trace 2 --digits {1000000}",
	"trace 2 --light-v 1e-{600000}",
	"trace 1e-{1600000} --energy",
	"trace 1e-{1600000} --exact",
	"trace 1e{1000000} --from last",
	"trace {200000} --from last --exact",
	"trace 2 --mode bigfloat --bits {10000000} --energy",
	"sweep 1..4 --mode bigfloat --bits {1600000}",
	"plot drift 2 --bits {1600000} -o drift.svg",
	"plot margin 9 --mode bigfloat --bits {1600000} -o margin.svg",
	"report --bits {1600000} --format json",
	"plot setup 1e-{1600000} -o setup.svg",
	"plot phase 1e-{1600000} -o phase.svg",
	"plot restitution 1e-{1600000} -o restitution.svg",
	"plot wedge 2 --dpi {700} -o wedge.png",
	"animate 1 --width {1200} --duration 2s -o blocks.gif",
	"animate 1e-{1600000} -o blocks.gif",
}

var refusal = regexp.MustCompile(`galperin: not enough memory: this would need (?:about ([\d.]+)|more than a billion) ([MG])iB, and ulimit -. allows (\d+) MiB\n$`)

// Each job is given just the memory that its refusal asks for. It must then finish,
// or still be running when its processor time is up, and must use a fair part of it.
// Small stacks keep what the threads take from hiding what the job does.
func TestAJobFitsTheMemoryThatItAsksFor(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector needs more addresses")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, job := range testenv.Cases(largeJobs[:3], largeJobs) {
		job = regexp.MustCompile(`\{\d+\}`).ReplaceAllStringFunc(job, func(size string) string {
			least, _ := strconv.Atoi(strings.Trim(size, "{}"))
			return strconv.Itoa(least + random.IntN(least))
		})
		t.Run(job, func(t *testing.T) {
			for limit, asked := 120, 0; ; { // in MiB
				cmd := commandAfter(t, fmt.Sprintf("ulimit -t 3 && ulimit -s 256 && ulimit -d %d", limit<<10), strings.Fields(job+" --budget none")...)
				stderr := new(bytes.Buffer)
				cmd.Env, cmd.Stderr = append(cmd.Env, "GOMAXPROCS=2"), stderr
				err := cmd.Run()
				if figures := refusal.FindStringSubmatch(stderr.String()); figures != nil && figures[2] == "M" {
					asked, _ = strconv.Atoi(figures[1])
					allowed, _ := strconv.Atoi(figures[3])
					limit += (asked-allowed)*3/2 + 1
					continue
				}
				peak := int(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10)
				t.Logf("asked %d MiB, took %d, and ended with %v", asked, peak, err)
				switch timeIsUp := cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL; {
				case err != nil && !timeIsUp:
					t.Errorf("it asked for %d MiB, and took %d: %v\n%.300s", asked, peak, err, stderr)
				case err == nil && asked > 8*peak:
					t.Errorf("it asked for %d MiB, and took only %d", asked, peak)
				}
				return
			}
		})
	}
}

func TestWorkThatCannotFitIsRefusedWithBothFigures(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector needs more addresses")
	}
	for _, limit := range []string{"ulimit -v 2000000", "ulimit -d 1000000"} {
		for _, line := range []string{
			"count 1e199999999", "check 1e199999999", "hard --up-to 1e199999999",
			"digits 0 --base 1e199999999", "digits 300000 --plot pi.png",
			"trace 2 --digits 199999999", "trace 2 --light-v 1e-99999999",
			"count --ratio 1e-1000000000 --mode float64", "count 2 --mode bigfloat --bits 1000000000",
			"plot setup 1e-199999999 -o setup.svg", "plot drift 2 --bits 100000000 -o drift.svg",
		} {
			cmd := commandAfter(t, limit, strings.Fields(line+" --budget none")...)
			if output, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 3 || len(output) == 0 || !bytes.Equal(refusal.Find(output), output) {
				t.Errorf("%s; %s: %v\n%.500s", limit, line, err, output)
			}
		}
	}
}

func TestALongListIsReadOrRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector needs more addresses")
	}
	for piece, want := range map[string]string{
		",": "more than 50000 cells", ",\"\n\"": "more than 50000 cells", "7": "not enough memory", ",,,,\n": "holds no values",
	} {
		cmd := commandAfter(t, "ulimit -s 256 && ulimit -d 200000", "count", "-")
		cmd.Env, cmd.Stdin = append(cmd.Env, "GOMAXPROCS=2"), strings.NewReader(strings.Repeat(piece, 8e6/len(piece)))
		if output, err := cmd.CombinedOutput(); !bytes.Contains(output, []byte(want)) {
			t.Errorf("%q over and over: %v\n%.300s", piece, err, output)
		}
	}
}

func TestACappedProcessStartsAgainWithOneArena(t *testing.T) {
	if _, set := os.LookupEnv("MALLOC_ARENA_MAX"); set || testing.Short() {
		t.Skip("the race detector needs more addresses, and a user's own setting is kept")
	}
	cmd := commandAfter(t, "ulimit -v 4000000", "trace", "1e9", "--budget", "none", "--format", "csv")
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer cmd.Wait()
	defer stdout.Close()
	header, _ := bufio.NewReader(stdout).ReadString('\n')
	environment, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", cmd.Process.Pid))
	if !strings.HasPrefix(header, "collision,") || !strings.Contains(string(environment), "MALLOC_ARENA_MAX=1") {
		t.Errorf("header %q, %v", header, err)
	}
}
