package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A pair is one app in two versions, with the elements that correspond.
type pair struct {
	Name    string `json:"pair"`
	Screens []screen
}

type screen struct {
	Name     string
	Old, New side
	Elements []element
}

// A side says how to reach a screen in one version. Each step of Setup has a CSS selector in one of its fields.
type side struct {
	Path  string
	Setup []struct{ Click, Visible string }
}

// An element is given by absolute XPaths. New is empty for one that is gone.
type element struct {
	What, Old, New string
	Also           []string
}

func (e element) gone() bool { return e.New == "" }

func (e element) answers() []string {
	if e.gone() {
		return []string{}
	}
	return append([]string{e.New}, e.Also...)
}

// loadSet reads the named apps, or all of them.
func loadSet(shared string, names []string) ([]pair, error) {
	folder := filepath.Join(shared, "healing")
	if len(names) == 0 {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name, ok := strings.CutSuffix(entry.Name(), ".json"); ok {
				names = append(names, name)
			}
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no apps", folder)
	}
	pairs := make([]pair, len(names))
	for i, name := range names {
		text, err := os.ReadFile(filepath.Join(folder, name+".json"))
		if err != nil {
			return nil, err
		}
		if err := json.Unmarshal(text, &pairs[i]); err != nil {
			return nil, fmt.Errorf("%s.json: %w", name, err)
		}
	}
	return pairs, nil
}

// open begins a flow that reaches the screen. Its steps are not what is measured, so they neither heal nor hurry.
func (s side) open(name string) *flow {
	f := &flow{name: name, url: s.Path}
	for _, setup := range s.Setup {
		action, css := "assert", setup.Visible
		if setup.Click != "" {
			action, css = "click", setup.Click
		}
		f.add(object{action: object{"css": css, "nth": 1}, "heal": false, "timeout": "20s"})
	}
	return f
}
