//go:build unix

package cli

import (
	"errors"
	"fmt"
	"os"
	"testing"
)

func TestWritingThroughALinkKeepsTheLink(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.MkdirAll("real/deep", 0o777), os.Symlink("real/deep", "short"),
		os.Symlink("short/second", "first"), os.Symlink("../new.png", "real/deep/second"),
		os.Symlink("loop", "loop"), os.Symlink("missing/new.png", "lost")); err != nil {
		t.Fatal(err)
	}
	for _, content := range []string{"made", "replaced"} {
		err := writeFile("first", []byte(content))
		if got, _ := os.ReadFile("real/new.png"); err != nil || string(got) != content {
			t.Errorf("the target holds %q: %v", got, err)
		}
	}
	for _, link := range []string{"loop", "lost"} {
		if writeFile(link, nil) == nil {
			t.Errorf("%s was written", link)
		}
	}
	for _, link := range []string{"first", "real/deep/second", "loop", "lost"} {
		if _, err := os.Readlink(link); err != nil {
			t.Error(err)
		}
	}
}

func TestAllFilesAreReplacedOrNone(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(writeFile("old", []byte("kept")), os.MkdirAll("folder/full", 0o777)); err != nil {
		t.Fatal(err)
	}
	check := func(err error) {
		t.Helper()
		names, _ := os.ReadDir(".")
		if got, _ := os.ReadFile("old"); err == nil || string(got) != "kept" || len(names) != 2 {
			t.Errorf("the old file holds %q, among %v: %v", got, names, err)
		}
	}
	check(writeFiles(fileOf("old", nil), fileOf("new", nil), fileOf("missing/last", nil)))

	// The last rename fails, as it does over another user's file in a shared folder.
	if err := writeFiles(fileOf("folder/a", nil), fileOf("folder/b", nil), fileOf("folder/c", nil)); err != nil {
		t.Fatal(err)
	}
	check(replace([]replacement{{made: "folder/a", target: "old"}, {made: "folder/b", target: "new"}, {made: "folder/c", target: "folder"}}))
}

func TestAStreamIsWrittenInPlace(t *testing.T) {
	log, err := os.OpenFile(t.TempDir()+"/log", os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o666)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	fmt.Fprint(log, "before ")
	for _, path := range []string{os.DevNull, fmt.Sprint("/dev/fd/", log.Fd())} {
		if err := errors.Join(checkNamed("data", path, ".csv"), writeFile(path, []byte("report"))); err != nil {
			t.Error(err)
		}
	}
	fmt.Fprint(log, " after")
	if got, _ := os.ReadFile(log.Name()); string(got) != "before report after" {
		t.Errorf("the log holds %q", got)
	}
}
