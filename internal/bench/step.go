package main

import (
	"fmt"
	"slices"
	"strings"
)

// stepJobs are the rounded modes. Their targets are for AVX2.
func stepJobs() []job { return slices.Concat(hardwareJobs(), softwareJobs(), formatJobs()) }

// hardwareJobs are float64 and float32, beside the scalar loop and the release.
func hardwareJobs() []job {
	const (
		run     = "count 1e8 --mode float64"
		sweep64 = "sweep 2088001..2092000 --mode float64 --format csv"
		sweep32 = "sweep 20001..40000 --mode float32 --format csv"
		typed   = "sweep 200001..204000 --mode float64 --recurrence s=a-b;b+=exact(2/(1+R))*s;a=b-s --format csv"
	)
	loop := func(args ...string) contender { return once(cProgram("the scalar loop in C", "steps.c", args...)) }
	loop64 := loop("float64", "2088001", "2092000")
	jobs := []job{
		{ours: galperin(run), peers: []peer{
			{contender: cProgram("the scalar loop in C", "steps.c", "float64", "100000000"), target: level},
			{contender: release(run), target: level},
		}},
		{ours: galperin(sweep64), peers: []peer{{contender: loop64, target: 20}, {contender: release(sweep64), target: level}}},
		{ours: onAVX2(sweep64), peers: []peer{{contender: loop64}, {contender: releaseWithout(sweep64, "avx512f"), target: level}}},
		{ours: galperinWithout(sweep64, "avx2", "plain Go"), peers: []peer{{contender: loop64}}},
		{ours: onAVX2(sweep32), peers: []peer{
			{contender: loop("float32", "20001", "40000")},
			{contender: releaseWithout(sweep32, "avx512f"), target: level},
		}},
		{ours: onAVX2(typed), peers: []peer{{contender: loop("difference", "200001", "204000"), target: 4}}},
	}
	for _, recurrence := range []string{"quotient", "reflection"} {
		for _, mode := range []string{"float64", "float32"} {
			line := fmt.Sprintf("sweep 100001..108000 --mode %s --recurrence %s --format csv", mode, recurrence)
			jobs = append(jobs, job{ours: onAVX2(line), peers: []peer{{contender: releaseWithout(line, "avx512f"), target: level}}})
		}
	}
	return jobs
}

// softwareJobs are the other arithmetics, beside the same loop on MPFR.
func softwareJobs() (jobs []job) {
	for _, run := range []struct {
		bits   string
		target float64
	}{{"53", 1.5}, {"113", 1.5}, {"256", 1}, {"1024", 1}} {
		jobs = append(jobs, job{
			ours:  onAVX2("count 2e6 --mode bigfloat --bits " + run.bits),
			peers: []peer{{contender: mpfr(run.bits, "nearest", "2000000"), target: run.target}},
		})
	}
	for _, rounding := range []string{"zero", "up", "down"} {
		jobs = append(jobs, job{
			ours:  onAVX2("sweep 20001..24000 --mode float64 --rounding " + rounding + " --format csv"),
			peers: []peer{{contender: once(mpfr("53", rounding, "20001", "24000")), target: 60}},
		})
	}
	const sweep = "sweep 20001..24000 --mode bigfloat --bits 20 --format csv"
	nearest, up := once(mpfr("20", "nearest", "20001", "24000")), once(mpfr("20", "up", "20001", "24000"))
	return append(jobs,
		job{ours: onAVX2(sweep), peers: []peer{{contender: nearest, target: 100}}},
		job{ours: onAVX2(sweep + " --rounding up"), peers: []peer{{contender: up, target: 30}}},
		job{ours: onAVX2(sweep + " --rounding stochastic"), peers: []peer{{contender: up, target: 30, yardstick: true}}},
	)
}

// formatJobs set the other formats beside float16, and steps with casts beside the same without.
func formatJobs() (jobs []job) {
	const sweep = "sweep 1..8000 --format csv --mode "
	for _, mode := range []string{"e4m3fn", "tf32"} {
		jobs = append(jobs, job{ours: onAVX2(sweep + mode), peers: []peer{{contender: onAVX2(sweep + "float16"), target: level, yardstick: true}}})
	}
	const coefficients = "p=exact((1-R)/(1+R));q=exact(2*R/(1+R));r=exact(2/(1+R));"
	for _, mixed := range []struct{ flags, step string }{
		{"--mode float64", "s=a-b;b+=float32(float32(exact(2/(1+R)))*float32(s));a=b-s"},
		{"--mode float64", coefficients + "a,b=float32(p*a+q*b),float32(r*a-p*b)"},
		{"--mode float32 --rounding up", "s=a-b;b+=tf32(exact(2/(1+R))*s);a=b-s"},
	} {
		line := "sweep 20001..24000 --format csv " + mixed.flags + " --recurrence "
		without := strings.NewReplacer("float32", "", "tf32", "").Replace(mixed.step)
		jobs = append(jobs, job{ours: onAVX2(line + mixed.step), peers: []peer{{contender: onAVX2(line + without), target: 0.5, yardstick: true}}})
	}
	return jobs
}

func mpfr(bits, rounding string, ns ...string) contender {
	source := cSource{"mpfr_steps.c", "-lmpfr -lgmp", "Debian's libmpfr-dev"}
	return built("MPFR, rounding "+rounding, process{args: append([]string{bits, rounding}, ns...)}, source.build)
}

// once runs a slow contender a single time, however many jobs it is a peer of.
func once(c contender) contender {
	var r result
	var err error
	ran := false
	return contender{c.name, func(l *lab) (result, error) {
		if !ran {
			r, err = c.run(l)
			ran = true
		}
		return r, err
	}}
}
