package app

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Heals are the options about locks.
type Heals struct {
	Learn, Apply bool
	// Strict and Allow override what the variable CI says.
	Strict, Allow bool
}

func (h Heals) healing(lessons *engine.Lessons) engine.Healing {
	isCI := !slices.Contains([]string{"", "0", "false"}, strings.ToLower(os.Getenv("CI")))
	healing := engine.Healing{Learn: h.Learn, Apply: h.Apply, Strict: h.Strict || isCI && !h.Allow && !h.Apply}
	if h.Learn || h.Apply {
		healing.Lessons = lessons
	}
	return healing
}

func readLock(path string) (string, error) {
	if _, err := os.Stat(path); err != nil {
		return "", fs.ErrNotExist
	}
	return yamlfile.ReadText(path)
}

// writeLessons makes the edits and writes the locks. A lock that would say the same is left as it is.
func (r *Run) writeLessons() {
	for _, revision := range r.lessons.Revisions() {
		edited, err := r.applyHeals(revision)
		if r.errors.Add(err); !r.options.Heals.Learn && edited == "" {
			continue
		}
		text, err := revision.Lock(r.project.compiler, edited)
		path := engine.LockPath(revision.File)
		if before, _ := readLock(path); err == nil && before != text {
			if err = writeContent(path, []byte(text)); err == nil {
				r.noteWritten(path)
			}
		}
		r.errors.Add(err)
	}
}

// applyHeals returns the file's new text, or "" if it has not changed.
func (r *Run) applyHeals(revision engine.Revision) (string, error) {
	if !r.options.Heals.Apply {
		return "", nil
	}
	for _, place := range revision.Unsure {
		r.warnings.Add(diag.New(diag.Healed, "this heal was not applied, as no one locator fits all of the step's uses").At(place))
	}
	if len(revision.Edits) == 0 {
		return "", nil
	}
	if r.failedFiles[revision.File] {
		r.warnings.Add(diag.New(diag.Healed, "the heals were not applied, as another run of this flow has failed").At(diag.Place{File: revision.File}))
		return "", nil
	}
	if err := yamlfile.EditFile(revision.File, revision.Text, revision.Edits); err != nil {
		return "", err
	}
	r.noteWritten(revision.File)
	r.applied += len(revision.Edits)
	return yamlfile.ReadText(revision.File)
}

func (r *Run) noteWritten(path string) {
	if r.written = append(r.written, path); r.options.onWritten != nil {
		r.options.onWritten(path)
	}
}
