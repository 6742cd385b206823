package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/galperin/internal/judge/process"
)

// A SubmissionError says that what was submitted is no program at all.
type SubmissionError struct{ error }

// A compileFailure is what a compiler said of a source that it refused.
type compileFailure string

func (f compileFailure) Error() string { return string(f) }

// maxSource is many times what any judge accepts.
const maxSource = 16 << 20

// buildLimits stop a source that makes its compiler run wild.
var buildLimits = Limits{Time: 3 * time.Minute, Memory: 4 << 30, Output: 16 << 20}

// A workshop is where a program is built and run.
type workshop struct {
	ctx        context.Context
	supervisor *process.Supervisor
	dir        string // temporary
}

// prepare returns the command that runs a submission. A command runs in the
// user's folder, where its relative paths lead, and a source in the workshop.
func (w workshop) prepare(sub Submission) (program, error) {
	if sub.Source == "" {
		if _, err := exec.LookPath(sub.Command[0]); err != nil {
			return program{}, cannotRun(sub.Command[0], err)
		}
		return program{Args: sub.Command, Env: w.env()}, nil
	}

	lang, err := languageOf(sub.Source)
	if err != nil {
		return program{}, SubmissionError{err}
	}
	tool, err := lang.tool()
	if err != nil {
		return program{}, err
	}
	// An absolute path cannot be taken for an option.
	source, err := filepath.Abs(sub.Source)
	if err != nil {
		return program{}, err
	}
	built, err := lang.build(w, tool, source)
	built.Dir, built.Env = w.dir, append(w.env(), built.Env...)
	return built, err
}

// cannotRun explains why a command does not start.
func cannotRun(name string, err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	advice := ""
	switch _, statErr := os.Stat(name); {
	case statErr != nil:
	case filepath.Base(name) == name:
		advice = "; for the file in this folder, write ." + string(filepath.Separator) + name
	default:
		advice = "; for a source file, leave out the -- or name its interpreter"
	}
	return SubmissionError{fmt.Errorf("cannot run %q: %w%s", name, err, advice)}
}

// languageOf checks that source is a file, and picks its language by extension.
func languageOf(source string) (language, error) {
	switch info, err := os.Stat(source); {
	case err != nil:
		return language{}, fmt.Errorf("cannot read %q: %w", source, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return language{}, fmt.Errorf("%q is not a file", source)
	case info.Size() > maxSource:
		return language{}, fmt.Errorf("%q is larger than %d MiB, which no source file is", source, maxSource>>20)
	}
	var known []string
	for _, lang := range languages() {
		if slices.Contains(lang.extensions, strings.ToLower(filepath.Ext(source))) {
			return lang, nil
		}
		known = append(known, lang.extensions...)
	}
	return language{}, fmt.Errorf("cannot tell the language of %q: use one of %s, or give the command that runs it after --",
		source, strings.Join(known, " "))
}

// tool returns the first of the language's compilers that is installed.
func (l language) tool() (string, error) {
	for _, name := range l.tools {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s needs %s, which is not on PATH: install it, or give a command after --", l.name, strings.Join(l.tools, " or "))
}

// env sends the temporary files of compilers and programs to the workshop, which
// is removed even if they are killed.
func (w workshop) env() []string {
	return []string{"TMPDIR=" + w.dir, "TMP=" + w.dir, "TEMP=" + w.dir, "PYTHONDONTWRITEBYTECODE=1"}
}

// compile runs a compiler in the user's folder, whose settings choose its
// version, and returns its standard output.
func (w workshop) compile(env []string, args ...string) (string, error) {
	r, err := w.supervisor.Run(w.ctx, process.Command{Args: args, Env: append(w.env(), env...)}, buildLimits)
	switch {
	case err != nil:
		return "", err
	case r.Exceeded != nil:
		return "", compileFailure("the compiler was stopped: " + r.Exceeded.Error())
	case r.Crash != "":
		return "", compileFailure(w.tidy(r.Stderr + r.Stdout))
	}
	return r.Stdout, nil
}

// path returns the path of a file in the workshop.
func (w workshop) path(name string) string { return filepath.Join(w.dir, name) }

// tidy shortens the paths in a compiler's or a program's message.
func (w workshop) tidy(message string) string {
	message = strings.ReplaceAll(message, w.dir+string(filepath.Separator), "")
	if here, err := os.Getwd(); err == nil && filepath.Dir(here) != here {
		message = strings.ReplaceAll(message, here+string(filepath.Separator), "")
	}
	return message
}
