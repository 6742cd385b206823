package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decodeText reads UTF-8, or UTF-16 that starts with its mark, and drops the mark.
func decodeText(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// checkTarget finds out, before the long work, whether writeFile could write
// to path. It leaves nothing behind.
func checkTarget(path string) error {
	if isStream(path) {
		return nil // opening a pipe would wait for its reader, and closing it would end it
	}
	f, _, err := createBeside(path)
	if err == nil {
		err = errors.Join(f.Close(), os.Remove(f.Name()))
	}
	return cannotWrite(path, err)
}

// A file is one that a command makes.
type file struct {
	path  string
	write func(io.Writer) error
}

func fileOf(path string, content []byte) file {
	return file{path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}}
}

func writeFile(path string, content []byte) error { return writeFiles(fileOf(path, content)) }

// writeFiles replaces all of the files, or none. Each is made beside its target, and
// only when all are whole are they renamed into place. A stream cannot be replaced,
// so it is written where it is.
func writeFiles(files ...file) error {
	var made []replacement
	defer func() {
		for _, r := range made {
			os.Remove(r.made) // if it is still there
		}
	}()
	for _, file := range files {
		if isStream(file.path) {
			continue
		}
		f, target, err := createBeside(file.path)
		if err == nil {
			made = append(made, replacement{file.path, f.Name(), target})
			err = errors.Join(file.write(f), f.Sync(), f.Close())
		}
		if err != nil {
			return cannotWrite(file.path, err)
		}
	}
	for _, file := range files {
		if isStream(file.path) {
			if err := writeStream(file); err != nil {
				return cannotWrite(file.path, err)
			}
		}
	}
	return replace(made)
}

// A replacement is a whole file that waits to be renamed to its target.
type replacement struct{ path, made, target string }

// replace keeps each old file aside until all the later ones are in place.
func replace(all []replacement) error {
	if len(all) == 0 {
		return nil
	}
	r := all[0]
	old := r.made + "-old"
	kept := len(all) > 1 && os.Rename(r.target, old) == nil
	err := cannotWrite(r.path, os.Rename(r.made, r.target))
	if err == nil {
		if err = replace(all[1:]); err != nil && !kept {
			os.Remove(r.target)
		}
	}
	if kept && err != nil {
		return errors.Join(err, os.Rename(old, r.target))
	}
	os.Remove(old)
	return err
}

var descriptor = regexp.MustCompile(`^/(dev|proc/\d+(/task/\d+)?)/fd/\d+$`)

// isStream reports whether path is a device, a pipe or an open descriptor.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && (!info.Mode().IsRegular() || descriptor.MatchString(followLinks(path)))
}

// writeStream shares the offset of stdout or stderr, if the stream is one of them.
func writeStream(file file) error {
	info, _ := os.Stat(file.path)
	for _, f := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := f.Stat(); err == nil && os.SameFile(info, own) {
			return file.write(f)
		}
	}
	f, err := os.OpenFile(file.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.write(f), f.Close())
}

// checkNamed is checkTarget for a file whose name needs one of the endings, as a
// stream's does not.
func checkNamed(flag, path string, endings ...string) error {
	if slices.Contains(endings, strings.ToLower(filepath.Ext(path))) || isStream(path) {
		return checkTarget(path)
	}
	return fmt.Errorf("the file for --%s must end in %s, and %q does not", flag, endings[0], shorten(path))
}

// createBeside makes an empty file that can be renamed to target, which is path
// with its links followed. It has the permissions of the file it will replace.
func createBeside(path string) (f *os.File, target string, err error) {
	target = followLinks(path)
	old, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, "", err
	case old.IsDir():
		return nil, "", errors.New("it is a folder")
	case old.Mode().Perm()&0o222 == 0:
		return nil, "", errors.New("it is read-only")
	}
	name := filepath.Join(filepath.Dir(target), ".galperin-"+rand.Text()[:10])
	if f, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err == nil && old != nil {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	return f, target, err
}

// followLinks returns the file that path leads to, even one not yet made, or the
// open descriptor. A loop of links is left for [os.Stat] to refuse.
func followLinks(path string) string {
	for range 255 {
		// The folder comes first, since a link's .. starts from where it really is.
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil || name == "" {
			break
		}
		path = filepath.Join(folder, name)
		next, err := os.Readlink(path)
		if err != nil || descriptor.MatchString(path) {
			break
		}
		if path = next; !filepath.IsAbs(next) {
			path = folder + string(filepath.Separator) + next
		}
	}
	return path
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // its path is the temporary one
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return unfinished(fmt.Errorf("cannot write %s: %w", path, err))
}
