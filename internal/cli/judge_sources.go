package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/galperin/internal/judge"
	"example.com/galperin/internal/judge/problem"
)

const maxSources = 10_000

// An entry is one program to judge.
type entry struct {
	judge.Submission
	problem *problem.Problem
}

// findSources returns the sources at the paths, each once and in a fixed order, and
// those that it passes over. A name need not tell the problem if there is only one.
func findSources(paths []string, problems []problem.Problem) (entries []entry, passedOver []string, err error) {
	seen, known := map[string]bool{}, problem.All()
	for _, root := range paths {
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator) // which follows a link
		}
		err := filepath.WalkDir(root, func(path string, file fs.DirEntry, err error) error {
			if err != nil {
				return fmt.Errorf("cannot read %q: %w", path, errors.Unwrap(err))
			}
			inside := path != root
			hidden := inside && (file.Name()[0] == '.' || file.Name() == "node_modules")
			if hidden && file.IsDir() {
				return fs.SkipDir
			}
			whole, _ := filepath.Abs(path)
			unknown := judge.CheckName(path) != nil
			if file.IsDir() || hidden || inside && unknown || seen[whole] {
				return nil
			}
			seen[whole] = true
			named := namedProblems(file.Name(), known)
			fitting := slices.IndexFunc(problems, func(p problem.Problem) bool {
				return len(named) == 1 && named[0] == p.Name || len(named) != 1 && len(problems) == 1
			})
			// A link that came with a submission may lead to any of the user's files.
			if unknown || fitting < 0 || inside && !file.Type().IsRegular() {
				passedOver = append(passedOver, path)
			} else if entries = append(entries, entry{judge.Submission{Source: path}, &problems[fitting]}); len(entries) > maxSources {
				return fmt.Errorf("there are more than %d sources, which is the limit: name fewer", maxSources)
			}
			return nil
		})
		if err != nil {
			return nil, nil, err
		}
	}
	return entries, passedOver, nil
}

var wordOrNumber = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\d+`)

// namedProblems returns the problems whose name or number is a word of a file's name.
func namedProblems(file string, known []problem.Problem) (names []string) {
	words := wordOrNumber.FindAllString(file, -1)
	for _, p := range known {
		if slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, p.Name) || word == p.Number }) {
			names = append(names, p.Name)
		}
	}
	return names
}

// commonFolder returns the innermost folder that holds all the sources.
func commonFolder(entries []entry) (folder string) {
	for i, e := range entries {
		path, _ := filepath.Abs(e.Source)
		if i == 0 {
			folder = filepath.Dir(path)
		}
		for !strings.HasPrefix(path, folder+string(filepath.Separator)) && folder != filepath.Dir(folder) {
			folder = filepath.Dir(folder)
		}
	}
	return folder
}
