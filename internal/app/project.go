package app

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/vault"
	"github.com/waymark/waymark/internal/yamlfile"
)

const stateFolder = ".waymark"

// project is a folder with its settings: the nearest that has a settings file, else the working folder.
type project struct {
	root     string
	settings flow.Settings
	inputs   *inputs
	compiler *engine.Compiler
}

// projects finds and reads each project once.
type projects struct {
	given   map[string]string
	actions action.Registry
	read    func(string) (string, error)
	byRoot  map[string]*project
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
	found.compiler = &engine.Compiler{Actions: p.actions, Read: p.read, ReadLock: readLock, Uses: []*yamlfile.Node{found.settings.Use}}
	for _, profile := range found.settings.Profiles {
		found.compiler.Uses = append(found.compiler.Uses, profile.Value)
	}
	found.inputs, inputsErr = newInputs(p.given, root)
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

// makeStateFolder makes the project's own folder, which ignores itself in git.
func makeStateFolder(root string) (string, error) {
	state := filepath.Join(root, stateFolder)
	ignore := filepath.Join(state, ".gitignore")
	if info, err := os.Stat(ignore); err == nil && info.Size() > 0 {
		return state, nil
	}
	return state, cmp.Or(os.MkdirAll(state, 0o755), os.WriteFile(ignore, []byte("*\n"), 0o644))
}

// keep stores a file in the project's own folder, and returns its path.
func (p *project) keep(name string, data []byte) (string, error) {
	state, err := makeStateFolder(p.root)
	if err != nil {
		return "", err
	}
	path := filepath.Join(state, name)
	return path, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644))
}

// OwnFile returns a path in the own folder of the working folder's project, or "" if that cannot be made.
func OwnFile(name string) string {
	root, _ := findRoot(".")
	state, err := makeStateFolder(root)
	if err != nil {
		return ""
	}
	return filepath.Join(state, name)
}

// Secrets returns the stored secrets of the working folder's project. forWriting makes the folder that they go in.
func Secrets(forWriting bool) (*vault.Vault, error) {
	root, _ := findRoot(".")
	if forWriting {
		if _, err := makeStateFolder(root); err != nil {
			return nil, diag.New(diag.Environment, "cannot store secrets: %v", err)
		}
	}
	return vaultOf(root), nil
}

func vaultOf(root string) *vault.Vault {
	return vault.Open(filepath.Join(root, stateFolder, "secrets.age"))
}

func absolute(path string) string {
	full, _ := filepath.Abs(path) // Without a working folder nothing has loaded.
	return full
}
