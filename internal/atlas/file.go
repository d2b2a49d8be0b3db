package atlas

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/waymark/waymark/internal/diag"
)

// Version is that of the format which is written, and the newest which can be read.
const Version = 1

// The files in a map's folder.
const (
	File       = "map.json"
	VisitsFile = "visits.jsonl"
	PageFile   = "index.html"
)

// CaptureFile is the path, from the map's folder, of a file of a state's capture.
func CaptureFile(stateID, capture, file string) string {
	return filepath.Join("states", stateID, capture, file)
}

// noMapError is a diagnostic that is also fs.ErrNotExist.
type noMapError struct{ error }

func (e noMapError) Unwrap() []error { return []error{e.error, fs.ErrNotExist} }

var byteOrderMark = []byte("\ufeff")

// Load reads the map in a folder. Where there is none, the error is fs.ErrNotExist.
func Load(dir string) (*Map, error) {
	text, err := read(dir)
	if err != nil {
		return nil, err
	}
	return decode(filepath.Join(dir, File), text)
}

func read(dir string) ([]byte, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, diag.New(diag.Usage, "%s is not a folder", dir).WithHint("name the folder that has %s in it", File)
	}
	text, err := os.ReadFile(filepath.Join(dir, File))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, noMapError{diag.New(diag.Usage, "there is no map in %s", dir).WithHint("make one with: waymark explore URL -o %s", dir)}
	} else if err != nil {
		return nil, diag.New(diag.File, "cannot read the map: %v", err)
	}
	return bytes.TrimPrefix(text, byteOrderMark), nil
}

func decode(path string, text []byte) (*Map, error) {
	m := &Map{}
	err := json.Unmarshal(text, m)
	// A newer format may not fit, and its version is read all the same.
	if m.Version > Version {
		return nil, diag.New(diag.Invalid, "the map has version %d, and this Waymark reads up to %d", m.Version, Version).
			At(diag.Place{File: path}).WithHint("use a newer Waymark, or explore into another folder")
	}
	if err == nil {
		err = m.validate()
	}
	if err == nil {
		return m, nil
	}
	place := diag.Place{File: path}
	lineAt := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		place.Line = lineAt(syntax.Offset)
	} else if misfit, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		place.Line, err = lineAt(misfit.Offset), fmt.Errorf("a JSON %s does not belong here", misfit.Value)
	}
	return nil, diag.New(diag.Invalid, "the map is damaged: %v", err).At(place).WithHint("undo the last edit of it, or explore into another folder")
}

// validate holds a file to what the rest of the package relies on.
func (m *Map) validate() error {
	if m.Version < 1 {
		return errors.New("it has no version")
	}
	if slices.Contains(m.States, nil) || slices.Contains(m.Transitions, nil) || hasNullFeature(m.Features) {
		return errors.New("one of its lists has a null in it")
	}
	known := make(map[string]bool, len(m.States))
	for _, state := range m.States {
		// An id names a folder.
		if known[state.ID] || !filepath.IsLocal(state.ID) {
			return fmt.Errorf("%q cannot be a state's id, or is that of two", state.ID)
		}
		known[state.ID] = true
	}
	for _, transition := range m.Transitions {
		for _, end := range []string{transition.From, transition.To} {
			if !known[end] {
				return fmt.Errorf("the transition %s names %q, which is no state's id", transition.ID, end)
			}
		}
	}
	return nil
}

func hasNullFeature(features []*Feature) bool {
	return slices.ContainsFunc(features, func(each *Feature) bool { return each == nil || hasNullFeature(each.SubFeatures) })
}

// Save writes the map into a folder, which it makes. The file stays as it was unless all of it could be written.
func (m *Map) Save(dir string) error {
	m.Version = Version
	m.fillLists()
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	path := filepath.Join(dir, File)
	err := encoder.Encode(m)
	if err == nil {
		err = replace(path, text.Bytes())
	}
	if err != nil {
		return diag.New(diag.File, "cannot write %s: %v", path, err)
	}
	if info, err := os.Stat(path); err == nil {
		m.storeIndex(dir, stampOf(info))
	}
	return nil
}

func replace(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.part")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Chmod(0o644), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// fillLists spares the file's readers a null where they expect a list.
func (m *Map) fillLists() {
	fill(&m.Routes)
	fill(&m.States)
	fill(&m.Transitions)
	fill(&m.Features)
	fill(&m.Skipped)
	fill(&m.Problems)
	for _, state := range m.States {
		fill(&state.Structure)
		fill(&state.Keys)
		fill(&state.Checks)
		fill(&state.Reachable)
		fill(&state.Paths)
	}
	for _, transition := range m.Transitions {
		fill(&transition.Steps)
	}
	for _, feature := range m.AllFeatures() {
		fill(&feature.States)
		fill(&feature.SubFeatures)
	}
	for at := range m.Problems {
		fill(&m.Problems[at].Steps)
	}
}

func fill[T any](list *[]T) {
	if *list == nil {
		*list = []T{}
	}
}
