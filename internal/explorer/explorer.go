// Package explorer writes the page on which a person plays with the blocks. The
// page is one file: it holds its style, the modules of the folder page, and
// package engine as compressed WebAssembly.
package explorer

import (
	"embed"
	"encoding/ascii85"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"image/color"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/galperin/internal/drawing/scene"
	"example.com/galperin/internal/drawing/theme"
	"example.com/galperin/internal/explorer/engine"
	"example.com/galperin/internal/notices"
	"example.com/galperin/internal/settings"
)

//go:generate go run ./generate engine.wasm.gz

//go:embed engine.wasm.gz page/*.js page/page.css page/page.html
var files embed.FS

// Write writes a page that opens with the given experiment. If the page could
// not open it, nothing is written.
func Write(w io.Writer, opening engine.Settings) error {
	if _, err := engine.Read(opening); err != nil {
		return err
	}
	page, err := template.New("").Option("missingkey=error").Parse(file("page/page.html"))
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Opening": opening,
		"Notices": notices.Explorer,
		"Style":   template.CSS(palette() + file("page/page.css")),
		"Imports": script(`type="importmap"`, importMap()),
		"Worker":  script(`type="text/plain" id="worker"`, file("page/worker.js")),
		"Module":  script(`type="text/plain" id="module"`, encodeModule()),

		"Masses":     fields(settings.Masses),
		"Start":      fields(settings.Start),
		"Arithmetic": fields(settings.Arithmetic),
		"Columns":    scene.Columns(false),
	})
}

// fields returns the settings of a group that the page has.
func fields(group settings.Group) []settings.Setting {
	return slices.DeleteFunc(settings.In(group), func(s settings.Setting) bool { return s.Label == "" })
}

func file(name string) string {
	content, _ := files.ReadFile(name) // it is embedded
	return string(content)
}

func encode(content string) string { return base64.StdEncoding.EncodeToString([]byte(content)) }

// encodeModule writes the engine in Ascii85, which is 160 kB shorter than base64, with ~ for <.
func encodeModule() string {
	module := []byte(file("engine.wasm.gz"))
	text := make([]byte, ascii85.MaxEncodedLen(len(module)))
	return strings.NewReplacer("<", "~", "z", "!!!!!").Replace(string(text[:ascii85.Encode(text, module)]))
}

// script is only for content of our own, which it does not escape.
func script(attributes, content string) template.HTML {
	return template.HTML("<script " + attributes + ">" + content + "</script>")
}

// importMap holds each module in an address of its own. Such a module has no
// folder, so it imports the others by their names in the map.
func importMap() string {
	imports := map[string]string{}
	names, _ := fs.Glob(files, "page/*.js") // the pattern is valid
	for _, name := range names {
		source := strings.ReplaceAll(file(name), `from "./`, `from "galperin/`)
		imports["galperin/"+path.Base(name)] = "data:text/javascript;base64," + encode(source)
	}
	delete(imports, "galperin/worker.js")
	text, _ := json.Marshal(map[string]any{"imports": imports})
	return string(text)
}

// palette gives the figures' colours to the style sheet.
func palette() string {
	colours := map[string]color.NRGBA{
		"blue": theme.Blue, "vermilion": theme.Vermilion, "green": theme.Green, "orange": theme.Orange, "sky": theme.Sky,
		"ink": theme.Ink, "grey": theme.Grey, "faint": theme.Faint,
	}
	css := ":root {"
	for _, name := range slices.Sorted(maps.Keys(colours)) {
		css += fmt.Sprintf(" --%s: %s;", name, theme.Hex(colours[name]))
	}
	return css + " }\n"
}
