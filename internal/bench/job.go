package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

// A job is one thing that galperin does, and what it is measured against.
type job struct {
	name    string // defaults to the name of ours
	ours    contender
	peers   []peer
	seconds float64 // the most time that it should take, if not 0
	mib     float64 // the most memory, likewise
	long    bool    // takes minutes
	// estimate is for a command that fits its work to the budget, and so cannot be
	// asked what it will cost.
	estimate float64
	// ending is what the output must end with, before its last newline.
	ending string
}

// A peer is another way to do a job.
type peer struct {
	contender
	target float64 // the least that its time over ours should be, if not 0
	// memoryTimes is the most that our memory over the peer's should be, if not 0.
	memoryTimes float64
	// yardstick marks other work, shown for scale: its answer is not compared.
	yardstick bool
}

// level is the target of being no slower, within the noise.
const level = 0.95

// A contender is a program that can be timed.
type contender struct {
	name string
	run  func(*lab) (result, error)
}

// A result is one run of a contender.
type result struct {
	seconds float64
	mib     float64 // peak memory, or 0 where that is not known
	answer  string  // a digest of stdout
	ending  string  // its last few bytes
	// estimate asks the program how many seconds it expects to take, and gives 0
	// if it does not say. It may be nil.
	estimate func() float64
}

func (j job) title() string { return cmp.Or(j.name, j.ours.name) }

// The contenders take turns, so that a busy moment falls on all of them. Each
// runs up to this many times, or until it has used this many seconds. In a long
// job each runs three times, so that no single run is set against the best of several.
// If ours takes over a minute, each runs once.
const rounds, secondsEach, longRounds, onceAbove = 7, 4.0, 3, 60

// race returns the quickest run of each contender, with its highest memory.
func race(l *lab, contenders []contender, long bool) ([]result, []error) {
	best, errs := make([]result, len(contenders)), make([]error, len(contenders))
	spent := make([]float64, len(contenders))
	for round := range rounds {
		for i, c := range contenders {
			if errs[0] != nil || errs[i] != nil || long && round >= longRounds || !long && spent[i] > secondsEach {
				continue
			}
			var r result
			start := time.Now()
			r, errs[i] = c.run(l)
			spent[i] += time.Since(start).Seconds()
			if round > 0 {
				r.seconds, r.mib = min(r.seconds, best[i].seconds), max(r.mib, best[i].mib)
			}
			best[i] = r
		}
		if spent[0] > onceAbove {
			break
		}
	}
	return best, errs
}

// report measures the job and writes a row for each peer that could be run.
func (j job) report(w io.Writer, l *lab) error {
	contenders := []contender{j.ours}
	for _, p := range j.peers {
		contenders = append(contenders, p.contender)
	}
	results, errs := race(l, contenders, j.long)
	if errs[0] != nil {
		return errs[0]
	}
	ours := results[0]
	if !strings.HasSuffix(strings.TrimSuffix(ours.ending, "\n"), j.ending) {
		return fmt.Errorf("the output ends in %q, and not in %q", ours.ending, j.ending)
	}
	left := fmt.Sprintf("`%s` | %s | %s | %s", j.title(), duration(ours.seconds), memory(ours.mib), j.estimateRatio(ours))
	targets := j.targets(ours)

	shown := false
	for i, p := range j.peers {
		theirs := results[i+1]
		if errs[i+1] == nil && !p.yardstick && theirs.answer != ours.answer {
			errs[i+1] = fmt.Errorf("%s gives a different answer", p.name)
		}
		if errs[i+1] != nil {
			continue
		}
		fmt.Fprintf(w, "| %s | %s | %s | %s | %s× | %s |\n", left, p.name, duration(theirs.seconds), memory(theirs.mib),
			figure(theirs.seconds/ours.seconds), strings.Join(append(targets, p.targets(ours, theirs)...), "; "))
		left, targets, shown = " | | |", nil, true
	}
	if !shown {
		fmt.Fprintf(w, "| %s | | | | | %s |\n", left, strings.Join(targets, "; "))
	}
	return errors.Join(errs...)
}

// estimateRatio is the job's estimate over its time. It is bold if they are more
// than 3 times apart, unless both are so short that starting the process matters.
func (j job) estimateRatio(ours result) string {
	estimate := j.estimate
	if estimate == 0 && ours.estimate != nil {
		estimate = ours.estimate()
	}
	const short = 0.03
	switch ratio := estimate / ours.seconds; {
	case estimate == 0:
		return ""
	case max(ratio, 1/ratio) > 3 && max(estimate, ours.seconds) > short:
		return "**" + figure(ratio) + "**"
	default:
		return figure(ratio)
	}
}

func (j job) targets(ours result) (targets []string) {
	if j.seconds > 0 {
		targets = append(targets, verdict("within "+duration(j.seconds), ours.seconds <= j.seconds))
	}
	if j.mib > 0 {
		targets = append(targets, verdict("within "+memory(j.mib), ours.mib <= j.mib))
	}
	return targets
}

func (p peer) targets(ours, theirs result) (targets []string) {
	switch target, met := p.target, theirs.seconds/ours.seconds >= p.target; {
	case target >= 1:
		targets = append(targets, verdict(fmt.Sprintf("at least %.3g times as fast", target), met))
	case target > 0:
		targets = append(targets, verdict(fmt.Sprintf("at most %.3g times as long", 1/target), met))
	}
	if p.memoryTimes > 0 {
		targets = append(targets, verdict(fmt.Sprintf("within %g× its memory", p.memoryTimes), ours.mib <= p.memoryTimes*theirs.mib))
	}
	return targets
}

func verdict(target string, met bool) string {
	if met {
		return target + ": met"
	}
	return target + ": **missed**"
}

func memory(mib float64) string {
	if mib == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f MiB", mib)
}

func duration(seconds float64) string {
	if seconds < 1 {
		return figure(seconds*1000) + " ms"
	}
	return figure(seconds) + " s"
}

func figure(x float64) string {
	if x >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}
