package fonts

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	stdfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font/liberation"

	"example.com/galperin/internal/testenv"
)

// Another reader of fonts finds each letter as it is in the whole font. Letters
// that are built of parts make the subset hold more glyphs than letters.
func TestSubsetKeepsItsLettersAndNoMore(t *testing.T) {
	for _, face := range liberation.Collection() {
		for _, letters := range []string{"π", "ǺéÕ½", "한", "0123456789 θ−abc"} {
			file := Subset(face, letters)
			cut, err := sfnt.Parse(file)
			if err != nil {
				t.Fatalf("%s, %q: %v", face.Name(), letters, err)
			}
			for _, r := range letters {
				if !slices.Equal(outline(t, cut, r), outline(t, face.Face, r)) {
					t.Errorf("%s: %c has changed", face.Name(), r)
				}
			}
			backward := []rune(letters)
			slices.Reverse(backward)
			if z, _ := cut.GlyphIndex(nil, 'z'); z != 0 || len(file) > 20e3 || !bytes.Equal(file, Subset(face, string(backward))) {
				t.Errorf("%s, %q: the %d bytes hold too much, or depend on the order", face.Name(), letters, len(file))
			}
		}
	}
}

// fontTools checks each table's checksum, and Python adds up the whole file.
func TestSubsetsHaveTheRightChecksums(t *testing.T) {
	python := testenv.Program(t, "/usr/bin/python3")
	if err := exec.Command(python, "-c", "import fontTools").Run(); err != nil {
		testenv.Missing(t, fmt.Errorf("fontTools: %w", err))
	}
	args := []string{"-c", `
import struct, sys
from fontTools.ttLib import TTFont
for path in sys.argv[1:]:
    TTFont(path, checkChecksums=2).ensureDecompiled()
    assert sum(word for word, in struct.iter_unpack(">I", open(path, "rb").read())) % 2**32 == 0xB1B0AFBA, path
`}
	for i, face := range liberation.Collection() {
		path := filepath.Join(t.TempDir(), face.Name())
		if err := os.WriteFile(path, Subset(face, string([]rune("π0123456789 θ−Ǻé")[:i+1])), 0o666); err != nil {
			t.Fatal(err)
		}
		args = append(args, path)
	}
	if output, err := exec.Command(python, args...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func outline(t *testing.T, f *sfnt.Font, r rune) sfnt.Segments {
	t.Helper()
	glyph, _ := f.GlyphIndex(nil, r)
	segments, err := f.LoadGlyph(nil, glyph, 2048, nil)
	width, _ := f.GlyphAdvance(nil, glyph, 2048, stdfont.HintingNone)
	if err != nil {
		t.Fatal(err)
	}
	end := sfnt.Segment{}
	end.Args[0].X = width
	return append(segments, end)
}
