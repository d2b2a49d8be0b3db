package app

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/waymark/waymark/internal/flow"
)

// project is a folder with its settings: the nearest that has a settings file, else the working folder.
type project struct {
	root     string
	settings flow.Settings
	inputs   *inputs
}

// projects finds and reads each project once.
type projects struct {
	given  map[string]string
	byRoot map[string]*project
}

// of returns the project of a file. Only the first call for a project returns its mistakes.
func (p *projects) of(file string) (*project, error) {
	root, marked := findRoot(filepath.Dir(file))
	if !marked {
		root, marked = findRoot(".")
	}
	if known := p.byRoot[root]; known != nil {
		return known, nil
	}
	found := &project{root: root}
	p.byRoot[root] = found
	var settingsErr, inputsErr error
	if marked {
		found.settings, settingsErr = flow.LoadSettings(filepath.Join(root, flow.SettingsFile))
	}
	found.inputs, inputsErr = newInputs(p.given, filepath.Join(root, ".env"))
	if settingsErr != nil {
		return found, settingsErr
	}
	return found, inputsErr
}

// findRoot returns a path relative to the working folder where it can, as messages show it.
func findRoot(from string) (root string, marked bool) {
	folder, err := filepath.Abs(from)
	for below := ""; err == nil && folder != below; below, folder = folder, filepath.Dir(folder) {
		if _, statErr := os.Stat(filepath.Join(folder, flow.SettingsFile)); statErr != nil {
			continue
		}
		working, _ := os.Getwd() // Without it Rel fails, and the full path serves.
		if relative, err := filepath.Rel(working, folder); err == nil {
			return relative, true
		}
		return folder, true
	}
	return ".", false
}

// keep stores a file in the project's own folder, which ignores itself in git, and returns its path.
func (p *project) keep(name string, data []byte) (string, error) {
	state := filepath.Join(p.root, ".waymark")
	path := filepath.Join(state, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	if err := errors.Join(os.WriteFile(filepath.Join(state, ".gitignore"), []byte("*\n"), 0o644), os.WriteFile(path, data, 0o644)); err != nil {
		return "", err
	}
	return path, nil
}
