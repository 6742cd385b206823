package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/galperin/internal/testenv"
)

// The page of a PDF bounds what pdftotext reads, so a digit past its edge is missed.
func TestEveryDigitOfALaTeXTableReachesThePage(t *testing.T) {
	pdflatex, pdftotext := testenv.Program(t, "pdflatex"), testenv.Program(t, "pdftotext")
	// Zeros are left out since exponents lose them, and ones since 10 is added.
	digits := func(text string) []byte {
		found := []byte(regexp.MustCompile(`[^2-9]+`).ReplaceAllString(text, ""))
		slices.Sort(found)
		return found
	}
	for _, line := range []string{
		"count 1e100", testenv.Cases("count 1..200", "count 1..2000"), testenv.Cases("count 1e5000", "count 1e250000"),
		"trace 3 --energy --fields kind,t,light_x,heavy_x,light_v,heavy_v,energy,momentum",
		"trace 2 --mode float16 --exact --energy --fields kind,light_v,true_light_v,energy,momentum",
		"hard --up-to 1e80 --exceptions --fields exception,N,count,margin", "check 1e9 --budget 1ms --fields mode,count,status --modes closed,leap", "hard --up-to 1",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			_, cells, _ := runWith(t, line+" --format csv --no-header", nil)
			code, tabulars, stderr := runWith(t, line+" --format latex", nil)
			dir := t.TempDir()
			document := `\documentclass{article}\usepackage{booktabs}\pagestyle{empty}\begin{document}\noindent` + "\n" + tabulars + `\end{document}`
			if err := os.WriteFile(filepath.Join(dir, "t.tex"), []byte(document), 0o666); err != nil || code != 0 {
				t.Fatal(err, stderr)
			}
			log, err := exec.Command(pdflatex, "-halt-on-error", "-no-shell-escape", "-output-directory", dir, filepath.Join(dir, "t.tex")).Output()
			if err != nil || strings.Contains(string(log), "Overfull") {
				t.Fatalf("%v\n%.3000s", err, log)
			}
			page, err := exec.Command(pdftotext, "-raw", filepath.Join(dir, "t.pdf"), "-").Output()
			if got, want := digits(string(page)), digits(cells); err != nil || !slices.Equal(got, want) {
				t.Errorf("%d digits of %d are on the page: %v", len(got), len(want), err)
			}
		})
	}
}
