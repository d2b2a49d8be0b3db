package app

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/record"
	"github.com/waymark/waymark/internal/yamlfile"
)

// recordSaver writes the flow and its lock after every change, so that whatever ends the process finds them whole.
type recordSaver struct {
	RecordListener
	plan *engine.Plan
	path string
	// growing is nil for a new flow. first is the place of the recording in the flow's Main.
	growing *yamlfile.Growing
	first   int
	// written is what a new flow's file is to have in it, if it is there.
	written string
}

func (s *recordSaver) Changed(recording record.Recording) error {
	if err := s.save(recording); err != nil {
		return err
	}
	return s.RecordListener.Changed(recording)
}

func (s *recordSaver) save(recording record.Recording) (err error) {
	var text string
	if s.growing != nil {
		at := s.first - (len(s.plan.Main) - len(s.plan.Steps.Items))
		text, err = s.growing.Write(yamlfile.Additions{List: "steps", At: at, Items: recording.Steps, Mapping: "vars", Entries: declarations(recording).Entries})
	} else if len(recording.Steps) > 0 {
		text = s.document(recording)
		err = s.replace(text)
	}
	if err != nil || text == "" {
		return err
	}
	lock, err := s.plan.LockWith(text, s.first, recording.Entries)
	if err != nil {
		return err
	}
	return writeContent(engine.LockPath(s.path), []byte(lock))
}

// replace leaves a file alone that someone else has written to.
func (s *recordSaver) replace(text string) error {
	if there, err := os.ReadFile(s.path); err == nil && string(there) != s.written {
		return diag.New(diag.File, "the file has changed during the recording").At(diag.Place{File: s.path})
	}
	s.written = text
	return writeContent(s.path, []byte(text))
}

func declarations(recording record.Recording) *yamlfile.Node {
	variables := yamlfile.NodeOf(map[string]any{})
	for _, each := range recording.Secrets {
		variables = variables.With(each.Key, (&flow.Variable{Secret: true}).Declaration(), "")
	}
	return variables
}

func (s *recordSaver) document(recording record.Recording) string {
	document, steps := yamlfile.NodeOf(map[string]any{}), recording.Steps
	// A flow has at least one step, and its url takes no keys beside it.
	if address := steps[0].Get("navigate"); len(steps) > 1 && len(steps[0].Entries) == 1 && address != nil && address.Kind == yamlfile.Scalar {
		document, steps = document.With("url", address, ""), steps[1:]
	}
	if recording.Use != nil {
		document = document.With("use", recording.Use, "")
	}
	if len(recording.Secrets) > 0 {
		document = document.With("vars", declarations(recording), "")
	}
	return document.With("steps", &yamlfile.Node{Kind: yamlfile.List, Items: steps}, "").Document()
}

// keepFile keeps a file's name, which the app may show, so one that differs from another of that name gets a folder.
func (s *recordSaver) keepFile(name string, content []byte) (string, error) {
	name = path.Base("/" + strings.ReplaceAll(name, `\`, "/"))
	for nth, folder := 2, record.FilesFolder; ; nth, folder = nth+1, path.Join(record.FilesFolder, strconv.Itoa(nth)) {
		written := path.Join(folder, name)
		switch there, err := os.ReadFile(flow.Beside(s.path, written)); {
		case errors.Is(err, fs.ErrNotExist):
			return written, writeContent(flow.Beside(s.path, written), content)
		case err != nil:
			return "", diag.New(diag.File, "cannot keep %s: %v", name, err)
		case bytes.Equal(there, content):
			return written, nil
		}
	}
}

// conclude puts the steps in a file of their own if theirs could not take them, as when it was edited meanwhile.
func (s *recordSaver) conclude(recording record.Recording, failure error) (Recorded, error) {
	if failure != nil && len(recording.Steps) > 0 {
		rescue, err := os.CreateTemp(filepath.Dir(s.path), "_"+flow.Stem(s.path)+"-*.flow.yaml")
		if err == nil {
			_, err = rescue.WriteString(s.document(recording))
			err = errors.Join(err, rescue.Close())
		}
		if err == nil {
			failure = diag.From(failure).WithHint("the recorded steps are in %s", rescue.Name())
		}
	}
	if failure != nil {
		return Recorded{}, failure
	}
	if len(recording.Steps) == 0 && s.growing == nil {
		return Recorded{}, diag.New(diag.Usage, "nothing was recorded, so %s was not written", s.path).WithHint("open a page first, or name its URL")
	}
	for _, missing := range recording.Missing {
		s.Warn(diag.New(diag.File, "the uploaded file could not be kept").WithHint("copy it to %s", flow.Beside(s.path, missing)))
	}
	recorded := Recorded{File: s.path, Lock: engine.LockPath(s.path), Steps: len(recording.Steps), Secrets: []string{}, Values: map[string]string{}}
	for _, each := range recording.Secrets {
		recorded.Secrets, recorded.Values[each.Key] = append(recorded.Secrets, each.Key), each.Value
	}
	return recorded, nil
}
