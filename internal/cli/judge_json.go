package cli

import (
	"strings"

	"example.com/galperin/internal/judge"
	"example.com/galperin/internal/judge/problem"
)

// A verdictObject is a judgement in JSON.
type verdictObject struct {
	File      string          `json:"file"`
	Problem   string          `json:"problem"`
	Verdict   problem.Verdict `json:"verdict"` // "" if it could not be judged
	Proof     bool            `json:"proof"`
	Diagnosis *string         `json:"diagnosis"`
	*failureObject

	judge.Tally
	Confined bool `json:"confined"`

	Slowest     float64 `json:"slowest_seconds"`
	TimeLimit   float64 `json:"time_limit_seconds"`
	Memory      int64   `json:"peak_memory_bytes"`
	MemoryExact bool    `json:"peak_memory_exact"`
	MemoryLimit int64   `json:"memory_limit_bytes"`

	Pattern *string `json:"pattern"`
	Tried   string  `json:"tried,omitempty"`
}

// A failureObject is the fields that every verdict but AC has.
type failureObject struct {
	Input     string `json:"input"`
	Expected  string `json:"expected"`
	Actual    string `json:"actual"`
	Truncated bool   `json:"actual_truncated"`
	Message   string `json:"message"`
	Stderr    string `json:"stderr"`
	Saved     string `json:"saved,omitempty"`
	Working   string `json:"working,omitempty"`

	Crash *crashObject `json:"crash,omitempty"`
}

// A crashObject is one test's crash, beside a counterexample of another kind.
type crashObject struct {
	Input   string `json:"input"`
	Message string `json:"message"`
	Stderr  string `json:"stderr"`
}

func (j judgement) object() verdictObject {
	o := verdictObject{
		File: j.file, Problem: j.problem.Name, Verdict: j.Verdict, Proof: j.Verdict == problem.Accepted && j.problem.Proof,
		Tally: j.Tally, Confined: j.Confined,
		Slowest: inSeconds(j.Slowest), TimeLimit: inSeconds(j.Limits.Time),
		Memory: j.Memory, MemoryExact: j.MemoryExact, MemoryLimit: j.Limits.Memory,
	}
	if j.Failed == 0 { // they are never null
		o.FailedTests, o.Failures = []int{}, map[problem.Verdict]int{}
	}
	if j.Diagnosis != "" {
		o.Diagnosis = &j.Diagnosis
	}
	if j.Pattern.Sentence != "" {
		o.Pattern = &j.Pattern.Sentence
	}
	if j.Verdict == problem.Accepted {
		o.Tried = j.problem.Pass
	}
	if r := j.Example; r != nil {
		working := strings.Join(splitLines(j.working().Text), "\n")
		o.failureObject = &failureObject{r.Input, r.Answer, r.Stdout, r.Truncated, j.message(), r.Stderr, j.saved, working, nil}
	} else if j.Verdict == problem.CompileError {
		o.failureObject = &failureObject{Message: j.message(), Stderr: j.CompilerOutput}
	}
	if r := j.Crash; r != nil {
		o.Crash = &crashObject{r.Input, j.crashMessage(r), r.Stderr}
	}
	return o
}
