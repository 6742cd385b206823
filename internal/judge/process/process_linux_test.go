package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// generous limits are passed only on purpose, even on a loaded machine.
var generous = Limits{Time: 30 * time.Second, Memory: 128 << 20, Output: 1 << 20}

// The test binary is also the unruly program. Every action has a bound.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "do" {
		os.Exit(m.Run())
	}
	switch rest := os.Args[3:]; os.Args[2] {
	case "eat":
		mib, _ := strconv.Atoi(rest[0])
		memory, _ := syscall.Mmap(-1, 0, 64<<30, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE|syscall.MAP_NORESERVE)
		for i := 0; i < mib<<20; i += 4096 {
			memory[i] = 1
		}
	case "detach": // a child in a session of its own, which keeps the pipes open
		child := exec.Command(rest[0], rest[1:]...)
		child.Stdout, child.Stderr, child.SysProcAttr = os.Stdout, os.Stderr, &syscall.SysProcAttr{Setsid: true}
		child.Start()
		fmt.Println(child.Process.Pid)
		if os.Getenv("WAIT") != "" {
			child.Wait()
		}
	}
	syscall.Exit(0)
}

func shell(script string) Command { return Command{Args: []string{"sh", "-c", script, os.Args[0]}} }

func run(t *testing.T, c Command, limits Limits) Result {
	t.Helper()
	s := Supervise()
	defer s.Close()
	r, err := s.Run(t.Context(), c, limits)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// checkGone checks that the processes whose ids were printed exist no more.
func checkGone(t *testing.T, printed string, want int) {
	t.Helper()
	pids := strings.Fields(printed)
	if len(pids) != want {
		t.Errorf("printed %q, want %d ids", printed, want)
	}
	for _, pid := range pids {
		if _, err := os.Stat("/proc/" + pid); err == nil {
			t.Errorf("process %s is left", pid)
		}
	}
}

const children = `sleep 20 & echo $!; (sleep 20 & echo $!); "$0" do detach sleep 20; `

func TestNothingOutlivesAProgramThatEnds(t *testing.T) {
	r := run(t, shell(children), generous)
	if r.Exceeded != nil || r.Crash != "" || r.Time > 15*time.Second {
		t.Errorf("%+v", r)
	}
	checkGone(t, r.Stdout, 3)
}

func TestNothingOutlivesAnInterrupt(t *testing.T) {
	ready := t.TempDir() + "/ready"
	syscall.Mkfifo(ready, 0o600)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		os.ReadFile(ready)
		cancel()
	}()
	c := shell(children + `WAIT=1 "$0" do detach sh -c 'trap "" TERM INT; echo $$ >"$READY"; exec sleep 20' | cat`)
	c.Env = append(os.Environ(), "READY="+ready)
	s := Supervise()
	r, err := s.Run(ctx, c, generous)
	s.Close()
	if !errors.Is(err, context.Canceled) || r.Time > 15*time.Second {
		t.Errorf("%v, %+v", err, r)
	}
	checkGone(t, r.Stdout, max(3, len(strings.Fields(r.Stdout))))
	if left := new(finder).families(); len(left) > 0 {
		t.Errorf("left: %v", left)
	}
}

func TestLimits(t *testing.T) {
	brief := generous
	brief.Time = 100 * time.Millisecond
	for _, test := range []struct {
		script string
		limits Limits
		want   error
	}{
		{`exec sleep 20`, brief, ErrTime},
		{`exec >&- 2>&-; kill -STOP $$`, brief, ErrTime},
		{`head -c 1048576 /dev/zero`, generous, nil},
		{`head -c 1048577 /dev/zero`, generous, ErrOutput},
		{`head -c 50000000 /dev/zero >&2`, generous, nil},
		{`exec "$0" do eat 1`, generous, nil}, // it reserves 64 GiB
		{`exec "$0" do eat 1024`, generous, ErrMemory},
		{`WAIT=1 "$0" do detach "$0" do eat 1024`, generous, ErrMemory},
		{`for i in $(seq 700); do sleep 20 & done; wait`, generous, ErrMemory},
	} {
		r := run(t, shell(test.script), test.limits)
		if r.Exceeded != test.want || len(r.Stdout) > 1<<20+1 || len(r.Stderr) > keptStderr+8 {
			t.Errorf("%s: got %v, want %v", test.script, r.Exceeded, test.want)
		}
		if r.Memory > 900<<20 {
			t.Errorf("%s: stopped only at %d MiB", test.script, r.Memory>>20)
		}
	}
}

func TestCrash(t *testing.T) {
	for script, want := range map[string]string{"exit 7": "exit status 7", "kill -SEGV $$": "signal: segmentation fault"} {
		if r := run(t, shell("echo why >&2; "+script), generous); r.Crash != want || r.Stderr != "why\n" {
			t.Errorf("%s: %+v", script, r)
		}
	}
}

func TestBothEndsOfStderrAreKept(t *testing.T) {
	r := run(t, shell("seq 100000 >&2"), generous)
	if !strings.HasPrefix(r.Stderr, "1\n2\n") || !strings.Contains(r.Stderr, "…") || !strings.HasSuffix(r.Stderr, "\n99999\n100000\n") {
		t.Errorf("kept %.20q of %d bytes", r.Stderr, len(r.Stderr))
	}
}

// When its time is up, a run that holds much memory gets one step to show that
// it is still growing.
func TestTimeWaitsOnlyForGrowth(t *testing.T) {
	for held, waits := range map[int64]bool{1 << 20: false, 64 << 20: true} {
		var run tree
		run.peak.Store(held)
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			enforceTime(&run, generous, nil, func(error) {})
			if waited := time.Since(began) > generous.Time; waited != waits {
				t.Errorf("holding %d bytes, it was stopped after %v", held, time.Since(began))
			}
		})
	}
}

func TestRunsSideBySideLeaveEachOtherAlone(t *testing.T) {
	s := Supervise()
	defer s.Close()
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			for range 10 {
				r, err := s.Run(t.Context(), shell(`(sleep 0.03 && echo done &) | cat`), generous)
				if err != nil || r.Stdout != "done\n" || r.Crash != "" {
					t.Errorf("%v, %+v", err, r)
				}
			}
		})
	}
	runs.Wait()
}

// This test comes last, since it raises this process's own peak for good.
func TestMemoryIsTheChildsOwn(t *testing.T) {
	if r := run(t, shell(`exec "$0" do eat 80`), generous); r.MemoryBound < 80<<20 || r.Memory > 128<<20 {
		t.Errorf("80 MiB was measured as %d to %d MiB", r.Memory>>20, r.MemoryBound>>20)
	}

	ballast := strings.Repeat("x", 64<<20)
	tight := generous
	tight.Memory = int64(len(ballast) / 4)
	c := shell("exit 0")
	if r := run(t, c, tight); r.Exceeded != nil {
		t.Errorf("a shell was charged its parent's memory: %+v", r)
	}
	c.Trace = true
	s := Supervise()
	defer s.Close()
	r, err := s.Run(t.Context(), c, tight)
	if errors.Is(err, syscall.EPERM) {
		t.Skip("tracing is forbidden here")
	}
	if err != nil || r.Memory == 0 || r.MemoryBound != r.Memory || r.Exceeded != nil || r.Crash != "" {
		t.Errorf("a traced shell: %v, %+v", err, r)
	}
}
