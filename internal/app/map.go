package app

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/report"
)

// PublishMap saves a map with what is made from it: its page, and a flow for each of its problems.
func PublishMap(dir string, m *atlas.Map) error {
	// The map is worth keeping whatever becomes of the rest.
	var failures diag.List
	failures.Add(writeProblems(dir, m))
	failures.Add(m.Save(dir))
	failures.Add(writeWhole(filepath.Join(dir, atlas.PageFile), func(to io.Writer) error { return report.WriteMapPage(to, m) }))
	return failures.Err()
}

// MapPath finds the way to a state by a name that may be inexact. Without from, it is the way from the start.
func MapPath(dir, name, from string) (*atlas.Directions, error) {
	index, err := atlas.OpenIndex(dir)
	if err != nil {
		return nil, err
	}
	defer index.Close()
	goal, err := index.Find(name)
	if err != nil {
		return nil, err
	}
	if from == "" {
		return index.FromStart(goal)
	}
	origin, err := index.Find(from)
	if err != nil {
		return nil, err
	}
	return index.Between(origin, goal)
}

// WritePlan writes a file for each feature, and returns their paths.
func WritePlan(plan *atlas.Plan, output string, force bool) ([]string, error) {
	var files batch
	for _, feature := range plan.Features {
		files.add(output, strings.Join(feature.Names, " "), ".md", report.FeaturePlan(feature, 1))
	}
	return files.write(force)
}

// WriteMapExport writes one of a map's other forms.
func WriteMapExport(text, output string, force bool) ([]string, error) {
	return (&batch{paths: []string{output}, texts: map[string]string{output: text}}).write(force)
}

// batch is files that are written all together, or not at all if one is in the way.
type batch struct {
	paths []string
	texts map[string]string
}

// add names a file after a title, with a number where that is taken, and returns its path.
func (b *batch) add(folder, title, ending, text string) string {
	stem := atlas.Slug(title)
	// Windows keeps these names for devices.
	if stem == "" || slices.Contains([]string{"con", "prn", "aux", "nul"}, strings.TrimRight(stem, "0123456789")) {
		stem += "feature"
	}
	path := filepath.Join(folder, stem+ending)
	for n := 2; b.texts[path] != ""; n++ {
		path = filepath.Join(folder, fmt.Sprintf("%s-%d%s", stem, n, ending))
	}
	if b.texts == nil {
		b.texts = map[string]string{}
	}
	b.paths, b.texts[path] = append(b.paths, path), text
	return path
}

// write passes over a file that already has its text.
func (b *batch) write(force bool) ([]string, error) {
	changed := slices.DeleteFunc(slices.Clone(b.paths), func(path string) bool {
		text, err := os.ReadFile(path)
		return err == nil && string(text) == b.texts[path]
	})
	if err := refuseExisting(changed...); err != nil && !force {
		return nil, err
	}
	for _, path := range changed {
		if err := writeContent(path, []byte(b.texts[path])); err != nil {
			return nil, err
		}
	}
	return append([]string{}, b.paths...), nil
}
