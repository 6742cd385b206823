package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A lab builds and runs contenders, in a folder of its own.
type lab struct {
	dir     string
	pythons []string
	built   map[string]string // the program made from each source
}

// peerFile returns the path of a file in the peers folder.
func peerFile(name string) string {
	path, _ := filepath.Abs(filepath.Join("internal", "bench", "peers", name))
	return path
}

// build returns the program made from source, and runs the compiler only once.
func (l *lab) build(source string, libraries []string, compiler ...string) (string, error) {
	if program, ok := l.built[source]; ok {
		return program, nil
	}
	program := filepath.Join(l.dir, fmt.Sprintf("program%d.exe", len(l.built)))
	if out, err := exec.Command(compiler[0], slices.Concat(compiler[1:], []string{"-o", program, source}, libraries)...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build %s (run this from the module's root): %v\n%s", source, err, out)
	}
	l.built[source] = program
	return program, nil
}

func (l *lab) buildGalperin() (string, error) { return l.build("./cmd/galperin", nil, "go", "build") }

// releaseCommit is the last release.
const releaseCommit = "3161fd9"

// buildRelease builds galperin as it was released, from git.
func (l *lab) buildRelease() (string, error) {
	const pkg = "example.com/galperin/cmd/galperin"
	tree := filepath.Join(l.dir, "release")
	if _, ok := l.built[pkg]; !ok {
		for _, args := range [][]string{{"clone", "--no-checkout", ".", tree}, {"-C", tree, "checkout", releaseCommit}} {
			if err := exec.Command("git", args...).Run(); err != nil {
				return "", fmt.Errorf("the release is built from a git clone that has commit %s: %w", releaseCommit, err)
			}
		}
	}
	return l.build(pkg, nil, "go", "build", "-C", tree)
}

// A cSource is a file of the peers folder.
type cSource struct{ file, libraries, needs string }

// build compiles it with nothing fused.
func (c cSource) build(l *lab) (string, error) {
	program, err := l.build(peerFile(c.file), strings.Fields(c.libraries), "cc", "-O3", "-ffp-contract=off")
	if err != nil {
		return "", fmt.Errorf("this peer needs %s: %w", c.needs, err)
	}
	return program, nil
}

// python returns an interpreter that has the modules.
func (l *lab) python(modules []string) (string, error) {
	for _, python := range l.pythons {
		if exec.Command(python, "-c", "import "+strings.Join(modules, ", ")).Run() == nil {
			return python, nil
		}
	}
	return "", fmt.Errorf("a peer is missing: install Debian's python3-%s, and name its interpreter with -python", strings.Join(modules, " and python3-"))
}

// A process is one run of a program, in the lab's folder.
type process struct {
	args      []string
	env       []string // added to the environment
	stdin     []byte
	exit      int  // the exit code expected
	selfTimed bool // the last word on stderr is the seconds that its work took
	budgeted  bool // it is galperin, and so may take --budget
}

// time runs the program. Its output is digested from a file, since a child's
// peak memory is reported as no less than this process's own.
func (l *lab) time(program string, p process) (result, error) {
	cmd := exec.Command(program, p.args...)
	digest, stderr := sha256.New(), new(bytes.Buffer)
	cmd.Dir, cmd.Env, cmd.Stderr = l.dir, append(os.Environ(), p.env...), stderr
	if p.stdin != nil {
		cmd.Stdin = bytes.NewReader(p.stdin)
	}
	out, err := os.Create(filepath.Join(l.dir, "stdout"))
	if err != nil {
		return result{}, err
	}
	defer out.Close()
	cmd.Stdout = out

	start := time.Now()
	err = cmd.Run()
	seconds := time.Since(start).Seconds()
	if cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != p.exit {
		return result{}, fmt.Errorf("%s: expected exit code %d: %v\n%s", strings.Join(p.args, " "), p.exit, err, stderr)
	}
	if p.selfTimed {
		words := strings.Fields("? " + stderr.String())
		if seconds, err = strconv.ParseFloat(words[len(words)-1], 64); err != nil {
			return result{}, fmt.Errorf("%s did not report its time: %s", p.args[0], stderr)
		}
	}
	size, err := io.Copy(digest, io.NewSectionReader(out, 0, 1<<62))
	ending, _ := io.ReadAll(io.NewSectionReader(out, max(size-64, 0), 64)) // it has just been read
	r := result{seconds: seconds, mib: peakMiB(cmd.ProcessState), answer: string(digest.Sum(nil)), ending: string(ending)}
	if p.budgeted {
		r.estimate = func() float64 { return l.estimate(program, p) }
	}
	return r, err
}

// estimate gives galperin a budget that nothing fits, and reads the refusal. A trace
// estimates its rows only after its count, so it is asked again with enough for that.
func (l *lab) estimate(program string, p process) float64 {
	refusedAt := func(budget float64) float64 {
		cmd, refusal := exec.Command(program, append(slices.Clone(p.args), fmt.Sprintf("--budget=%.9f", budget))...), new(strings.Builder)
		cmd.Dir, cmd.Stdin, cmd.Stderr = l.dir, bytes.NewReader(p.stdin), refusal
		_ = cmd.Run() // it is meant to fail
		return parseEstimate(refusal.String())
	}
	seconds := refusedAt(1e-9)
	if p.args[0] == "trace" {
		return max(seconds, refusedAt(1.1*seconds))
	}
	return seconds
}

// parseEstimate returns the seconds that a refusal names, or 0.
func parseEstimate(refusal string) float64 {
	var amount float64
	var unit string
	_, text, _ := strings.Cut(refusal, "would take about ")
	_, _ = fmt.Sscan(text, &amount, &unit)
	return amount * map[string]float64{"µs": 1e-6, "ms": 1e-3, "s": 1, "minutes": 60, "hours": 3600}[strings.TrimRight(unit, ",;")]
}
