package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A job is one thing that galperin does, and what it is measured against.
type job struct {
	name    string // defaults to the name of ours
	ours    contender
	peers   []peer
	seconds float64 // the most time that it should take, if not 0
	mib     float64 // the most memory, likewise
	long    bool    // takes minutes
}

// A peer is another way to do a job.
type peer struct {
	contender
	reach float64 // the least that its time over ours should be, if not 0
	// yardstick marks other work, shown for scale: its answer is not compared.
	yardstick bool
}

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
}

func (j job) title() string { return cmp.Or(j.name, j.ours.name) }

// The contenders take turns, so that a busy moment falls on all of them. Each
// runs up to this many times, or until it has used this many seconds. In a long
// job each runs three times, so that no single run is set against the best of several.
const rounds, patience, longRounds = 7, 4.0, 3

// race returns the quickest run of each contender, with its highest memory.
func race(l *lab, contenders []contender, long bool) ([]result, []error) {
	best, errs := make([]result, len(contenders)), make([]error, len(contenders))
	spent := make([]float64, len(contenders))
	for round := range rounds {
		for i, c := range contenders {
			if errs[0] != nil || errs[i] != nil || long && round >= longRounds || !long && spent[i] > patience {
				continue
			}
			var r result
			r, errs[i] = c.run(l)
			spent[i] += r.seconds
			if round > 0 {
				r.seconds, r.mib = min(r.seconds, best[i].seconds), max(r.mib, best[i].mib)
			}
			best[i] = r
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
	left := fmt.Sprintf("`%s` | %s | %.0f MiB", j.title(), duration(ours.seconds), ours.mib)
	var goals []string
	if j.seconds > 0 {
		goals = append(goals, goal(duration(j.seconds), ours.seconds <= j.seconds))
	}
	if j.mib > 0 {
		goals = append(goals, goal(fmt.Sprintf("%g MiB", j.mib), ours.mib <= j.mib))
	}

	shown := false
	for i, p := range j.peers {
		theirs := results[i+1]
		if errs[i+1] == nil && !p.yardstick && theirs.answer != ours.answer {
			errs[i+1] = fmt.Errorf("%s gives a different answer", p.name)
		}
		if errs[i+1] != nil {
			continue
		}
		ratio := theirs.seconds / ours.seconds
		if p.reach > 0 {
			goals = append(goals, goal(fmt.Sprintf("%.3g×", p.reach), ratio >= p.reach))
		}
		fmt.Fprintf(w, "| %s | %s | %s | %s× | %s |\n", left, p.name, duration(theirs.seconds), figure(ratio), strings.Join(goals, ", "))
		left, goals, shown = " | |", nil, true
	}
	if !shown {
		fmt.Fprintf(w, "| %s | | | | %s |\n", left, strings.Join(goals, ", "))
	}
	return errors.Join(errs...)
}

func goal(text string, met bool) string {
	if met {
		return text + " met"
	}
	return text + " **missed**"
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
