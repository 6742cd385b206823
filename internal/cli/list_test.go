package cli

import (
	"strings"
	"testing"
)

func TestAListReadsAsPeopleSaveIt(t *testing.T) {
	for name, text := range map[string]string{
		"mark and CRLF":     "\ufeff6\r\n\r\n 7 \r\n",
		"lone CR":           "6\r7\r",
		"no final newline":  "\t6\n7",
		"UTF-16 with marks": "\xff\xfe6\x00\r\x00\n\x007\x00\r\x00\n\x00",
	} {
		var stdout, stderr strings.Builder
		if code := Run(t.Context(), []string{"count", "-"}, strings.NewReader(text), &stdout, &stderr); code != 0 || stdout.String() != "6 19\n7 22\n" {
			t.Errorf("%s: exit %d, %q, %q", name, code, &stdout, &stderr)
		}
	}
}
