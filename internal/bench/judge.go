package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
)

// judgeJobs time a whole judging, compiler included.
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
		{seconds: 30, ours: built("judge collide steps.c --up-to 1e7",
			process{args: []string{"judge", "collide", solution("collide.coefficients.c"), "--up-to", "1e7"}, exit: 1}, (*lab).buildGalperin)},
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
		return l.buildGalperin()
	})
}

func oneByOne(source string, times int) contender {
	single := built("judge", process{args: []string{"judge", "dice", source}}, (*lab).buildGalperin)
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
	run := process{args: []string{"judge", problem, source, "--format", "json"}, exit: exit}
	j := job{ours: built("judge "+problem+" "+name, run, (*lab).buildGalperin), seconds: seconds}
	if name == "right.c" { // the reports differ in their times
		unconfined := built("--unconfined", process{args: append(run.args, "--unconfined")}, (*lab).buildGalperin)
		j.peers = []peer{
			{contender: unconfined, target: 1 / 1.1, yardstick: true},
			{contender: built("the release", run, (*lab).buildRelease), target: 1 / 1.1, yardstick: true},
		}
	}
	return j
}
