// Bench times galperin beside its peers in one run, checks that they give the
// same answers, and prints the ratios as a Markdown table. From the module's root:
//
//	go run ./internal/bench [-run REGEXP] [-long] [-python PATH,PATH]
//
// Galperin and the C peers are timed as whole processes. A Python peer times
// its own work, without start-up or imports. The release is built from git. A
// job's estimate is the one that its budget is held to. It exits 1 if answers differ, a
// program fails, or a peer is missing, and names the package to install.
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// groups lists the jobs, a file for each subject.
var groups = []func() []job{
	exactJobs,
	experimentJobs,
	arithmeticJobs,
	figureJobs,
	stepJobs,
	judgeJobs,
	precisionJobs,
	simulateJobs,
	explorerJobs,
}

func main() {
	pattern := flag.String("run", "", "run only the jobs whose name matches this `regexp`")
	long := flag.Bool("long", false, "include the jobs that take minutes")
	pythons := flag.String("python", "python3,/usr/bin/python3", "interpreters to try for each Python peer, separated by commas")
	flag.Parse()
	if err := run(*pattern, *long, strings.Split(*pythons, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(pattern string, long bool, pythons []string) error {
	chosen, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	var jobs []job
	for _, group := range groups {
		jobs = append(jobs, group()...)
	}
	jobs = slices.DeleteFunc(jobs, func(j job) bool { return !chosen.MatchString(j.title()) || j.long && !long })
	if len(jobs) == 0 {
		return fmt.Errorf("no job matches %q", pattern)
	}

	dir, err := os.MkdirTemp("", "galperin-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	l := &lab{dir: dir, pythons: pythons, built: map[string]string{}}

	fmt.Println("| job | time | memory | estimate ÷ time | peer | its time | its memory | its time ÷ ours | targets |")
	fmt.Println("|---|--:|--:|--:|---|--:|--:|--:|---|")
	failed := 0
	for _, j := range jobs {
		if err := j.report(os.Stdout, l); err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", j.title(), err)
			failed++
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d jobs could not be measured in full", failed, len(jobs))
	}
	return nil
}
