package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

	"example.com/galperin/internal/judge/process"
)

// A SubmissionError says that what was submitted is no program at all.
type SubmissionError struct{ error }

// A refusal says why a source does not compile.
type refusal struct {
	output    string // the compiler's
	diagnosis string
	stopped   bool // the compiler passed its own limits
}

func (r refusal) Error() string { return r.output }

// maxSource is many times what any judge accepts.
const maxSource = 16 << 20

// buildLimits stop a source that would keep its compiler busy for ever.
var buildLimits = process.Limits{Time: 3 * time.Minute, Memory: 4 << 30, Output: 16 << 20}

// A workspace is where a program is built and run.
type workspace struct {
	ctx        context.Context
	supervisor *process.Supervisor
	dir        string // temporary

	unconfined bool // by the user's choice
	confined   bool // neither is true where the system cannot confine
	readable   []string
	path       string // for PATH

	source []byte
	values map[string]string // of the variables in a language's commands
}

// build returns the command that runs a source, and its language.
func (w *workspace) build(source string) (command process.Command, lang language, err error) {
	if w.source, err = readSource(source); err == nil {
		lang, err = languageOf(source)
	}
	if err != nil {
		return command, lang, SubmissionError{err}
	}
	// A compiler would list pages of stray bytes. The start is a mark, or an ASCII letter.
	if start := string(w.source[:min(2, len(w.source))]); start == "\xff\xfe" || start == "\xfe\xff" || strings.Contains(start, "\x00") {
		return command, lang, refusal{diagnosis: "The source is in UTF-16, which judges do not read: save it as UTF-8."}
	}
	w.readable, w.path = slices.Concat(strings.Fields(system), configuration(), []string{lang.reads}), os.Getenv("PATH")
	w.admit("/usr")
	w.admit("/usr/local")
	w.values = map[string]string{"dir": w.dir, "out": filepath.Join(w.dir, "solution.exe"), "ext": strings.ToLower(filepath.Ext(source))}
	if w.values["tool"], err = w.find(lang.name, lang.tool, ""); err != nil {
		return command, lang, err
	}
	if lang.helper.names != "" {
		// One that is not run, as Rust's linker is not, may have another name.
		if w.values["helper"], err = w.find(lang.name, lang.helper, filepath.Dir(w.values["tool"])); err != nil && lang.run != "$out" {
			return command, lang, err
		}
	}
	if err = w.place(source, lang.copyAs); err == nil {
		err = lang.compile(w)
	}
	if err != nil && w.confined && w.compile(append([]string{"$tool"}, lang.tool.question...)...) != nil && w.ctx.Err() == nil {
		err = fmt.Errorf("%s does not run when it is confined: use --unconfined", w.values["tool"])
	}
	if err != nil {
		return command, lang, err
	}
	os.Chmod(w.values["out"], 0o700) // which a confined linker may not
	command, err = w.command(strings.Fields(lang.run))
	return command, lang, err
}

func readSource(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, fmt.Errorf("cannot read %q: %w", path, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%q is not a file", path)
	case info.Size() > maxSource:
		return nil, fmt.Errorf("%q is larger than %d MiB, which no source file is", path, maxSource>>20)
	}
	return os.ReadFile(path)
}

// place sets $source: the file itself, a copy if it is confined, or else a copy
// with the name that its language needs, and without the mark that javac refuses.
func (w *workspace) place(source string, copyAs func(w *workspace) string) (err error) {
	name, text := filepath.Base(source), w.source
	if copyAs != nil {
		name = copyAs(w)
		text, _ = unicode.UTF8BOM.NewDecoder().Bytes(text)
	} else if !w.confined {
		w.values["source"], err = filepath.Abs(source) // which cannot be taken for an option
		return err
	}
	w.values["source"] = filepath.Join(w.dir, name)
	return os.WriteFile(w.values["source"], text, 0o600)
}

// command fills in the variables of a command that sees the source. The caller
// must close its Confinement.
func (w *workspace) command(args []string) (c process.Command, err error) {
	c.Dir, c.Env = w.dir, w.env()
	for _, arg := range args {
		c.Args = append(c.Args, os.Expand(arg, func(name string) string { return w.values[name] }))
	}
	if w.confined {
		c.Confinement, err = process.Confine(w.dir, w.readable)
	}
	return c, err
}

// compile runs a compiler, confined as the program will be.
func (w *workspace) compile(args ...string) error {
	c, err := w.command(args)
	if err != nil {
		return err
	}
	defer c.Confinement.Close()
	_, err = w.output(c)
	return err
}

// ask runs a tool with the user's own rights, so it must not be shown the source.
// Nor is it run in the user's folder, where a submission could choose its version.
func (w *workspace) ask(env []string, args ...string) (string, error) {
	return w.output(process.Command{Args: args, Dir: w.dir, Env: env})
}

// output returns all that a tool prints, as a refusal if it fails.
func (w *workspace) output(c process.Command) (string, error) {
	switch r, err := w.supervisor.Run(w.ctx, c, buildLimits); {
	case err != nil:
		return "", err
	case r.Exceeded != nil:
		return "", refusal{output: "the compiler was stopped: " + r.Exceeded.Error(), stopped: true}
	case r.Crash != "":
		return "", refusal{output: w.tidy(r.Stderr + r.Stdout)}
	default:
		return r.Stdout + "\n" + r.Stderr, nil
	}
}

// tidy shortens the paths in a compiler's or a program's message.
func (w *workspace) tidy(message string) string {
	message = strings.ReplaceAll(message, w.dir+string(filepath.Separator), "")
	if here, err := os.Getwd(); err == nil && filepath.Dir(here) != here {
		message = strings.ReplaceAll(message, here+string(filepath.Separator), "")
	}
	return message
}

// checkCommand refuses a command that cannot start.
func checkCommand(name string) error {
	path, err := exec.LookPath(name)
	if err != nil {
		return cannotRun(name, err)
	}
	start := make([]byte, 256)
	if f, err := os.Open(path); err == nil {
		io.ReadFull(f, start)
		f.Close()
	}
	// After an option, a carriage return may do no harm.
	if regexp.MustCompile(`^#! *(\S*/env +)?\S+\r\n`).Match(start) {
		return SubmissionError{fmt.Errorf("cannot run %q: its #! line ends in CRLF, and the CR is taken for part of the interpreter's name; "+
			"save it with LF line ends, or name its interpreter", name)}
	}
	return nil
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
