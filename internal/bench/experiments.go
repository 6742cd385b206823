package main

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"example.com/galperin/collide"
	"example.com/galperin/internal/settings"
)

// experimentJobs are the starts and restitutions other than the textbook's.
func experimentJobs() (jobs []job) {
	for _, setup := range []string{"--light-v 1e1000", "--restitution 1-1e-1000"} {
		line := "count --ratio 1e2000 " + setup
		jobs = append(jobs,
			job{ours: galperin(line), seconds: 0.05},
			job{ours: galperin(line + " --mode leap"), seconds: 1, peers: []peer{{contender: galperin(line)}}})
	}
	v := strings.TrimSpace(string(randomDigits(100_000)))
	moving, inArb := "count 1e100000 --light-v "+v, arb("Arb", nil, "direct", "100000", v)
	const lossy = "count 1e100000 --restitution 1-1e-100000"
	return append(jobs,
		job{ours: galperin("count 1e50 --light-v 1..1000"), peers: []peer{{contender: singleCounts, target: 1, yardstick: true}}},
		job{name: "count 1e100000 --light-v V # as many random digits", ours: galperin(moving), peers: []peer{{contender: inArb, target: 1}}},
		job{name: "count 1e100000 --light-v V # AVX2", ours: onAVX2(moving), peers: []peer{{contender: inArb, target: 1}}},
		job{ours: galperin(lossy + " --mode leap"), peers: []peer{{contender: galperin(lossy)}}},
		job{ours: onAVX2("trace 1e100000 --light-v 1e100000 --restitution 1-1e-100000 --from last"), seconds: 2},
		job{ours: galperin("trace 1e50 --light-v 1e50 --restitution 1-1e-50 --from last"), seconds: 0.05},
		job{name: "trace 1e50 --restitution 0.5 --from last # a collapse", ours: galperin("trace 1e50 --restitution 0.5 --from last"), seconds: 0.05},
	)
}

// singleCounts reads and counts each value of a range by itself, with no process to start.
var singleCounts = contender{"1,000 single counts, without their start-up", func(*lab) (result, error) {
	start := time.Now()
	for v := 1; v <= 1000; v++ {
		s, err := settings.Texts{settings.N: "1e50", collide.SettingLightV: strconv.Itoa(v)}.System()
		if err != nil {
			return result{}, err
		}
		if err := collide.WriteCount(context.Background(), io.Discard, s, nil); err != nil {
			return result{}, fmt.Errorf("--light-v %d: %w", v, err)
		}
	}
	return result{seconds: time.Since(start).Seconds()}, nil
}}
