package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/plot/font/liberation"
	"gonum.org/v1/plot/vg"

	"example.com/galperin/internal/drawing/fonts"
	"example.com/galperin/plots"
)

//go:embed page
var pageFiles embed.FS

// WriteHTML writes the report as one page that loads nothing and runs no script.
func (r *Report) WriteHTML(w io.Writer) error {
	t, err := template.New("page.html").Funcs(template.FuncMap{
		"math": newTypesetter(), "grouped": grouped, "bound": bound, "about": about, "atMost": atMost, "seconds": seconds, "plusMinus": plusMinus,
		"data": r.datasets().links, "command": command,
		"abs": math.Abs, "value": func(x *float64) float64 { return *x }, "holds": func(x *bool) bool { return *x },
	}).ParseFS(pageFiles, "page/*")
	if err != nil {
		return err
	}
	var b strings.Builder
	if err := t.Execute(&b, page{r}); err != nil {
		return err
	}
	_, err = io.WriteString(w, withFonts(b.String()))
	return err
}

// withFonts embeds the letters that a page uses, so that its tables are as wide
// for every reader.
func withFonts(page string) string {
	letters := []rune(html.UnescapeString(page))
	slices.Sort(letters)
	used := string(slices.Compact(letters))
	var rules strings.Builder
	for _, face := range liberation.Collection() {
		style, weight := fonts.Style(face.Font)
		if plain := style == "normal" && weight == "normal"; plain || face.Font.Variant == "Sans" || face.Font.Variant == "Serif" && weight == "normal" {
			rules.WriteString(fonts.Rule("Report"+string(face.Font.Variant), face, used))
		}
	}
	return strings.Replace(page, "</style>", rules.String()+"</style>", 1)
}

// A page is what the templates see.
type page struct{ *Report }

// Figures returns the figures of one kind.
func (p page) Figures(kind string) []figure {
	return where(p.figures, func(f figure) bool { return strings.HasPrefix(f.Name, kind) })
}

// HTML draws a figure twice, since text that suits a desk is too small to
// read on a phone. The style sheet shows one of them.
func (f figure) HTML() (template.HTML, error) {
	var b strings.Builder
	for _, size := range []struct {
		class string
		plots.Page
	}{{"wide", plots.Page{Width: 7.2 * vg.Inch, TextSize: 9}}, {"narrow", plots.Paper()}} {
		fmt.Fprintf(&b, `<div class="%s">`, size.class)
		if err := f.Write(&b, plots.SVG, size.Page); err != nil {
			return "", err
		}
		b.WriteString("</div>")
	}
	return template.HTML(b.String()), nil
}

// links returns, for a caption, links that hold the named data.
func (sets datasets) links(names ...string) (template.HTML, error) {
	var links []string
	for _, name := range names {
		var data bytes.Buffer
		if err := sets[name].writeCSV(&data); err != nil {
			return "", err
		}
		links = append(links, fmt.Sprintf(`<a download="%[1]s.csv" href="data:text/csv;base64,%s">%[1]s.csv</a>`,
			html.EscapeString(name), base64.StdEncoding.EncodeToString(data.Bytes())))
	}
	return template.HTML(`<span class="data">Data: ` + listed(links) + "</span>"), nil
}

// command sets a line for a shell so that it wraps between its words, and never at a flag's hyphens.
func command(line string) template.HTML {
	words := strings.ReplaceAll(html.EscapeString(line), " ", "</span> <span>")
	return template.HTML(`<pre class="command"><span>` + words + "</span></pre>")
}

// newTypesetter returns a function that sets plain text as mathematics: N in
// italics, 10^k and 1e-07 as powers, and true minus signs. A step's name, such as
// step-363e30, has no sign after its e.
func newTypesetter() func(any) template.HTML {
	rules := []struct {
		pattern *regexp.Regexp
		markup  string
	}{
		{regexp.MustCompile(`(\d)e(?:\+|(-))0*(\d+)`), "$1×10^($2$3)"},
		{regexp.MustCompile(`(^|[ ;(-])1×`), "$1"},
		{regexp.MustCompile(`\^(?:\((.*?)\)|(\w+))`), "<sup>$1$2</sup>"},
		{regexp.MustCompile(`(^|[ >(])-(\d)`), "$1−$2"},
		{regexp.MustCompile(`log₂`), "log<sub>2</sub>"},
		{regexp.MustCompile(`--budget`), "<code>$0</code>"},
		{regexp.MustCompile(` ([=≤]) `), "\u00a0$1\u00a0"},
		{regexp.MustCompile(`± `), "±\u00a0"},
		{regexp.MustCompile(`(\d) (µs|ms|s)\b`), "$1\u00a0$2"},
		{regexp.MustCompile(`\bN\b|^a\b|\b[bp]\b`), "<i>$0</i>"},
	}
	return func(value any) template.HTML {
		text := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(fmt.Sprint(value))
		for _, rule := range rules {
			text = rule.pattern.ReplaceAllString(text, rule.markup)
		}
		return template.HTML(text)
	}
}
