package plots

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"gonum.org/v1/plot/vg"
)

// Poppler and Ghostscript must read the files without complaint, and put ink
// where our own PNG has it. The title fills the page, so a lost letter shows.
func TestViewersSeeWhatThePNGShows(t *testing.T) {
	f := drawRatio(t, Wedge, "1")
	f.Title = `π 10⁻⁹ − θ <b> & (a^2_i \ é`
	on := Page{Width: 6 * vg.Inch, Height: 5 * vg.Inch, DPI: 288, TextSize: 16}
	ours := inkByCell(t, render(t, f, PNG, on))
	ghostscript := []string{"gs", "-q", "-dSAFER", "-dBATCH", "-dNOPAUSE", "-dEPSCrop", "-r288", "-dGraphicsAlphaBits=4", "-sDEVICE=png16m", "-sOutputFile=-"}

	for _, viewer := range []struct {
		format  Format
		command []string
	}{{PDF, []string{"pdftoppm", "-r", "288", "-png"}}, {PDF, ghostscript}, {EPS, ghostscript}} {
		t.Run(viewer.command[0]+" "+string(viewer.format), func(t *testing.T) {
			if _, err := exec.LookPath(viewer.command[0]); err != nil || testing.Short() {
				t.Skip("needs poppler-utils and ghostscript, and is not short")
			}
			path := filepath.Join(t.TempDir(), "figure."+string(viewer.format))
			if err := os.WriteFile(path, render(t, f, viewer.format, on), 0o666); err != nil {
				t.Fatal(err)
			}
			var complaints bytes.Buffer
			cmd := exec.Command(viewer.command[0], append(viewer.command[1:], path)...)
			cmd.Stderr = &complaints
			picture, err := cmd.Output()
			if err != nil || complaints.Len() > 0 {
				t.Fatalf("%v: %s", err, &complaints)
			}
			theirs := inkByCell(t, picture)
			for at, want := range ours {
				if got := theirs[at]; math.Abs(got-want) > 0.06 {
					t.Fatalf("the cell at %v has %.2f of ink, and %.2f in the PNG", at, got, want)
				}
			}
		})
	}
}

// inkByCell returns the darkness of each square of about a letter's size.
func inkByCell(t *testing.T, file []byte) map[image.Point]float64 {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	const side = 48
	cells := map[image.Point]float64{}
	for y := 0; y < img.Bounds().Dy(); y += 2 {
		for x := 0; x < img.Bounds().Dx(); x += 2 {
			light := color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y
			cells[image.Pt(x/side, y/side)] += 4 * (1 - float64(light)/255) / (side * side)
		}
	}
	return cells
}
