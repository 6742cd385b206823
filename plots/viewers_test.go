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
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"example.com/galperin/internal/testenv"
)

// Poppler and Ghostscript must read the files without complaint, and put ink
// where our own PNG has it. The title fills the page, so a lost letter shows.
func TestViewersSeeWhatThePNGShows(t *testing.T) {
	t.Parallel()
	f := drawRatio(t, Wedge, "1")
	f.Title = `π 10⁻⁹ − θ <b> & (a^2_i \ é`
	on := Page{Width: 6 * vg.Inch, Height: 5 * vg.Inch, DPI: 288, TextSize: 16}
	ours := inkByCell(t, render(t, f, PNG, on))
	ghostscript := []string{"gs", "-q", "-dSAFER", "-dBATCH", "-dNOPAUSE", "-dEPSCrop", "-r288", "-dGraphicsAlphaBits=4", "-dTextAlphaBits=4", "-sDEVICE=png16m", "-sOutputFile=-", "FILE"}

	for _, viewer := range []struct {
		format  Format
		command []string
	}{{PDF, []string{"pdftoppm", "-r", "288", "-png", "FILE"}}, {PDF, ghostscript}, {EPS, ghostscript}} {
		t.Run(viewer.command[0]+" "+string(viewer.format), func(t *testing.T) {
			theirs := inkByCell(t, view(t, render(t, f, viewer.format, on), viewer.command...))
			for at, want := range ours {
				if got := theirs[at]; math.Abs(got-want) > 0.06 {
					t.Fatalf("the cell at %v has %.2f of ink, and %.2f in the PNG", at, got, want)
				}
			}
		})
	}
}

// The title has more letters than one embedded font may.
func TestTextStaysText(t *testing.T) {
	t.Parallel()
	var alphabets strings.Builder
	for r := 'À'; r <= 'ž'; r++ {
		if !strings.ContainsRune("ĲĳĿŀŉ", r) { // viewers take these for two letters
			alphabets.WriteRune(r)
		}
	}
	f := drawRatio(t, Wedge, "1")
	f.Title, f.Subtitle = `π/θ is 10⁻⁹ from 𝑁ₖ <b> & (a^2_i \`, alphabets.String()
	want := []string{`π/θis10⁻⁹fromNₖ<b>&(a^2_i\`, alphabets.String()}

	for _, format := range []Format{PDF, EPS} {
		t.Run(string(format), func(t *testing.T) {
			file := render(t, f, format, Page{})
			if format == EPS {
				file = view(t, file, "gs", "-q", "-dSAFER", "-dBATCH", "-dNOPAUSE", "-dEPSCrop", "-sDEVICE=pdfwrite", "-sOutputFile=-", "FILE")
			}
			text := strings.Join(strings.Fields(string(view(t, file, "pdftotext", "-raw", "FILE", "-"))), "")
			for _, phrase := range want {
				if !strings.Contains(text, phrase) {
					t.Errorf("%q is missing from %q", phrase, text)
				}
			}
			fonts := strings.Split(strings.TrimSpace(string(view(t, file, "pdffonts", "FILE"))), "\n")[2:]
			embedded := regexp.MustCompile(`^[A-Z]{6}\+Liberation\S+ +(CID )?TrueType +\S+ +yes yes `)
			if len(fonts) == 0 || slices.ContainsFunc(fonts, func(line string) bool { return !embedded.MatchString(line) }) {
				t.Errorf("the fonts are not all embedded subsets:\n%s", strings.Join(fonts, "\n"))
			}
		})
	}
}

// view returns what a program prints for a file, which it must read without complaint.
func view(t *testing.T, file []byte, command ...string) []byte {
	t.Helper()
	if testing.Short() {
		t.Skip("runs another program")
	}
	path, args := filepath.Join(t.TempDir(), "figure"), slices.Clone(command[1:])
	if err := os.WriteFile(path, file, 0o666); err != nil {
		t.Fatal(err)
	}
	args[slices.Index(args, "FILE")] = path
	var complaints bytes.Buffer
	cmd := exec.Command(testenv.Program(t, command[0]), args...)
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v: %s", command[0], err, &complaints)
	}
	return output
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
