package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// figureJobs are the figures of π and of one system, and the animation.
func figureJobs() []job {
	jobs := []job{picture("plot digits -o figure.png", 2, 2), picture("plot digits 1000 -o figure.png", 2, 2)}
	jobs[0].estimate, jobs[1].estimate = 1, 1
	for _, kind := range []string{"phase", "positions", "wedge", "restitution", "velocities", "portrait"} {
		for _, n := range []string{"100", "1e6", "1e50"} {
			jobs = append(jobs, picture(fmt.Sprintf("plot %s %s -o figure.png", kind, n), 2, 2))
		}
	}
	for _, figure := range []string{"count 1..100", "count 1e50 --light-v 1..1e60 --points 1000 --log", "velocities 3 10 1e50", "digits 1000 --base pi --modes closed"} {
		jobs = append(jobs, picture("plot "+figure+" -o figure.png", 2, 2))
	}
	// The most collisions that are all drawn, in the longest format.
	jobs = append(jobs, picture("plot positions 1273 -o figure.eps", 2, 2))
	for _, figure := range []string{"setup 10", "phase 318", "positions 10 --restitution 0.6", "wedge 31"} {
		for _, file := range []string{"figure.pdf", "figure.svg"} {
			jobs = append(jobs, picture(fmt.Sprintf("plot %s --preset paper -o %s", figure, file), 2, 0.3))
		}
	}
	for _, n := range []string{"1", "100", "1e6"} {
		jobs = append(jobs, picture("animate "+n+" -o blocks.gif", 10, 8))
	}
	return jobs
}

// picture is a command whose last word is a file, which fails if that is too large.
func picture(line string, seconds, megabytes float64) job {
	ours := galperin(line)
	return job{seconds: seconds, ours: contender{line, func(l *lab) (result, error) {
		r, err := ours.run(l)
		if err != nil {
			return r, err
		}
		file, err := os.Stat(filepath.Join(l.dir, line[strings.LastIndex(line, " ")+1:]))
		if err == nil && float64(file.Size()) > megabytes*1e6 {
			err = fmt.Errorf("the file has %d bytes, which is over %g MB", file.Size(), megabytes)
		}
		return r, err
	}}}
}
