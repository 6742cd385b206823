package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// judgeJobs time a whole judging, compiler included, beside its floor: starting
// the program as often, as many at a time, on the smallest input.
func judgeJobs() []job {
	solution := func(name string) string { return peerFile(filepath.Join("..", "..", "judge", "testdata", name)) }
	return []job{
		judging("collide", "right.c", solution("collide.c"), 0, 2),
		judging("dice", "right.c", solution("dice.c"), 0, 2),
		judging("flip", "right.c", solution("flip.c"), 0, 2),
		judging("collide", "right.py", peerFile("collide_right.py"), 0, 15),
		judging("flip", "right.py", solution("flip.py"), 0, 15),
		judging("dice", "wrong.c", peerFile("dice_wrong.c"), 1, 5),
		{name: "judge dice, 30 right.c", ours: class(solution("dice.c"), 30, 0), mib: classMiB,
			peers: []peer{{contender: oneByOne(solution("dice.c"), 30), target: 1, yardstick: true}}},
		{name: "judge dice, 300 right.c", ours: class(solution("dice.c"), 300, 0), mib: classMiB, long: true},
		{name: "judge dice, 10,001 sources refused", ours: class(solution("dice.c"), 10_001, 2), seconds: 1},
		{name: "judge collide steps.c --up-to 1e7", seconds: 30, ours: goProgram("judge", "./cmd/galperin",
			process{args: []string{"judge", "collide", solution("collide.coefficients.c"), "--up-to", "1e7"}, exit: 1})},
	}
}

// classMiB is the memory for a class of any size.
const classMiB = 48

// class judges a folder with so many copies of a solution of dice.
func class(source string, copies, exit int) contender {
	folder := fmt.Sprint("class-", copies)
	return built("judge", process{args: []string{"judge", "dice", folder}, exit: exit}, func(l *lab) (string, error) {
		text, err := os.ReadFile(source)
		err = cmp.Or(err, os.Mkdir(filepath.Join(l.dir, folder), 0o700))
		for i := 0; i < copies && err == nil; i++ {
			err = os.WriteFile(filepath.Join(l.dir, folder, fmt.Sprintf("dice-%06d.c", i)), text, 0o600)
		}
		if err != nil {
			return "", err
		}
		return l.buildGo("./cmd/galperin")
	})
}

func oneByOne(source string, times int) contender {
	single := goProgram("judge", "./cmd/galperin", process{args: []string{"judge", "dice", source}})
	return contender{"as many single commands", func(l *lab) (all result, err error) {
		for i := 0; i < times && err == nil; i++ {
			var r result
			r, err = single.run(l)
			all.seconds, all.mib = all.seconds+r.seconds, max(all.mib, r.mib)
		}
		return all, err
	}}
}

func judging(problem, name, source string, exit int, seconds float64) job {
	args := []string{"judge", problem, source, "--format", "json"}
	smallest := map[string]string{"collide": "1\n", "dice": "1 1 0 0 1\n0\n1\n", "flip": strings.Repeat(strings.Repeat("0 ", 19)+"\n", 19) + "0\n"}

	var command []string
	var verdict struct{ Runs int }
	start := func(l *lab) (_ result, err error) {
		if command == nil {
			galperin, _ := l.buildGo("./cmd/galperin")            // it has just been timed
			report, _ := exec.Command(galperin, args...).Output() // a wrong solution exits 1
			if err := json.Unmarshal(report, &verdict); err != nil {
				return result{}, err
			}
			if command, err = l.solution(source); err != nil {
				return result{}, err
			}
		}
		return startOften(command, smallest[problem], verdict.Runs)
	}
	run := process{args: args, exit: exit}
	peers := []peer{{contender: contender{"merely starting it as often", start}, yardstick: true}}
	if name == "right.c" { // the reports differ in their times
		unconfined := goProgram("--unconfined", "./cmd/galperin", process{args: append(args, "--unconfined")})
		peers = append(peers, peer{contender: unconfined, target: 1 / 1.1, yardstick: true},
			peer{contender: built("the release", run, (*lab).buildRelease), target: 1 / 1.1, yardstick: true})
	}
	return job{name: fmt.Sprintf("judge %s %s", problem, name), ours: goProgram("judge", "./cmd/galperin", run), peers: peers, seconds: seconds}
}

// solution returns the command that runs a C or Python source. A version
// manager's wrapper around Python is left out, as the judge leaves it out.
func (l *lab) solution(source string) ([]string, error) {
	if filepath.Ext(source) == ".py" {
		python, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
		return []string{string(python), source}, err
	}
	program, err := l.build(source, nil, "cc", "-O2", "-Wl,--no-as-needed", "-lm")
	return []string{program}, err
}

func startOften(command []string, input string, times int) (result, error) {
	var runs errgroup.Group
	runs.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	began := time.Now()
	for range times {
		runs.Go(func() error {
			cmd := exec.Command(command[0], command[1:]...)
			cmd.Stdin = strings.NewReader(input)
			return cmd.Run()
		})
	}
	err := runs.Wait()
	return result{seconds: time.Since(began).Seconds()}, err
}
