package judge

// What a confined program may read, and finds in its environment.

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// system is what any program may read, beside the parts of /usr, /usr/local and /etc.
// It leaves out /proc/PID, where other programs' command lines are.
const system = `/bin /lib /lib32 /lib64 /usr/share /nix/store /gnu/store /snap /dev/zero /dev/random /dev/urandom
	/proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /sys/kernel/mm`

// configuration is /etc without its secrets, which a program would own if the judge ran as root.
var configuration = sync.OnceValue(func() []string {
	paths, _ := public("/etc")
	return paths
})

// public returns the fewest paths that cover all under a folder that anyone may read,
// and whether that is the whole of it. A link leads only to what is allowed anyway.
func public(folder string) (paths []string, whole bool) {
	entries, err := os.ReadDir(folder)
	whole = err == nil
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.Type()&fs.ModeSymlink != 0 {
			continue
		}
		switch info, err := entry.Info(); {
		case err != nil || info.Mode().Perm()&0o004 == 0:
			whole = false
		case entry.IsDir():
			inside, all := public(path)
			paths, whole = append(paths, inside...), whole && all
		default:
			paths = append(paths, path)
		}
	}
	if whole {
		return []string{folder}, true
	}
	return paths, false
}

// A tool is a compiler or an interpreter.
type tool struct {
	names string // any one will do

	// question is the arguments that every one of them takes. If it prints paths, a
	// line each, they are where it is installed, behind a version manager's wrapper.
	// The first is the program, or the folder of its bin.
	question []string
}

// find returns the first of a tool's programs that runs, and admits it. One on
// PATH may be a stub, as python3 is on a new Windows. The folder beside is tried first.
func (w *workspace) find(language string, t tool, beside string) (string, error) {
	state := "is not on PATH"
	for _, name := range strings.Fields(t.names) {
		path := cmp.Or(lookPath(beside, name), lookPath("", name))
		if path == "" {
			continue
		}
		answer, err := w.ask(os.Environ(), append([]string{path}, t.question...)...)
		if state = "does not run from " + path; err != nil {
			continue
		}
		for i, place := range regexp.MustCompile(`(?m)^(?: *java\.home = )?((?:/|\w:\\)[^\r\n]*)`).FindAllStringSubmatch(answer, -1) {
			w.admit(place[1])
			if i == 0 {
				path = cmp.Or(lookPath("", place[1]), lookPath(filepath.Join(place[1], "bin"), name), path)
			}
		}
		real, _ := filepath.EvalSymlinks(path)
		for _, dir := range []string{filepath.Dir(path), filepath.Dir(real)} {
			if filepath.Base(dir) == "bin" {
				w.admit(filepath.Dir(dir))
			}
		}
		w.readable, w.path = append(w.readable, path), filepath.Dir(path)+string(os.PathListSeparator)+w.path
		return path, nil
	}
	return "", cmp.Or(w.ctx.Err(), fmt.Errorf("%s needs %s, which %s: install it, or give a command after --",
		language, strings.ReplaceAll(t.names, " ", " or "), state))
}

// lookPath returns the program of that name in dir, or on PATH if dir is "", or else "".
func lookPath(dir, name string) string {
	if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
		return path
	}
	return ""
}

// installed matches the parts of an installation that a toolchain needs.
var installed = regexp.MustCompile(`^(bin|lib(32|64|exec)?|include|pkg|conf|ssl|Cellar|pyvenv\.cfg|build\.txt|\w+(-\w+)?-linux(-gnu|-musl)?)$`)

// admit lets programs read the toolchain under a prefix, but not the whole of it:
// the prefix of ~/bin/gcc is the home folder.
func (w *workspace) admit(prefix string) {
	entries, _ := os.ReadDir(prefix)
	for _, entry := range entries {
		if installed.MatchString(entry.Name()) {
			w.readable = append(w.readable, filepath.Join(prefix, entry.Name()))
		}
	}
	w.readable = append(w.readable, filepath.Join(prefix, "etc", "mono"))
}

// env returns a source's environment. Java needs UTF-8 to find a class whose name is not ASCII.
func (w *workspace) env() []string {
	env := os.Environ()
	if !w.unconfined {
		env = []string{"HOME=" + w.dir}
		for _, name := range []string{"LD_LIBRARY_PATH", "SystemRoot", "PATHEXT", "SDKROOT"} {
			if value, ok := os.LookupEnv(name); ok {
				env = append(env, name+"="+value)
			}
		}
	}
	return append(append(env, "PATH="+w.path, "LC_ALL=C.UTF-8"), w.temporaryEnv()...)
}

// temporaryEnv sends temporary files to the workspace, which is removed even if a program is killed.
func (w *workspace) temporaryEnv() []string {
	return []string{"TMPDIR=" + w.dir, "TMP=" + w.dir, "TEMP=" + w.dir, "PYTHONDONTWRITEBYTECODE=1"}
}
