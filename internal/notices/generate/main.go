// Generate writes the notices of Go and of every module that a program links.
//
//	generate FILE PROGRAM GOOS/GOARCH...
package main

import (
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// patterns match the files in which a module keeps its notices.
var patterns = []string{"LICEN[CS]E*", "Licen[cs]e*", "COPYING*", "NOTICE*", "THIRD_PARTY_LICENSES/*", "licenses/ftl.txt"}

// credits are the words that a licence asks for beside its own text.
var credits = map[string]string{
	"github.com/golang/freetype": "This program is based in part on the work of the FreeType Team\n(https://freetype.org), which it uses under the FreeType License.",
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 {
		log.Fatal("usage: generate FILE PROGRAM GOOS/GOARCH...")
	}
	modules, err := linked(os.Args[2], os.Args[3:])
	if err != nil {
		log.Fatal(err)
	}
	text, err := notices(modules)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], []byte(text), 0o666); err != nil {
		log.Fatal(err)
	}
}

// linked returns the files of each other module that the program has on any of the targets.
func linked(program string, targets []string) (map[string]fs.FS, error) {
	const format = `{{if .Standard}}Go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	modules := map[string]fs.FS{}
	for _, target := range targets {
		system, processor, _ := strings.Cut(target, "/")
		list := exec.Command("go", "list", "-deps", "-f", format, program)
		list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+processor), os.Stderr
		lines, err := list.Output()
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(lines)) {
			name, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
			modules[name] = os.DirFS(folder)
		}
	}
	return modules, nil
}

// notices gives each text once, under the names of all the files that hold it.
// It has no versions, so that it changes only when a notice does.
func notices(modules map[string]fs.FS) (string, error) {
	var texts []string
	holders := map[string][]string{}
	add := func(holder, text string) {
		text = strings.NewReplacer("\r\n", "\n", " \xa9 ", " © ").Replace(text) // FreeType's has that sign in Latin-1
		if text = strings.Trim(text, "\n"); holders[text] == nil {
			texts = append(texts, text)
		}
		holders[text] = append(holders[text], holder)
	}
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		var files []string
		for _, pattern := range patterns {
			matches, _ := fs.Glob(modules[name], pattern) // the patterns are valid
			files = append(files, matches...)
		}
		if len(files) == 0 {
			return "", fmt.Errorf("%s has no file that matches any of %q", name, patterns)
		}
		if credit, ok := credits[name]; ok {
			add(name, credit)
		}
		for _, file := range files {
			text, err := fs.ReadFile(modules[name], file)
			if err != nil {
				return "", err
			}
			add(name+": "+file, string(text))
		}
	}
	var all strings.Builder
	all.WriteString("This program holds the work of others, under the licences below.\n")
	for _, text := range texts {
		fmt.Fprintf(&all, "\n%s\n%s\n%[1]s\n\n%[3]s\n", strings.Repeat("=", 40), strings.Join(holders[text], "\n"), text)
	}
	return all.String(), nil
}
