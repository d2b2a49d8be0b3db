// Package app wires project settings, the driver and the engine together, once, for every way in.
package app

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/table"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Source says which flows to load, and what they may use.
type Source struct {
	// Paths are files and folders. With none, it is the working folder.
	Paths []string
	// FS, if it is set, has the flows at its top, in place of Paths.
	FS   fs.FS
	Vars map[string]string
	// Data names a CSV or JSON file. Each flow runs once for each of its rows.
	Data string
	// Actions are more than Waymark's own.
	Actions []action.Definition
}

// Suite is a set of flows that have been checked.
type Suite struct {
	flows []loadedFlow
	data  *data
	// replayed is the run that the suite repeats, or nil.
	replayed *result.Flow
}

type loadedFlow struct {
	plan    *engine.Plan
	project *project
}

// Load checks the flows, and returns every mistake in them.
func Load(source Source) (*Suite, error) {
	files, read, err := source.files()
	if err != nil {
		return nil, err
	}
	actions := action.Builtin()
	for _, custom := range source.Actions {
		if err := actions.Add(custom); err != nil {
			return nil, err
		}
	}
	known := projects{given: source.Vars, actions: actions, read: read, byRoot: map[string]*project{}}
	loaded := &Suite{}
	var mistakes diag.List
	for _, file := range files {
		owner, err := known.of(file)
		mistakes.Add(err)
		loaded.flows = append(loaded.flows, loadedFlow{project: owner})
	}
	if source.Data != "" && len(mistakes) == 0 {
		if loaded.data, err = loaded.readData(source.Data, files); err != nil {
			return nil, err
		}
	}
	for i, file := range files {
		each := &loaded.flows[i]
		each.plan, err = each.project.compiler.Compile(file, each.project.inputs.withRow(loaded.data, 0))
		mistakes.Add(err)
	}
	for _, each := range slices.Sorted(maps.Keys(known.byRoot)) {
		mistakes.Add(known.byRoot[each].inputs.trouble())
	}
	if len(mistakes) > 0 {
		return nil, mistakes.Distinct()
	}
	return loaded, nil
}

func (s Source) files() (files []string, read func(string) (string, error), err error) {
	if s.FS == nil {
		if len(s.Paths) == 0 {
			s.Paths = []string{"."}
		}
		files, err = discover(s.Paths)
		return files, yamlfile.ReadText, err
	}
	files, err = fs.Glob(s.FS, "[^_]*.flow.yaml")
	return files, func(name string) (string, error) {
		data, err := fs.ReadFile(s.FS, name)
		return string(data), err
	}, err
}

// readData first learns which variables the flows use, as it is by those that a header is told from a title above it.
func (s *Suite) readData(path string, files []string) (*data, error) {
	var wanted []string
	for i, file := range files {
		plan, err := s.flows[i].project.compiler.Compile(file, vars.Anything{})
		if err != nil {
			return nil, err
		}
		wanted = append(wanted, plan.Borrowed...)
		for _, variable := range slices.Concat(plan.Variables, plan.Needed()) {
			wanted = append(wanted, variable.Name)
		}
	}
	rows, err := table.Read(path, wanted)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(wanted, rows.Has) {
		mistake := diag.New(diag.Invalid, "no column is named after a variable of the flows").At(diag.Place{File: path})
		return nil, mistake.WithHint("the columns are %q, and the variables %q", rows.Columns(), slices.Compact(slices.Sorted(slices.Values(wanted))))
	}
	return &data{Table: rows, path: path}, nil
}

// Files lists the flows' files.
func (s *Suite) Files() []string {
	files := make([]string, len(s.flows))
	for i, each := range s.flows {
		files[i] = each.plan.File
	}
	return files
}
