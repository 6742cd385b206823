package main

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func TestEveryModuleNeedsANoticeAndEachTextStandsOnce(t *testing.T) {
	modules := map[string]fs.FS{
		"one": fstest.MapFS{"LICENSE": {Data: []byte("terms\r\n")}, "NOTICE.txt": {Data: []byte("thanks")}},
		"two": fstest.MapFS{"COPYING": {Data: []byte("terms\n")}, "README": {Data: []byte("usage")}},
	}
	text, err := notices(modules)
	if err != nil || !strings.Contains(text, "one: LICENSE\ntwo: COPYING\n") || strings.Count(text, "terms") != 1 ||
		!strings.Contains(text, "thanks") || strings.Contains(text, "usage") {
		t.Errorf("%s\nerror %v", text, err)
	}
	modules["three"] = fstest.MapFS{"README": {}}
	if _, err := notices(modules); err == nil || !strings.HasPrefix(err.Error(), "three ") {
		t.Errorf("a module with no notice: error %v", err)
	}
}
